"""Text as people type it: tidying it, and comparing it."""

import re
import unicodedata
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
_BARE_LETTERS = dict.fromkeys(range(0x300, 0x370)) | str.maketrans("øłđ", "old")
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


def unaccented(text: str) -> str:
    """Take the accents off, since they are slow to type on a phone."""
    if text.isascii():
        return text
    apart = unicodedata.normalize("NFD", text).translate(_BARE_LETTERS)
    return unicodedata.normalize("NFC", apart)
