"""A fight as the table sees it. Nothing here is given a monster's figures but to say its state."""

from collections.abc import Iterable, Sequence
from typing import get_args

from bot.core import wording
from bot.core.markup import dotted, lines, typed
from bot.storage.records import Entry, Fight
from rules.game.monsters import Group, Monster, State
from rules.game.sheet import Sheet
from rules.text import limits
from rules.text.phrasing import clipped, counted, listed

_ICONS: dict[State, str] = {
    "unhurt": "🟢",
    "hurt": "🟡",
    "badly hurt": "🔴",
    "down": "💀",
    "gone": "🏃",
}
_MOST_BLOWS, _MOST_CHARACTERS = 8, 30


def shown(name: str) -> str:
    return typed(clipped(name[:1].upper() + name[1:], limits.NAME_SHOWN))


def names(fight: Fight, monsters: Iterable[tuple[int, Monster]]) -> str:
    """List some monsters, each given with its group's place."""
    return f"**{typed(listed((fight.groups[at].name_of(it) for at, it in monsters), most=8))}**"


def card(fight: Fight, party: Sequence[Sheet], entries: Sequence[Entry]) -> str:
    """Show the round, the monsters, the party and this round's blows."""
    order = [typed(clipped(it.summary, 300)) for it in entries if it.command == "init"][-1:]
    blows = [it for it in entries if it.command == "attack"]
    earlier = (
        f"… and {counted(len(blows) - _MOST_BLOWS, 'earlier blow')}" if blows[_MOST_BLOWS:] else ""
    )
    are_all_down = all(it.is_down for group in fight.groups for it in group.monsters)
    return lines(
        dotted(f"⚔️ **Round {fight.round}**", *(f"🎲 {it}" for it in order)),
        wording.label(fight.label),
        *map(group_line, fight.groups),
        "🏆 **None is left standing.**" if are_all_down else "",
        dotted(*map(_member, party[:_MOST_CHARACTERS])),
        earlier,
        *_blows(blows)[-_MOST_BLOWS:],
    )


def group_line(group: Group) -> str:
    name = f"**{shown(group.kind.name)}**"
    if len(group.monsters) == 1:
        return f"{name} {state(group.monsters[0])}"
    by_state = {
        it: [one.number for one in group.monsters if one.state == it] for it in get_args(State)
    }
    return dotted(
        name,
        *(f"{_ICONS[it]} {it}: {_runs(numbers)}" for it, numbers in by_state.items() if numbers),
    )


def state(monster: Monster) -> str:
    return f"{_ICONS[monster.state]} {monster.state}"


def _runs(numbers: Iterable[int]) -> str:
    """Write 1, 2, 3, 5 as "1–3, 5"."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"{it[0]}–{it[-1]}" if len(it) > 2 else ", ".join(map(str, it)) for it in runs)


def _member(sheet: Sheet) -> str:
    name = typed(clipped(sheet.name, 16))
    points = "" if sheet.hp is None else f"\xa0**{wording.number(sheet.hp)}**/{sheet.max_hp}"
    return f"{'🩸' if sheet.is_down else '❤️'}\xa0{name}{points}"


def _blows(entries: Sequence[Entry]) -> list[str]:
    """Word a round's blows. A second by one character is marked, since it may be a double tap."""
    firsts = {it.who: it for it in reversed(entries)}
    return [dotted(_blow(it), "" if firsts[it.who] is it else "again") for it in entries]


def _blow(entry: Entry) -> str:
    told = f"{entry.subject}: {entry.summary}" if entry.summary else ""
    icon = "🗡️" if entry.success else "💨"
    return f"{icon} {typed(clipped(entry.who, 20))} {typed(clipped(told, 90))}"
