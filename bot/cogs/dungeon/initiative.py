"""/init, and its Next round button."""

from dataclasses import replace

from bot.cogs.checks import view
from bot.cogs.secrets.publishing import Account, Roll, publish
from bot.core.context import Context
from bot.core.markup import lines, typed
from bot.core.reply import Button, Reply
from bot.core.request import Request
from bot.storage import cards, characters
from bot.storage.housekeeping import DAY
from bot.storage.records import Entry, Fight
from rules.game.initiative import roll_order
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.phrasing import listed
from rules.words.initiative_line import parse_foes
from rules.words.roll_line import split_secrecy

_KEPT_FOR = 90 * DAY


def init(context: Context, request: Request) -> Reply:
    """Roll the first round's initiative."""
    context.require_gm()
    if secrecy := split_secrecy(request.words)[1]:
        raise Refusal(
            f"Initiative is rolled in the open, so it cannot be {secrecy}. Put a foe's name in "
            "[brackets] if that word is in it."
        )
    each, foes, label = parse_foes(request.words, context.rules.initiative)
    return _round(context, context.new_id(), Fight(each, tuple(foes), label))


def next_round(context: Context, request: Request) -> Reply:
    """Roll again for the same sides, once for each card."""
    card, _, shown = request.words.rpartition(":")
    fight = cards.find(context.db, card, context.require_gm(), Fight)
    if not fight or shown != str(fight.round):
        raise Refusal("That round is over. Use the newest card, or /init.")
    return _round(context, card, replace(fight, round=fight.round + 1))


def _round(context: Context, card: str, fight: Fight) -> Reply:
    party = (
        characters.party(context.db, context.game, context.gms, limits.CHARACTERS)
        if fight.each
        else []
    )
    order = roll_order([it.sheet.name for it in party] or ["Party"], fight.foes, context.dice)
    cards.save(context.db, card, context.game, fight, context.now + _KEPT_FOR)
    summary = "; ".join(f"{face} {listed(names)}" for face, names in order)
    subject = f"round {fight.round}"
    entry = Entry(
        None, "Initiative", "init", summary, subject=subject, label=fight.label, dice="1d6"
    )
    rows = (
        f"🎲 **{face}** {typed(listed(names))}" + (" (simultaneous)" if len(names) > 1 else "")
        for face, names in order
    )
    no_party = (
        "No player has a character, so the party rolls as one." if fight.each and not party else ""
    )
    text = lines(
        f"⚔️ **Initiative, round {fight.round}** · highest first",
        view.label(fight.label),
        *rows,
        no_party,
    )
    button = Button("Next round", "next round", f"{card}:{fight.round}", "primary")
    roll = Roll((), lambda _: Account("", text, (entry,)), buttons=(button,))
    return Reply(publish(context, roll).messages, {"round": fight.round, "order": order})
