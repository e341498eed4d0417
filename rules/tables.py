"""Random tables: checking them when they are imported, and rolling on them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from rules import limits
from rules.dice.odds import exact_weights
from rules.dice.parser import parse_single
from rules.dice.roller import Roller
from rules.dice.tree import FAR, Statement
from rules.dice.weights import Effort, TooCostly
from rules.errors import Refusal
from rules.house.problems import Problem
from rules.house.schema import RandomTable
from rules.text import did_you_mean, fold, tidy

_RANGE = re.compile(
    r"(?P<low>-?[0-9]{1,9})"
    r"(?: ?(?:-|to|\.\.) ?(?P<high>-?[0-9]{1,9})"
    r"|(?P<up> ?\+| or (?:more|higher|above))|(?P<down> ?-| or (?:less|lower|below)))?"
)
# A capital D with no count is more likely to be a room than a die.
_DICE = r"(?:[0-9]+d|(?-i:d))(?:[0-9]+|%)(?:[kd][hl]?[0-9]+)?"
_NUMBER = r"[0-9]{1,3}(?:[, ][0-9]{3})+(?![0-9])|[0-9]+"
_INSERT = re.compile(
    r"<(?P<table>[^<>@#:]+)>"
    rf"|(?<!\w)(?P<dice>{_DICE}(?:(?:-| ?[+x×*] ?)(?:{_DICE}|{_NUMBER}))*)(?![0-9])",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Drawn:
    """A roll on a table, with its entry's own dice and tables rolled too."""

    dice: str
    roll: int
    text: str


def draw(name: str, tables: Mapping[str, RandomTable], roller: Roller, modifier: int = 0) -> Drawn:
    """Roll on a table. A total that the modifier takes off either end gives that end's entry."""
    by_fold = {fold(other): table for other, table in tables.items()}

    def roll_on(table: RandomTable, modifier: int) -> Drawn:
        bands, dice = _bands(table), _dice(table)
        roll = roller.roll(dice).total
        reached = [key for totals, key in bands if totals.start <= roll + modifier]
        entry = table.entries[reached[-1] if reached else bands[0][1]]
        return Drawn(dice.text, roll, _INSERT.sub(filled, entry))

    def filled(insert: re.Match[str]) -> str:
        if insert["table"]:
            return roll_on(by_fold[fold(insert["table"])], 0).text
        return f"{roller.roll(_inline(insert)).total} ({insert['dice']})"

    return roll_on(by_fold[fold(name)], modifier)


def _inline(insert: re.Match[str]) -> Statement:
    return parse_single(re.sub("[, ]", "", insert["dice"]))


def _totals(key: str) -> range:
    found = _RANGE.fullmatch(tidy(key).lower())
    if not found:
        raise Refusal(f"“{key}” is not a total or a range. Write it as 7, 3-5 or 12+.")
    low, high = (
        100 if end == "00" else int(end) for end in (found["low"], found["high"] or found["low"])
    )
    if low > high:
        raise Refusal(f"“{key}” runs backwards. Put the lower number first.")
    return range(-FAR if found["down"] else low, FAR if found["up"] else high + 1)


def _bands(table: RandomTable) -> list[tuple[range, str]]:
    return sorted(((_totals(key), key) for key in table.entries), key=lambda band: band[0].start)


def _dice(table: RandomTable) -> Statement:
    if table.dice:
        return parse_single("d6*10+d6" if table.dice == "d66" else table.dice)
    bands = _bands(table)
    if bands[0][0].start != 1 or bands[-1][0].stop == FAR:
        raise Refusal("Say which dice this table is rolled on, as in dice: 2d6.")
    return parse_single(f"1d{bands[-1][0][-1]}")


