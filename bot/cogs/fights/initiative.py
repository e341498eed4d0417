"""/init, and its Next round button."""

from dataclasses import replace

from bot.cogs.secrets.publishing import Account, Roll, publish
from bot.core import wording
from bot.core.access import GM
from bot.core.context import Context
from bot.core.declarations import TAKEN_BACK, button, command
from bot.core.markup import lines, typed
from bot.core.reply import Reply
from bot.core.topics import DUNGEON
from bot.storage import cards, characters
from bot.storage.housekeeping import DAY
from bot.storage.records import Entry, Fight
from rules.game.initiative import roll_order
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.phrasing import listed
from rules.words.initiative_line import parse_foes

_KEPT_FOR = 90 * DAY


@command(
    "init",
    "Roll initiative",
    DUNGEON,
    who=GM,
    takes="The foes: goblins, ogre. Add each for a roll per character",
    examples=["goblins, ogre"],
)
def init(context: Context, words: str) -> Reply:
    line = parse_foes(words, context.rules)
    fight = Fight(line.each, tuple(line.foes), line.label)
    return _round(context, context.new_id(), fight, is_hidden=bool(line.secrecy))


@button("next round", who=GM, style="primary", did="rolled a round")
def next_round(context: Context, card: str, shown: int) -> Reply:
    fight = cards.find(context.db, card, context.game, Fight)
    if fight and shown > fight.round:
        raise Refusal(TAKEN_BACK)
    if not fight or shown != fight.round:
        raise Refusal("That round is over. Use the newest card, or /init.")
    return _round(context, card, replace(fight, round=fight.round + 1))


def _round(context: Context, card: str, fight: Fight, is_hidden: bool = False) -> Reply:
    party = (
        characters.party(context.db, context.game, context.gms, limits.CHARACTERS)
        if fight.each
        else []
    )
    order = roll_order([it.sheet.name for it in party] or ["Party"], fight.foes, context.dice)
    cards.save(context.db, card, context.game, fight, context.now + _KEPT_FOR)
    summary = "; ".join(f"{listed(names)}: {face}" for face, names in order)
    subject = f"round {fight.round}"
    entry = Entry(
        None, "Initiative", "init", summary, subject=subject, label=fight.label, dice="1d6"
    )
    rows = (
        f"{typed(listed(names))}: 🎲 **{face}**" + (" (simultaneous)" if len(names) > 1 else "")
        for face, names in order
    )
    no_party = (
        "No player has a character, so the party rolls as one." if fight.each and not party else ""
    )
    text = lines(
        f"⚔️ **Initiative, round {fight.round}** · highest first",
        wording.label(fight.label),
        *rows,
        no_party,
    )
    again = next_round.button("Next round", card, fight.round)
    roll = Roll(
        (),
        lambda _: Account("Initiative", text, (entry,)),
        "gm only" if is_hidden else None,
        buttons=(again,),
    )
    return Reply(publish(context, roll).messages, {"round": fight.round, "order": order})
