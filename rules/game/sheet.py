"""A character sheet: words that were typed once."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field, replace
from typing import Any, Literal, NamedTuple

from rules.dice.parser import parse_single
from rules.dice.roller import Rolled, Roller
from rules.dice.source import DiceSource
from rules.game.house_rules import HouseRules
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.names import name_key
from rules.text.phrasing import signed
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


class SheetField(NamedTuple):
    """One thing on a sheet, as the typed line, the spreadsheet and the log know it."""

    name: str  # of the Sheet's attribute, or of a score
    heading: str
    spellings: tuple[str, ...]  # the first is the spreadsheet's own
    limits: range | None = None  # if it is a number that follows one of its spellings


FIELDS = (
    SheetField("classes", "class", ("class", "classes")),
    SheetField("race", "race", ("race", "species", "ancestry")),
    SheetField("level", "level", ("level", "lvl", "lv", "lev")),
    SheetField("armor", "armour", ("armor", "armour", "armor worn", "armour worn")),
    SheetField("shield", "shield", ("shield",)),
    SheetField("ac", "AC", ("ac", "armor class", "armour class"), range(-20, 41)),
    SheetField("armor_points", "armour points", ("armor points", "armour points"), range(100)),
    SheetField("hp", "hit points", ("hp", "hit points", "hits", "current hp"), range(-999, 1000)),
    SheetField("max_hp", "full hit points", ("max hp", "hp max", "maximum hp"), range(1, 1000)),
    SheetField("weapon", "weapon", ("weapon", "weapons")),
    SheetField("gold", "gold", ("gold", "gp", "money"), range(10**9)),
    SheetField("xp", "XP", ("xp", "exp", "experience"), range(10**9)),
    SheetField("retainer", "retainer", ("retainer", "henchman", "hireling")),
    SheetField("absence", "status", ("status",)),
    SheetField("items", "items", ("items", "gear", "equipment")),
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


@frozen
class Amendment:
    """What some words say of a sheet. The keys are the fields' names."""

    values: Mapping[str, Any] = field(default_factory=dict)
    changes: Mapping[str, int] = field(default_factory=dict)  # as in "dex +1" or "gold -30"
    items: Sequence[Item] = ()
    notes: Sequence[str] = ()  # whatever has no other place


def shield_of(sheet: Sheet) -> str:
    """Name the shield, if there is one."""
    bonus = f" {sheet.shield_bonus:+}" if sheet.shield_bonus else ""
    return f"shield{bonus}" if sheet.shield else ""


def written(sheet: Sheet, name: str) -> str | int | None:
    """Give a field as it would be typed, or None if it is blank."""
    if name not in FIELD_NAMED:
        return sheet.scores.get(name)
    special = {
        "classes": "/".join(sheet.classes),
        "level": "/".join(str(it) for it in sheet.classes.values() if it is not None)
        or sheet.level,
        "armor": sheet.armor
        and sheet.armor + (f" {sheet.armor_bonus:+}" if sheet.armor_bonus else ""),
        "shield": shield_of(sheet) if sheet.shield_bonus else "yes" if sheet.shield else "",
        "retainer": "yes" if sheet.retainer else "",
        "items": ", ".join(f"{it.attribute} {it.bonus:+} [{it.name}]" for it in sheet.items),
    }
    value: str | int | None = special[name] if name in special else getattr(sheet, name)
    return None if value == "" else value


def character_name(name: str) -> str:
    """Return a name that a character can be called by, or refuse it."""
    if not name_key(name):
        raise Refusal("A character's name needs a letter or a digit in it.")
    return limits.short_name(name)


def levels_by_class(classes: Sequence[str], levels: Sequence[int]) -> dict[str, int | None]:
    """Pair "fighter/thief" with "3/4", or with one level for all."""
    if len(levels) not in (1, len(classes)):
        raise Refusal("Give one level, or one for each class, as in “fighter/thief 3/4”.")
    return {name: levels[place % len(levels)] for place, name in enumerate(classes)}


