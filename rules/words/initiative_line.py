"""The words of /init."""

import re
from typing import NamedTuple

from rules.game.house_rules import HouseRules
from rules.game.initiative import split_modifier
from rules.game.line import Secrecy
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.tokens import END, Word
from rules.words.numbers import join_numbers
from rules.words.phrases import find_phrases
from rules.words.reading import Reading

_WAYS = {"each": True, "individual": True, "side": False, "sides": False, "group": False}
_BETWEEN = ("and", "&", "vs", "versus", "against", "v")
_LEADING_PARTY = re.compile(r"(?:the )?party|us", re.IGNORECASE)


class InitiativeLine(NamedTuple):
    each: bool
    foes: list[str]  # each with any modifier after it
    label: str
    secrecy: Secrecy | None


def parse_foes(text: str, rules: HouseRules) -> InitiativeLine:
    """Read the foes, parted by commas, and whether each character rolls."""
    reading = Reading(text, "init", rules)
    find_phrases(reading)
    join_numbers(reading)
    ways: dict[str, Word] = {}
    groups: list[list[Word]] = [[]]
    while (word := reading.peek()) is not END:
        before, is_plain = reading.peek(-1), word.kind in ("word", "mark")
        gap = reading.body[before.end : word.start]
        if "," in gap or ";" in gap or (before.kind == "modifier" and word.kind != "modifier"):
            groups.append([])
        if is_plain and not groups[-1] and word.value in ("except", "but", "without", "not"):
            raise Refusal("The whole party rolls. To leave someone out: /char set Wat, away")
        if word.kind == "dice":
            raise Refusal("Initiative is a d6 for each name.", reading.swap(word, "", "Roll a d6"))
        if (
            is_plain
            and word.value in _WAYS
            and (not groups[-1] or reading.follows(1) is END or groups[-1][-1].value == "by")
        ):
            reading.record(ways, "way", word.but(value=_WAYS[word.value]))
            groups[-1] = [it for it in groups[-1] if it.value != "by"]
        elif is_plain and word.value in _BETWEEN:
            groups.append([])
        else:
            groups[-1].append(word)
        reading.take()
    foes = [_foe(reading, group) for group in groups if group]
    foes = [foe for foe in foes if not _LEADING_PARTY.fullmatch(foe)]
    if len(foes) > limits.FOES:
        raise Refusal(f"Initiative can take {limits.FOES} foes.")
    each = ways["way"].value if ways else rules.initiative == "each"
    return InitiativeLine(each, foes, reading.shared.label, reading.shared.secrecy)


def _foe(reading: Reading, words: list[Word]) -> str:
    modifier = sum(word.value.value for word in words if word.kind == "modifier")
    named = [word for word in words if word.kind != "modifier"]
    while named and modifier and named[-1].value in ("at", "with", "get", "gets"):
        named.pop()
    name = reading.typed(named[0].but(end=named[-1].end)).strip("[]") if named else "Foes"
    foe = limits.short_name(f"{name} {modifier:+}" if modifier else name)
    return foe if split_modifier(foe)[1] == modifier else f"{foe} +0"
