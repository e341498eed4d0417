"""/char levelup: the next level, and its hit points."""

from dataclasses import replace

from bot.cogs.characters import actors, view
from bot.cogs.characters.storing import store
from bot.cogs.secrets.publishing import publish
from bot.cogs.secrets.rolls import Account, Roll
from bot.core import wording
from bot.core.access import IN_A_GAME
from bot.core.context import Context
from bot.core.declarations import command
from bot.core.markup import code, lines, typed
from bot.core.prompts import ask_first
from bot.core.reply import CALLER, TABLE, Reply, say
from bot.core.topics import CHARACTERS
from bot.storage import journal
from bot.storage.records import Entry
from rules.game.advancement import doubt_about_level, roll_gain, rows_of
from rules.game.amending import levelled_up
from rules.game.sheet import written
from rules.text.errors import Offer, Refusal
from rules.text.tidying import fold

_REPEAT_SECONDS, _REPEATED = 60, "You have just sent that."


@command(
    "char levelup",
    "Gain a level",
    CHARACTERS,
    who=IN_A_GAME,
    takes="The character's name",
    examples=["Sneaky Pete"],
    complete=actors.names_like,
)
def level_up(context: Context, words: str) -> Reply:
    name, _, in_class = words.partition(",")
    old = actors.named_in(context, name if in_class else words)
    classes, in_class = old.sheet.classes, fold(in_class)
    chosen = next((it for it in classes if fold(it) == in_class), None)
    if in_class and not chosen:
        raise Refusal(
            f"“{in_class}” is no class of {old.sheet.name}'s. Level up one character at a time."
        )
    if len(classes) > 1 and not chosen:
        offers = (Offer(f"{name.strip()}, {it}", it.capitalize(), quiet=True) for it in classes)
        raise Refusal(f"In which class does {old.sheet.name} gain a level?", *offers)
    sheet = levelled_up(old.sheet, chosen if len(classes) > 1 else None)
    rows = rows_of(sheet, context.rules)
    own_rows, level = rows.get(chosen or "") or next(iter(rows.values()), (None, 0))
    shortfall = doubt_about_level(sheet, own_rows, level, context.rules) if own_rows else ""
    doubt = shortfall or (_REPEATED if sheet.xp is None and _is_a_repeat(context, words) else "")
    if doubt and not context.request.confirmed:
        question = f"{doubt} Does **{typed(sheet.name)}** gain a level all the same?"
        return ask_first(context, question, "Level up", words)
    gain = None
    if own_rows and sheet.hp is not None and sheet.max_hp:
        gain = roll_gain(sheet, own_rows, (level - 1, level), context.rules, context.dice)
        points = gain.points if gain else 0
        sheet = replace(
            sheet, hp=min(sheet.hp + points, 999), max_hp=min(sheet.max_hp + points, 999)
        )
    store(context, old, replace(old, sheet=sheet))
    text = lines(
        f"⭐ **{typed(sheet.name)}** is now level **{written(sheet, 'level')}**.",
        view.gain(gain, sheet),
        wording.notes([shortfall] if shortfall else []),
    )
    is_secret = old.is_npc or old.player in context.gms
    if not (gain and gain.dice):
        return say(CALLER if is_secret else TABLE, text, tone="success")
    entry = Entry(
        old.player,
        sheet.name,
        "levelup",
        "",
        subject="hit points",
        dice=gain.dice,
        total=str(gain.points),
    )
    account = Account(typed(sheet.name), text, (entry,), tone="success")
    return Reply(
        publish(context, Roll((), account, "gm only" if is_secret else None)).messages,
        {"hp": {sheet.name: sheet.hp}},
    )


def _is_a_repeat(context: Context, words: str) -> bool:
    """Say whether this line was just sent, which on a sheet that keeps no XP is the only sign."""
    last = journal.newest(context.db, context.game, context.person.id)
    is_recent = last and context.now - last.at < _REPEAT_SECONDS
    return bool(last and is_recent and last.deed == code(f"/char levelup {words}"))
