"""Whether a player's d20 has really been unkind."""

from collections.abc import Sequence
from math import erfc, sqrt
from typing import Literal

from rules.text.values import frozen

ENOUGH_ROLLS = 20
_FAIR_MEAN = 10.5
_FAIR_VARIANCE = (20**2 - 1) / 12


@frozen
class Luck:
    """A run of d20s. `rarity` is how often a fair die strays this far, in either direction."""

    rolls: int
    mean: float
    leeway: float  # a fair die's mean is within this of 10.5, 19 times in 20
    rarity: float

    @property
    def verdict(self) -> Literal["too few", "fair", "low", "high"]:
        if self.rolls < ENOUGH_ROLLS:
            return "too few"
        if self.rarity >= 0.05:
            return "fair"
        return "low" if self.mean < _FAIR_MEAN else "high"


def luck_of(faces: Sequence[int]) -> Luck:
    """Compare some faces with a fair d20, by the normal approximation to their mean."""
    mean, error = sum(faces) / len(faces), sqrt(_FAIR_VARIANCE / len(faces))
    return Luck(len(faces), mean, 1.96 * error, erfc(abs(mean - _FAIR_MEAN) / error / sqrt(2)))
