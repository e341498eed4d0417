"""What levels bring: a bonus to hit, hit points, and the XP that the next one needs."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.dice.source import DiceSource
from rules.game.house_rules import Advancement, HouseRules
from rules.game.roller_facts import ANYONE
from rules.game.rule_values import at
from rules.game.sheet import Sheet, listed_as
from rules.text.tidying import fold


def _rows_for(calling: str, rules: HouseRules) -> Advancement | None:
    name = fold(listed_as(calling, rules) or calling)
    own = (it for key, it in rules.advancement.items() if name in (fold(key), *it.also))
    return next(own, None)


def rows_of(sheet: Sheet, rules: HouseRules) -> dict[str, tuple[Advancement, int]]:
    """Give the rows of each of a character's classes that has some, with its level."""
    level = 1 if sheet.level is None else sheet.level
    callings = {name: level if own is None else own for name, own in sheet.classes.items()}
    for candidates in (callings, {sheet.race or "": level}, {ANYONE: level}):
        found = {
            it: (rows, own) for it, own in candidates.items() if (rows := _rows_for(it, rules))
        }
        if found:
            return found
    return {}


def attack_bonus(sheet: Sheet, rules: HouseRules) -> int:
    rows = rows_of(sheet, rules).values()
    return max((at(it.attack, level) for it, level in rows if it.attack), default=0)


def modifier(sheet: Sheet, attribute: str | None, rules: HouseRules) -> int:
    """Give what an attribute adds in a fight, with any items that raise it."""
    if not (rules.combat.modifiers and attribute and attribute in sheet.scores):
        return 0
    items = sum(item.bonus for item in sheet.items if item.attribute == attribute)
    return at(rules.combat.modifiers, sheet.scores[attribute] + items)


class Gain(NamedTuple):
    points: int
    dice: str  # as they were rolled, with any bonus


def roll_gain(
    sheet: Sheet, rows: Advancement, levels: tuple[int, int], rules: HouseRules, source: DiceSource
) -> Gain | None:
    """Roll the hit points between two levels, the first of which can be 0. At least 1 is gained."""
    if not rows.hit_dice:
        return None
    table = ((0, 0), *rows.hit_dice)
    (had, old_plus), (has, new_plus) = (table[min(it, len(table) - 1)] for it in levels)
    if (had, old_plus) == (has, new_plus):
        return None
    number, plus = max(has - had, 0), new_plus - old_plus
    hardiness = modifier(sheet, rules.combat.hardiness, rules)
    faces = source.throw(number, rows.hit_die) if number else []
    points = sum(max(face + hardiness, 1) for face in faces) + plus
    bonus = plus + number * hardiness
    dice = f"{number}d{rows.hit_die}" + (f"{bonus:+}" if bonus else "") if number else ""
    return Gain(max(points, 1), dice)


def starting_points(sheet: Sheet, rules: HouseRules, source: DiceSource) -> Gain | None:
    """Roll a new character's hit points, by their first class that has hit dice."""
    rows, level = next(iter(rows_of(sheet, rules).values()), (None, 0))
    return roll_gain(sheet, rows, (0, max(level, 1)), rules, source) if rows else None


def xp_needed(row: Mapping[int, int], level: int) -> int:
    return at(row, level) * int(2 ** max(level - max(row), 0))


def can_level_up(sheet: Sheet, rules: HouseRules) -> bool:
    """Say whether a character has the XP for a level. Several classes share it evenly."""
    rows = rows_of(sheet, rules).values()
    share = (sheet.xp or 0) // max(len(rows), 1)
    return any(
        it.xp and share >= xp_needed(it.xp, level + 1) and not _is_at_its_limit(it, level)
        for it, level in rows
    )


def doubt_about_level(sheet: Sheet, rows: Advancement, level: int, rules: HouseRules) -> str:
    """Say why a level that has just been reached may not be due. Some sheets keep no XP."""
    if rows.xp and _is_at_its_limit(rows, level - 1):
        return f"These rules give that class no level past {len(rows.hit_dice)}."
    share = (sheet.xp or 0) // len(rows_of(sheet, rules))
    if rows.xp and sheet.xp is not None and share < (needed := xp_needed(rows.xp, level)):
        return f"Level {level} needs {needed:,} XP, and the sheet has {share:,} for it."
    return ""


def _is_at_its_limit(rows: Advancement, level: int) -> bool:
    """Say whether a class's rows of XP and hit dice both end at some level."""
    return bool(rows.hit_dice) and len(rows.hit_dice) == max(rows.xp) <= level


class Share(NamedTuple):
    gold: int
    xp: int


def shares_of(
    whole: Share, sheets: list[Sheet], rules: HouseRules, *, each: bool, gold_is_xp: bool
) -> list[Share]:
    """Share an award out, rounding down, with a retainer's lesser part. Gold can be XP as well."""
    parts = [rules.combat.retainer_share if sheet.retainer else 100 for sheet in sheets]
    shares = (
        whole if each else Share(*(it * part // (sum(parts) or 1) for it in whole))
        for part in parts
    )
    xp_for_gold = rules.combat.xp_for_gold if gold_is_xp else 0
    return [Share(gold, xp + gold * xp_for_gold) for gold, xp in shares]
