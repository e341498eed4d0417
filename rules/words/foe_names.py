"""Naming monsters in a fight: "ghoul 2", "ghouls 1 and 3", "the ghouls"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.game.monsters import Group
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.names import name_key, singular
from rules.text.phrasing import listed
from rules.text.tidying import ARTICLES
from rules.words.english import NUMBER_WORDS

_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*|\[[^\]]*\]|\{[^}]*\}|#(?![0-9]).*")
_NUMBER = r"#?[0-9]{1,2}(?!d?[0-9]| ?(?:hd|hp|dam|dmg|min|turn|/))"
_NUMBERS = re.compile(rf" ?{_NUMBER}(?:(?:, ?| and | & ){_NUMBER})*", re.IGNORECASE)
# Only after a plural, since "orc 1-3" can be orc 1 losing 3.
_RANGE = re.compile(r" ([0-9]{1,2})(?:[-–]| to )([0-9]{1,2})\b")
_PARTS_NAMES = re.compile(r"[0-9]")
_BETWEEN = re.compile(r"(?:,? (?:and|&) |, ?| )(?:the )?", re.IGNORECASE)
_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth"),
    *("sixth", "seventh", "eighth", "ninth", "tenth"),
)
_SPELLED = re.compile(
    rf" (?:number )?({'|'.join(NUMBER_WORDS)})\b(?![- ](?:hand|weapon))", re.IGNORECASE
)
_ORDINAL = re.compile(
    rf"\b(?:({'|'.join(_ORDINALS)})|([0-9]{{1,2}})(?:st|nd|rd|th)) $", re.IGNORECASE
)
_VERSUS = re.compile(r"\b(?:vs\.?|versus|against|from) (?:the |an? )?$", re.IGNORECASE)
_OPPOSING = re.compile("vs|versus|against|from")
_NAMES_A_RANK = re.compile(
    r"[0-9½*] ?hd\b|\bhd ?[0-9½]|hit di|\bvs\.? (?:level|lvl|l) ?[0-9]", re.IGNORECASE
)


class Named(NamedTuple):
    """Some monsters of one group, and where their name stands in a line."""

    group: int
    numbers: tuple[int, ...]  # none, for the whole group
    start: int
    end: int

    def cut_from(self, text: str) -> str:
        before = re.sub(
            r"(?i)\b(?:(?:at|on|vs\.?|against) )?(?:(?:the|all|all the) )?$", "", text[: self.start]
        )
        return f"{before} {text[self.end :]}".strip(" ,")


class Opponent(NamedTuple):
    """A monster that a check is against, and where its "vs" and its name stand in the line."""

    hit_dice: int
    versus: int
    start: int
    end: int


def place_named(word: str) -> int:
    """Give the 3 of "third", or 0 for any other word."""
    return _ORDINALS.index(word.lower()) + 1 if word.lower() in _ORDINALS else 0


def monster_key(name: str) -> str:
    return " ".join(map(singular, name_key(name).split()))


def find_monsters(text: str, groups: Sequence[Group]) -> Named | None:
    """Find the first monsters that some words name. "orc 1, orc 2" is one list."""
    named = _first_named(text, groups)
    while named and named.numbers and (link := _BETWEEN.match(text, named.end)):
        more = _first_named(text[link.end() : link.end() + 2 * limits.NAME_LENGTH], groups)
        if not (more and more.start == 0 and more.group == named.group and more.numbers):
            break
        numbers = tuple(dict.fromkeys(named.numbers + more.numbers))
        named = named._replace(numbers=numbers, end=link.end() + more.end)
    return named


def refuse_other_monsters(rest: str, groups: Sequence[Group]) -> None:
    """Refuse a second list of monsters in the rest of a line, which would only be a label."""
    if other := _first_named(rest, groups):
        raise Refusal(
            f"“{rest[other.start : other.end]}” would be left out. Name one kind of monster to a "
            "line, with its numbers together, as in “orcs 1, 2”. Other words go after a #."
        )


def _first_named(text: str, groups: Sequence[Group]) -> Named | None:
    """Find the first run of words that belong to one group's name, and any numbers after it."""
    names = [set(monster_key(group.kind.name).split()) - {"of"} for group in groups]
    words = [
        it
        for it in _WORD.finditer(text)
        if it[0][0].isalpha() and it[0].lower() not in (*ARTICLES, "of")
    ]
    keys = [monster_key(it[0].removesuffix("'s")) for it in words]
    for first in range(len(words)):
        fitting, last = [at for at, name in enumerate(names) if keys[first] in name], first
        while (
            fitting
            and last + 1 < len(words)
            and not _PARTS_NAMES.search(text, words[last].end(), words[last + 1].start())
            and (more := [it for it in fitting if keys[last + 1] in names[it]])
        ):
            fitting, last = more, last + 1
        exact = [it for it in fitting if names[it] == set(keys[first : last + 1])]
        if len(fitting := exact or fitting) > 1:
            raise Refusal(f"Which: {listed((groups[it].kind.name for it in fitting), 'or')}?")
        if fitting:
            return _with_numbers(
                text, fitting[0], groups[fitting[0]], words[first].start(), words[last].end()
            )
    return None


def _with_numbers(text: str, place: int, group: Group, start: int, end: int) -> Named:
    found = _NUMBERS.match(text, end)
    numbers = tuple(dict.fromkeys(map(int, re.findall("[0-9]+", found[0])))) if found else ()
    is_plural = singular(name := text[start:end].lower()) != name
    if is_plural and (span := _RANGE.match(text, end)) and int(span[1]) < int(span[2]):
        found, numbers = span, tuple(range(int(span[1]), int(span[2]) + 1))
    elif not found and (found := _SPELLED.match(text, end)):
        numbers = (NUMBER_WORDS[found[1].lower()],)
    elif not found and (ordinal := _ORDINAL.search(text[:start])):
        numbers = (int(ordinal[2] or place_named(ordinal[1])),)
        start = ordinal.start()
    if missing := [it for it in numbers if not 1 <= it <= len(group.monsters)]:
        raise Refusal(f"There is no {group.kind.name} {missing[0]} in this fight.")
    return Named(place, numbers, start, found.end() if found else end)


def may_name_a_foe(text: str) -> bool:
    """Say cheaply whether a check is against something whose hit dice it does not give."""
    return bool(_OPPOSING.search(text.lower())) and not _NAMES_A_RANK.search(text)


def opposing(text: str, groups: Sequence[Group]) -> Opponent | None:
    """Find the "vs ghoul" of a check, if that is a monster in the fight."""
    named = find_monsters(text, groups)
    versus = _VERSUS.search(text[: named.start]) if named else None
    if not (named and versus):
        return None
    return Opponent(groups[named.group].kind.dice, versus.start(), named.start, named.end)
