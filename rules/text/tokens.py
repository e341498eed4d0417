"""Cutting a line into words, numbers and marks."""

import re
from typing import Any, NamedTuple

MENTION = r"<@!?(?P<mention>[^\s<>@&:]{1,32})>"
_TOKEN = re.compile(
    MENTION
    + r"""
    | (?P<tag><(?:\#|@&|a?:\w+:)\w+>)
    | \#(?P<label>.*)
    | "(?P<quoted>[^"]*)"
    | \[(?P<reason>[^\]]*)\]
    | (?<![a-z0-9])(?P<dice>[0-9]*d[0-9]+)(?![a-z])
    | (?P<ordinal>[0-9]+)(?:st|nd|rd|th)(?![a-z])
    | (?P<number>[0-9]*[½¼¾]|[0-9]+(?:[./][0-9]+)?|(?<!\w)\.[0-9]+)
    | (?P<signed>[+-]\ ?[0-9]++(?:\.[0-9]+)?)(?!(?:st|nd|rd|th)\b)
    | (?P<word>[^\W\d_½¼¾]+(?:'[^\W\d_]+)*)
    | (?P<mark>[^\s,.:;=()_!?*"'-])""",
    re.VERBOSE | re.IGNORECASE,
)


class Word(NamedTuple):
    """A piece of a line. Its kind starts as the kind of token, and becomes what it means."""

    kind: str
    value: Any
    start: int
    end: int


END = Word("end", None, 0, 0)


def tokenize(text: str) -> list[Word]:
    """Cut a tidied line up. Commas and the like only separate."""
    tokens = []
    for found in _TOKEN.finditer(text):
        kind = found.lastgroup
        assert kind
        value = found[kind]
        if kind not in ("label", "quoted", "reason"):
            value = value.casefold().replace(" ", "")
        tokens.append(Word(kind, value.strip(), *found.span()))
    return tokens


def phrase_of(text: str) -> tuple[str, ...]:
    """Give a name as the run of tokens that spells it."""
    return tuple(token.value for token in tokenize(text))
