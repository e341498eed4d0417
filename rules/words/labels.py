"""Braces, which mark some words of a line as only a label."""

import re

from rules.text.errors import Offer

_MARKED = re.compile(r"\{.*?\}")


def as_a_label(
    text: str, words: str, button: str = "It is only a label", quiet: bool = False
) -> Offer:
    """Offer a line with some of its words marked."""
    return Offer(text.replace(words, f"{{{words}}}", 1), button, quiet=quiet)


def unmarked(text: str) -> str:
    """Take out what is already marked, which needs no question."""
    return _MARKED.sub("", text)


def with_more(text: str, words: str) -> str:
    """Add words to a line, ahead of its label or its notes."""
    own, *rest = re.split(r"(?i)(?=,? (?:#|notes?\b))", text, maxsplit=1)
    return f"{own}, {words}{''.join(rest)}"
