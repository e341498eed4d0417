"""The phrases that mean something: the fixed grammar, and the names in the house rules."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from rules.game.house_rules import HouseRules
from rules.game.sheet import FIELD_NAMED, FIELDS
from rules.text.tokens import phrase_of
from rules.text.typos import is_slip
from rules.words import english

Phrase: TypeAlias = tuple[str, ...]
Meanings: TypeAlias = dict[str, tuple[str, Any]]  # a spelling -> its kind and its value


def _all(kind: str, value: object, *spellings: str) -> Meanings:
    return dict.fromkeys(spellings, (kind, value))


# No house rule may take one of these for a name.
GRAMMAR: Meanings = {
    **_all("level", None, *FIELD_NAMED["level"].spellings),
    **_all("versus", None, "vs", "versus", "against"),
    **_all("hd", None, "hd", "hds", "hit dice", "hit die", "h d"),
    **_all("armor word", None, "armor", "armour", "mail"),
    **_all("skill", True, "skilled"),
    **_all("skill", False, "unskilled"),
    **_all("niche", "routine", "routine"),
    **_all("niche", "expert", "expert"),
    **_all("shift", -1, "easier"),
    **_all("shift", 1, "harder"),
    **_all("secrecy", None, "blind", "private", "privately"),
    **_all("rolled", None, "rolled"),
    **_all("as", None, "as"),
    **_all("heading", None, "class", "race"),
    **_all("oil", True, "oil", "oiled"),
}
# A house rule's name wins over one of these.
_MORE_GRAMMAR: Meanings = {
    **_all("attribute", "cha", "chr"),
    **_all("attribute", "dex", "reflex", "reflexes", "agility"),
    **_all("attribute", "con", "fortitude", "fort"),
    **_all("attribute", "wis", "will", "willpower"),
    **_all("versus", None, "v"),
    **_all("level", None, "levels"),
    **_all("skill", False, "not skilled"),
    **_all("edge", "advantage", "advantage", "adv"),
    **_all("edge", "disadvantage", "disadvantage", "disadv", "dis"),
    **_all("armor word", None, *english.OTHER_ARMOURS),
    **_all("shield", True, "shield", "buckler"),
    **_all("shield", False, "no shield"),
    **_all("standing", ("retainer", True), *FIELD_NAMED["retainer"].spellings),
    **_all("standing", ("retainer", False), "no retainer", "not a retainer", "dismissed"),
    **_all("standing", ("absence", "dead"), "dead", "died", "dies", "killed"),
    **_all("standing", ("absence", "away"), "away", "absent"),
    **_all("standing", ("absence", None), "back", "alive", "present", "not dead", "not away"),
    **_all("backstab", True, "backstab", "backstabs", "backstabbing", "back stab"),
    **{size: ("size", size) for size in ("small", "medium", "large")},
    **{word: ("stat", it.name) for it in FIELDS if it.limits for word in it.spellings},
}
# These kinds are verbs or nouns, and so are known in any of their forms.
_INFLECTED = ("task", "threat", "finesse", "weapon")
_UNARMORED = ("no armor", "no armour", "unarmored", "unarmoured")
_SHORTEST_GUESS = 8


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """Give what "hide", "hides" and "hiding" have in common."""
    if len(word) <= 3:
        return word
    for ending in ("ing", "es", "s", "e"):
        if word.endswith(ending) and len(word) - len(ending) >= 3 and not word.endswith("ss"):
            word = word.removesuffix(ending)
            break
    return word[:-1] if word[-1] == word[-2] else word


class Vocabulary:
    """Phrases and their meanings."""

    def __init__(self, spellings: frozenset[tuple[str, str, str]], weapons: Sequence[str]) -> None:
        own = sorted([*spellings, *(("weapon", name, name) for name in weapons)])
        taken = {spelling for kind, spelling, _ in own if kind != "weapon"}
        attributes = {name for kind, _, name in own if kind == "attribute"}
        fixed = GRAMMAR | {
            word: (kind, value)
            for word, (kind, value) in _MORE_GRAMMAR.items()
            if word not in taken and (kind != "attribute" or value in attributes)
        }
        if not any(kind == "armor" for kind, _, _ in own):
            fixed |= _all("stat", "ac", "armor", "armour")  # with no kinds, armour is a number
        self._entries = [*((kind, word, value) for word, (kind, value) in fixed.items()), *own]
        # Each first stem leads to its phrases, the longest first.
        self._by_stem: dict[str, list[tuple[Phrase, str, Any]]] = {}
        for kind, spelling, value in self._entries:
            self._add(spelling, kind, value)
        for kind, spelling, value in own:
            for variant in _variants(kind, spelling):
                if variant not in GRAMMAR:
                    self._add(variant, kind, value)
        for idiom in english.IDIOMS - taken:
            self._add(idiom, "name", idiom)
        for phrases in self._by_stem.values():
            phrases.sort(key=lambda entry: -len(entry[0]))
        self.guess_for = lru_cache(maxsize=512)(self._guess_for)

    def _add(self, spelling: str, kind: str, value: object) -> None:
        if phrase := phrase_of(spelling):
            spelled = tuple(map(stem, phrase)) if kind in _INFLECTED else phrase
            self._by_stem.setdefault(stem(phrase[0]), []).append((spelled, kind, value))

    def may_begin(self, word: str) -> bool:
        """Say cheaply whether a word is worth matching."""
        return stem(word) in self._by_stem

    def knows(self, word: str) -> bool:
        """Say whether a word begins any phrase of the game."""
        return any(
            kind != "name" and (kind in _INFLECTED or phrase[0] == word)
            for phrase, kind, _ in self._by_stem.get(stem(word), ())
        )

    def match(self, words: Sequence[str], kinds: Sequence[str]) -> tuple[str, Any, int] | None:
        """Give the kind, the value and the length of the longest phrase that starts some words."""
        found = []
        for phrase, kind, value in self._by_stem.get(stem(words[0]), ()):
            if kind in kinds or kind == "name":
                typed = words[: len(phrase)]
                if phrase == tuple(map(stem, typed) if kind in _INFLECTED else typed):
                    found.append((kind, value, len(phrase)))
        if len(found) > 1:
            found.sort(key=lambda it: (-it[2], kinds.index(it[0]) if it[0] in kinds else -1))
        return found[0] if found else None

    def task_tails(self, word: str) -> Iterator[tuple[Phrase, str]]:
        """Yield the stems that finish a task which this word begins, each with that task."""
        for phrase, kind, value in self._by_stem.get(stem(word), ()):
            if kind == "task" and len(phrase) > 1:
                yield phrase[1:], value

    def phrases(self, kinds: Sequence[str]) -> list[str]:
        """List the phrases worth suggesting, in the order of their kinds."""
        known = (entry for entry in self._entries if entry[0] in kinds and _is_plain(*entry[:2]))
        return list(dict.fromkeys(it[1] for it in sorted(known, key=lambda it: kinds.index(it[0]))))

    def _guess_for(self, word: str, kinds: tuple[str, ...]) -> tuple[str, str, Any] | None:
        """Give the kind, the spelling and the value of the word that this is a near miss of."""
        near = [
            (kind, spelling, value)
            for kind, spelling, value in (*self._entries, ("armor", "chainmail", "chain"))
            if kind in kinds and _is_guessable(kind, spelling, value) and is_slip(word, spelling)
        ]
        return min(near, key=lambda it: len(set(it[1]) ^ set(word)), default=None)


def _is_plain(kind: str, spelling: str) -> bool:
    return len(spelling) > 1 and spelling not in ("h d", "his") and kind != "armor word"


def _is_guessable(kind: str, spelling: str, value: object) -> bool:
    """Leave out short other names, since too many everyday words lie near them."""
    if kind in ("task", "threat") and spelling != value:
        return len(spelling) >= _SHORTEST_GUESS
    return len(spelling) > 2 and (spelling not in _MORE_GRAMMAR or len(spelling) >= _SHORTEST_GUESS)


def _variants(kind: str, spelling: str) -> Iterator[str]:
    """Yield the other forms of a name that people type without thinking of them as different."""
    if " " in spelling:
        yield spelling.replace(" ", "")
    if kind == "care":
        yield from (f"{spelling}ly", f"{spelling[:-1]}ily")
    if kind == "armor":
        yield from _UNARMORED if spelling == "none" else ()
        for word in ("armor", "armour", "mail", "mail armor", "mail armour"):
            yield from (f"{spelling} {word}", f"{spelling}{word}")
        for word in ("armor", "armour"):
            yield from (f"{word} {spelling}{tail}" for tail in ("", " mail", "mail"))


def vocabulary_of(rules: HouseRules) -> Vocabulary:
    """Give the vocabulary of some house rules. Servers with the same names share one."""
    return _shared(rules.spellings, tuple(rules.weapons))


_shared = lru_cache(maxsize=64)(Vocabulary)
