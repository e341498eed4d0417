"""Telling a slip of the thumb from a word that was meant."""

from collections.abc import Sequence
from importlib.resources import files

from rapidfuzz import fuzz, process

_WORD_LIST = files("rules.text").joinpath("ordinary_words.txt").read_text("utf-8")
ORDINARY_WORDS = frozenset(_WORD_LIST.partition("\n\n")[2].split())
_LEAST_LIKENESS = 66  # of any slip: two letters of three, swapped


def is_slip(word: str, known: str) -> bool:
    """Say whether a word is probably a mistyping of a known one. Both are in lower case."""
    if word == known or len(word) < 3 or abs(len(word) - len(known)) > 2 or word in ORDINARY_WORDS:
        return False
    if word.endswith("'s") or len(set(word) ^ set(known)) > 4:
        return False
    if len(word) == len(known):
        wrong = [place for place in range(len(word)) if word[place] != known[place]]
        swapped = len(wrong) == 2 and wrong[1] == wrong[0] + 1 and sorted(word) == sorted(known)
        if swapped or (len(wrong) == 1 and len(word) > 3):
            return True
    starts_alike = word[0] == known[0] or word == known[1:]
    return starts_alike and fuzz.ratio(word, known) >= 80


def slips_among(word: str, known: Sequence[str]) -> list[int]:
    """List the places of the known words that a word is probably a mistyping of."""
    if len(word) < 3 or word in ORDINARY_WORDS:
        return []
    near = process.extract(word, known, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS, limit=10)
    return sorted(place for spelling, _, place in near if is_slip(word, spelling))
