"""Finding the headings and the rows in a Markdown table, or in CSV as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from rules.game.sheet import FIELDS
from rules.text.errors import Refusal
from rules.text.spreadsheet import unguarded
from rules.text.tidying import fold, tidy
from rules.text.typos import is_slip

COLUMNS = ("name", "player", *(it.spellings[0] for it in FIELDS))
_HEADINGS = {
    **{spelling: it.name for it in FIELDS for spelling in it.spellings},
    "name": "name",
    **dict.fromkeys(
        ("character", "character name", "character's name", "char name", "pc", "pc name"), "name"
    ),
    **dict.fromkeys(("player", "player name", "player's name", "owner", "played by"), "player"),
}
_RULED = re.compile(r":?-+:?")  # the line under a Markdown table's headings
_TITLE_ROWS = 50
_LONGEST_HEADING = 40


@dataclass(frozen=True, slots=True)
class Header:
    """The row of headings, and the column that each stands for, if any."""

    separator: str
    number: int
    cells: list[str]
    columns: list[str | None]


def column_of(cell: str) -> str | None:
    """Read a heading: "DEX", "Dex score" or "Dexterity (DEX)", but not "DEX (mod)"."""
    if len(cell) > _LONGEST_HEADING:
        return None
    parts = (part.strip(" .:*") for part in re.split(r"[()]", fold(cell).replace("score", "")))
    columns = {_HEADINGS.get(part) for part in parts if part}
    return columns.pop() if len(columns) == 1 else None


def rows(text: str, separator: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    """Yield each row with its number, as a spreadsheet counts them."""
    number = 0
    try:
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
        )
        for number, row in enumerate(reader, 1):
            cells = [tidy(unguarded(cell.strip())) for cell in row]
            if separator == "|":
                cells = (
                    []
                    if all(map(_RULED.fullmatch, filter(None, cells)))
                    else [it.strip("*") for it in cells]
                )
            yield number, cells
    except csv.Error:
        raise Refusal(
            f"Row {number + 1} is not CSV. Look for a quote that is never closed."
        ) from None


def known_headings(row: list[str]) -> int:
    """Count a row's known headings, if a name is among them."""
    known = set(map(column_of, row)) - {None}
    return len(known) if "name" in known else 0


def find_header(text: str) -> Header:
    """Find the separator and the row that give the most known headings."""
    tries = (
        (known_headings(row), -number, separator, row)
        for separator in ",;\t|"
        for number, row in islice(rows(text, separator, strict=False), _TITLE_ROWS)
    )
    count, number, separator, cells = max(tries, key=lambda it: it[:2], default=(0, 0, "", []))
    if not count:
        raise Refusal(
            "I found no row of headings with a Name column. Use CSV or a Markdown table, with a "
            f"row for each character under headings such as: {', '.join(COLUMNS[:12])}."
        )
    columns = list(map(column_of, cells))
    if columns.count("name") == 2 and "player" not in columns:
        # Beside a Character column, Name is the player's.
        columns = [
            "player" if fold(cell) == "name" else it
            for cell, it in zip(cells, columns, strict=True)
        ]
    header = Header(separator, -number, cells, columns)
    _check_headings(header)
    return header


def _check_headings(header: Header) -> None:
    missing = {spelling: it for spelling, it in _HEADINGS.items() if it not in header.columns}
    seen = set()
    for cell, column in zip(header.cells, header.columns, strict=True):
        where = f"Row {header.number}, column {cell}"
        if column and column in seen:
            raise Refusal(f"{where}: there is already a column for {column}.")
        seen.add(column)
        for spelling in missing if not column and cell.isalpha() and fold(cell) != "init" else ():
            if len(spelling) > 4 and is_slip(fold(cell), spelling):
                raise Refusal(f"{where}: did you mean {spelling}?")
