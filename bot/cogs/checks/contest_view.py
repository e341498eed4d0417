"""Contests: who won and why, then each round, then each side's sum."""

from collections.abc import Sequence

from bot.cogs.checks import view
from bot.core.markup import dotted, lines, typed
from bot.storage.records import Side
from rules.game.check import Check, Outcome
from rules.game.contest import Round, Sides, measure
from rules.text import limits


def heading(names: Sequence[str]) -> str:
    """Head a contest's card. The names are in markup."""
    return f"⚔️ **Contest** · {names[0]} vs {names[1]}"


def challenge(sides: Sequence[Side], names: Sequence[str], about: str) -> str:
    """Show a contest that is waiting for someone to answer."""
    waiting = " and ".join(name for name, side in zip(names, sides, strict=True) if not side.check)
    return lines(dotted(heading(names), typed(about)), f"Waiting for {waiting} to press Roll.")


def bare_result(names: Sequence[str], rounds: Sequence[Round]) -> str:
    """Show who won and the last round's dice, but nothing that tells of a side's target."""
    winner = rounds[-1].winner if rounds else None
    if winner is None:
        return "🤝 **Nobody wins**"
    rolls = dotted(*map(_roll, names, rounds[-1].outcomes))
    return lines(f"🏆 **{typed(names[winner])} wins**", f"🎲 {rolls}")


def result(
    names: Sequence[str], sides: Sides, rounds: Sequence[Round], played: int
) -> tuple[str, str]:
    """Show the rounds that follow those already played. Give the whole text, and a brief one."""
    head = lines(
        _headline(names, sides, rounds, played),
        view.label(dotted(*(side.label for side in sides))),
    )
    numbered = played or len(rounds) > 1
    shown = [
        f"{f'Round {number}:' if numbered else '🎲'} " + dotted(*map(_roll, names, one.outcomes))
        for number, one in enumerate(rounds, played + 1)
    ]
    foot = lines(
        *map(_sum, names, sides), view.notes(dict.fromkeys(sides[0].notes + sides[1].notes))
    )
    return lines(head, *shown, foot), lines(head, *shown[-1:], foot)


def _headline(names: Sequence[str], sides: Sides, rounds: Sequence[Round], played: int) -> str:
    if not rounds:
        return "🤝 **Neither side can ever win**, so nothing is rolled"
    last = rounds[-1]
    if last.winner is None:
        if played + len(rounds) >= limits.CONTEST_ROUNDS:
            return f"🤝 **A draw**, after {limits.CONTEST_ROUNDS} rounds"
        why = "both failed" if last.reason == "both failed" else "an exact tie"
        return f"🤝 **Stalemate**: {why}, so it goes to another round"
    head = f"🏆 **{typed(names[last.winner])} wins**"
    if last.reason == "alone":
        return f"{head}\nAs the only one to succeed"
    values = [measure(it.check, it.total or 0, last.reason) for it in last.outcomes]
    by = {"margin": "the greater margin", "score": "the higher score", "roll": "the higher roll"}
    return f"{head}\nBy {by[last.reason]}, {view.number(max(values))} to {view.number(min(values))}"


def _roll(name: str, outcome: Outcome) -> str:
    natural = " natural" if outcome.check.is_natural(outcome.total or 0) else ""
    own = "" if outcome.faces else " (own dice)"
    return f"{typed(name)}{natural} **{outcome.total}**{own} {view.icon(outcome.success)}"


def _sum(name: str, side: Check) -> str:
    needs = f"needs **{view.number(side.target)}** on {view.dice_name(side)}"
    subject = "" if side.subject.endswith(" check") else f", {side.subject},"
    return f"{typed(name + subject)} {needs}: {typed(view.working(side))}"
