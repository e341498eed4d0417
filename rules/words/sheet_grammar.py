"""A sheet's line under the rule for leftovers: whatever would go to the notes is shown first."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import ClassVar, Self

from rules.game.amending import Amendment
from rules.game.line import Secrecy
from rules.text.errors import Refusal
from rules.text.tidying import tidy
from rules.text.tokens import Word
from rules.words import english
from rules.words.grammar import Foreign, Understood, grammar
from rules.words.labels import unmarked
from rules.words.names import has_an_end, likely_lengths
from rules.words.near_misses import name_meant
from rules.words.reading import Reading
from rules.words.scope import Scope
from rules.words.shared import name_end
from rules.words.sheet_line import SHEET_KINDS, SheetWords, read_sheet
from rules.words.slots import quoted

_MOST_LINES = 5


@grammar(kinds=SHEET_KINDS, roller=True, mention=True, is_a_sheet=True)
class NewSheet(Foreign):
    name: str = ""  # that leads the line, or follows "as"
    amendment: Amendment = Amendment()
    person: str | None = None
    secrecy: Secrecy | None = None
    remarks: tuple[str, ...] = ()

    is_a_change: ClassVar[bool] = False

    @classmethod
    def understand(cls, text: str, scope: Scope) -> Understood[Self]:
        words = cls._words(text, scope)
        line, reading = cls._of(words), words.reading
        _check_the_mention_stands_apart(words)
        is_named = (
            cls.is_a_change
            or not words.name_place
            or reading.text[words.name_place.start] == '"'
            or has_an_end(words.name, words.name == reading.text)
        )
        if is_named and not words.left_over:
            return Understood([line], line)
        readings = []
        for other in islice(cls._other_lines(words, is_named, scope), _MOST_LINES):
            with suppress(Refusal):
                marked = _with_notes_marked(cls._words(other, scope))
                readings.append(cls._of(cls._words(marked, scope)))
        return Understood(readings or [line], None, " … ".join(map(reading.typed, words.left_over)))

    @classmethod
    def _other_lines(cls, words: SheetWords, is_named: bool, scope: Scope) -> Iterator[str]:
        """Yield what a line with leftovers may mean, the likeliest first."""
        reading = words.reading
        yield from cls._other_names(words, is_named)
        if cls.is_a_change and any(_runs_into_a_fact(reading, it) for it in words.left_over):
            if facts := _without_prose(words):
                yield from _with_signs(cls._words(facts, scope), reading.body) or [facts]
            yield from (f"no {it}" for it in ("armor", "shield") if words.amendment.values.get(it))
        yield reading.text
        yield from _other_words(words, cls.is_a_change)

    @classmethod
    def _words(cls, text: str, scope: Scope) -> SheetWords:
        return read_sheet(text, cls.takes, scope, cls.is_a_change)

    @classmethod
    def _of(cls, words: SheetWords) -> Self:
        reading, shared = words.reading, words.reading.shared
        return cls(
            text=reading.text,
            name=words.name,
            amendment=words.amendment,
            person=shared.person,
            secrecy=shared.secrecy,
            remarks=tuple(reading.notes),
            is_public=shared.is_public,
        )

    @classmethod
    def _other_names(cls, words: SheetWords, is_named: bool) -> Iterator[str]:
        """Yield the line with each name that a long one may hold."""
        if is_named or not words.name_place:
            return
        parts = words.name.split()
        capitals = " ".join(it for it in parts[1:] if it[0].isupper()) if parts[0].islower() else ""
        for name in filter(
            None, (capitals, *(" ".join(parts[:it]) for it in likely_lengths(parts)))
        ):
            yield words.reading.swap(words.name_place, f"{quoted(name)},").line


@grammar(kinds=SHEET_KINDS, secrecy=True, mention=True, is_a_sheet=True)
class RolledSheet(NewSheet):
    """A character whose scores are to be rolled."""


@grammar(kinds=SHEET_KINDS, roller=True, mention=True, is_a_sheet=True)
class SheetChange(NewSheet):
    is_a_change: ClassVar[bool] = True

    @classmethod
    def _other_names(cls, words: SheetWords, is_named: bool) -> Iterator[str]:
        """Yield "Wat, hp 3" for "hp 3 for Wat", and for "Watt hp 3"."""
        reading = words.reading
        for run in () if words.name or words.amounts else words.left_over:
            said = re.sub(r"(?i)^(?:for|to|on) ", "", reading.typed(run))
            is_a_name = name_end(said, 0, reading.scope.characters, whole=False) == len(said)
            if name := said if is_a_name else name_meant(reading, said):
                yield f"{quoted(name)}, {reading.swap(run, '').line}"


def _with_notes_marked(words: SheetWords) -> str:
    """Give a line with what it leaves over in braces, and its name in quotes."""
    reading, text = words.reading, words.reading.text
    marks = [(it, f"{{{reading.typed(it)}}}") for it in words.left_over]
    if words.name_place and not has_an_end(words.name) and text[words.name_place.start] != '"':
        marks.append((words.name_place, f"{quoted(words.name)},"))
    for word, marked in sorted(marks, key=lambda it: -it[0].start):
        text = f"{text[: word.start]}{marked}{text[word.end :]}"
    return text


def _check_the_mention_stands_apart(words: SheetWords) -> None:
    """Refuse "plans to kill @joe", which would give Joe the sheet, and that note with it."""
    before = words.reading.text.partition("<@")[0]
    clause = re.findall(r"[\w']+", re.split(r"[,;]", before)[-1].lower())
    said = [it for it in clause if it not in english.SHEET_FILLERS]
    noted = re.findall(r"[\w']+", " ".join(words.amendment.notes).lower())
    is_in_a_note = (said and said[-1] in noted) or re.search(r"(?i)\bnotes?\b", before)
    if words.reading.shared.person and is_in_a_note:
        raise Refusal(
            "A mention says whose sheet it is, and they can then read its notes. Put it first or, "
            "in a note, write the name without an @."
        )


def _runs_into_a_fact(reading: Reading, run: Word) -> bool:
    """Say whether leftovers are prose, as in "found a shield", and not a note between commas."""
    before, after = reading.body[: run.start].rstrip(), reading.body[run.end :].lstrip()
    return before[-1:] not in ",;" or after[:1] not in ",;"


def _without_prose(words: SheetWords) -> str:
    text = words.reading.text
    for run in reversed(words.left_over):
        if _runs_into_a_fact(words.reading, run):
            text = f"{text[: run.start]},{text[run.end :]}"
    return tidy(text).replace(" ,", ",").strip(", ")


def _with_signs(words: SheetWords, typed: str) -> list[str]:
    """List the line with its "10 gp" added and taken off, since prose may say either."""
    if not words.amounts:
        return []
    amount, said = words.amounts[0], typed.lower().split()
    field, number = amount.value
    is_a_price = f"for {number}" in typed.lower()
    is_a_loss = is_a_price or any(english.DIRECTIONS.get(it) == "-" for it in said)
    signs = "-+" if is_a_loss else "+-"
    return [words.reading.swap(amount, f", {field} {it}{number},").line for it in signs]


def _other_words(words: SheetWords, is_a_change: bool) -> Iterator[str]:
    """Yield the line with the words of the game, such as "elf thief", taken out of their prose."""
    reading = words.reading
    for run in words.left_over:
        typed = re.findall(r"[\w'-]+", unmarked(reading.text[run.start : run.end]))
        kinds = {
            it: (reading.vocabulary.match([it.lower()], SHEET_KINDS) or [""])[0] for it in typed
        }
        facts = [it for it in typed if kinds[it] and kinds[it] not in words.amendment.values]
        if facts:
            rest = reading.swap(run, "").line
            kept = (it for it in typed if it in facts or it.isdecimal())
            yield f"{rest}, {' '.join(kept)}".lstrip(", ")
            worn = {"armor", "shield"} & set(kinds.values()) if is_a_change else ()
            yield from (f"{rest}, no {it}".lstrip(", ") for it in sorted(worn))
