"""One check, ready to roll, and how it comes out."""

from dataclasses import dataclass
from typing import Literal

from rules.dice.source import DiceSource
from rules.dice.weights import Weights
from rules.game.ladder import CheckDice
from rules.game.line import Edge, Secrecy

# When rolling under, the better of two d20 is the lower.
_TWO_D20 = {
    "advantage": {face: 41 - 2 * face for face in range(1, 21)},
    "disadvantage": {face: 2 * face - 1 for face in range(1, 21)},
}


@dataclass(frozen=True, slots=True)
class Term:
    """One step in the sum that makes a target."""

    value: int
    label: str
    kind: Literal["score", "level", "modifier"] = "modifier"
    detail: str = ""  # how a specialist score was reached


@dataclass(frozen=True, slots=True)
class Check:
    """A target, the dice to roll under it, and the working."""

    subject: str
    terms: tuple[Term, ...]
    dice: CheckDice
    rung: str = ""
    automatic: bool | None = None  # the verdict, where niche protection needs no roll
    naturals: bool = False
    own_roll: int | None = None
    secrecy: Secrecy | None = None
    level: int | None = None
    against: str = ""
    label: str = ""
    notes: tuple[str, ...] = ()
    kind: Literal["attribute", "task", "threat"] = "task"  # what the subject names
    edge: Edge | None = None

    @property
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
        if self.is_natural(total):
            return total == 1
        return self.margin(total) >= 0

    def margin(self, total: int) -> int:
        """Give the target minus the total."""
        return (self.target or 0) - total

    def is_natural(self, total: int) -> bool:
        """Say whether a total decides the check whatever the target."""
        return self.naturals and total in (1, 20)

    @property
    def chance(self) -> float:
        """Give the exact chance of success."""
        if self.automatic is not None:
            return float(self.automatic)
        target, weights = self.target or 0, self.weights
        if self.naturals:
            target = min(max(target, 1), 19)
        return sum(ways for total, ways in weights.items() if total <= target) / sum(
            weights.values()
        )

    @property
    def weights(self) -> Weights:
        """Count the ways to each total."""
        return _TWO_D20[self.edge] if self.edge else self.dice.weights


@dataclass(frozen=True, slots=True)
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
        total = min(faces) if check.edge == "advantage" else max(faces)
    else:
        total = sum(faces)
    return Outcome(check, faces, total, check.passes(total))
