"""Finding a character, a lock or a table by a name as it was typed."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Generic, TypeVar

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


class NameIndex(Generic[T]):
    """Things to be found by name. Their keys are searched as one text, however many they are."""

    def __init__(self, candidates: Iterable[T], key: Callable[[T], str]) -> None:
        self._by_key: dict[str, list[T]] = {}
        for one in candidates:
            self._by_key.setdefault(key(one), []).append(one)
        self._text = "\n " + " \n ".join(self._by_key) + " \n"
        self._bare = self._text.replace("'s ", " ")
        self._words = set(self._bare.split())

    def have(self, words: Sequence[str], as_a_whole: bool = False) -> bool:
        """Say whether some name has this run of words, with or without a closing 's to each."""
        run = f" {' '.join(words)} "
        return words[-1] in self._words and (f"\n{run}\n" if as_a_whole else run) in self._bare

    def matching(self, typed: str) -> list[T]:
        """List those with exactly this name or, failing that, with all its words."""
        wanted = name_key(typed)
        return self._by_key[wanted] if wanted and wanted in self._by_key else self.containing(typed)

    def containing(self, typed: str) -> list[T]:
        """List those whose names have all the words of this one."""
        if not (words := set(name_key(typed).split())):
            return []
        rarest = min(words, key=lambda word: self._text.count(f" {word} "))
        keys = (it for it in self._keys_with(rarest) if words.issubset(it.split()))
        return [one for key in keys for one in self._by_key[key]]

    def _keys_with(self, word: str) -> Iterator[str]:
        end = 0
        while (at := self._text.find(f" {word} ", end)) >= 0:
            end = self._text.index("\n", at)
            yield self._text[self._text.rindex("\n", 0, at) + 2 : end - 1]


def matching(typed: str, candidates: Iterable[T], key: Callable[[T], str]) -> list[T]:
    """List the candidates with exactly this name or, failing that, with all its words."""
    return NameIndex(candidates, key).matching(typed)


def singular(name: str) -> str:
    """Give the name of one of several: "giant rats", "wolves", "men at arms"."""
    head, link, tail = re.split(r"(?i)([ -](?:of|at)[ -])|$", name, maxsplit=1)
    for plural, one in _PLURALS:
        head, found = re.subn(f"{plural}$", one, head, flags=re.IGNORECASE)
        if found:
            break
    return f"{head}{link or ''}{tail}"


def monster_key(name: str) -> str:
    """Reduce a monster's name to the words that identify it, whether of one or of several."""
    return " ".join(map(singular, name_key(name).split()))
