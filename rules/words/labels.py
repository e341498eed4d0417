"""Braces, which mark some words of a line as only a label."""

import re

_MARKED = re.compile(r"\{.*?\}")


def unmarked(text: str) -> str:
    """Take out what is already marked, which needs no question."""
    return _MARKED.sub("", text)


def with_more(text: str, words: str) -> str:
    """Add words to a line, ahead of its label or its notes."""
    own, *rest = re.split(r"(?i)(?=,? (?:#|notes?\b))", text, maxsplit=1)
    return f"{own}, {words}{''.join(rest)}"
