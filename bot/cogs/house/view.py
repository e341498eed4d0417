"""House rules, and how they have changed."""

import re
from itertools import islice
from typing import TypeAlias

from bot.core.markup import code, dotted, lines, small, typed
from rules.game.finesse import care_rows
from rules.game.house_rules import HouseRules
from rules.game.random_tables import dice_of
from rules.house.layers import defaults, preset_house, preset_named
from rules.house.paths import differences, settings
from rules.house.problems import Path
from rules.house.secrecy import openness
from rules.text.durations import spoken
from rules.text.phrasing import clipped, counted, listed
from rules.text.tidying import fold

_Changes: TypeAlias = dict[Path, tuple[str | None, str | None]]  # old and new values
_MOST_CHANGES, _MOST_ROWS = 25, 1_000
_YES_OR_NO = {"true": "yes", "false": "no"}
_NOT_SETTINGS = (("credit",), ("replaces",))
# The settings that /rules show always lists, each in plain words.
COMMON: dict[str, dict[Path, str]] = {
    "Checks": {
        ("check_dice",): "Checks roll",
        ("save_dice",): "Saves roll",
        ("level_bonus",): "Level counts for",
        ("naturals",): "1 and 20 always count",
        ("ties_succeed",): "Ties succeed",
        ("contest",): "Contests go by",
        ("stalemate",): "After a stalemate",
    },
    "At the table": {
        ("own_dice",): "Real dice allowed",
        ("show_odds",): "Odds shown",
        ("weapon_damage",): "Weapon damage",
        ("initiative",): "Initiative by",
        ("first_level_spells",): "Clerics cast at level 1",
        ("finesse", "player_sees"): "Of a lock, players see",
        ("finesse", "stiff_needs_oil"): "Stiff locks need oil",
    },
}
_UNSET = ("", "false", "no", "none", "usual")


def is_for_gms(path: Path) -> bool:
    return openness(path) != "open"


def differ_openly(old: HouseRules | None, new: HouseRules | None) -> bool:
    return bool(_visible_changes(old, new, for_gm=False)) if old and new else old != new


def _visible_changes(old: HouseRules, new: HouseRules, for_gm: bool) -> _Changes:
    found = differences(old, new)
    return {
        path: values
        for path, values in found.items()
        if (for_gm or not is_for_gms(path)) and path not in _NOT_SETTINGS
    }


def setting(path: Path, value: str) -> str:
    about = next(paths[path] for paths in COMMON.values() if path in paths)
    return f"{about}: {_YES_OR_NO.get(value, value)}"


def with_its_key(line: str) -> str:
    """Put a setting's key in place of the words that /rules show has for it."""
    for paths in COMMON.values():
        for path, about in paths.items():
            spelled = r"\W+".join(re.findall(r"\w+", about))
            if found := re.match(rf"\s*{spelled}\b", line, re.IGNORECASE):
                return ".".join(path) + line[found.end() :]
    return line


def overview(rules: HouseRules, for_gm: bool) -> str:
    """Show the settings, marking those that differ from the defaults."""
    preset = preset_named(rules.preset)
    changed = _visible_changes(
        (preset_house(preset) if preset else defaults()).rules, rules, for_gm
    )
    changed.pop(("preset",), None)
    values, rows = settings(rules), []
    shown = {path for paths in COMMON.values() for path in paths}
    for heading, paths in COMMON.items():
        rows.append(f"\n**{heading}**")
        for path, about in paths.items():
            mark = f" ✏️ (default: {changed[path][0]})" if path in changed else ""
            rows.append(f"{about}: **{typed(_YES_OR_NO.get(values[path], values[path]))}**{mark}")
    clock = rules.clock
    rows.append(f"A turn is **{spoken(clock.turn)}**")
    if for_gm and clock.wandering_every:
        chance, source = values["clock", "wandering_chance"], clock.wandering_table
        every = f"every {counted(clock.wandering_every, 'turn')}"
        rows.append(
            f"Wandering monsters: **{chance}** {every}"
            + (f", from {typed(source)}" if source else "")
        )
    armor = ", ".join(f"{name} {value}" for name, value in rules.armor.items())
    others = {path: it for path, it in changed.items() if path not in shown and path[0] != "tables"}
    own_tables = dict.fromkeys(
        it[1] for it in changed if it[0] == "tables" and it[1] in rules.tables
    )
    table_changed = any(path[:2] == ("finesse", "table") for path in changed)
    return lines(
        "📖 **House rules.** "
        + ("✏️ marks what differs from the defaults." if changed else "All are the defaults."),
        small(typed(dotted(rules.preset, rules.credit))),
        *rows,
        f"Armour: {typed(armor)}" if armor else "",
        _failure_table(rules, table_changed) if for_gm else "",
        *(_summary(name, rules) for name in list(own_tables)[:_MOST_CHANGES]),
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
    if ("preset",) in found:  # its hundreds of entries would bury the rest
        plain: _Changes = {path: values for path, values in found.items() if len(path) == 1}
        kept = "Every sheet is kept whole."
        return lines(f"📖 **{heading}**", typed(new.credit or ""), *_changes(plain), kept)
    fresh = [name for name in new.tables if name not in old.tables] if for_gm else []
    found = {
        path: it for path, it in found.items() if not (path[0] == "tables" and path[1] in fresh)
    }
    rows = f"The failure table now has only these rows: {typed(listed(new.finesse.table))}."
    return lines(
        f"📖 **{heading}**",
        *(_summary(name, new) for name in fresh[:_MOST_CHANGES]),
        *_changes(found),
        "No value is different from before." if for_gm and not (found or fresh) else "",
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


def _summary(name: str, rules: HouseRules) -> str:
    about = rules.tables[name]
    return dotted(
        f"📜 **{typed(name)}**",
        f"{counted(len(about.entries), 'row')} on {typed(dice_of(about).text)}",
        "public" if about.public else "",
        "wandering monsters" if fold(name) == rules.clock.wandering_table else "",
    )


def tables(rules: HouseRules) -> str:
    return lines("**This game's tables**", *(_summary(name, rules) for name in rules.tables))


def table(name: str, rules: HouseRules) -> str:
    about = rules.tables[name]
    rows = (f"{code(key)} {typed(about.entries[key])}" for key in about.order.keys)
    more = (
        f"… and more, which {code('/rules export')} has." if len(about.entries) > _MOST_ROWS else ""
    )
    return lines(_summary(name, rules), *islice(rows, _MOST_ROWS), more)
