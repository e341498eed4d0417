"""Rolling on random tables."""

import re
from collections.abc import Mapping

from rules.dice.parser import parse_single
from rules.dice.roller import Roller
from rules.dice.source import DiceSource
from rules.dice.tree import FAR, Statement
from rules.game.house_rules import RandomTable
from rules.game.table_entries import Insert, inserts_in
from rules.game.table_ranges import RANGE, key_for, totals_in
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.tidying import fold
from rules.text.values import frozen

# What a roll and its dice take from the budget, which is counted in characters.
_LEAST_COST, _DICE_TO_A_CHARACTER = 20, 10


@frozen
class Drawn:
    """A roll on a table, with its entry's own dice and tables rolled too."""

    dice: str
    roll: int
    text: str


class Drawer:
    """Rolls on tables for one command, out of one budget of text."""

    def __init__(self, tables: Mapping[str, RandomTable], source: DiceSource) -> None:
        self._tables = {fold(name): table for name, table in tables.items()}
        self._source, self._left = source, limits.DRAWN_TEXT

    @property
    def is_spent(self) -> bool:
        return self._left <= 0

    def draw(self, name: str, modifier: int = 0) -> Drawn:
        """Roll on a table. Once the budget is spent, tables in its entry are left unrolled."""
        table = self._tables[fold(name)]
        dice = dice_of(table)
        roll = self._total(dice)
        entry = table.entries[table.order.key_at(roll + modifier)]
        self._left -= max(len(entry), _LEAST_COST)
        pieces, place = list[str](), 0
        for insert in inserts_in(entry):
            pieces += (entry[place : insert.start], self._filled(insert))
            place = insert.end
        return Drawn(dice.text, roll, "".join(pieces) + entry[place:])

    def _filled(self, insert: Insert) -> str:
        if not insert.table:
            return f"{self._total(insert.roll)} ({insert.dice})"
        return f"<{insert.table}>" if self.is_spent else self.draw(insert.table).text

    def _total(self, dice: Statement) -> int:
        self._left -= sum(term.number for term in dice.terms) // _DICE_TO_A_CHARACTER
        return Roller(self._source).roll(dice).total


def bands_of(table: RandomTable) -> list[tuple[range, str]]:
    return [(totals_in(key), key) for key in table.order.keys]


def dice_of(table: RandomTable) -> Statement:
    if table.dice:
        return parse_single("d6*10+d6" if table.dice in ("d66", "1d66") else table.dice)
    last = totals_in(table.order.keys[-1])
    if table.order.starts[0] != 1 or last.stop == FAR:
        raise Refusal("Say which dice this table is rolled on, as in dice: 2d6.")
    return parse_single(f"1d{last[-1]}")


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
