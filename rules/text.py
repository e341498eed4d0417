"""Text as people type it: tidying, comparing and suggesting."""

import difflib
import re
from collections.abc import Iterable
from functools import lru_cache

ARTICLES = frozenset({"a", "an", "the"})

_PLAIN = {
    **dict.fromkeys(map(ord, "‐‑‒–—―−"), "-"),
    **dict.fromkeys(map(ord, "“”„‟«»"), '"'),
    **dict.fromkeys(map(ord, "‘’‚‛"), "'"),
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
    ord("⁄"): "/",
}
# Controls, direction overrides, zero-width spaces, lone surrogates and private-use characters.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\uf8ff\ufeff]"
)
_JOINERS = re.compile(r"_|(?<=[^\W\d])-(?=[^\W\d])")


def visible(text: str) -> str:
    """Remove the characters that nobody can see, and that no database or screen wants."""
    return _INVISIBLE.sub("", text)


def tidy(text: str) -> str:
    """Undo what phone keyboards do to a line: curly quotes, long dashes, odd spaces."""
    if not (text.isascii() and text.isprintable()):
        text = visible(text).translate(_PLAIN)
    return " ".join(text.split())


def fold(text: str) -> str:
    """Give the form in which two spellings of a name compare equal."""
    return _folded_name(text) if len(text) < 100 else _folded(text)


def _folded(text: str) -> str:
    return " ".join(_JOINERS.sub(" ", tidy(text).casefold()).split())


_folded_name = lru_cache(maxsize=2048)(_folded)


def unquoted(text: str) -> str:
    """Strip the quotes and closing punctuation around a whole answer."""
    return tidy(text).strip(' ".,')


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Find the known word that was most likely meant."""
    by_fold = {fold(name): name for name in known}
    matches = difflib.get_close_matches(fold(word)[:100], by_fold, n=1, cutoff=cutoff)
    return by_fold[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Give a sentence that suggests the likeliest word, or else lists the first few."""
    names = list(known)
    if match := closest(word, names):
        return f"Did you mean “{match}”?"
    return f"Choose from {listed(names, 'or', most=20)}." if names else ""


def listed(items: Iterable[str], last: str = "and", most: int = 100) -> str:
    """Join items as a sentence does."""
    names = list(items)
    if len(names) > most:
        names[most:] = [f"{len(names) - most} more"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def counted(number: int, noun: str) -> str:
    """Write a number with its noun."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def signed(number: int) -> str:
    """Write a modifier with its sign."""
    return f"{number:+}".replace("-", "−")


def clipped(text: str, length: int) -> str:
    """Shorten text to a length, showing that it was cut."""
    return text if len(text) <= length else text[: length - 1] + "…"
