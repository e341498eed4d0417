"""A party as a spreadsheet: a row for each character."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from rules import limits
from rules.cells import csv_text, unguarded
from rules.errors import Refusal
from rules.house.schema import HouseRules
from rules.house.values import ATTRIBUTES
from rules.names import name_key
from rules.sheet import Sheet, amended, character_name
from rules.text import clipped, did_you_mean, fold, tidy
from rules.typos import is_slip
from rules.words.parser import parse_line

COLUMNS = ("name", "player", "class", "race", "level", *ATTRIBUTES, "armor", "items")
_HEADINGS = {
    **{column: column for column in COLUMNS},
    **{long: short for short, long in ATTRIBUTES.items()},
    **dict.fromkeys(("character", "character name", "char", "char name", "pc"), "name"),
    **dict.fromkeys(("player name", "owner", "played by"), "player"),
    **dict.fromkeys(("lvl", "lv", "lev"), "level"),
    **dict.fromkeys(("armour", "armor worn", "armour worn"), "armor"),
    "magic items": "items",
}
_BLANK = ("", "-", "--", "?", "n/a", "na")
_ITEM = re.compile(r"[+-] ?[0-9]")
_TITLE_ROWS = 50


@dataclass(frozen=True, slots=True)
class Member:
    """One row. `number` counts as the spreadsheet does."""

    number: int
    sheet: Sheet
    player: str


@dataclass(frozen=True, slots=True)
class Party:
    """The rows of a file, and a description of each thing in it that was not used."""

    members: list[Member]
    columns: frozenset[str]
    ignored: list[str]

    def updated(self, old: Sheet, new: Sheet) -> Sheet:
        """Lay a row over a sheet, keeping whatever the file has no column for."""
        fields = {
            "class": "calling",
            "race": "race",
            "level": "level",
            "armor": "armor",
            "items": "items",
        }
        kept = {
            field: getattr(old, field)
            for column, field in fields.items()
            if column not in self.columns
        }
        scores = {name: score for name, score in old.scores.items() if name not in self.columns}
        return replace(
            replace(new, **kept), scores=scores | new.scores, race=new.race or kept.get("race")
        )


def write_party(members: Iterable[tuple[Sheet, str]]) -> str:
    """Write sheets and their players as CSV."""
    rows = (
        [
            *(sheet.name, player, sheet.calling, sheet.race, sheet.level),
            *map(sheet.scores.get, ATTRIBUTES),
            sheet.armor,
            ", ".join(f"{it.attribute} {it.bonus:+} [{it.name}]" for it in sheet.items),
        ]
        for sheet, player in members
    )
    return csv_text([COLUMNS, *rows])


def read_party(text: str, rules: HouseRules, is_in_use: Callable[[str], bool]) -> Party:
    """Read a whole file, or refuse it and name the row and column at fault.

    A class, race or armour that is already in use is accepted even if the house rules have dropped it.
    """
    separator, header_number, header = _find_header(text)
    columns = _columns(header, header_number)
    ignored = {
        f"column “{cell}”": None
        for cell, used in zip(header, columns, strict=True)
        if cell and not used
    }
    reader = _CellReader(rules, is_in_use, ignored)
    members: dict[tuple[str, str], Member] = {}
    for number, row in _rows(text, separator):
        if number <= header_number or not any(row) or row == header:
            continue
        if any(row[len(header) :]):
            raise Refusal(
                f"Row {number} has more cells than there are headings. Put quotes around a cell that holds a “{separator}”."
            )
        for place, (heading, cell) in enumerate(zip(header, row, strict=False), 1):
            if cell and not heading:
                ignored[f"column {place}, which has no heading"] = None
        cells = [
            (it, head, cell) for it, head, cell in zip(columns, header, row, strict=False) if it
        ]
        member = reader.member(number, cells)
        earlier = members.setdefault((name_key(member.sheet.name), fold(member.player)), member)
        if earlier is not member:
            raise Refusal(
                f"Row {number}, column Name: {member.sheet.name} is also in row {earlier.number}."
            )
    if not members:
        raise Refusal(f"There are no characters below the headings in row {header_number}.")
    return Party(list(members.values()), frozenset(filter(None, columns)), list(ignored))


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        for number, row in enumerate(rows, 1):
            yield number, [tidy(unguarded(cell.strip())) for cell in row]
    except csv.Error:
        raise Refusal(
            f"Row {number + 1} is not CSV. Look for a quote that is never closed."
        ) from None


def _heading(cell: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", re.sub(r"\(.*\)|\bscore\b", "", fold(cell))))


def _find_header(text: str) -> tuple[str, int, list[str]]:
    """Find the row, and the separator, that give the most known headings with a name among them."""
    best, most = None, 0
    for separator in ",;\t|":
        for number, row in _rows(text, separator):
            known = {_HEADINGS.get(_heading(cell)) for cell in row} - {None}
            if "name" in known and len(known) > most:
                best, most = (separator, number, row), len(known)
            if number > _TITLE_ROWS:
                break
    if best is None:
        raise Refusal(
            "I found no row of headings with a Name column. Save the sheet as CSV, with a row for "
            f"each character under headings such as: {', '.join(COLUMNS)}."
        )
    return best


def _columns(header: list[str], number: int) -> list[str | None]:
    columns: list[str | None] = []
    for cell in header:
        column = _HEADINGS.get(_heading(cell))
        if column and column in columns:
            raise Refusal(f"Row {number}, column {cell}: there is already a column for {column}.")
        columns.append(column)
    for cell, column in zip(header, columns, strict=True):
        for spelling, meant in _HEADINGS.items():
            if not column and meant not in columns and is_slip(_heading(cell), spelling):
                raise Refusal(f"Row {number}, column {cell}: did you mean {spelling}?")
    return columns


class _CellReader:
    def __init__(
        self, rules: HouseRules, is_in_use: Callable[[str], bool], ignored: dict[str, None]
    ) -> None:
        self._rules, self._is_in_use, self._ignored = rules, is_in_use, ignored
        self._names: dict[tuple[str, str], dict[str, str]] = {}

    def member(self, number: int, cells: list[tuple[str, str, str]]) -> Member:
        sheet, player = Sheet(""), ""
        for column, heading, cell in cells:
            if cell.lower() in _BLANK:
                continue
            if column == "player":
                player = cell
                continue
            try:
                sheet = self._with_cell(sheet, column, cell)
            except Refusal as refusal:
                raise Refusal(f"Row {number}, column {heading}: {refusal.message}") from None
        if not sheet.name:
            raise Refusal(f"Row {number}, column Name: the character needs a name.")
        return Member(number, sheet, player)

    def _with_cell(self, sheet: Sheet, column: str, cell: str) -> Sheet:
        if column == "name":
            return replace(sheet, name=character_name(cell))
        if column == "level":
            return replace(sheet, level=_whole(cell, limits.LEVEL))
        if column in ATTRIBUTES:
            return replace(sheet, scores=sheet.scores | {column: _whole(cell, limits.ATTRIBUTE)})
        if column == "items":
            return self._with_items(sheet, cell)
        if (column, cell) not in self._names:
            self._names[column, cell] = self._named(column, cell)
        return replace(sheet, **self._names[column, cell])  # type: ignore[arg-type]

    def _with_items(self, sheet: Sheet, cell: str) -> Sheet:
        if not _ITEM.search(cell):
            self._ignored["items that change no attribute"] = None
            return sheet
        line = parse_line(cell, self._rules, "sheet")
        if line.scores or line.calling or line.race or line.armor or line.level is not None:
            raise Refusal("write each item as “str +2 [gauntlets]”.")
        return amended(sheet, line)

    def _named(self, column: str, cell: str) -> dict[str, str]:
        field = "calling" if column == "class" else column
        if name := self._rules.named[column].get(fold(cell)):
            return {field: name}
        try:
            line = parse_line(cell, self._rules, "sheet")
        except Refusal:
            line = None
        if line and not (line.label or line.scores or line.modifiers or line.level is not None):
            # In Basic games "Elf" is a class.
            allowed = ("calling", "race") if column == "class" else (field,)
            found = {
                it: getattr(line, it) for it in ("calling", "race", "armor") if getattr(line, it)
            }
            if found and set(found) <= set(allowed):
                return found
        if self._is_in_use(cell):
            return {field: cell}
        known = dict.fromkeys(self._rules.named[column].values())
        raise Refusal(
            f"the house rules have no {column} “{clipped(cell, 40)}”. {did_you_mean(cell, known)}"
        )


def _whole(cell: str, allowed: range) -> int:
    found = re.fullmatch(r"'?\+?([0-9]{1,3})(?:[.,]0{1,2}|st|nd|rd|th)?", cell, re.IGNORECASE)
    if not found or int(found[1]) not in allowed:
        raise Refusal(
            f"“{clipped(cell, 20)}” is not a whole number from {allowed[0]} to {allowed[-1]}."
        )
    return int(found[1])
