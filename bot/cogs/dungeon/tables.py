"""/table."""

from dataclasses import replace

from bot.cogs.characters import actors
from bot.cogs.dungeon import view
from bot.cogs.dungeon.time import FIGHT_THEM
from bot.cogs.secrets.publishing import publish
from bot.cogs.secrets.rolls import Account, GmPart, Roll
from bot.core import wording
from bot.core.access import ANYONE
from bot.core.context import Context
from bot.core.declarations import command
from bot.core.markup import dotted, lines, typed
from bot.core.reply import Reply
from bot.core.scope import scope_of
from bot.core.topics import DUNGEON
from bot.storage.records import Entry
from rules.game.line import Modifier
from rules.game.random_tables import Drawer
from rules.game.table_entries import as_fought, as_seen, has_stat_line, without_rolled_dice
from rules.text import limits
from rules.text.errors import Offer, Refusal
from rules.text.names import matching, name_key
from rules.text.phrasing import closest, did_you_mean, signed
from rules.words.grammar import RolledFor, grammar
from rules.words.kinds import MODIFIER
from rules.words.names import Name, Quoted
from rules.words.scope import Scope
from rules.words.slots import slot

_MOST_OFFERED = 10


def _usable(scope: Scope) -> list[str]:
    """List the tables that the caller may roll on, or even know of."""
    return [name for name, table in scope.rules.tables.items() if table.public or scope.is_gm()]


@grammar("label", own_words="table roll on the", also_finds=("edge", "rolled"))
class TableLine(RolledFor):
    name: str | None = slot(Name(_usable, may_be_new=False))
    modifiers: tuple[Modifier, ...] = slot(MODIFIER, after=("", "at", "with"), many=True)


def _table_and_modifier(context: Context, line: TableLine) -> tuple[str, int]:
    names, wanted = _usable(scope_of(context)), line.name or ""
    if wanted not in names:
        guess = closest(wanted, names)
        likely = matching(wanted, names, name_key) or ([guess] if guess else names)
        cause = (
            f"“{wanted}” names no one table that you can roll on." if wanted else "Name a table."
        )
        offers = (
            Offer(replace(line, name=Quoted(it)).plain(), it) for it in likely[:_MOST_OFFERED]
        )
        raise Refusal(f"{cause} {did_you_mean(wanted, names)}", *offers)
    return str(wanted), limits.within(
        sum(it.value for it in line.modifiers), limits.MODIFIER, "A modifier"
    )


def _preview(context: Context, line: TableLine) -> str:
    name, modifier = _table_and_modifier(context, line)
    return f"Roll once on **{typed(name)}**" + (f", at {signed(modifier)}" if modifier else "")


@command(
    "table",
    "Roll on a random table",
    DUNGEON,
    who=ANYONE,
    takes="Its name, and any modifier: reaction +1",
    examples=["reaction +1", "surprise"],
    preview=_preview,
)
def table(context: Context, line: TableLine) -> Reply:
    (name, modifier), secrecy = _table_and_modifier(context, line), line.secrecy
    label = dotted(*(it.reason for it in line.modifiers), line.label)
    drawer = Drawer(context.rules.tables, context.dice)
    drawn = drawer.draw(name, modifier)
    actor, total = actors.roller(context, line), drawn.roll + modifier
    entry = Entry(
        actor.player,
        actor.name,
        "table",
        drawn.text,
        subject=name,
        label=label,
        dice=drawn.dice,
        total=str(total),
    )
    sum_ = f" ({drawn.roll} {signed(modifier)})" if modifier else ""
    dice = dotted(typed(name.capitalize()), f"🎲 **{total}**{sum_} on {typed(drawn.dice)}")
    dice = lines(dice, view.DRAWS_SPENT if drawer.is_spent else "")
    answer = f"📜 **{typed(drawn.text)}**"

    if not context.rules.tables[name].public or (secrecy and context.is_gm):
        account = Account("From the GM", answer, (entry,))
        asks_for_public = line.is_public or "public" in label.lower()
        remarks = ["This table is private: Reveal tells the players."] if asks_for_public else []
        aside = lines(dice, wording.label(label), wording.notes(remarks))
        gm_part = GmPart(asides=(aside,), finding=answer)
        if has_stat_line(without_rolled_dice(drawn.text)):
            gm_part = _as_an_encounter(gm_part, drawn.text)
        roll = Roll((), account, "gm only", gm_part=gm_part)
    else:
        text = lines(answer, wording.label(label), dice)
        blind_text = lines(f"🙈 **Rolled blind** · {typed(name)}", wording.label(label))
        roll = Roll((actor,), Account(typed(name), text, (entry,), blind_text), secrecy)
    return Reply(publish(context, roll).messages, {"total": total, "text": drawn.text})


def _as_an_encounter(part: GmPart, entry: str) -> GmPart:
    """Keep a monster's figures out of what Reveal says, and offer to fight it."""
    return replace(
        part,
        finding=f"📜 **{typed(as_seen(entry) or 'Something comes')}**",
        buttons=(("Fight", FIGHT_THEM, "0"),),
        things=(as_fought(entry),),
    )
