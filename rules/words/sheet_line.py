"""The words of /char: a name, then the same words as a check."""

import re

from rules.game.house_rules import HouseRules
from rules.game.line import Line
from rules.text.errors import inside_line
from rules.text.tidying import tidy
from rules.text.tokens import END
from rules.words.parser import parse_line
from rules.words.phrases import phrases
from rules.words.vocabulary import vocabulary_of

_QUOTED = re.compile(r'"([^"]*)"')
_NAME_PARTS = ("word", "name", "mark")


def read_sheet_line(text: str, rules: HouseRules) -> tuple[str, Line]:
    """Split a line into the name that leads it, which may be empty, and its other words."""
    text = re.sub(r"(?i)^name ?[:=] ?", "", tidy(text))
    name, rest = split_name(text, rules)
    with inside_line(before=text.removesuffix(rest)):
        return name, parse_line(rest, rules, "sheet")


def split_name(text: str, rules: HouseRules) -> tuple[str, str]:
    """Split off the name that leads some words. It may be empty."""
    if quoted := _QUOTED.match(text):
        return quoted[1].strip(), text[quoted.end() :]
    end = _name_length(text, rules)
    return text[:end].strip(" ,.:;(-"), text[end:]


def _name_length(text: str, rules: HouseRules) -> int:
    """Say where a name ends: at its comma, or else at the first word of the game."""
    head, comma, _ = text.partition(",")
    vocabulary = vocabulary_of(rules)
    words = phrases(head, vocabulary, "sheet", ())
    for place, word in enumerate(words):
        following = [*words, END][place + 1]
        typed = head[word.start : word.end]
        if word.kind in _NAME_PARTS:
            if place and typed.islower() and vocabulary.slip_for(word.value, "sheet"):
                return word.start
        elif word.kind in ("number", "ordinal"):
            if following.kind in ("attribute", "level", "class", "race"):
                return word.start
        elif following.kind in ("number", "signed") or word.kind in ("mention", "label", "heading"):
            return word.start
        elif not (comma and typed[0].isupper()) or (place and word.kind in ("class", "armor")):
            return word.start  # but "Dex," and "Little Elf," are names
    return len(head)
