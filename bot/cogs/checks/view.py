"""Checks and saves: the verdict first, then the roll, then the sum."""

from collections.abc import Iterable

from bot.core.markup import dotted, lines, typed
from bot.core.reply import Tone
from rules.game.check import Check, Outcome


def percent(chance: float) -> str:
    """Write a chance without ever rounding it to certain or impossible."""
    if 0 < chance < 0.0005:
        return "under 0.1%"
    if 0.9995 <= chance < 1:
        return "over 99.9%"
    return f"{round(chance * 100, 1):g}%"


def number(value: int | None) -> str:
    """Write a number with a true minus sign."""
    return str(value).replace("-", "−")


def working(check: Check) -> str:
    """Write the sum that makes the target, as plain text."""
    if not check.terms:
        return ""
    first, *others = check.terms
    name, bracket, detail = first.label.partition(" (")
    steps = [
        f"{'+' if it.value > 0 else '−' if it.value else '±'} {abs(it.value)} {it.label}"
        for it in others
    ]
    return " ".join([f"{name} {first.value}{bracket}{detail}", *steps])


def dice_name(check: Check) -> str:
    """Name a check's dice, with their rung."""
    dice = str(check.dice).removeprefix("1") if check.dice.number == 1 else str(check.dice)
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


def icon(success: bool | None) -> str:
    """Give the sign of a verdict."""
    return {True: "✅", False: "❌", None: "🎲"}[success]


def tone(success: bool | None) -> Tone:
    """Give the colour of a verdict."""
    return "plain" if success is None else "success" if success else "failure"


def label(text: str) -> str:
    """Echo a label."""
    return f"💬 {typed(text)}" if text else ""


def notes(texts: Iterable[str]) -> str:
    """Show the remarks on a line's words."""
    return lines(*(f"ℹ️ {typed(text)}" for text in texts))


def result(heading: str, outcome: Outcome, show_odds: bool, *middle: str) -> str:
    """Show a rolled check."""
    check = outcome.check
    return lines(
        dotted(f"{icon(outcome.success)} **{verdict(outcome)}**", heading),
        label(check.label),
        *middle,
        _roll(outcome, show_odds),
        typed(working(check)),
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
        return routine if outcome.success else "Only a specialist can try an expert task."
    faces = f": {' '.join(map(str, outcome.faces))}" if len(outcome.faces) > 1 else ""
    own = "" if outcome.faces else " (own dice)"
    odds = f" ({percent(check.chance)})" if show_odds else ""
    return (
        f"🎲 **{outcome.total}** on {dice_name(check)}{faces}{own}, "
        f"needed **{number(check.target)}** or less{odds}"
    )


def unseen(heading: str, check: Check) -> str:
    """Show a blind check to its roller. A Check has no field for how it came out."""
    return lines(
        dotted("🙈 **Rolled blind**", heading),
        label(check.label),
        f"Needed **{number(check.target)}** or less on {dice_name(check)}" if check.terms else "",
        typed(working(check)),
        notes(check.notes),
    )
