"""The phrases that mean something: the fixed grammar, and the names in the house rules."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import starmap
from typing import Any, Generic, TypeAlias, TypeVar
from weakref import finalize

from rules.game.house_rules import HouseRules
from rules.game.sheet import armor_as_a_number
from rules.text import limits
from rules.text.tokens import phrase_of
from rules.text.typos import is_slip, slips_among
from rules.text.values import frozen
from rules.words import english
from rules.words.lexicon import MORE_WORDS, RESERVED_WORDS

K = TypeVar("K")
V = TypeVar("V")
Phrase: TypeAlias = tuple[str, ...]


# These kinds are verbs or nouns, and so are known in any of their forms.
_INFLECTED = ("task", "threat", "finesse", "weapon")
_UNARMORED = ("no armor", "no armour", "unarmored", "unarmoured")
_SHORTEST_GUESS = 8
_MOST_ARMORS = 50  # that are also known as one word with "mail" or "armour"
_MOST_TAILS = 20  # of the tasks that begin with one word, and are found with their words apart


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


@frozen
class _Term:
    """A phrase and its meaning."""

    stems: Phrase
    words: Phrase | None  # none, if it is known in any of its forms
    kind: str
    spelling: str
    value: Any


@lru_cache(maxsize=4096, typed=True)
def _term(kind: str, spelling: str, value: object) -> _Term:
    words = phrase_of(spelling)
    return _Term(
        tuple(map(stem, words)), None if kind in _INFLECTED else words, kind, spelling, value
    )


@frozen
class Opening:
    """What is known of the phrases that begin with one stem."""

    longest: int = 0
    is_inflected: bool = False
    first_words: frozenset[str] = frozenset()
    task_tails: tuple[tuple[Phrase, str], ...] = ()  # the stems that finish a task, with that task

    @classmethod
    def of(cls, terms: Sequence[_Term]) -> "Opening":
        tasks = (it for it in terms if it.kind == "task" and len(it.stems) > 1)
        longest_first = sorted(tasks, key=lambda it: -len(it.stems))[:_MOST_TAILS]
        return cls(
            longest=max(len(it.stems) for it in terms),
            is_inflected=any(it.words is None for it in terms),
            first_words=frozenset(it.words[0] for it in terms if it.words and it.kind != "name"),
            task_tails=tuple((it.stems[1:], it.value) for it in longest_first),
        )


class _Overlay(Generic[K, V]):
    """A mapping that keeps only where it differs from another, which many can share."""

    def __init__(self, whole: dict[K, V], like: "_Overlay[K, V] | None", nothing: V) -> None:
        self._shared: dict[K, V] = like._own if like and not like._shared else {}
        self._nothing = nothing
        entries = (dict.fromkeys(self._shared, nothing) | whole).items()
        self._own: dict[K, V] = {key: it for key, it in entries if it != self._shared.get(key)}

    def __getitem__(self, key: K) -> V:
        return self._own[key] if key in self._own else self._shared.get(key, self._nothing)


class _Spellings:
    """Spellings that many vocabularies share, with the slips that were lately looked up."""

    def __init__(self, spellings: Iterable[str]) -> None:
        self.all = frozenset(spellings)
        self.meant_by = lru_cache(maxsize=1024)(partial(_meant_by, known=sorted(self.all)))


def _meant_by(word: str, known: Sequence[str]) -> list[str]:
    return [known[place] for place in slips_among(word, known)]


def _terms(rules: HouseRules) -> tuple[list[_Term], list[_Term]]:
    """List the terms as they are written in the rules or the grammar, and then their variants."""
    own = sorted([*rules.spellings, *(("weapon", name, name) for name in rules.weapons)])
    own = [it for it in own if len(it[1]) <= limits.NAME_LENGTH]  # an other name can be any length
    taken = {spelling for kind, spelling, _ in own if kind != "weapon"}
    fixed = RESERVED_WORDS | {
        word: (kind, value)
        for word, (kind, value) in MORE_WORDS.items()
        if word not in taken and (kind != "attribute" or value in rules.attributes)
    }
    fixed |= {word: ("stat", field) for word, field in armor_as_a_number(rules).items()}
    armors = list(rules.armor)[:_MOST_ARMORS]
    written = [_term(kind, word, value) for word, (kind, value) in fixed.items()]
    variants = [
        _term(kind, variant, value)
        for kind, spelling, value in own
        for variant in _variants(kind, spelling, is_armor=kind == "armor" and value in armors)
        if variant not in RESERVED_WORDS
    ]
    idioms = [_term("name", idiom, idiom) for idiom in sorted(english.IDIOMS - taken)]
    return [*written, *starmap(_term, own)], variants + idioms


class Vocabulary:
    """Phrases and their meanings. Given another that is like it, it keeps only what differs."""

    def __init__(self, rules: HouseRules, like: "Vocabulary | None" = None) -> None:
        written, variants = _terms(rules)
        self._written = tuple(written)
        spellings = dict.fromkeys(it.spelling for it in written)
        self._shared: _Spellings = like._shared if like else _Spellings(spellings)
        self._own = tuple(it for it in spellings if it not in self._shared.all)
        by_stems: dict[Phrase, list[_Term]] = {}
        by_first: dict[str, list[_Term]] = {}
        for term in (it for it in (*written, *variants) if it.stems):
            by_stems.setdefault(term.stems, []).append(term)
            by_first.setdefault(term.stems[0], []).append(term)
        openings = {first: Opening.of(terms) for first, terms in by_first.items()}
        self._by_stems: _Overlay[Phrase, list[_Term]] = _Overlay(
            by_stems, like._by_stems if like else None, []
        )
        self._openings: _Overlay[str, Opening] = _Overlay(
            openings, like._openings if like else None, Opening()
        )
        self.size = len(written) + len(variants)

    def opening(self, word: str) -> Opening:
        return self._openings[stem(word)]

    def knows(self, word: str) -> bool:
        """Say whether a word begins any phrase of the game."""
        opening = self.opening(word)
        return opening.is_inflected or word in opening.first_words

    def match(self, words: Sequence[str], kinds: Sequence[str]) -> tuple[str, Any, int] | None:
        """Give the kind, the value and the length of the longest phrase that starts some words."""
        typed, stems = tuple(words), tuple(map(stem, words))
        while stems:
            best, best_rank = None, len(kinds)
            for term in self._by_stems[stems]:
                if term.words in (None, typed) and (term.kind in kinds or term.kind == "name"):
                    rank = kinds.index(term.kind) if term.kind in kinds else -1
                    if rank < best_rank:
                        best, best_rank = term, rank
            if best:
                return best.kind, best.value, len(stems)
            typed, stems = typed[:-1], stems[:-1]
        return None

    def phrases(self, kinds: Sequence[str]) -> list[str]:
        """List the phrases worth suggesting, in the order of their kinds."""
        known = (it for it in self._written if it.kind in kinds and _is_plain(it.kind, it.spelling))
        in_order = sorted(known, key=lambda it: kinds.index(it.kind))
        return list(dict.fromkeys(it.spelling for it in in_order))

    def guess_for(self, word: str, kinds: tuple[str, ...]) -> tuple[str, str, Any] | None:
        """Give the kind, the spelling and the value of the word that this is a near miss of."""
        meant = {*self._shared.meant_by(word), *_meant_by(word, self._own)}
        terms = [it for it in self._written if it.spelling in meant] if meant else []
        slips = [(it.kind, it.spelling, it.value) for it in terms]
        chainmail = [("armor", "chainmail", "chain")] if is_slip(word, "chainmail") else []
        near = [it for it in (*slips, *chainmail) if it[0] in kinds and _is_guessable(*it)]
        return min(near, key=lambda it: len(set(it[1]) ^ set(word)), default=None)


def _is_plain(kind: str, spelling: str) -> bool:
    return len(spelling) > 1 and spelling not in ("h d", "his") and kind != "armor word"


def _is_guessable(kind: str, spelling: str, value: object) -> bool:
    """Leave out short other names, since too many everyday words lie near them."""
    if kind in ("task", "threat") and spelling != value:
        return len(spelling) >= _SHORTEST_GUESS
    return len(spelling) > 2 and (spelling not in MORE_WORDS or len(spelling) >= _SHORTEST_GUESS)


def _variants(kind: str, spelling: str, is_armor: bool) -> Iterator[str]:
    """Yield the other forms of a name that people type without thinking of them as different."""
    if " " in spelling:
        yield spelling.replace(" ", "")
    if kind == "care":
        yield from (f"{spelling}ly", f"{spelling[:-1]}ily")
    if is_armor:
        yield from _UNARMORED if spelling == "none" else ()
        for word in ("armor", "armour", "mail", "mail armor", "mail armour"):
            yield from (f"{spelling} {word}", f"{spelling}{word}")
        for word in ("armor", "armour"):
            yield from (f"{word} {spelling}{tail}" for tail in ("", " mail", "mail"))


_vocabularies: dict[int, Vocabulary] = {}  # by the id of their rules


def vocabulary_of(rules: HouseRules, like: HouseRules | None = None) -> Vocabulary:
    """Give the vocabulary of some house rules. It is kept for as long as they are."""
    key = id(rules)
    if key not in _vocabularies:
        _vocabularies[key] = Vocabulary(rules, vocabulary_of(like) if like else None)
        finalize(rules, _vocabularies.pop, key, None)
    return _vocabularies[key]
