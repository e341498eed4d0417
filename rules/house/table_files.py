"""Random tables as GMs keep them: Markdown, CSV or plain lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.dice.tree import FAR
from rules.game.house_rules import HouseRules
from rules.game.rule_values import key_of
from rules.game.table_entries import has_stat_line
from rules.game.table_ranges import D66, RANGE, key_for, split_range, totals_in
from rules.house.document import Plain
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.phrasing import clipped
from rules.text.rows import rows
from rules.text.tidying import tidy

_YAML_KEY = re.compile(r"^([A-Za-z][\w -]*):(?: |$)", re.MULTILINE)
_HEADING = re.compile(r"#{1,6} (.+?)[ #]*|\*\*([^*]+)\*\*:?")
_BULLET = re.compile(r"[-*+•] (.+)")
_RULE = re.compile(r"[-=*_ ]{3,}|```\w*|sep=.?")
_DICE = re.compile(r"\b(?:dice: ?)?([0-9]{0,2}[dw](?:[0-9]{1,4}\b|%))", re.IGNORECASE)
_LINK = re.compile(r"\[([^\]]+)\]\([^)]*\)|\[\[(?:[^\]|]*\|)?([^\]]+)\]\]")
_EMPHASIS = re.compile(r"\*\*|__|`|(?<![\w)*])[*_](?=\w)|(?<=[\w.!?])[*_](?![\w(*])")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_MADE_A_DATE = re.compile(
    rf"[0-9]+[-. ]+{_MONTH}|{_MONTH}[- ][0-9]+|[0-9]+[-/.][0-9]+[-/.][0-9]+", re.I
)
_ROLL_HEADINGS = ("roll", "rolls", "die", "dice", "#", "no", "no.", "range")
_COUNT_HEADING = re.compile(r"(?:number|num\.?|no\.?|#)(?: app\w*\.?)?|qty|count|na", re.IGNORECASE)
_FIGURE_HEADING = re.compile(
    r"hd|hit dice|ac|armou?r class|hp|ml|morale|dmg|damage|att?|attacks?|thac0|mv|xp", re.IGNORECASE
)
_LONGEST_TITLE = 60


class TableFile(NamedTuple):
    tables: dict[str, Plain]  # as house rules write them
    left_out: list[str]


def is_yaml(text: str, file_name: str) -> bool:
    """Tell a file of house rules from one of tables, by its name or else by its lines."""
    suffix = f".{file_name.rpartition('.')[2].lower()}"
    if suffix in (".yaml", ".yml", ".md", ".markdown", ".csv", ".tsv"):
        return suffix in (".yaml", ".yml")
    keys = {key_of(key) for key in _YAML_KEY.findall(text)}
    lines = [it for it in text.splitlines() if it.strip() and not it.lstrip().startswith("#")]
    if (
        len(lines) < 2
        or text.lstrip()[0] == "{"
        or keys & set(map(key_of, HouseRules.model_fields))
    ):
        return True
    return bool(keys) and sum(bool(split_range(it)) and it[0] != " " for it in lines) < 2


def _entry(headings: list[str], cells: list[str]) -> str:
    """Join a row's cells. A monster's count goes first, and its figures keep their headings."""
    plain = ", ".join(filter(None, cells))
    if len(headings) < len(cells):
        return plain
    counts, others = [], []
    for heading, cell in (it for it in zip(headings, cells, strict=False) if it[1]):
        if _COUNT_HEADING.fullmatch(heading):
            counts.append(cell)
        else:
            others.append(f"{heading} {cell}" if _FIGURE_HEADING.fullmatch(heading) else cell)
    described = ", ".join(others)
    return " ".join((*counts, described)) if has_stat_line(described) else plain


@dataclass
class _Draft:
    title: str
    dice: str = ""
    headings: list[str] = field(default_factory=list)
    rows: list[tuple[str | None, str]] = field(default_factory=list)  # totals, if given, and entry


def read_tables(text: str, file_name: str) -> TableFile:
    """Read every table in a file. Each is named by the heading above it, or else by the file."""
    reader = _Reader(list(_totals_first(_lines(text, file_name))))
    tables: dict[str, Plain] = {}
    for draft in (it for it in reader.drafts() if it.rows):
        title = re.sub(r"[(\[] ?[)\]]", "", _DICE.sub("", draft.title)).strip(" :-,.")
        name = tidy((title or re.sub(r"\.\w*$", "", file_name)).replace("_", " ")).lower()
        if not name:
            raise Refusal("Give the table a name.")
        if name in tables:
            raise Refusal(f"Two tables would be called “{name}”. Give each its own heading.")
        tables[limits.short_name(name)] = _written(name, draft)
    if not tables:
        raise Refusal("I found no table. Give each entry a line, as in “1-4 peat”.")
    return TableFile(tables, reader.left_out)


def _lines(text: str, file_name: str) -> Iterator[str | list[str]]:
    """Yield each line, or its cells if it is a row of a grid."""
    marks = re.findall(rf'(?m)^"?(?:{RANGE})"? ?([,;\t])', text)
    separators = [found[-1] for found in marks]
    is_grid = file_name.lower().endswith((".csv", ".tsv"))
    if len(separators) > 1 or is_grid:
        lines = [line for line in text.splitlines() if line.strip()]
        in_most_lines = [
            it for it in ",;\t" if 4 * sum(it in line for line in lines) > 3 * len(lines)
        ]
        separator = max(",;\t", key=(separators or in_most_lines[-1:] or ["\t"]).count)
        for _, cells in rows(text, separator, strict=separator != "\t"):
            filled = _trimmed(cells)
            yield filled if len(filled) > 1 else "".join(filled)
        return
    for line in text.splitlines():
        if "|" not in line:
            yield line.rstrip()
        elif cells := _trimmed([it for _, row in rows(line.replace('"', "”"), "|") for it in row]):
            yield [cell.replace("”", '"') for cell in cells]


def _trimmed(cells: list[str]) -> list[str]:
    """Drop the empty cells at both ends. Those between keep the others under their headings."""
    filled = [place for place, cell in enumerate(cells) if cell]
    return cells[filled[0] : filled[-1] + 1] if filled else []


def _is_roll_heading(cell: str) -> bool:
    return bool(_DICE.fullmatch(cell)) or cell.lower() in _ROLL_HEADINGS


def _totals_first(lines: Iterable[str | list[str]]) -> Iterator[str | list[str]]:
    """Move the column of totals to the front, wherever a grid's headings put it."""
    column = 0
    for line in lines:
        if isinstance(line, str):
            column = 0 if line else column
            yield line
            continue
        headings = [at for at, cell in enumerate(line) if _is_roll_heading(cell)]
        if headings and not any(re.fullmatch(RANGE, cell) for cell in line):
            column = headings[0]
        at = min(column, len(line) - 1)
        yield [line[at], *line[:at], *line[at + 1 :]]


