"""A name that is typed as prose, such as a lock's, a timer's or a table's. It must have an end."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from itertools import takewhile

from rules.text import limits
from rules.text.names import NameIndex, name_key
from rules.text.tidying import ARTICLES
from rules.text.tokens import Word
from rules.words import english
from rules.words.reading import Reading
from rules.words.scope import Scope
from rules.words.slots import Guess, Kind, quoted

_SHORT = 2  # words, in a name that needs no other sign of where it ends
_LONGEST_KNOWN, _LONGEST_LIKELY = 12, 4
Span = tuple[int, int]  # of some words in a run


def has_an_end(name: str, is_the_whole_line: bool = False) -> bool:
    """Say whether some words are surely one name: short, capitalised, or a line to themselves."""
    words = _without_its_kind(name).split()
    words = [it for it in words if it[0].isalpha() and it.lower() not in (*ARTICLES, "of")]
    if len(words) <= _SHORT or all(it[0].isupper() for it in words):
        return True
    return is_the_whole_line and english.STRUCTURE.isdisjoint(name.lower().split()[1:])


def likely_lengths(words: Sequence[str]) -> list[int]:
    """List how many of some words may be the name that they start with, the likeliest first."""
    breaks = [at for at, it in enumerate(words) if at and it.lower() in english.STRUCTURE]
    whole = len(words)
    if not breaks:
        return [whole, *range(_SHORT, 0, -1)]
    likeliest = [whole, breaks[0]] if whole <= _LONGEST_LIKELY else [breaks[0], whole]
    return likeliest + [_SHORT] * (breaks[0] > _SHORT)


class Quoted(str):
    """A name that is meant exactly as it stands, and not as part of a longer one."""


class Name(Kind[str]):
    """A name, which is taken from the words that no other slot wants."""

    form = "NAME"

    def __init__(
        self,
        known: Callable[[Scope], Iterable[str]] = lambda _: (),
        may_be_new: bool = True,
        tidy: Callable[[str], str] = str,
        ends_at: Collection[str] = (),
    ) -> None:
        self.known, self._may_be_new, self._tidy = known, may_be_new, tidy
        self._ends_at = ends_at  # words that are more likely a setting than more of a new name

    def match(self, reading: Reading) -> None:
        return None

    def write(self, value: str) -> str:
        is_bare = all(it.isalpha() and it not in english.STRUCTURE for it in value.lower().split())
        return (
            value
            if is_bare and has_an_end(value) and not isinstance(value, Quoted)
            else quoted(value)
        )

    def complete(self, scope: Scope, typed: str) -> Iterable[str]:
        return self.known(scope)

    def choose(
        self, reading: Reading, run: Sequence[Word], is_the_whole_line: bool
    ) -> list[tuple[str | Guess[str], Span]]:
        """List the names that a run of words may hold, the likeliest first."""
        for at, word in enumerate(run):
            if word.kind == "quoted" and name_key(word.value):
                return [(Quoted(limits.short_name(word.value)), (at, at + 1))]
        if len(run) > 2 and run[0].value in english.PREPOSITIONS and run[1].value in ARTICLES:
            later = self.choose(reading, run[1:], is_the_whole_line=False)  # "on the gate"
            return [(name, (start + 1, end + 1)) for name, (start, end) in later]
        if not self._may_be_new and (found := self._known_in(reading, run)):
            return [found]
        run = [run[0], *takewhile(lambda it: not self._is_past_it(reading, it), run[1:])]
        typed = self._text(reading, run)
        if not any(letter.isalpha() for letter in typed) or typed.lower() in ARTICLES:
            return []
        is_known = run[0].kind == "name" and len(run) == 1
        if is_known or not self._may_be_new or has_an_end(typed, is_the_whole_line):
            return [(limits.short_name(typed), (0, len(run)))]
        start = next(at for at, it in enumerate(run) if it.value not in ARTICLES)
        words = [reading.typed(it) for it in run[start:]]
        names = (
            (self._text(reading, run[: start + it]), start + it) for it in likely_lengths(words)
        )
        return [
            (Guess(Quoted(name)), (0, end))
            for name, end in names
            if 0 < len(name) <= limits.NAME_LENGTH
        ]

    def _is_past_it(self, reading: Reading, word: Word) -> bool:
        is_a_roll = word.kind in ("signed", "modifier", "dice")
        return (is_a_roll and reading.body[word.start - 1] == " ") or word.value in self._ends_at

    def _text(self, reading: Reading, words: Sequence[Word]) -> str:
        return self._tidy(reading.typed(words[0].but(end=words[-1].end)))

    def _known_in(self, reading: Reading, run: Sequence[Word]) -> tuple[str, Span] | None:
        """Find the longest stretch that names one thing: in part at the start, or else in full."""
        known = _indexed(tuple(self.known(reading.scope)))
        for start in range(min(len(run), _LONGEST_KNOWN)):
            for end in range(min(len(run), start + _LONGEST_KNOWN), start, -1):
                typed = self._text(reading, run[start:end])
                forms = (
                    typed,
                    _without_its_kind(typed),
                    re.sub("e?s$", "", typed),
                    typed[:-1] * typed.endswith("s"),
                )
                for form in filter(None, forms):
                    found = known.matching(form)
                    if len(found) == 1 and (not start or name_key(found[0]) == name_key(form)):
                        return Quoted(found[0]), (start, end)
        return None


@lru_cache(maxsize=1)  # a line and its other readings all look through the same names
def _indexed(names: tuple[str, ...]) -> NameIndex[str]:
    return NameIndex(names, name_key)


def _without_its_kind(name: str) -> str:
    return re.sub(r"(?i)(?:'s)? (?:lock|trap|table)$", "", name)
