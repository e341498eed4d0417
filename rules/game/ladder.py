"""The dice of a check: a d20, or a rung of the d6 ladder."""

import re
from functools import cache

from rules.dice.weights import Effort, Weights, repeated
from rules.game.house_rules import HouseRules
from rules.text import limits
from rules.text.values import frozen


@frozen
class CheckDice:
    """What a check is rolled on. 3d6 can be a rung, or a bell curve that is off the ladder."""

    number: int
    sides: int
    on_ladder: bool = False

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}"

    @property
    def step(self) -> int:
        """Give what "harder" takes from a target off the ladder: about a tenth of the dice."""
        return max(1, round(self.number * self.sides / 10))

    @property
    def totals(self) -> range:
        return range(self.number, self.number * self.sides + 1)

    @property
    def weights(self) -> Weights:
        return _weights(self.number, self.sides)


D20 = CheckDice(1, 20)
BELL_CURVE = CheckDice(3, 6)


@cache
def _weights(number: int, sides: int) -> Weights:
    return repeated(dict.fromkeys(range(1, sides + 1), 1), number, Effort())


def rung(number: int) -> CheckDice:
    return CheckDice(number, 6, on_ladder=True)


def dice_named(word: str, rules: HouseRules) -> CheckDice | None:
    """Read "d20", "5d6" or a rung's name."""
    if word in ("d20", "1d20"):
        return D20
    if name := rules.named["rung"].get(word):
        return rung(rules.ladder[name])
    found = re.fullmatch(r"([0-9]{0,3})d6", word)
    if found and (number := int(found[1] or 1)) in limits.LADDER_DICE:
        return rung(number)
    return None


def house_dice(word: str, rules: HouseRules) -> CheckDice | None:
    """Read dice as house rules name them: those of a line, or any others such as d100 or 2d10."""
    found = re.fullmatch(r"([1-9]?)d([0-9]{1,3}|%)", word)
    number, sides = (int(found[1] or 1), int(found[2].replace("%", "100"))) if found else (0, 0)
    is_plain = (number, sides) == (1, 6) or (sides != 6 and 2 <= number * sides <= 100)
    return CheckDice(number, sides) if is_plain else dice_named(word, rules)


def usual_dice(rules: HouseRules, save: bool) -> CheckDice:
    """Give the dice of a check or a save that names none."""
    word = rules.save_dice if save else rules.check_dice
    if word == "3d6":
        return BELL_CURVE
    return dice_named(word, rules) or house_dice(word, rules) or D20


def rung_name(dice: CheckDice, rules: HouseRules) -> str:
    names = (name for name, number in rules.ladder.items() if number == dice.number)
    return next(names, "") if dice.on_ladder else ""


def climbed(dice: CheckDice, harder: int, rules: HouseRules) -> tuple[CheckDice, int]:
    """Move up or down the ladder. Give the new dice, and the steps that ran off its end."""
    rungs = sorted(set(rules.ladder.values()), reverse=harder < 0)
    ahead = [number for number in rungs if (number - dice.number) * harder > 0][: abs(harder)]
    return rung(ahead[-1]) if ahead else dice, abs(harder) - len(ahead)


def specialist_base(dex: int, rules: HouseRules) -> int:
    """Give the score that stands in for a specialist's DEX on the ladder, before level."""
    reached = [least for least in rules.specialist_scores if least <= dex]
    return (rules.specialist_scores[max(reached)] if reached else None) or dex
