"""The card of a roll that the GM has called for."""

from collections.abc import Sequence

from bot.cogs.checks import view
from bot.core import wording
from bot.core.markup import code, dotted, lines, typed
from bot.storage.records import Call, Entry
from rules.game.check import Check
from rules.game.ladder import D20
from rules.text import limits
from rules.text.phrasing import clipped, listed, signed


def heading(check: Check, is_for_all: bool) -> str:
    """Say what is called for. A hidden call shows only its subject, as its words are secret."""
    who = "Everyone" if is_for_all else "Called"
    if check.secrecy:
        return f"📣 **{who}: {typed(check.subject)}** ({check.secrecy})"
    terms = ", ".join(
        it.detail or f"{signed(it.value)} {it.label}" for it in check.terms if it.kind == "modifier"
    )
    if terms and check.rolls_high:  # where a penalty raises it
        terms = f"target {terms}"
    return lines(
        f"📣 **{who}: {typed(check.caption)}**",
        wording.label(check.label),
        dotted(f"On {view.dice_name(check)}", typed(terms)),
    )


def would_call(check: Check, names: Sequence[str]) -> str:
    terms = (f"{signed(it.value)} {it.label}" for it in check.terms if it.kind == "modifier")
    return dotted(
        f"Call **{typed(listed(names, most=8)) or 'everyone'}** for **{typed(check.caption)}**",
        f"on {view.dice_name(check)}",
        typed(", ".join(terms)),
        check.secrecy,
    )


def card(call: Call, rolled: Sequence[Entry], waiting: Sequence[str]) -> tuple[str, str]:
    """Show a line for each character. Give the whole text, and a brief one without the sums."""
    names = typed(listed((clipped(name, limits.NAME_SHOWN) for name in waiting), most=30))
    if call.closed:
        foot = f"🔒 Closed. Did not roll: {names}" if waiting else "🔒 Closed"
    else:
        foot = f"⏳ Still to roll: {names}" if waiting else "Everyone has rolled." if rolled else ""
    if call.secrecy:
        text = lines(
            call.heading,
            *(f"🙈 {typed(clipped(it.who, limits.NAME_SHOWN))} has rolled" for it in rolled),
            foot,
        )
        return text, ""
    brief = [line(entry) for entry in rolled]
    whole = [dotted(row, typed(entry.working)) for row, entry in zip(brief, rolled, strict=True)]
    return lines(call.heading, *whole, foot), lines(call.heading, *brief, foot)


def line(entry: Entry) -> str:
    head = f"{wording.icon(entry.success)} **{typed(clipped(entry.who, limits.NAME_SHOWN))}**"
    if not entry.total:
        return f"{head} {'succeeds, with no roll' if entry.success else 'cannot try'}"
    verdict = "succeeds" if entry.success else "fails"
    needed = "" if entry.target is None else f", needed **{wording.number(entry.target)}**"
    return f"{head} {verdict}: **{entry.total}**{needed}"


def damage_not_dealt(names: Sequence[str], full: int, saved: int) -> str:
    return (
        f"💥 The trap's **{full} damage** ({saved} on a save) was not dealt to "
        f"{typed(listed(names, most=30))}, who did not roll. {code('/hp')} deals it, or "
        f"{code('/undo')} opens the call again."
    )


def outlook(check: Check) -> str:
    """Say on a button what would be called for."""
    modifier = sum(it.value for it in check.terms if it.kind == "modifier")
    dice = "" if check.dice == D20 else f"on {check.dice}"
    return " ".join(
        filter(None, (check.subject, signed(modifier) if modifier else "", dice, check.edge))
    )