class _Reader:
    def __init__(self, lines: list[str | list[str]]) -> None:
        self._lines, self._drafts = lines, [_Draft("")]
        self._has_heading = False
        firsts = (_plain(it[0]) for it in lines if isinstance(it, list))
        is_one_table = sum(isinstance(it, str) and bool(_HEADING.fullmatch(it)) for it in lines) < 2
        self._has_numbered_cells = is_one_table and any(re.fullmatch(RANGE, it) for it in firsts)
        self.left_out: list[str] = []
        texts = [it for it in lines if isinstance(it, str) and it.strip()]
        numbered = [row[0] for it in texts if (row := split_range(_plain(it)))]
        bullets = sum(bool(_BULLET.fullmatch(it.strip())) for it in texts)
        # In a list of "3 goblins" and "an ogre", a number is only a count.
        is_mostly = 3 * len(numbered) >= 2 * (len(texts) - bullets)
        self._is_numbered = len(numbered) > 1 and (is_mostly or _is_next(*numbered[:2]))
        self._is_bare = not (
            self._is_numbered or bullets or any(isinstance(it, list) for it in lines)
        )

    def drafts(self) -> list[_Draft]:
        for place, line in enumerate(self._lines):
            if isinstance(line, list):
                self._cells([_plain(cell) for cell in line], self._at(place + 1))
            elif _plain(line) and not _RULE.fullmatch(line.strip()):
                self._text(line, self._at(place - 1), self._at(place + 1))
        return self._drafts

    def _at(self, place: int) -> str | list[str]:
        line = self._lines[place] if 0 <= place < len(self._lines) else ""
        return line.strip() if isinstance(line, str) else line

    def _begin(self, title: str, is_heading: bool) -> None:
        draft = self._drafts[-1]
        if draft.title and not draft.rows and not self._has_heading:
            self.left_out.append(draft.title)
        dice = _DICE.search(title)
        self._drafts.append(_Draft(title, dice[1] if dice else ""))
        self._has_heading = is_heading

    def _cells(self, cells: list[str], following: str | list[str]) -> None:
        first, draft = cells[0], self._drafts[-1]
        if _MADE_A_DATE.fullmatch(first):
            raise Refusal(f"“{first}” is a range that became a date. Format that column as text.")
        if re.fullmatch(RANGE, first.rstrip(".")) and len(cells) > 1:
            draft.rows.append((first.rstrip("."), _entry(draft.headings[1:], cells[1:])))
            return
        is_above_numbers = isinstance(following, list) and re.fullmatch(
            RANGE, _plain(following[0]).rstrip(".")
        )
        is_header = _is_roll_heading(first) or is_above_numbers
        if not (is_header or draft.rows) and self._has_numbered_cells:
            self.left_out.append(_entry([], cells))  # remarks above the headings
            return
        if not is_header and (draft.rows or draft.headings):
            draft.rows.append((None, _entry([], cells)))
            return
        if sum(bool(_DICE.fullmatch(it)) or it.lower() == "roll" for it in cells) > 1:
            raise Refusal("Two columns of dice stand side by side. Put one below the other.")
        if draft.rows:
            self._begin(cells[-1], is_heading=False)
        dice, draft = _DICE.search(first), self._drafts[-1]
        draft.headings, draft.dice = cells, dice[1] if dice else draft.dice

    def _text(self, line: str, before: str | list[str], after: str | list[str]) -> None:
        draft, text = self._drafts[-1], _plain(line)
        bullet, row = (
            _BULLET.fullmatch(line.strip()),
            split_range(text) if self._is_numbered else None,
        )
        is_underlined = isinstance(after, str) and re.fullmatch(r"[-=]{3,}", after)
        if (heading := _HEADING.fullmatch(line.strip())) and not row:
            self._begin(_plain(heading[1] or heading[2]), is_heading=True)
        elif row or bullet:
            draft.rows.append(row or (None, _plain(bullet[1]) if bullet else text))
        elif is_underlined:
            self._begin(text, is_heading=True)
        elif self._is_bare and not before and self._is_a_title(text, stands_alone=not after):
            self._begin(text, is_heading=False)
        elif self._is_bare:
            draft.rows.append((None, text))
        elif draft.rows and before and (line[0] == " " or text[0].islower()):
            totals, entry = draft.rows.pop()
            draft.rows.append((totals, f"{entry} {text}"))  # a long entry that wraps
        elif _DICE.fullmatch(text.partition(" ")[0]) and draft.title and not draft.rows:
            draft.dice = text.partition(" ")[0]  # the headings of plain columns
        elif (
            len(text) > _LONGEST_TITLE
            or text.endswith(".")
            or (self._has_heading and not draft.rows)
        ):
            self.left_out.append(text)
        else:
            self._begin(text, is_heading=False)

    def _is_a_title(self, text: str, stands_alone: bool) -> bool:
        """Tell a title from an entry, in a list with no numbers."""
        if text.endswith(":") or re.search(r"\([0-9]*d[0-9%]+\)$", text):
            return True
        draft, places = self._drafts[-1], range(len(self._lines))
        is_first = not (draft.rows or draft.title)
        return stands_alone and is_first and any(self._at(it) and self._at(it + 1) for it in places)


