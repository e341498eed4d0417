"""Rolling on random tables."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from rules.dice.parser import parse_single
from rules.dice.roller import Roller
from rules.dice.tree import FAR, Statement
from rules.game.house_rules import RandomTable
from rules.game.table_entries import Insert, inserts_in
from rules.game.table_ranges import RANGE, key_for, totals_in
from rules.text.errors import Refusal
from rules.text.tidying import fold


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
        bands, dice = bands_of(table), dice_of(table)
        roll = roller.roll(dice).total
        reached = [key for totals, key in bands if totals.start <= roll + modifier]
        entry = table.entries[reached[-1] if reached else bands[0][1]]
        pieces, place = list[str](), 0
        for insert in inserts_in(entry):
            pieces += (entry[place : insert.start], filled(insert))
            place = insert.end
        return Drawn(dice.text, roll, "".join(pieces) + entry[place:])

    def filled(insert: Insert) -> str:
        if insert.table:
            return roll_on(by_fold[fold(insert.table)], 0).text
        return f"{roller.roll(insert.roll).total} ({insert.dice})"

    return roll_on(by_fold[fold(name)], modifier)


def bands_of(table: RandomTable) -> tuple[tuple[range, str], ...]:
    return _bands(tuple(table.entries))


@lru_cache(maxsize=64)  # one draw can roll on the same table a hundred times
def _bands(keys: tuple[str, ...]) -> tuple[tuple[range, str], ...]:
    return tuple(sorted(((totals_in(key), key) for key in keys), key=lambda band: band[0].start))


def dice_of(table: RandomTable) -> Statement:
    if table.dice:
        return parse_single("d6*10+d6" if table.dice in ("d66", "1d66") else table.dice)
    bands = bands_of(table)
    if bands[0][0].start != 1 or bands[-1][0].stop == FAR:
        raise Refusal("Say which dice this table is rolled on, as in dice: 2d6.")
    return parse_single(f"1d{bands[-1][0][-1]}")


def with_row(table: RandomTable, row: str) -> tuple[str, dict[str, str]]:
    """Give a table's dice and entries with one more, on a larger die or on its own totals."""
    dice, bands = dice_of(table).text, bands_of(table)
    key, colon, entry = (part.strip() for part in row.partition(":"))
    if not (colon and entry and re.fullmatch(RANGE, key)):
        if dice != f"1d{bands[-1][0][-1]}":
            raise Refusal(f"On {dice}, say which totals the new row takes, as in “12: a dragon”.")
        total = bands[-1][0].stop
        return f"1d{total}", table.entries | {str(total): row}
    taken, rows = totals_in(key), []
    for totals, old in bands:
        parts = (
            range(totals.start, min(totals.stop, taken.start)),
            range(max(totals.start, taken.stop), totals.stop),
        )
        rows += [(part, table.entries[old]) for part in parts if part]
    rows = sorted([*rows, (taken, entry)], key=lambda it: it[0].start)
    if dice == f"1d{bands[-1][0][-1]}" and taken.stop != FAR:
        dice = f"1d{rows[-1][0][-1]}"
    return dice, {key_for(totals): text for totals, text in rows}
