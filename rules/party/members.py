"""Reading and writing the characters. Each cell is read as /char new reads its words."""

import re
from collections.abc import Container, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from rules.game.amending import Amendment, amended
from rules.game.house_rules import HouseRules
from rules.game.rule_values import USUAL_ATTRIBUTES
from rules.game.sheet import FIELD_NAMED, Sheet, SheetField, character_name, fields_with, written
from rules.party.layout import Header, column_of, find_header, headings_of, known_headings
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.phrasing import clipped, did_you_mean
from rules.text.rows import rows
from rules.text.spreadsheet import csv_text
from rules.text.tidying import fold
from rules.text.values import frozen
from rules.words.sheet_line import read_cell
from rules.words.vocabulary import vocabulary_of

_BLANK = ("", "-", "--", "?", "n/a", "na")
_YES = ("yes", "y", "true", "1", "x", "✓", "✔", "✅")
_NO = ("no", "n", "false", "0", "none")
_SUMS = re.compile(r"(?:party |grand )?(?:totals?|sum|average|avg|mean):?")
# What a spreadsheet adds to a whole number: '14, 14.0, 4th.
_DRESSED_NUMBER = re.compile(r"'?([0-9]+)(?:[.,]0{1,2}|st|nd|rd|th)?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[0-9]{1,3}(?:[.,'\s][0-9]{3})+")
_MOST_FAULTS = 20
# What a cell may hold besides its own field. In Basic games "Elf" is a class.
_MAY_ALSO_GIVE = {
    "classes": {"race", "level"},
    "armor": {"armor_bonus", "shield", "shield_bonus", "ac", "armor_points"},
    "shield": {"shield_bonus"},
    "hp": {"max_hp"},
}


@frozen
class Member:
    """One row. `number` counts as the spreadsheet does."""

    number: int
    name: str
    player: str
    amendment: Amendment


@frozen
class Party:
    """The rows of a file, and what became of each thing in it that has no field."""

    members: list[Member]
    columns: frozenset[str]
    ignored: list[str]
    noted: list[str]

    def sheet_for(self, member: Member, old: Sheet | None, rules: HouseRules) -> Sheet:
        """Lay a row over a sheet, keeping whatever the file has no column for."""
        sheet, blank = replace(old or Sheet("", level=1), name=member.name), Sheet("")
        cleared = self.columns & FIELD_NAMED.keys() - {"level"}
        scores = {name: score for name, score in sheet.scores.items() if name not in self.columns}
        sheet = replace(sheet, scores=scores, **{name: getattr(blank, name) for name in cleared})
        new = amended(sheet, member.amendment, rules)
        # A class that the rules have lost is not new to this sheet, and so is not "unlisted".
        kept = (*old.classes, old.race) if old else ()
        return replace(
            new, unlisted=tuple(it for it in new.unlisted if it not in kept or it in sheet.unlisted)
        )


def write_party(members: Sequence[tuple[Sheet, str]], rules: HouseRules) -> str:
    """Write sheets and their players as CSV, with any scores that they keep from other rules."""
    kept = (name for sheet, _ in members for name in sheet.scores)
    fields = fields_with((*rules.attributes, *kept), rules)
    cells = (
        [sheet.name, player, *(written(sheet, it.name) for it in fields)]
        for sheet, player in members
    )
    return csv_text([("name", "player", *(it.spellings[0] for it in fields)), *cells])


def names_in(text: str, rules: HouseRules) -> list[str]:
    header = find_header(text, headings_of(rules))
    column = header.columns.index("name")
    return [row[column] for _, row in _filled_rows(text, header) if column < len(row)]


