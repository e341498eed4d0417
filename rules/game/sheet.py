"""A character sheet: words that were typed once."""

from collections.abc import Callable, Iterable
from dataclasses import field
from typing import Literal, NamedTuple, TypeAlias

from rules.dice.parser import parse_single
from rules.dice.roller import Rolled, Roller
from rules.dice.source import DiceSource
from rules.game.house_rules import HouseRules
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.names import name_key
from rules.text.tidying import fold
from rules.text.values import frozen


@frozen
class Item:
    """Something carried that raises or lowers an attribute."""

    name: str
    attribute: str
    bonus: int


@frozen
class Sheet:
    """What is known of a character. Anything but the name may be missing."""

    name: str
    scores: dict[str, int] = field(default_factory=dict)
    level: int | None = None  # the highest, if there are several classes
    classes: dict[str, int | None] = field(default_factory=dict)  # with a level each, if several
    race: str | None = None
    armor: str | None = None
    armor_bonus: int = 0
    shield: bool = False
    shield_bonus: int = 0  # of a magic one
    ac: int | None = None
    armor_points: int | None = None  # taken off damage, in a game with no AC
    hp: int | None = None
    max_hp: int | None = None
    weapon: str | None = None
    gold: int | None = None
    xp: int | None = None
    items: tuple[Item, ...] = ()
    notes: str = ""
    retainer: bool = False  # in the party beside its player's active character
    absence: Literal["dead", "away"] | None = None
    # A class or race that the house rules never had gives no abilities. One that they have since
    # lost stops a check instead, since its target would change unnoticed.
    unlisted: tuple[str, ...] = ()
    holds_on: bool = False  # is still up at 0 hit points, in a game where wounds come after those

    @property
    def is_down(self) -> bool:
        return self.hp is not None and (self.hp < 0 or (self.hp == 0 and not self.holds_on))


Written: TypeAlias = str | int | None


class SheetField(NamedTuple):
    """One thing on a sheet, as the typed line, the spreadsheet, the card and the log know it."""

    name: str  # of the Sheet's attribute, or of a score
    heading: str
    spellings: tuple[str, ...]  # the first is the spreadsheet's own
    limits: range | None = None  # if it is a number that follows one of its spellings
    write: Callable[[Sheet], Written] | None = None  # unless it is written as it is stored


def shield_of(sheet: Sheet) -> str:
    """Name the shield, if there is one."""
    return _with_bonus("shield", sheet.shield_bonus) if sheet.shield else ""


def _with_bonus(gear: str, bonus: int) -> str:
    return f"{gear} {bonus:+}" if bonus else gear


def _levels(sheet: Sheet) -> Written:
    return "/".join(str(it) for it in sheet.classes.values() if it is not None) or sheet.level


def _armor(sheet: Sheet) -> Written:
    return sheet.armor and _with_bonus(sheet.armor, sheet.armor_bonus)


def _shield(sheet: Sheet) -> Written:
    return "yes" if sheet.shield and not sheet.shield_bonus else shield_of(sheet)


def _items(sheet: Sheet) -> Written:
    return ", ".join(f"{it.attribute} {it.bonus:+} [{it.name}]" for it in sheet.items)


FIELDS = (
    SheetField("classes", "class", ("class", "classes"), write=lambda it: "/".join(it.classes)),
    SheetField("race", "race", ("race", "species", "ancestry")),
    SheetField("level", "level", ("level", "lvl", "lv", "lev"), write=_levels),
    SheetField("armor", "armour", ("armor", "armour", "armor worn", "armour worn"), write=_armor),
    SheetField("shield", "shield", ("shield",), write=_shield),
    SheetField("ac", "AC", ("ac", "armor class", "armour class"), range(-20, 41)),
    SheetField("armor_points", "armour points", ("armor points", "armour points"), range(100)),
    SheetField("hp", "hit points", ("hp", "hit points", "hits", "current hp"), range(-999, 1000)),
    SheetField("max_hp", "full hit points", ("max hp", "hp max", "maximum hp"), range(1, 1000)),
    SheetField("weapon", "weapon", ("weapon", "weapons")),
    SheetField("gold", "gold", ("gold", "gp", "money"), range(10**9)),
    SheetField("xp", "XP", ("xp", "exp", "experience"), range(10**9)),
    SheetField(
        "retainer",
        "retainer",
        ("retainer", "henchman", "hireling"),
        write=lambda it: "yes" if it.retainer else None,
    ),
    SheetField("absence", "status", ("status",)),
    SheetField("items", "items", ("items", "gear", "equipment"), write=_items),
    SheetField("notes", "notes", ("notes", "note")),
)
FIELD_NAMED = {it.name: it for it in FIELDS}


