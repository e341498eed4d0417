"""Two checks against each other."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import product
from typing import Literal, TypeAlias

from rules.dice.source import DiceSource
from rules.game.check import Check, Outcome, roll_check
from rules.game.house_rules import HouseRules
from rules.game.line import Line, Secrecy
from rules.game.sheet import Sheet
from rules.game.target import build_check
from rules.text import limits
from rules.text.errors import Offer, Refusal
from rules.text.values import frozen

Sides: TypeAlias = tuple[Check, Check]
Reason: TypeAlias = Literal["alone", "both failed", "tie", "margin", "score", "roll", "low roll"]


@frozen
class Round:
    outcomes: tuple[Outcome, Outcome]
    winner: int | None
    reason: Reason


def build_side(line: Line, sheet: Sheet | None, rules: HouseRules) -> Check:
    if line.niche or (line.task and rules.tasks[line.task].expert):
        word = f"“{line.niche}”" if line.niche else f"{line.task}, being an expert task,"
        raise Refusal(f"Both sides roll in a contest, so {word} has no place in one. Use /check.")
    if line.edge and rules.contest == "higher_roll":
        raise Refusal(
            "Here the higher roll wins, so neither of two dice is plainly the better.",
            Offer(line.without("edge"), "Leave it out"),
        )
    check = build_check(line, sheet, rules)
    if check.automatic is False:
        raise Refusal(f"Both sides roll in a contest, and only some classes can try {line.task}.")
    return check


def judge(sides: Sides, totals: tuple[int, int], rule: str) -> tuple[int | None, Reason]:
    """Give the index of the side that wins on these totals, or None, and the reason."""
    passed = [side.passes(total) for side, total in zip(sides, totals, strict=True)]
    if passed[0] != passed[1]:
        return passed.index(True), "alone"
    if not passed[0]:
        return None, "both failed"
    reason = deciding_measure(sides, rule)
    first, second = (measure(*pair, reason) for pair in zip(sides, totals, strict=True))
    return (None, "tie") if first == second else (int(second > first), reason)


def deciding_measure(sides: Sides, rule: str) -> Reason:
    """Say what decides a double success between these sides."""
    if any(side.rolls_high for side in sides):
        return "margin"
    if rule == "higher_score" and sides[0].target != sides[1].target:
        return "score"
    if rule in ("higher_roll", "lower_roll") and str(sides[0].dice) == str(sides[1].dice):
        return "roll" if rule == "higher_roll" else "low roll"
    return "margin"


def measure(side: Check, total: int, reason: Reason) -> int:
    """Give the number that a successful side is compared by."""
    target = side.target or 0
    if reason == "roll":
        return total + max(0, target - side.dice.totals[-1])
    if reason == "low roll":
        return -total
    return target if reason == "score" else side.margin(total)


def can_be_won(sides: Sides, rule: str) -> bool:
    totals = product(sides[0].dice.totals, sides[1].dice.totals)
    return any(judge(sides, pair, rule)[0] is not None for pair in totals)


def round_chances(sides: Sides, rule: str) -> tuple[Fraction, Fraction]:
    wins = [0, 0]
    for first, first_ways in sides[0].weights.items():
        for second, second_ways in sides[1].weights.items():
            winner, _ = judge(sides, (first, second), rule)
            if winner is not None:
                wins[winner] += first_ways * second_ways
    ways = sum(sides[0].weights.values()) * sum(sides[1].weights.values())
    return Fraction(wins[0], ways), Fraction(wins[1], ways)


def final_chances(sides: Sides, rule: str) -> tuple[float, float]:
    """Give each side's chance of winning before the rounds run out."""
    first, second = round_chances(sides, rule)
    if not first + second:
        return 0.0, 0.0
    decided = (1 - (1 - first - second) ** limits.CONTEST_ROUNDS) / (first + second)
    return float(first * decided), float(second * decided)


@frozen
class Bout:
    """The rounds that one command or press rolls. There are none if neither side can win."""

    rounds: list[Round]
    is_paused: bool = False

    @property
    def winner(self) -> int | None:
        return self.rounds[-1].winner if self.rounds else None


def secrecy_of(checks: Iterable[Check | None]) -> Secrecy | None:
    """Give the stricter secrecy of the two sides."""
    asked = {check.secrecy for check in checks if check}
    if "blind" in asked:
        return "blind"
    return "private" if "private" in asked else None


def play(sides: Sides, rules: HouseRules, source: DiceSource, played: int) -> Bout:
    """Roll on from the rounds already played, until one decides or the house rules pause."""
    own_dice, secrecy = any(side.own_roll is not None for side in sides), secrecy_of(sides)
    if own_dice and secrecy == "blind":
        raise Refusal("You cannot throw your own dice for a blind roll. Leave out “rolled”.")
    if not (own_dice or can_be_won(sides, rules.contest)):
        return Bout([])
    # A pause would show the table that a hidden round was a stalemate.
    pauses = rules.stalemate == "pause" and not secrecy
    rounds = []
    for _ in range(1 if pauses or own_dice else limits.CONTEST_ROUNDS - played):
        first, second = (roll_check(side, source) for side in sides)
        winner, reason = judge(sides, (first.total or 0, second.total or 0), rules.contest)
        rounds.append(Round((first, second), winner, reason))
        if winner is not None:
            return Bout(rounds)
    return Bout(rounds, is_paused=pauses and played + 1 < limits.CONTEST_ROUNDS)
