"""Cutting a line into words, numbers and marks."""

import re
from typing import Any

from rules.text.values import frozen

MENTION = r"<@!?(?P<mention>[^\s<>@&:]{1,32})>"
TAG = r"<(?:\#|@&|a?:\w+:)\w+>"  # a channel, a role or a server's emoji
_TOKEN = re.compile(
    rf"(?=\S)(?:(?P<tag>{TAG}|<@[^\s<>]+>)"
    r"""
    | \{(?P<name>[^{}]*)\}
    | (?<![0-9])"(?P<quoted>[^"]*)"
    | \[(?P<reason>[^\]]*)\]
    | (?<![a-z0-9])(?P<dice>[0-9]*d[0-9]++)
    | (?P<ordinal>[0-9]+)(?:st|nd|rd|th)(?![a-z])
    | (?P<number>
        [0-9]*[½¼¾] | [0-9]{1,3}(?:,[0-9]{3})+(?![0-9])
        | [0-9]+(?:\.[0-9]+|(?:/[0-9]+)+)? | (?<!\w)\.[0-9]+)
    | (?P<signed>[+-]\ ?[0-9]++(?:\.[0-9]+|(?:,[0-9]{3})+)?)(?!(?:st|nd|rd|th)\b|d[0-9])
    | (?P<word>w/o\b|w/|[^\W\d_½¼¾]+(?:'[^\W\d_]+)*)
    | (?P<mark>[^\s,.:;=()_!?*"'-]))""",
    re.VERBOSE | re.IGNORECASE,
)
_SAME = object()


@frozen
class Word:
    """A piece of a line. Its kind starts as the kind of token, and becomes what it means."""

    kind: str
    value: Any
    start: int
    end: int

    def but(
        self, kind: str = "", value: Any = _SAME, start: int | None = None, end: int | None = None
    ) -> "Word":
        """Give a copy with some parts changed."""
        return Word(
            kind or self.kind,
            self.value if value is _SAME else value,
            self.start if start is None else start,
            self.end if end is None else end,
        )


END = Word("end", None, 0, 0)


def tokenize(text: str) -> list[Word]:
    """Cut a tidied line up. Commas and the like only separate, and {a word} is never vocabulary."""
    tokens = []
    for found in _TOKEN.finditer(text):
        kind = found.lastgroup
        assert kind
        value = found[kind]
        if kind in ("number", "signed"):
            value = value.replace(" ", "").replace(",", "")
        else:
            value = value.strip() if kind in ("name", "quoted", "reason") else value.casefold()
        tokens.append(Word(kind, value, found.start(), found.end()))
    return tokens


def phrase_of(text: str) -> tuple[str, ...]:
    """Give a name as the run of tokens that spells it."""
    return tuple(token.value for token in tokenize(text))
