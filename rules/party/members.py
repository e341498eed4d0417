"""Reading and writing the characters."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from rules.game.house_rules import HouseRules
from rules.game.line import Line, Modifier
from rules.game.rule_values import ATTRIBUTES
from rules.game.sheet import Sheet, amended, character_name
from rules.party.layout import COLUMNS, Header, column_of, find_header, known_headings, rows
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.phrasing import clipped, did_you_mean
from rules.text.spreadsheet import csv_text
from rules.text.tidying import fold
from rules.words.parser import parse_line

_FIELDS = {"class": "calling", "race": "race", "level": "level", "armor": "armor", "items": "items"}
_BLANK = ("", "-", "--", "?", "n/a", "na")
_SUMS = re.compile(r"(?:party |grand )?(?:totals?|sum|average|avg|mean):?")
_ITEM = re.compile(
    rf"\b({'|'.join(ATTRIBUTES)})[a-z]{{0,9}} ?([+-][0-9]{{1,2}}) ?\[([^\]]{{1,80}})\]",
    re.IGNORECASE,
)
_LIKE_AN_ITEM = re.compile(rf"\b({'|'.join([*ATTRIBUTES, *ATTRIBUTES.values()])})\b", re.IGNORECASE)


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
        absent = (field for column, field in _FIELDS.items() if column not in self.columns)
        kept = {field: getattr(new, field) or getattr(old, field) for field in absent}
        scores = {name: score for name, score in old.scores.items() if name not in self.columns}
        return replace(new, scores=scores | new.scores, **kept)


def write_party(members: Iterable[tuple[Sheet, str]]) -> str:
    """Write sheets and their players as CSV."""
    written = (
        [
            *(sheet.name, player, sheet.calling, sheet.race, sheet.level),
            *map(sheet.scores.get, ATTRIBUTES),
            sheet.armor,
            ", ".join(f"{it.attribute} {it.bonus:+} [{it.name}]" for it in sheet.items),
        ]
        for sheet, player in members
    )
    return csv_text([COLUMNS, *written])


def read_party(text: str, rules: HouseRules, is_in_use: Callable[[str], bool]) -> Party:
    """Read a whole file, or refuse it and name the row and column at fault.

    A class, race or armour that is already in use is accepted even if the rules dropped it.
    """
    header = find_header(text)
    reader = _Reader(header, rules, is_in_use)
    filled = []
    for number, row in rows(text, header.separator):
        if known_headings(row) > 1 and list(filter(None, row)) != list(filter(None, header.cells)):
            raise Refusal(
                f"Rows {number} and {header.number} hold different headings. Keep one table to a "
                "file."
            )
        if number > header.number and any(row) and row != header.cells:
            filled.append((number, row))
        if len(filled) > limits.PARTY_ROWS:
            raise Refusal(f"One file can hold {limits.PARTY_ROWS} characters.")
    if sum(bool(column_of(row[0])) for _, row in filled) > 1:
        raise Refusal(
            "The headings run down the side. Give each character a row, with the headings on top."
        )
    has_details = any(sum(map(bool, row)) > 1 for _, row in filled)
    members = []
    for number, row in filled:
        first, *others = filter(None, row)
        if _SUMS.fullmatch(first.lower()) or (has_details and not others):
            reader.ignored[f"row {number} (“{clipped(first, 30)}”)"] = None
        else:
            members.append(reader.member(number, row))
    if not members:
        raise Refusal(f"There are no characters below the headings in row {header.number}.")
    return Party(members, frozenset(filter(None, header.columns)), list(reader.ignored))


class _Reader:
    def __init__(self, header: Header, rules: HouseRules, is_in_use: Callable[[str], bool]) -> None:
        self._header, self._rules, self._is_in_use = header, rules, is_in_use
        unknown = (
            cell for cell, it in zip(header.cells, header.columns, strict=True) if cell and not it
        )
        self.ignored = dict.fromkeys(f"column “{clipped(cell, 30)}”" for cell in unknown)

    def member(self, number: int, row: list[str]) -> Member:
        header = self._header
        if any(row[len(header.cells) :]):
            raise Refusal(
                f"Row {number} has more cells than there are headings. Put quotes around a cell "
                f"that holds a “{header.separator}”."
            )
        sheet, player = Sheet(""), ""
        for place, (column, heading, cell) in enumerate(
            zip(header.columns, header.cells, row, strict=False), 1
        ):
            if cell and not heading:
                self.ignored[f"column {place}, which has no heading"] = None
            elif column == "player":
                player = "" if cell in _BLANK else cell
            elif column and cell and (column == "name" or cell.lower() not in _BLANK):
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
        if column in ATTRIBUTES:
            return replace(sheet, scores=sheet.scores | {column: _whole(cell, limits.ATTRIBUTE)})
        if column == "items":
            return self._with_items(sheet, cell)
        found: dict[str, Any] = (
            {"level": _whole(cell, limits.LEVEL)}
            if column == "level"
            else self._named(column, cell)
        )
        for field, value in found.items():
            if getattr(sheet, field) not in (None, value):
                raise Refusal(f"“{value}” contradicts “{getattr(sheet, field)}” in another column.")
        return replace(sheet, **found)

    def _with_items(self, sheet: Sheet, cell: str) -> Sheet:
        gear = _ITEM.sub("", cell)
        if _LIKE_AN_ITEM.search(gear) and re.search(r"[+-][0-9]", gear):
            raise Refusal("write an item that changes an attribute as “str +2 [gauntlets]”.")
        if gear.strip(" ,;"):
            self.ignored["items that change no attribute"] = None
        items = (
            Modifier(int(bonus), name.strip(), it.lower())
            for it, bonus, name in _ITEM.findall(cell)
        )
        return amended(sheet, Line(modifiers=tuple(items)))

    def _named(self, column: str, cell: str) -> dict[str, Any]:
        if name := self._rules.named[column].get(fold(cell)):
            return {_FIELDS[column]: name}
        try:
            line = parse_line(cell, self._rules, "sheet")
        except Refusal:
            line = Line()
        found = {
            it: value
            for it in ("calling", "race", "level", "armor")
            if (value := getattr(line, it)) is not None
        }
        # In Basic games "Elf" is a class, and "thief 4" is how a class is often written.
        allowed = {"calling", "race", "level"} if column == "class" else {column}
        if found and set(found) <= allowed and not (line.label or line.scores or line.modifiers):
            return found
        if self._is_in_use(cell):
            return {_FIELDS[column]: cell}
        hint = did_you_mean(cell, dict.fromkeys(self._rules.named[column].values()))
        raise Refusal(f"the house rules have no {column} “{clipped(cell, 40)}”. {hint}")


def _whole(cell: str, allowed: range) -> int:
    found = re.fullmatch(
        r"'?([0-9]{1,3})(?:[.,]0{1,2}|st|nd|rd|th| ?\([+-]?[0-9]\))?", cell.lower()
    )
    if not found or int(found[1]) not in allowed:
        raise Refusal(
            f"“{clipped(cell, 20)}” is not a whole number from {allowed[0]} to {allowed[-1]}."
        )
    return int(found[1])