def fields_with(attributes: Iterable[str], rules: HouseRules) -> list[SheetField]:
    """List a sheet's fields in order, with some attributes after the level."""
    spellings = rules.named["attribute"].items()
    scores = (
        SheetField(name, name.upper(), (name, *(it for it, meant in spellings if meant == name)))
        for name in dict.fromkeys(attributes)
    )
    return [*FIELDS[:3], *scores, *FIELDS[3:]]


def armor_as_a_number(rules: HouseRules) -> dict[str, str]:
    """In a game with no kinds of armour, map that word to the field that "armor 1" sets."""
    name = "ac" if rules.combat.attacks == "against_ac" else "armor_points"
    return {} if rules.armor else {"armor": name, "armour": name}


def shield_points(sheet: Sheet, rules: HouseRules) -> int:
    """Give what a shield adds to AC, or to armour points."""
    return rules.combat.shield + sheet.shield_bonus if sheet.shield else 0


def written(sheet: Sheet, name: str) -> Written:
    """Return a field as it would be typed, or None if it is blank."""
    if not (about := FIELD_NAMED.get(name)):
        return sheet.scores.get(name)
    value = about.write(sheet) if about.write else getattr(sheet, name)
    return None if value == "" else value


def character_name(name: str) -> str:
    """Return a name that a character can be called by, or refuse it."""
    if not name_key(name):
        raise Refusal("A character's name needs a letter or a digit in it.")
    return limits.short_name(name)


def listed_as(name: str, rules: HouseRules) -> str | None:
    """Give the house rules' own name for a class or a race."""
    return rules.named["class"].get(fold(name)) or rules.named["race"].get(fold(name))


def house_name(kind: str, name: str, rules: HouseRules) -> str | None:
    """Give the house rules' own name for a class, a race or an armour."""
    return rules.named[kind].get(fold(name)) if kind == "armor" else listed_as(name, rules)


def is_dropped(sheet: Sheet, kind: str, name: str, rules: HouseRules) -> bool:
    """Say whether the house rules have lost a class, a race or an armour that a sheet has."""
    if not rules.named[kind]:  # in a game with none of the kind, a sheet's own is only kept
        return False
    return not house_name(kind, name, rules) and name not in sheet.unlisted


def dropped_entries(sheet: Sheet, rules: HouseRules) -> dict[str, str]:
    """Map each name on a sheet that the house rules have lost to its kind."""
    entries = [
        *(("class", it) for it in sheet.classes),
        ("race", sheet.race),
        ("armor", sheet.armor),
    ]
    return {name: kind for kind, name in entries if name and is_dropped(sheet, kind, name, rules)}


def casts_from(sheet: Sheet, rules: HouseRules) -> int | None:
    """Give the level at which a character first casts spells, if they ever do."""
    levels = {"yes": 1, "late": 1 if rules.first_level_spells else 2}
    entries = rules.classes | rules.races
    own = (entries.get(listed_as(it, rules) or "") for it in (*sheet.classes, sheet.race) if it)
    return min((levels[it.spells] for it in own if it and it.spells in levels), default=None)


def roll_scores(rules: HouseRules, source: DiceSource) -> dict[str, Rolled]:
    """Throw the dice for each attribute, in order."""
    statement = parse_single(rules.attribute_dice)
    return {attribute: Roller(source).roll(statement) for attribute in rules.attributes}