def read_party(text: str, rules: HouseRules, worn: Container[str | None]) -> Party:
    """Read a whole file, or refuse it and name the first rows and columns at fault.

    An armour that is already worn is accepted even if the rules have lost it.
    """
    header = find_header(text, headings_of(rules))
    reader, filled = _Reader(header, rules, worn), _filled_rows(text, header)
    has_details = any(sum(map(bool, row)) > 1 for _, row in filled)
    members = []
    for number, row in filled:
        first, *others = filter(None, row)
        if _SUMS.fullmatch(first.lower()) or (has_details and not others):
            reader.ignored[f"row {number} (“{clipped(first, 30)}”)"] = None
        else:
            members.append(reader.member(number, row))
        if len(reader.faults) > _MOST_FAULTS:
            break
    if faults := reader.faults:
        more = ["… and more."] if faults[_MOST_FAULTS:] else []
        raise Refusal("\n".join(["Nothing was imported.", *faults[:_MOST_FAULTS], *more]))
    if not members:
        raise Refusal(f"There are no characters below the headings in row {header.number}.")
    return Party(
        members, frozenset(filter(None, header.columns)), list(reader.ignored), list(reader.noted)
    )


def _filled_rows(text: str, header: Header) -> list[tuple[int, list[str]]]:
    filled = []
    for number, row in rows(text, header.separator):
        if known_headings(row, header.headings) > 1 and list(filter(None, row)) != list(
            filter(None, header.cells)
        ):
            raise Refusal(
                f"Rows {number} and {header.number} hold different headings. Keep one table to "
                "a file."
            )
        if number > header.number and any(row) and row != header.cells:
            filled.append((number, row))
        if len(filled) > limits.PARTY_ROWS:
            raise Refusal(f"One file can hold {limits.PARTY_ROWS} characters.")
    if sum(bool(column_of(row[0], header.headings)) for _, row in filled) > 1:
        raise Refusal(
            "The headings run down the side. Give each character a row, with the headings on top."
        )
    return filled


