"""The words of /table: a name, any modifiers, and a label."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.game.house_rules import HouseRules
from rules.text import limits
from rules.text.errors import Doubt, Refusal
from rules.text.names import NameIndex, name_key
from rules.text.phrasing import closest, did_you_mean
from rules.text.tokens import Word
from rules.words.known_names import protect_thing_name
from rules.words.numbers import join_numbers
from rules.words.phrases import find_phrases
from rules.words.prose import lead_of, tail_of
from rules.words.reading import Reading
from rules.words.shared import CharacterNames, Shared, no_characters

_LONGEST_NAME = 12
_WOULD_CHANGE_THE_ROLL = ("rolled", "adv", "advantage", "dis", "disadvantage", "x", "twice")
_MOST_OFFERED = 10


class TableLine(NamedTuple):
    name: str
    modifier: int
    label: str
    shared: Shared


def read_table_line(
    text: str, rules: HouseRules, names: Sequence[str], characters: CharacterNames = no_characters
) -> TableLine:
    """Read a line that names one of some tables."""
    reading = Reading(text, "table", rules, characters)
    protect_thing_name(reading, [name_key(name) for name in names])  # "level-2 monsters"
    find_phrases(reading)
    join_numbers(reading)
    modifiers = [word.value for word in reading.words if word.kind == "modifier"]
    modifier = limits.within(sum(it.value for it in modifiers), limits.MODIFIER, "A modifier")
    words = [word for word in reading.words if word.kind != "modifier"]
    name, used = _named(reading, words, names)
    reading.restart([it.but(kind="table") if it in used else it for it in reading.words])
    _ask_about_numbers(reading)
    extra = " ".join(reading.typed(word).strip("[]") for word in words if word not in used)
    labels = (extra, *(it.reason for it in modifiers), reading.shared.label)
    return TableLine(name, modifier, " · ".join(filter(None, labels)), reading.shared)


def _named(reading: Reading, words: list[Word], names: Sequence[str]) -> tuple[str, list[Word]]:
    """Find the longest run of words that names one table, as early in the line as may be."""
    tables = NameIndex(names, name_key)
    for start in range(min(len(words), _LONGEST_NAME)):
        for end in range(min(len(words), start + _LONGEST_NAME), start, -1):
            typed = " ".join(map(reading.typed, words[start:end]))
            found = tables.matching(typed) or tables.matching(typed.removesuffix("s"))
            if len(found) == 1 and (not start or name_key(found[0]) == name_key(typed)):
                return found[0], words[start:end]
    whole = words[0].but(end=words[-1].end) if words else Word("", "", 0, 0)
    wanted = reading.typed(whole)
    guess = closest(wanted, names)
    likely = tables.matching(wanted) or ([guess] if guess else names)
    message = f"“{wanted}” names no one table that you can roll on." if wanted else "Name a table."
    offers = (reading.swap(whole, name) for name in likely[:_MOST_OFFERED])
    raise Refusal(f"{message} {did_you_mean(wanted, names)}", *offers)


def _ask_about_numbers(reading: Reading) -> None:
    for place, word in enumerate(reading.words):
        is_added = word.kind == "dice" and reading.word_at(place - 1).value == "+"
        if is_added or (word.kind == "word" and word.value in _WOULD_CHANGE_THE_ROLL):
            raise Refusal(
                f"A table takes only a modifier such as +1, so {reading.quote(word)} would not "
                "count.",
                reading.as_prose(word),
            )
        is_loose = (
            word.kind == "number" and not lead_of(reading, place) and not tail_of(reading, place)
        )
        if is_loose or word.kind == "dice":
            bonus = [reading.swap(word, f"+{word.value}")] if is_loose else []
            raise Doubt(
                f"I can't tell what {reading.quote(word)} is for.", reading.as_prose(word), *bonus
            )
