"""House rules, and how they have changed."""

from typing import TypeAlias

from bot.core.markup import code, lines, typed
from rules.game.finesse import care_rows
from rules.game.house_rules import HouseRules
from rules.house.layers import defaults
from rules.house.paths import differences, settings
from rules.house.problems import Path
from rules.text.durations import spoken
from rules.text.phrasing import clipped, listed

_Changes: TypeAlias = dict[Path, tuple[str | None, str | None]]  # old and new values
_MOST_CHANGES = 25
_UNSET = ("", "false", "no", "none")


def is_for_gms(path: Path) -> bool:
    """Say whether a setting could spoil something for players."""
    match path:
        case ("tables", *_) | ("finesse",) | ("finesse", "table" | "tasks", *_):
            return True
        case ("clock", key, *_):
            return key.startswith("wandering")
    return False


def _visible_changes(old: HouseRules, new: HouseRules, for_gm: bool) -> _Changes:
    found = differences(old, new)
    return {path: values for path, values in found.items() if for_gm or not is_for_gms(path)}


def overview(rules: HouseRules, for_gm: bool) -> str:
    """Show the settings, marking those that differ from the defaults."""
    changed = _visible_changes(defaults().rules, rules, for_gm)
    shown = {
        path: value
        for path, value in settings(rules).items()
        if (len(path) == 1 or (len(path) == 2 and path[0] in ("finesse", "clock")))
        and (for_gm or not is_for_gms(path))
    }
    rows = [
        f"{code('.'.join(path))} **{typed(value)}**"
        + (f" ✏️ (default: {changed[path][0]})" if path in changed else "")
        for path, value in shown.items()
    ]
    armor = ", ".join(f"{name} {value}" for name, value in rules.armor.items())
    others = {path: values for path, values in changed.items() if path not in shown}
    table_changed = any(path[:2] == ("finesse", "table") for path in changed)
    return lines(
        "📖 **House rules.** "
        + ("✏️ marks what differs from the defaults." if changed else "All are the defaults."),
        *rows,
        f"{code('armor')} {typed(armor)}",
        _failure_table(rules, table_changed) if for_gm else "",
        lines("\n**Also changed**", *_changes(others)) if others else "",
    )


def _failure_table(rules: HouseRules, changed: bool) -> str:
    rows = (
        f"{code(' '.join(rules.finesse.table[care.row].results))} {typed(care.row)}, "
        f"{spoken(care.seconds)}"
        for care in care_rows(rules)
    )
    return lines(f"\n**Failure table** (not shown to players){' ✏️' if changed else ''}", *rows)


def change(
    heading: str, old: HouseRules | None, new: HouseRules | None, for_gm: bool = True
) -> str:
    """Say what a change did. Rules that no longer validate have nothing to compare."""
    if not (old and new):
        return f"📖 **{heading}**"
    found = _visible_changes(old, new, for_gm)
    rows = f"The failure table now has only these rows: {typed(listed(new.finesse.table))}."
    return lines(
        f"📖 **{heading}**",
        *_changes(found),
        "No value is different from before." if for_gm and not found else "",
        rows if for_gm and set(old.finesse.table) - set(new.finesse.table) else "",
    )


def _changes(found: _Changes) -> list[str]:
    described = (_change(path, old, new) for path, (old, new) in found.items())
    rows = list(dict.fromkeys(filter(None, described)))
    if len(rows) > _MOST_CHANGES:
        rows[_MOST_CHANGES:] = [f"… and {len(rows) - _MOST_CHANGES:,} more"]
    return rows


def _change(path: Path, old: str | None, new: str | None) -> str:
    if new is None:
        return f"✏️ {code('.'.join(_entry_of(path)))} removed"
    if old is None and path[-1] != "abilities" and new in _UNSET:
        return ""  # a new entry's keys that were left out
    was = "" if old is None else f"{typed(clipped(old, 60)) or 'none'} → "
    return f"✏️ {code('.'.join(path))} {was}**{typed(clipped(new, 60)) or 'none'}**"


def _entry_of(path: Path) -> Path:
    """Give the task, class or row that holds a value, so that its removal is listed once."""
    if path[0] == "tables" and len(path) > 3:
        return path
    return path[:3] if path[0] in ("finesse", "clock") else path[:2]
