"""Finding a character, a lock or a table by a name as it was typed."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from rules.text.tidying import ARTICLES, fold, unaccented

T = TypeVar("T")
_PIECE = re.compile(r"[0-9]+|[^\W\d_]+(?:'[^\W\d_]+)*|[^\s\x00-\x7f]")
_PLURALS = (
    (r"(zomb|pix|nix|brown|gen)ies", r"\1ie"),
    (r"ies", "y"),
    (r"([lr]|ie)ves", r"\1f"),
    (r"(ch|sh|ss|x)es", r"\1"),
    (r"(m)en", r"\1an"),
    (r"(?<![su])s", ""),
)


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


def singular(name: str) -> str:
    """Give the name of one of several: "giant rats", "wolves", "men at arms"."""
    head, link, tail = re.split(r"(?i)([ -](?:of|at)[ -])|$", name, maxsplit=1)
    for plural, one in _PLURALS:
        head, found = re.subn(f"{plural}$", one, head, flags=re.IGNORECASE)
        if found:
            break
    return f"{head}{link or ''}{tail}"
