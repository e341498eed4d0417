"""Checking random tables when they are imported, so that no roll on one can fail."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from rules.dice.odds import exact_weights
from rules.dice.weights import Effort, TooCostly
from rules.game.house_rules import RandomTable
from rules.game.random_tables import dice_of
from rules.game.table_entries import inserts_in
from rules.game.table_ranges import totals_in
from rules.house.problems import Path, Problem
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.phrasing import did_you_mean
from rules.text.tidying import fold


def table_problems(tables: Mapping[str, RandomTable]) -> Iterator[Problem]:
    """Yield the gaps, overlaps, cycles and other faults that would spoil a roll."""
    effort = Effort()
    is_sound = True
    for name, table in tables.items():
        for problem in _own_problems(name, table, effort):
            is_sound = False
            yield problem
    if is_sound:
        yield from _link_problems(tables)


def _own_problems(name: str, table: RandomTable, effort: Effort) -> Iterator[Problem]:
    path = ("tables", name, "entries")
    if not table.entries:
        yield Problem(path, "A table needs at least one entry.")
        return
    for key, entry in table.entries.items():
        try:
            totals_in(key)
            _dice_thrown(entry)
        except Refusal as refusal:
            yield Problem((*path, key), refusal.message)
            return
    for (lower, lower_key), (upper, key) in pairwise(_bands(table)):
        if upper.start < lower.stop:
            yield Problem((*path, key), f"This overlaps {lower_key}. Give each total one entry.")
    try:
        dice = dice_of(table)
        if any(it.modifiers and (it.modifiers.explode or it.modifiers.reroll) for it in dice.terms):
            raise Refusal("A table's dice cannot explode or be rerolled.")
        possible = sorted(exact_weights(dice.node, effort))
    except (Refusal, TooCostly) as error:
        yield Problem((*path[:2], "dice"), str(error) or "These dice have too many totals.")
        return
    yield from _first_gap(path, _bands(table), dice.text, possible)


def _bands(table: RandomTable) -> Iterator[tuple[range, str]]:
    """Yield the rows' totals in order. A list of them would be larger than the table."""
    return ((totals_in(key), key) for key in table.order.keys)


def unreachable_rows(table: RandomTable) -> list[str]:
    """List the rows of a sound table that only a modifier could give."""
    possible = sorted(exact_weights(dice_of(table).node, Effort()))
    return [
        key
        for totals, key in _bands(table)
        if bisect_left(possible, totals.start) == bisect_left(possible, totals.stop)
    ]


def _first_gap(
    path: Path, bands: Iterator[tuple[range, str]], dice: str, possible: list[int]
) -> Iterator[Problem]:
    totals, key = next(bands)
    for total in possible:
        while totals.stop <= total and (band := next(bands, None)):
            totals, key = band
        if total not in totals:
            message = f"There is a gap: {dice} can give {total}, which has no entry."
            yield Problem((*path, key), message)
            return


def _dice_thrown(entry: str) -> int:
    inserts = (insert.roll for insert in inserts_in(entry) if insert.dice)
    return sum(term.number for statement in inserts for term in statement.terms)


def _links(entry: str) -> tuple[str, ...]:
    return tuple(fold(insert.table) for insert in inserts_in(entry) if insert.table)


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
                    message = f"This public table would give away “{link}”, which is not."
                    yield Problem(path, message)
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
        entries = {(_links(entry), _dice_thrown(entry)) for entry in set(table.entries.values())}
        rolls[key] = 1 + max(sum(rolls[link] for link in links) for links, _ in entries)
        dice[key] = max(own + sum(dice[link] for link in links) for links, own in entries)
        dice[key] += sum(term.number for term in dice_of(table).terms)
        if rolls[key] > limits.TABLE_ROLLS or dice[key] > limits.DICE_THROWN:
            message = (
                f"One roll can lead to {limits.TABLE_ROLLS} tables and {limits.DICE_THROWN:,} dice."
            )
            yield Problem(("tables", name), f"{message} This could lead to more.")
            return
