"""A fight as the table sees it. Nothing here is given a monster's figures but to say its state."""

from collections.abc import Iterable, Sequence
from typing import get_args

from bot.cogs.secrets.rolls import Account
from bot.core import wording
from bot.core.markup import dotted, lines, typed
from bot.storage.records import Entry, Fight
from rules.game.fight import Foe, standing
from rules.game.initiative import Order
from rules.game.monsters import Group, Monster, Morale, State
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


def names(foes: Iterable[Foe]) -> str:
    return f"**{typed(listed((foe.name for foe in foes), most=8))}**"


def card(fight: Fight, party: Sequence[Sheet], entries: Sequence[Entry]) -> str:
    """Show the round, the monsters, the party and this round's blows."""
    order = [typed(clipped(it.summary, 300)) for it in entries if it.command == "init"][-1:]
    blows = [it for it in entries if it.command == "attack"]
    earlier = (
        f"… and {counted(len(blows) - _MOST_BLOWS, 'earlier blow')}" if blows[_MOST_BLOWS:] else ""
    )
    return lines(
        dotted(f"⚔️ **Round {fight.round}**", *(f"🎲 {it}" for it in order)),
        wording.label(fight.label),
        *map(group_line, fight.groups),
        "" if standing(fight.groups) else "🏆 **None is left standing.**",
        dotted(*map(_member, party[:_MOST_CHARACTERS])),
        earlier,
        *_blows(blows)[-_MOST_BLOWS:],
    )


def initiative(number: int, order: Order, label: str = "") -> str:
    rows = (
        f"{typed(listed(acting))}: 🎲 **{face}**" + (" (simultaneous)" if len(acting) > 1 else "")
        for face, acting in order
    )
    return lines(f"⚔️ **Initiative, round {number}** · highest first", wording.label(label), *rows)


def initiative_entry(fight: Fight, order: Order) -> Entry:
    summary = "; ".join(f"{listed(acting)}: {face}" for face, acting in order)
    subject, label = f"round {fight.round}", fight.label
    return Entry(None, "Initiative", "init", summary, subject=subject, label=label, dice="1d6")


def ending(fight: Fight) -> str:
    heading = f"⚔️ **The fight is over**, after {counted(fight.round, 'round')}"
    return lines(heading, *map(group_line, fight.groups))


def morale(name: str, roll: Morale) -> str:
    return f"🏳️ **{shown(name)}**: {'their nerve breaks' if roll.breaks else 'they fight on'}"


def hp_change(group: Group, damage: int | None, dice: str, label: str) -> Account:
    """Word a change of hit points. The table is told of damage, but not of healing or a figure."""
    name, text = group.kind.name, lines(wording.label(label), group_line(group))
    if damage is None:
        return Account(typed(name), text, ())
    entry = Entry(None, name, "hp", f"takes {damage}", label=label, dice=dice, total=str(damage))
    return Account(typed(name), lines(f"💥 **{damage} damage**", text), (entry,))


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
