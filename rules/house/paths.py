"""Finding one's way around the schema by path."""

from collections.abc import Iterator
from functools import cache
from typing import Any, TypeAlias, get_args, get_origin

from rules.game.house_rules import HouseRules, RandomTable, Section
from rules.game.rule_values import Choice, key_of
from rules.house.problems import Path
from rules.text.phrasing import counted

Differences: TypeAlias = dict[Path, tuple[str | None, str | None]]
_MOST_ROWS_LISTED = 25


def type_at(path: Path) -> Any:
    """Give the type of the value at a path, or None if the schema has no such place."""
    kind: Any = HouseRules
    for key in path:
        if section := _as_section(kind):
            field = section.model_fields.get(key_of(key).replace(" ", "_"))
            kind = field and field.annotation
        elif get_origin(kind) is dict:
            kind = get_args(kind)[1]
        else:
            return None
    return kind


def section_at(path: Path) -> type[Section] | None:
    """Give the model at a path, if its keys are fixed."""
    return _as_section(type_at(path))


def is_mapping(path: Path) -> bool:
    return bool(section_at(path)) or get_origin(type_at(path)) is dict


def choices_at(path: Path, rules: HouseRules) -> tuple[str, ...]:
    """List the values that a setting can take, if they can be listed."""
    section = section_at(path[:-1])
    if not section:
        return ()
    if path[-1] in ("check_dice", "dice") and path[0] != "tables":
        return ("d20", "3d6", *rules.ladder)
    if path[-1] == "save_dice":
        return ("d20", "3d6")
    field = section.model_fields[path[-1]]
    if field.annotation is bool or path == ("naturals",):
        return ("true", "false")
    readers = (getattr(marker, "func", None) for marker in field.metadata)
    return next((reader.options for reader in readers if isinstance(reader, Choice)), ())


def _as_section(kind: Any) -> type[Section] | None:
    is_class = isinstance(kind, type) and not get_origin(kind)
    return kind if is_class and issubclass(kind, Section) else None


@cache
def field_homes() -> dict[str, str]:
    """Map each setting to the heading that it stands under, for one that was indented wrongly."""
    homes: dict[str, str] = {}
    for heading in ("combat", "clock", "finesse", ""):
        if section := section_at((heading,) if heading else ()):
            homes |= dict.fromkeys(section.model_fields, heading)
    return homes


def settings(rules: HouseRules, headings: set[str] | None = None) -> dict[Path, str]:
    """Flatten the rules, or some of their headings, to values as a person would write them."""
    return dict(_flattened(rules.model_dump(include=headings), ()))


def outline(within: Any, typed: str, path: Path = ()) -> Iterator[Path]:
    """Yield the paths of the settings near the top, and of all below a heading that is typed."""
    if is_mapping(path):
        is_begun = bool(path) and typed.startswith(path[0])
        if len(path) >= 2 and not is_begun:
            return
        section = section_at(path)
        entries = {it: getattr(within, it) for it in section.model_fields} if section else within
        for key, inner in entries.items():
            yield from outline(inner, typed, (*path, str(key)))
    else:
        yield path


def _flattened(value: object, path: Path) -> Iterator[tuple[Path, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _flattened(inner, (*path, str(key)))
    else:
        yield path, str(value)


def differences(old: HouseRules, new: HouseRules) -> Differences:
    """Give each setting that differs, with its old and new values. None means that it is absent."""
    changed = {it for it in HouseRules.model_fields if getattr(old, it) != getattr(new, it)}
    found = _differing(settings(old, changed - {"tables"}), settings(new, changed - {"tables"}))
    for name in old.tables | new.tables if "tables" in changed else ():
        found |= _table_differences(("tables", name), old.tables.get(name), new.tables.get(name))
    return found


def _table_differences(path: Path, old: RandomTable | None, new: RandomTable | None) -> Differences:
    """Compare two versions of a table. Many changed rows are counted, and not listed."""
    before, after = (it.entries if it else {} for it in (old, new))
    changed = [key for key in before | after if before.get(key) != after.get(key)]

    def flat(table: RandomTable | None, remark: str = "") -> dict[Path, str]:
        if not table:
            return {}
        rows: object = counted(len(table.entries), "row") + remark
        if len(changed) <= _MOST_ROWS_LISTED:
            rows = {key: table.entries[key] for key in changed if key in table.entries}
        return dict(_flattened(table.model_dump(exclude={"entries"}) | {"entries": rows}, path))

    return _differing(flat(old), flat(new, f", with {len(changed):,} changes"))


def _differing(before: dict[Path, str], after: dict[Path, str]) -> Differences:
    return {
        path: (before.get(path), after.get(path))
        for path in before | after
        if before.get(path) != after.get(path)
    }
