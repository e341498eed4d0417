"""The phrases that mean something: the fixed grammar, and the names in the house rules."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from rules.game.house_rules import HouseRules
from rules.game.rule_values import ATTRIBUTES
from rules.text.tokens import Word, phrase_of
from rules.text.typos import is_slip


def _all(kind: str, value: object, *spellings: str) -> dict[str, tuple[str, Any]]:
    return dict.fromkeys(spellings, (kind, value))


GRAMMAR: dict[str, tuple[str, Any]] = {
    **{name: ("attribute", short) for short, long in ATTRIBUTES.items() for name in (short, long)},
    **_all("level", None, "level", "lvl", "lv", "lev"),
    **_all("versus", None, "vs", "versus", "against"),
    **_all("hd", None, "hd", "hds", "hit dice", "hit die", "h d"),
    **_all("armor word", None, "armor", "armour", "mail"),
    **_all("skill", True, "skilled"),
    **_all("skill", False, "unskilled"),
    **_all("niche", "routine", "routine"),
    **_all("niche", "expert", "expert"),
    **_all("shift", -1, "easier"),
    **_all("shift", 1, "harder"),
    **_all("secrecy", "blind", "blind"),
    **_all("secrecy", "private", "private", "privately"),
    **_all("rolled", None, "rolled"),
    **_all("as", None, "as"),
    **_all("heading", None, "class", "race"),
    **_all("oil", True, "oil", "oiled"),
}
_COMMON = ("attribute", "level", "armor word", "class", "race", "armor", "as")
_ROLLING = (*_COMMON, "versus", "hd", "skill", "niche", "shift", "secrecy", "rolled", "rung")
# The kinds of word that each sort of line knows, the preferred meaning of a shared name first.
MODES: dict[str, tuple[str, ...]] = {
    "check": ("task", *_ROLLING, "care"),
    "save": ("threat", *_ROLLING, "care"),
    "attempt": ("finesse", "task", *_ROLLING, "care", "oil"),
    "thing": (*_ROLLING, "care", "oil"),
    "sheet": (*_COMMON, "heading"),
    "fail": ("finesse", "task", "care", "as"),
    "prepare": ("rung",),
    "plain": ("secrecy",),
}
_UNARMORED = ("no armor", "no armour", "without armor", "without armour", "unarmored", "unarmoured")


class Vocabulary:
    """Phrases and their meanings."""

    def __init__(self, spellings: frozenset[tuple[str, str, str]]) -> None:
        self._meanings: dict[tuple[str, ...], dict[str, Any]] = {}
        self._written = [(kind, spelling) for spelling, (kind, _) in GRAMMAR.items()]
        for spelling, (kind, value) in GRAMMAR.items():
            self._add(spelling, kind, value)
        for kind, spelling, name in sorted(spellings):
            self._add(spelling, kind, name)
            self._written.append((kind, spelling))
        for kind, spelling, name in sorted(spellings):
            for variant in _variants(kind, spelling):
                if variant not in GRAMMAR:
                    self._add(variant, kind, name)
        self._longest: dict[str, int] = {}
        for phrase in self._meanings:
            self._longest[phrase[0]] = max(len(phrase), self._longest.get(phrase[0], 0))
        self._parts = cache(self._single_words)
        self.slip_for = lru_cache(maxsize=512)(self._slip_for)

    def _add(self, spelling: str, kind: str, value: object) -> None:
        if phrase := phrase_of(spelling):
            self._meanings.setdefault(phrase, {}).setdefault(kind, value)

    def match(self, tokens: Sequence[Word], at: int, mode: str) -> tuple[Word, int] | None:
        """Find the longest phrase that starts at a token. Give it, and how many tokens it takes."""
        first = tokens[at]
        for length in range(min(self._longest.get(first.value, 0), len(tokens) - at), 0, -1):
            run = tokens[at : at + length]
            meanings = self._meanings.get(tuple(token.value for token in run))
            if meanings and all(token.kind == "word" for token in run):
                for kind in MODES[mode]:
                    if kind in meanings:
                        return Word(kind, meanings[kind], first.start, run[-1].end), length
        return None

    def phrases(self, mode: str) -> list[str]:
        """List the phrases worth suggesting, those of the mode's own kind first."""
        kinds = MODES[mode]
        known = [
            (kinds.index(kind), text)
            for kind, text in self._written
            if kind in kinds and text != "h d"
        ]
        return list(dict.fromkeys(text for _, text in sorted(known, key=lambda entry: entry[0])))

    def _single_words(self, mode: str) -> dict[str, None]:
        words = (word for phrase in self.phrases(mode) for word in phrase.split() if len(word) > 2)
        return dict.fromkeys([*words, *_SLIPPERY.get(mode, ())])

    def _slip_for(self, word: str, mode: str) -> str | None:
        """Give the known word that this one is a near miss of."""
        parts = self._parts(mode)
        if _MEANT.get(word) in parts:
            return _MEANT[word]
        if word in parts:
            return None
        near = [part for part in parts if is_slip(word, part)]
        return min(near, key=lambda part: len(set(part) ^ set(word)), default=None)


_MEANT = {
    "hard": "difficult",
    "trained": "skilled",
    "untrained": "unskilled",
}
_TIMES = ("minutes", "seconds", "hours", "carefully", "recklessly", "hurriedly", "patiently")
_SLIPPERY = {
    "check": ("chainmail",),
    "thing": (*_TIMES, "pockets"),
    "attempt": _TIMES,
    "sheet": ("chainmail",),
}


def _variants(kind: str, spelling: str) -> Iterator[str]:
    """Yield the other forms of a name that people type without thinking of them as different."""
    first, _, rest = spelling.partition(" ")
    if rest:
        yield spelling.replace(" ", "")
    if kind in ("task", "threat", "finesse"):
        yield from (spelling.removesuffix("s"), f"{spelling}s", f"{spelling}es")
    if kind == "task":
        for stem in (first, first.removesuffix("e"), first + first[-1:]):
            yield f"{stem}ing {rest}"
        for article in ("a", "the", "his", "her", "their") if rest else ():
            yield from (f"{first} {article} {noun}" for noun in (rest, rest.removesuffix("s")))
    elif kind == "threat":
        yield f"{spelling} spell"
    elif kind == "care":
        yield from (f"{spelling}ly", f"{spelling[:-1]}ily")
    elif kind == "armor" and spelling == "none":
        yield from _UNARMORED
    if kind == "armor":
        for word in ("armor", "armour", "mail", "mail armor", "mail armour"):
            yield from (f"{spelling} {word}", f"{spelling}{word}")
        for word in ("armor", "armour", "in", "wearing"):
            yield from (f"{word} {spelling}{tail}" for tail in ("", " mail", "mail"))


def vocabulary_of(rules: HouseRules) -> Vocabulary:
    """Give the vocabulary of some house rules. Servers with the same names share one."""
    return _shared(rules.spellings)


_shared = lru_cache(maxsize=64)(Vocabulary)
