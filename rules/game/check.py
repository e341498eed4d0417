"""One check, ready to roll, and how it comes out."""

from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Literal

from rules.dice.source import DiceSource
from rules.dice.weights import Weights
from rules.game.ladder import CheckDice
from rules.game.line import Edge, Secrecy
from rules.text.values import frozen


@frozen
class Term:
    """One step in the sum that makes a target."""

    value: int
    label: str
    kind: Literal["score", "level", "modifier"] = "modifier"
    detail: str = ""  # how a specialist score was reached, or what a term that varies comes from


@frozen
class Check:
    """A target, the dice to roll against it, and the working."""

    subject: str
    terms: tuple[Term, ...]
    dice: CheckDice
    rung: str = ""
    automatic: bool | None = None  # the verdict, where niche protection needs no roll
    always_pass: tuple[int, ...] = ()
    always_fail: tuple[int, ...] = ()
    rolls_high: bool = False  # the target is the least that succeeds, and not the most
    own_roll: int | None = None
    secrecy: Secrecy | None = None
    level: int | None = None
    against: str = ""
    label: str = ""
    notes: tuple[str, ...] = ()
    kind: Literal["attribute", "task", "threat"] = "task"  # what the subject names
    edge: Edge | None = None

    @cached_property
    def target(self) -> int | None:
        """Give the target. Only a check that needs no roll can lack one."""
        return sum(term.value for term in self.terms) if self.terms else None

    @property
    def caption(self) -> str:
        """Say what is tried, and against whom."""
        if not self.against:
            return self.subject
        if self.kind == "threat":
            return f"{self.subject} ({self.against})"
        return f"{self.subject} vs {self.against}"

    def passes(self, total: int) -> bool:
        """Say whether a total on the dice succeeds."""
        return total in self.always_pass if self.is_natural(total) else self.margin(total) >= 0

    def margin(self, total: int) -> int:
        """Say by how much a total succeeds. It is negative for a failure."""
        margin = (self.target or 0) - total
        return -margin if self.rolls_high else margin

    def is_natural(self, total: int) -> bool:
        """Say whether a total decides the check whatever the target."""
        return total in self.always_pass or total in self.always_fail

    @property
    def keeps_lower(self) -> bool:
        """Say which of two dice counts, with advantage or disadvantage."""
        return (self.edge == "advantage") != self.rolls_high

    @property
    def chance(self) -> float:
        """Give the exact chance of success."""
        if self.automatic is not None:
            return float(self.automatic)
        naturals = self.always_pass, self.always_fail
        return _chance(self.dice, self.target or 0, naturals, self.rolls_high, self.edge)

    @property
    def weights(self) -> Weights:
        """Count the ways to each total."""
        if not self.edge:
            return self.dice.weights
        faces = self.dice.totals
        ranked = faces[::-1] if self.keeps_lower else faces
        return {face: 2 * rank + 1 for rank, face in enumerate(ranked)}


@lru_cache(maxsize=2048)
def _chance(
    dice: CheckDice,
    target: int,
    naturals: tuple[tuple[int, ...], tuple[int, ...]],
    rolls_high: bool,
    edge: Edge | None,
) -> float:
    """Work out a chance from the few things that it depends on, which many checks have alike."""
    check = Check("", (Term(target, ""),), dice, rolls_high=rolls_high, edge=edge)
    check = replace(check, always_pass=naturals[0], always_fail=naturals[1])
    weights = check.weights
    return sum(ways for total, ways in weights.items() if check.passes(total)) / sum(
        weights.values()
    )


@frozen
class Outcome:
    """A check that has been rolled. There are no faces if the player threw real dice."""

    check: Check
    faces: tuple[int, ...]
    total: int | None
    success: bool


def roll_check(check: Check, source: DiceSource) -> Outcome:
    """Roll a check, unless it needs no roll or the player has rolled it."""
    if check.automatic is not None:
        return Outcome(check, (), None, check.automatic)
    if check.own_roll is not None:
        return Outcome(check, (), check.own_roll, check.passes(check.own_roll))
    faces = tuple(source.throw(2 if check.edge else check.dice.number, check.dice.sides))
    if check.edge:
        total = min(faces) if check.keeps_lower else max(faces)
    else:
        total = sum(faces)
    return Outcome(check, faces, total, check.passes(total))
