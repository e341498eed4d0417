"""Finding a character, a lock or a table by a name as it was typed."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from rules.text.tidying import ARTICLES, fold, unaccented

T = TypeVar("T")
_PIECE = re.compile(r"[0-9]+|[^\W\d_]+(?:'[^\W\d_]+)*|[^\s\x00-\x7f]")


def name_key(name: str) -> str:
    """Reduce a name to the words that identify it: no case, accents, marks or articles."""
    words = _PIECE.findall(unaccented(fold(name)))
    return " ".join([word for word in words if word not in ARTICLES] or words)


def matching(typed: str, candidates: Iterable[T], key: Callable[[T], str]) -> list[T]:
    """List the candidates with exactly this name or, failing that, with all its words."""
    wanted = name_key(typed)
    if not wanted:
        return []
    words = set(wanted.split())
    longest = max(words, key=len)
    partial = [one for one in candidates if longest in key(one) and words <= set(key(one).split())]
    return [one for one in partial if key(one) == wanted] or partial