def amended(sheet: Sheet, amendment: Amendment, rules: HouseRules) -> Sheet:
    """Write an amendment onto a sheet."""
    values = dict(amendment.values)
    if "armor_points" in amendment.changes and sheet.armor_points is None and sheet.shield:
        values.setdefault("armor_points", rules.combat.shield + sheet.shield_bonus)
    for name, change in amendment.changes.items():
        values[name] = _changed(sheet, name, values.get(name), change)
    if "hp_left" in values:  # which, unlike "hp", never lowers the maximum
        values["hp"] = values.pop("hp_left")
        values.setdefault("max_hp", max(sheet.max_hp or 1, values["hp"]))
    if "level" in amendment.changes:
        values["level"] = (values["level"],)
    if "hp" in amendment.values and values["hp"] is not None and not values.get("max_hp"):
        is_hurt = sheet.max_hp and sheet.hp != sheet.max_hp
        values["max_hp"] = max(values["hp"], sheet.max_hp or 1 if is_hurt else 1)
    if values.get("max_hp") and "hp" not in values:
        values["hp"] = (
            values["max_hp"]
            if sheet.hp in (None, sheet.max_hp)
            else min(sheet.hp or 0, values["max_hp"])
        )
    scores = sheet.scores | {name: values.pop(name) for name in rules.attributes if name in values}
    classes, levels = values.pop("classes", None), values.pop("level", None)
    sheet = replace(_with_classes(sheet, classes, levels), **values)
    notes = [*filter(None, sheet.notes.split("; ")), *amendment.notes]
    text = "; ".join(dict.fromkeys(notes))
    if len(text) > limits.LINE_LENGTH:
        raise Refusal(
            f"A sheet's notes can have {limits.LINE_LENGTH:,} characters. “no notes” clears them."
        )
    typed = (*(classes or ()), values.get("race"))
    unlisted = (
        it for it in (*sheet.classes, sheet.race) if it and (it in sheet.unlisted or it in typed)
    )
    return replace(
        sheet,
        scores={name: score for name, score in scores.items() if score is not None},
        items=_with_items(sheet, amendment.items),
        notes=text,
        unlisted=tuple(it for it in unlisted if not listed_as(it, rules)),
    )


def _changed(sheet: Sheet, name: str, typed: int | None, change: int) -> int:
    about = FIELD_NAMED.get(name) or SheetField(name, name.upper(), ())
    old = written(sheet, name) if typed is None else typed
    if name == "level" and len(sheet.classes) > 1:
        raise Refusal(f"{sheet.name} has several classes. Name one, with its new level.")
    if not isinstance(old, int) and name not in ("gold", "xp", "armor_points"):
        raise Refusal(f"{sheet.name} has no {about.heading} to add {signed(change)} to.")
    new = int(old or 0) + change
    if name == "hp" and sheet.max_hp:
        new = min(new, sheet.max_hp)
    return limits.within(
        new,
        about.limits or (limits.LEVEL if name == "level" else limits.ATTRIBUTE),
        about.heading.capitalize() if about.heading.islower() else about.heading,
    )


def _with_classes(
    sheet: Sheet, typed: Mapping[str, int | None] | None, levels: Sequence[int] | None
) -> Sheet:
    classes = dict(sheet.classes if typed is None else typed)
    if typed and len(sheet.classes) > 1 and set(typed) < set(sheet.classes) and all(typed.values()):
        classes = sheet.classes | classes  # "thief 5" raises one class of several
    if levels and (classes or len(levels) > 1):
        classes = levels_by_class(list(classes), levels)
    level = max(levels or [it for it in classes.values() if it is not None], default=sheet.level)
    if len(classes) <= 1:
        return replace(sheet, classes=dict.fromkeys(classes), level=level)
    level = 1 if level is None else level
    own: dict[str, int | None] = {name: level if it is None else it for name, it in classes.items()}
    return replace(sheet, classes=own, level=level)


def _with_items(sheet: Sheet, typed: Sequence[Item]) -> tuple[Item, ...]:
    items = {(fold(item.name), item.attribute): item for item in sheet.items}
    for item in typed:
        key = (fold(limits.short_name(item.name)), item.attribute)
        if not item.bonus and key not in items:
            raise Refusal(
                f"{sheet.name} has no {item.attribute.upper()} item “{item.name}” to take off."
            )
        items[key] = item
    if len(items) > limits.ITEMS:
        raise Refusal(f"A sheet can carry {limits.ITEMS} items.")
    return tuple(item for item in items.values() if item.bonus)


def with_hp_changed(sheet: Sheet, change: int) -> Sheet:
    """Hurt or heal. Healing stops at the maximum, and a sheet with no hit points stays as it is."""
    if sheet.hp is None:
        return sheet
    return replace(sheet, hp=max(min(sheet.hp + change, sheet.max_hp or sheet.hp), -999))


def levelled_up(sheet: Sheet, in_class: str | None = None) -> Sheet:
    """Add a level, to one class if there are several."""
    if sheet.level is None:
        raise Refusal(f"{sheet.name} has no level yet. Give one with /char set level 1.")
    if in_class:
        level = limits.within((sheet.classes[in_class] or 0) + 1, limits.LEVEL, "A level")
        return _with_classes(sheet, {in_class: level}, None)
    return replace(sheet, level=limits.within(sheet.level + 1, limits.LEVEL, "A level"))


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
