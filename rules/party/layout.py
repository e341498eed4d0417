"""Finding the headings and the rows in a Markdown table, or in CSV as spreadsheets save it."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import TypeAlias

from rules.game.house_rules import HouseRules
from rules.game.sheet import fields_with
from rules.text.errors import Refusal
from rules.text.rows import rows
from rules.text.tidying import fold
from rules.text.typos import is_slip
from rules.text.values import frozen

Headings: TypeAlias = Mapping[str, str]
_OWN_HEADINGS = {
    "name": "name",
    **dict.fromkeys(
        ("character", "character name", "character's name", "char name", "pc", "pc name"), "name"
    ),
    **dict.fromkeys(("player", "player name", "player's name", "owner", "played by"), "player"),
}
_TITLE_ROWS = 50
_LONGEST_HEADING = 40


@frozen
class Header:
    """The row of headings, and the column that each stands for, if any."""

    separator: str
    number: int
    cells: list[str]
    columns: list[str | None]
    headings: Headings


def headings_of(rules: HouseRules) -> dict[str, str]:
    """Map each heading that a party's file can have to its column."""
    fields = fields_with(rules.attributes, rules)
    usual = {"chr": "cha"} if "cha" in rules.attributes else {}
    return usual | {spelling: it.name for it in fields for spelling in it.spellings} | _OWN_HEADINGS


def column_of(cell: str, headings: Headings) -> str | None:
    """Read a heading: "DEX", "Dex score" or "Dexterity (DEX)", but not "DEX (mod)"."""
    if len(cell) > _LONGEST_HEADING:
        return None
    parts = (part.strip(" .:*") for part in re.split(r"[()]", fold(cell).replace("score", "")))
    columns = {headings.get(part) for part in parts if part}
    return columns.pop() if len(columns) == 1 else None


def known_headings(row: list[str], headings: Headings) -> int:
    """Count a row's known headings, if a name is among them."""
    known = {column_of(cell, headings) for cell in row} - {None}
    return len(known) if "name" in known else 0


def find_header(text: str, headings: Headings) -> Header:
    """Find the separator and the row that give the most known headings."""
    tries = (
        (known_headings(row, headings), -number, separator, row)
        for separator in ",;\t|"
        for number, row in islice(rows(text, separator, strict=False), _TITLE_ROWS)
    )
    count, number, separator, cells = max(tries, key=lambda it: it[:2], default=(0, 0, "", []))
    if not count:
        raise Refusal(
            "I found no row of headings with a Name column. Use CSV or a Markdown table, with a "
            "row for each character under headings such as: name, player, class, level, hp."
        )
    columns = [column_of(cell, headings) for cell in cells]
    if columns.count("name") == 2 and "player" not in columns:
        # Beside a Character column, Name is the player's.
        columns = [
            "player" if fold(cell) == "name" else it
            for cell, it in zip(cells, columns, strict=True)
        ]
    header = Header(separator, -number, cells, columns, headings)
    _check_headings(header)
    return header


def _check_headings(header: Header) -> None:
    missing = {spelling: it for spelling, it in header.headings.items() if it not in header.columns}
    seen = set()
    for cell, column in zip(header.cells, header.columns, strict=True):
        where = f"Row {header.number}, column {cell}"
        if column and column in seen:
            raise Refusal(f"{where}: there is already a column for {column}.")
        seen.add(column)
        for spelling in missing if not column and cell.isalpha() and fold(cell) != "init" else ():
            if len(spelling) > 4 and is_slip(fold(cell), spelling):
                raise Refusal(f"{where}: did you mean {spelling}?")