def _is_next(first: str, second: str) -> bool:
    """Say whether one row's totals start where another's end."""
    ends, starts = re.findall("[0-9]+", first), re.findall("[0-9]+", second)
    return int(starts[0]) == int(ends[-1]) + 1


def _plain(text: str) -> str:
    text = _LINK.sub(lambda link: link[1] or link[2], re.sub(r"(?i)<br ?/?>", "; ", text))
    return tidy(_EMPHASIS.sub("", text))


def _written(name: str, draft: _Draft) -> Plain:
    keys = [key for key, _ in draft.rows]
    entries = [entry for _, entry in draft.rows]
    dice = draft.dice.lower().replace("w", "d").replace("%", "100").replace("d00", "d100")
    if not any(keys):
        return {"dice": dice, "entries": list(entries)} if dice else {"entries": list(entries)}
    if None in keys:
        stray = clipped(entries[keys.index(None)], 40)
        raise Refusal(f"In “{name}”, the row “{stray}” has no number.")
    bands = _bands([str(key) for key in keys])
    if len(set(bands)) < len(bands):
        twice = next(it for it in bands if bands.count(it) > 1)
        raise Refusal(
            f"In “{name}”, two rows are numbered {key_for(twice)}. Give each table a heading."
        )
    if bands[0].start == 0:
        dice = f"1d{bands[-1].stop}-1"
    rows: dict[str, Plain] = dict(zip(map(key_for, bands), entries, strict=True))
    return {"dice": dice or _dice_for(name, bands), "entries": rows}


def _bands(keys: list[str]) -> list[range]:
    """Read the totals as printed: a last 0 is 10, and a first 00 is nothing."""
    if keys[-1] == "0" and len(keys) > 1:
        keys[-1] = "10"
    if len(keys) > 1 and keys[0].startswith("00") and keys[0][2:3] in ("", "-", " "):
        keys[0] = keys[0][1:]
    return list(map(totals_in, keys))


def _dice_for(name: str, bands: list[range]) -> str:
    """Give the plain dice whose lowest and highest totals are a table's."""
    low, high = min(it.start for it in bands), max(it[-1] for it in bands)
    if (low, high) == (D66[0], D66[-1]):
        return "d66"
    if not 0 < low <= high < FAR - 1 or high % low:
        raise Refusal(f"Say which dice “{name}” is rolled on, as in “{name} (2d6)” above it.")
    return f"{low}d{high // low}"
