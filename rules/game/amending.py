"""Changing a sheet: by an amendment, by damage or by a level."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from typing import Any

from rules.game.house_rules import HouseRules
from rules.game.sheet import FIELD_NAMED, Item, Sheet, SheetField, listed_as, shield_points, written
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.phrasing import signed
from rules.text.tidying import fold
from rules.text.values import frozen


@frozen
class Amendment:
    """What some words say of a sheet. The keys are the fields' names."""

    values: Mapping[str, Any] = field(default_factory=dict)
    changes: Mapping[str, int] = field(default_factory=dict)  # as in "dex +1" or "gold -30"
    items: Sequence[Item] = ()
    notes: Sequence[str] = ()  # whatever has no other place


def levels_by_class(classes: Sequence[str], levels: Sequence[int]) -> dict[str, int | None]:
    """Pair "fighter/thief" with "3/4", or with one level for all."""
    if len(levels) not in (1, len(classes)):
        raise Refusal("Give one level, or one for each class, as in “fighter/thief 3/4”.")
    return {name: levels[place % len(levels)] for place, name in enumerate(classes)}


def amended(sheet: Sheet, amendment: Amendment, rules: HouseRules) -> Sheet:
    """Write an amendment onto a sheet."""
    values = dict(amendment.values)
    if "armor_points" in amendment.changes and sheet.armor_points is None:
        values.setdefault("armor_points", shield_points(sheet, rules))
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
    if not isinstance(old, int) and name not in ("gold", "xp"):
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