class _Reader:
    def __init__(self, header: Header, rules: HouseRules, worn: Container[str | None]) -> None:
        self._header, self._rules, self._worn = header, rules, worn
        self._cell = cache(self._read_cell)  # most cells of a large file are alike
        self._rows_by_name: dict[tuple[str, str], int] = {}
        self.ignored: dict[str, None] = {}
        self.noted: dict[str, None] = {}
        self.faults: list[str] = []

    def member(self, number: int, row: list[str]) -> Member:
        header = self._header
        if any(row[len(header.cells) :]):
            self.faults.append(
                f"Row {number} has more cells than there are headings. Put quotes around a cell "
                f"that holds a “{header.separator}”."
            )
        cells = list(zip(header.columns, header.cells, row, strict=False))
        name, player = (
            next((cell for it, _, cell in cells if it == key), "") for key in ("name", "player")
        )
        whole = Amendment()
        for place, (column, heading, cell) in enumerate(cells, 1):
            if cell and not heading:
                self.ignored[f"column {place}, which has no heading"] = None
            elif column not in ("name", "player") and cell.lower() not in _BLANK:
                try:
                    whole = _joined(whole, self._cell(column, heading, cell))
                except Refusal as refusal:
                    where = f"Row {number}, column {clipped(heading, 40)}"
                    self.faults.append(f"{where}: {refusal.message}")
        member = Member(number, name, "" if player in _BLANK else player, whole)
        self._check(member)
        return member

    def _check(self, member: Member) -> None:
        where = f"Row {member.number}, column Name"
        try:
            amended(Sheet(character_name(member.name)), member.amendment, self._rules)
        except Refusal as refusal:
            self.faults.append(f"{where}: {refusal.message}")
            return
        earlier = self._rows_by_name.setdefault(
            (fold(member.name), fold(member.player)), member.number
        )
        if earlier != member.number:
            self.faults.append(f"{where}: {member.name} is also in row {earlier}.")

    def _read_cell(self, column: str | None, heading: str, cell: str) -> Amendment:
        if column is None and fold(heading) in USUAL_ATTRIBUTES and cell.isdecimal():
            self.ignored[f"column “{heading}”, which these rules do not use"] = None
            return Amendment()
        if column is None:
            self.noted[f"column “{clipped(heading, 30)}”"] = None
            return Amendment(notes=[f"{clipped(heading, limits.LINE_LENGTH)}: {cell}"])
        if column == "notes":
            return Amendment(notes=cell.split("; "))
        if column == "weapon":
            return Amendment({"weapon": limits.short_name(cell)})
        if column == "shield":
            return self._shield(heading, cell)
        if column == "retainer":
            return self._flag(column, heading, cell)
        if column == "absence" and fold(cell) in FIELD_NAMED["retainer"].spellings:
            return Amendment({"retainer": True})
        if column == "absence":
            is_absent = fold(cell) in ("dead", "away")
            return (
                Amendment({column: fold(cell)})
                if is_absent
                else self._read_cell(None, heading, cell)
            )
        if column == "armor" and cell in self._worn:
            return Amendment(
                {"armor": self._rules.named["armor"].get(fold(cell), cell), "armor_bonus": 0}
            )
        if column == "items":
            return self._items(cell)
        if number := _DRESSED_NUMBER.fullmatch(cell):
            cell = number[1]
        elif _THOUSANDS.fullmatch(cell):
            cell = re.sub(r"\D", "", cell)
        return self._typed(column, cell)

    def _flag(self, column: str, heading: str, cell: str) -> Amendment:
        """Read a yes or a no. Any other words mean yes, and are kept."""
        is_plain = fold(cell) in (*_YES, *_NO, column)
        notes = () if is_plain else self._read_cell(None, heading, cell).notes
        return Amendment({column: fold(cell) not in _NO}, notes=notes)

    def _shield(self, heading: str, cell: str) -> Amendment:
        if not (bonus := re.search(r"[+-] ?[0-9]+", cell)):
            plain = self._flag("shield", heading, cell)
            return Amendment({**plain.values, "shield_bonus": 0}, notes=plain.notes)
        if fold(cell.replace(bonus[0], "")) != "shield":
            raise Refusal(
                f"write “yes” for a plain shield, or “shield {bonus[0]}” for a magic one."
            )
        return self._typed("shield", bonus[0])

    def _items(self, cell: str) -> Amendment:
        found = read_cell(cell, self._rules, only_items=True)
        if found.changes or found.values:
            raise Refusal("write an item that changes an attribute as “str +2 [gauntlets]”.")
        if found.notes:
            self.noted["items that change no attribute"] = None
        return found

    def _typed(self, column: str, cell: str) -> Amendment:
        """Read a cell as the words of a line, after its column's own word."""
        about = FIELD_NAMED.get(column) or SheetField(column, column.upper(), (column,))
        keyword = about.spellings[0]
        names = self._rules.named.get(keyword, {})
        guess = (
            vocabulary_of(self._rules).guess_for(fold(cell), (keyword,))
            if fold(cell) not in names and cell.isalpha()
            else None
        )
        if column in ("classes", "race") and guess:
            raise Refusal(f"the house rules have no {keyword} “{cell}”. Did you mean “{guess[1]}”?")
        try:
            found = read_cell(f"{keyword} {cell}", self._rules)
        except Refusal:
            if not names:
                raise
            found = Amendment()
        given = set(found.values)
        is_whole = (
            given and given <= {column, *_MAY_ALSO_GIVE.get(column, ())} and not found.changes
        )
        if is_whole and (not found.notes or column == "armor"):
            return found
        if column in ("classes", "race") and not any(letter.isdigit() for letter in cell):
            name = limits.short_name(cell.lower())
            return Amendment({column: {name: None} if column == "classes" else name})
        hint = did_you_mean(cell, dict.fromkeys(names.values())) if names else "Give a number."
        raise Refusal(f"I cannot read “{clipped(cell, 40)}” as {about.heading}. {hint}")


def _joined(whole: Amendment, cell: Amendment) -> Amendment:
    values: dict[str, Any] = dict(whole.values)
    for name, value in cell.values.items():
        if name in ("shield", "shield_bonus"):  # the armour's cell can give them too
            value = value or values.get(name, value)
        elif values.get(name, value) != value:
            raise Refusal(f"“{value}” contradicts “{values[name]}” in another column.")
        values[name] = value
    return Amendment(values, {}, [*whole.items, *cell.items], [*whole.notes, *cell.notes])
