"""Checks and saves: the verdict first, then the roll, then the sum."""

from bot.cogs.secrets.rolls import Account, Sight
from bot.core.actor import Actor
from bot.core.markup import dotted, lines, small, typed
from bot.core.wording import icon, label, notes, number, percent, tone
from bot.storage.records import Entry
from rules.game.check import Check, Outcome, Term
from rules.game.ladder import D20


def working(check: Check) -> str:
    """Write the sum that makes the target, as plain text."""
    return " ".join(map(_term, check.terms))


def _term(term: Term) -> str:
    if term.kind == "score":
        return f"{term.label} {term.value}" + (f" ({term.detail})" if term.detail else "")
    sign = "+" if term.value > 0 else "−" if term.value else "±"
    return f"{sign} {abs(term.value)} {term.label}"


def bound(check: Check) -> str:
    return f"**{number(check.target)}** or {'more' if check.rolls_high else 'less'}"


def dice_name(check: Check) -> str:
    """Name a check's dice, with their rung."""
    dice = str(check.dice).removeprefix("1") if check.dice.number == 1 else str(check.dice)
    if check.edge:
        return f"{dice} with {check.edge}"
    return f"{dice} ({typed(check.rung)})" if check.rung else dice


def verdict(outcome: Outcome) -> str:
    """Give the result in a few words."""
    check, word = outcome.check, "Success" if outcome.success else "Failure"
    if outcome.total is None:
        return "Success, no roll needed" if outcome.success else "Impossible, no roll"
    if check.is_natural(outcome.total):
        return f"{word} on a natural {outcome.total}"
    margin = abs(check.margin(outcome.total))
    return f"{word} by {margin}" if margin else "Success, just"


def result(heading: str, outcome: Outcome, show_odds: bool, *middle: str) -> str:
    """Show a rolled check."""
    check = outcome.check
    return lines(
        dotted(f"{icon(outcome.success)} **{verdict(outcome)}**", heading),
        label(check.label),
        *middle,
        _roll(outcome, show_odds),
        small(typed(working(check))),
        notes(check.notes),
    )


def bare_result(heading: str, outcome: Outcome, *middle: str) -> str:
    """Show a rolled check without its target, from which the GM's modifiers could be worked out."""
    word = "Success" if outcome.success else "Failure"
    roll = "" if outcome.total is None else f"🎲 **{outcome.total}** on {dice_name(outcome.check)}"
    return lines(dotted(f"{icon(outcome.success)} **{word}**", heading), *middle, roll)


def _roll(outcome: Outcome, show_odds: bool) -> str:
    check = outcome.check
    if outcome.total is None:
        routine = "This is routine for a specialist."
        return routine if outcome.success else "Only a specialist can try this."
    faces = f": {' '.join(map(str, outcome.faces))}" if len(outcome.faces) > 1 else ""
    own = "" if outcome.faces else " (own dice)"
    odds = f" ({percent(check.chance)})" if show_odds else ""
    return f"🎲 **{outcome.total}** on {dice_name(check)}{faces}{own}, needed {bound(check)}{odds}"


def unseen(heading: str, check: Check) -> str:
    """Show a blind check to its roller. A Check has no field for how it came out."""
    return lines(
        dotted("🙈 **Rolled blind**", heading),
        label(check.label),
        f"Needed {bound(check)} on {dice_name(check)}" if check.terms else "",
        small(typed(working(check))),
        notes(check.notes),
    )


def plain_check_note(careful_command: str) -> str:
    """Point from a plain check on a lock or a trap to the command with the failure table."""
    return (
        f"This is the plain check. {careful_command} lets you take your time, with the failure "
        "table."
    )


def account(actor: Actor, command: str, outcome: Outcome, show_odds: bool, sight: Sight) -> Account:
    """Tell a rolled check."""
    check, entry = outcome.check, entry_for(actor, command, outcome, sight)
    title, colour = typed(f"{entry.who}: {entry.subject}"), tone(outcome.success)
    if not sight.words:
        return Account(title, bare_result(title, outcome), (entry,), tone=colour)
    text = result(title, outcome, show_odds)
    if not check.secrecy:
        return Account(title, text, (entry,), tone=colour)
    headline = f"{icon(outcome.success)} {verdict(outcome)}"
    return Account(title, text, (entry,), unseen(title, check), colour, headline=headline)


def entry_for(actor: Actor, command: str, outcome: Outcome, sight: Sight) -> Entry:
    """Describe a rolled check for the log."""
    check, total = outcome.check, outcome.total
    own = "" if outcome.faces else " (own dice)"
    if total is None:
        summary = verdict(outcome).lower()
    elif sight.words:
        summary = f"{verdict(outcome).lower()}, {total} on {check.dice}{own}, needed {check.target}"
    else:
        summary = f"{total} on {check.dice}"
    return Entry(
        actor.player,
        sight.names[0],
        command,
        summary,
        subject=check.caption if sight.words else check.subject,
        label=check.label if sight.words else "",
        working=working(check) if sight.words else "",
        dice=str(check.dice),
        total="" if total is None else str(total),
        target=check.target if sight.words else None,
        success=outcome.success,
        d20s=" ".join(map(str, outcome.faces))
        if outcome.faces and check.dice.sides == 20
        else None,
    )


def result_of(outcome: Outcome) -> dict[str, object]:
    """Give a rolled check as --json shows it."""
    return {
        "target": outcome.check.target,
        "dice": str(outcome.check.dice),
        "total": outcome.total,
        "success": outcome.success,
        "chance": outcome.check.chance,
    }


def outlook(check: Check) -> str:
    """Say on a button what a check would be."""
    if check.automatic is not None:
        return "no roll" if check.automatic else "impossible"
    parts = [number(check.target) + "+" * check.rolls_high]
    if check.dice != D20:
        parts.append(f"on {check.dice}")
    if check.edge:
        parts.append(check.edge[:3])
    if check.own_roll is not None:
        parts.append("own dice")
    return " ".join(parts)