def table_problems(tables: Mapping[str, RandomTable]) -> Iterator[Problem]:
    """Yield the gaps, overlaps, cycles and other faults that would spoil a roll."""
    effort = Effort()
    faults = 0
    for name, table in tables.items():
        for problem in _own_problems(name, table, effort):
            faults += 1
            yield problem
    if not faults:
        yield from _link_problems(tables)


def _own_problems(name: str, table: RandomTable, effort: Effort) -> Iterator[Problem]:
    path = ("tables", name, "entries")
    if not table.entries:
        yield Problem(path, "A table needs at least one entry.")
        return
    for key, entry in table.entries.items():
        try:
            _totals(key)
            _dice_thrown(entry)
        except Refusal as refusal:
            yield Problem((*path, key), refusal.message)
            return
    bands = _bands(table)
    for (lower, lower_key), (upper, key) in pairwise(bands):
        if upper.start < lower.stop:
            yield Problem((*path, key), f"This overlaps {lower_key}. Give each total one entry.")
    try:
        dice = _dice(table)
        if any(it.modifiers and (it.modifiers.explode or it.modifiers.reroll) for it in dice.terms):
            raise Refusal("A table's dice cannot explode or be rerolled.")
        possible = sorted(exact_weights(dice.node, effort))
    except (Refusal, TooCostly) as error:
        yield Problem((*path[:2], "dice"), str(error) or "These dice have too many totals.")
        return
    place = 0
    for total in possible:
        while place < len(bands) - 1 and bands[place][0].stop <= total:
            place += 1
        if total not in bands[place][0]:
            message = f"There is a gap: {dice.text} can give {total}, which has no entry."
            yield Problem((*path, bands[place][1]), message)
            return


def _dice_thrown(entry: str) -> int:
    inserts = (_inline(insert) for insert in _INSERT.finditer(entry) if insert["dice"])
    return sum(term.number for statement in inserts for term in statement.terms)


def _links(entry: str) -> list[str]:
    return [fold(insert["table"]) for insert in _INSERT.finditer(entry) if insert["table"]]


def _link_problems(tables: Mapping[str, RandomTable]) -> Iterator[Problem]:
    names = {fold(name): name for name in tables}
    graph: dict[str, dict[str, str]] = {name: {} for name in tables}
    for name, table in tables.items():
        for key, entry in table.entries.items():
            for link in _links(entry):
                path = ("tables", name, "entries", key)
                if link not in names:
                    yield Problem(path, f"There is no table “{link}”. {did_you_mean(link, tables)}")
                    return
                if table.public and not tables[names[link]].public:
                    yield Problem(
                        path, f"This public table would give away “{link}”, which is not."
                    )
                graph[name][names[link]] = key
    try:
        order = list(TopologicalSorter(graph).static_order())
    except CycleError as error:
        cycle = error.args[1][::-1]
        path = ("tables", cycle[0], "entries", graph[cycle[0]][cycle[1]])
        yield Problem(path, f"These tables roll each other in a cycle: {' → '.join(cycle)}.")
        return
    yield from _size_problems(order, tables)


def _size_problems(order: list[str], tables: Mapping[str, RandomTable]) -> Iterator[Problem]:
    """Check the worst case now, since a refusal in play would give a hidden roll away."""
    rolls: dict[str, int] = {}
    dice: dict[str, int] = {}
    for name in order:
        table, key = tables[name], fold(name)
        entries = [(_links(entry), _dice_thrown(entry)) for entry in table.entries.values()]
        rolls[key] = 1 + max(sum(rolls[link] for link in links) for links, _ in entries)
        dice[key] = max(own + sum(dice[link] for link in links) for links, own in entries)
        dice[key] += sum(term.number for term in _dice(table).terms)
        if rolls[key] > limits.TABLE_ROLLS or dice[key] > limits.DICE_THROWN:
            message = (
                f"One roll can lead to {limits.TABLE_ROLLS} tables and {limits.DICE_THROWN:,} dice."
            )
            yield Problem(("tables", name), f"{message} This could lead to more.")
            return
