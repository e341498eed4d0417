"""How one check's chance would change with other dice and at other levels."""

from dataclasses import replace

from rules.game.check import Check
from rules.game.house_rules import HouseRules
from rules.game.ladder import D20, CheckDice, rung
from rules.game.line import Line
from rules.game.sheet import Sheet
from rules.game.target import Setting, build_check
from rules.text.values import frozen

_LEVELS = 12
_MOST_RUNGS = 8


@frozen
class CheckRecipe:
    """A check, with what is needed to build it again."""

    check: Check
    line: Line
    sheet: Sheet | None
    rules: HouseRules
    setting: Setting


@frozen
class Spread:
    """For the d20 and each rung, the chance at each of some levels around the check's own."""

    levels: range
    chances: dict[CheckDice, list[float]]
    level_counts: bool


def spread_of(recipe: CheckRecipe) -> Spread:
    """Build a check on every kind of dice, at a run of levels."""
    first = max(1, (recipe.check.level or 1) - _LEVELS // 2)
    levels = range(first, first + _LEVELS)
    line = replace(recipe.line, harder=0, rolled=None)
    setting = replace(recipe.setting, eased=False)

    def built(dice: CheckDice, level: int) -> Check:
        classes = dict.fromkeys(line.classes)
        edge = line.edge if dice.number == 1 else None
        varied = replace(line, level=level, classes=classes, dice=dice, edge=edge)
        return build_check(varied, recipe.sheet, recipe.rules, setting)

    own = recipe.check.dice
    kinds = [D20, *map(rung, sorted(set(recipe.rules.ladder.values()))[:_MOST_RUNGS])]
    # The ladder means nothing to a percentage, or to a roll that keeps its own dice.
    if own.sides not in (6, 20) or built(kinds[-1], first).dice != kinds[-1]:
        kinds = [own]
    chances = {dice: [built(dice, level).chance for level in levels] for dice in kinds}
    targets = {built(kinds[0], level).target for level in (levels[0], levels[-1])}
    return Spread(levels, chances, len(targets) > 1)
