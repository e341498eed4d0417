"""A character sheet: words that were typed once."""

from dataclasses import dataclass, field, replace

from rules.dice.source import DiceSource
from rules.game.house_rules import HouseRules
from rules.game.line import Line
from rules.game.rule_values import ATTRIBUTES
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.names import name_key
from rules.text.phrasing import signed
from rules.text.tidying import fold


@dataclass(frozen=True, slots=True)
class Item:
    """Something carried that raises or lowers an attribute."""

    name: str
    attribute: str
    bonus: int


@dataclass(frozen=True, slots=True)
class Sheet:
    """What is known of a character. Anything but the name may be missing."""

    name: str
    scores: dict[str, int] = field(default_factory=dict)
    level: int | None = None
    calling: str | None = None
    race: str | None = None
    armor: str | None = None
    items: tuple[Item, ...] = ()


def character_name(name: str) -> str:
    """Return a name that a character can be called by, or refuse it."""
    if not name_key(name):
        raise Refusal("A character's name needs a letter or a digit in it.")
    return limits.short_name(name)


def amended(sheet: Sheet, line: Line) -> Sheet:
    """Write a line's words onto a sheet, refusing those that a sheet has no place for."""
    if line.attribute:
        raise Refusal(f"{line.attribute.upper()} needs its score, as in “{line.attribute} 12”.")
    stray = line.label or (str(line.dice) if line.dice else "")
    if stray:
        raise Refusal(
            f"A sheet has no place for “{stray}”. It holds scores, level, class, race, armour, "
            "and items such as “str +2 [gauntlets]”."
        )
    items = {(fold(item.name), item.attribute): item for item in sheet.items}
    for bonus, name, attribute in line.modifiers:
        if not attribute or not name:
            example = f"{attribute or 'str'} {bonus:+} [{name or 'gauntlets'}]"
            raise Refusal(f"Give {signed(bonus)} its attribute and its item, as in “{example}”.")
        if not bonus and (fold(name), attribute) not in items:
            raise Refusal(f"{sheet.name} has no {attribute.upper()} item “{name}” to take off.")
        items[fold(name), attribute] = Item(limits.short_name(name), attribute, bonus)
    if len(items) > limits.ITEMS:
        raise Refusal(f"A sheet can carry {limits.ITEMS} items.")
    return replace(
        sheet,
        scores={**sheet.scores, **line.scores},
        level=sheet.level if line.level is None else line.level,
        calling=line.calling or sheet.calling,
        race=line.race or sheet.race,
        armor=line.armor or sheet.armor,
        items=tuple(item for item in items.values() if item.bonus),
    )


def dropped_entries(sheet: Sheet, rules: HouseRules) -> dict[str, str]:
    """Give the class, race or armour on a sheet that the house rules no longer have."""
    entries = {"class": sheet.calling, "race": sheet.race, "armor": sheet.armor}
    return {
        kind: name for kind, name in entries.items() if name and fold(name) not in rules.named[kind]
    }


def casts_from(sheet: Sheet, rules: HouseRules) -> int | None:
    """Give the level at which a character first casts spells, if they ever do."""
    levels = {"yes": 1, "late": 1 if rules.first_level_spells else 2}
    own = (
        rules.classes.get(rules.named["class"].get(fold(sheet.calling or ""), "")),
        rules.races.get(rules.named["race"].get(fold(sheet.race or ""), "")),
    )
    return min((levels[it.spells] for it in own if it and it.spells in levels), default=None)


def roll_scores(source: DiceSource) -> dict[str, list[int]]:
    """Throw 3d6 for each attribute, in order."""
    return {attribute: source.throw(3, 6) for attribute in ATTRIBUTES}
