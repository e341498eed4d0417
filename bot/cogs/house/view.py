"""House rules, and how they have changed."""

from collections.abc import Iterable

from bot.core.markup import code, lines, typed
from rules.game.finesse import care_rows
from rules.game.house_rules import HouseRules
from rules.house.layers import defaults
from rules.house.paths import differences, settings
from rules.house.problems import Path
from rules.text.durations import spoken
from rules.text.phrasing import clipped, listed

_MOST_CHANGES = 25
_UNSET = ("", "false", "no", "none")


def is_for_gms(path: Path) -> bool:
    """Say whether a setting could spoil something for players."""
    if path[0] == "finesse":
        return path[1:2] in (("table",), ("tasks",), ())
    return path[0] == "tables" or (
        path[0] == "clock" and "".join(path[1:2]).startswith("wandering")
    )


def overview(rules: HouseRules, for_gm: bool) -> str:
    """Show the settings, marking those that differ from the defaults."""
    changed = {
        path: values
        for path, values in differences(defaults().rules, rules).items()
        if for_gm or not is_for_gms(path)
    }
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
    return lines(
        "📖 **House rules.** "
        + ("✏️ marks what differs from the defaults." if changed else "All are the defaults."),
        *rows,
        f"{code('armor')} {typed(armor)}",
        _failure_table(rules, any(path[:2] == ("finesse", "table") for path in changed))
        if for_gm
        else "",
        lines("\n**Also changed**", *_changes(others.items())) if others else "",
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
    found = [
        (path, values)
        for path, values in differences(old, new).items()
        if for_gm or not is_for_gms(path)
    ]
    rows = f"The failure table now has only these rows: {typed(listed(new.finesse.table))}."
    return lines(
        f"📖 **{heading}**",
        *_changes(found),
        "No value is different from before." if for_gm and not found else "",
        rows if for_gm and set(old.finesse.table) - set(new.finesse.table) else "",
    )


def _changes(found: Iterable[tuple[Path, tuple[str | None, str | None]]]) -> list[str]:
    rows = list(dict.fromkeys(filter(None, (_change(path, *values) for path, values in found))))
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
    """Give the task, class or row that a value belongs to, so that its removal is told once."""
    if path[0] == "tables" and len(path) > 3:
        return path
    return path[:3] if path[0] in ("finesse", "clock") else path[:2]
