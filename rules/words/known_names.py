"""Keeping the name of a character or a thing from being read as vocabulary."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy

from rules.game.line import Foe
from rules.text.errors import Refusal
from rules.text.names import name_key
from rules.text.tidying import ARTICLES
from rules.text.tokens import Word, tokenize
from rules.words.lexicon import RESERVED_WORDS
from rules.words.reading import Reading
from rules.words.scene import take_monsters
from rules.words.shared import name_end

_IN_NAMES = ("word", "number", "mark", "ordinal", "dice", "signed")
_LONGEST_PART = 6
_OPPOSING = ("vs", "versus", "against", "from")
_A_RANK = re.compile(
    r"[0-9½*] ?hd\b|\bhd ?[0-9½]|hit di|\bvs\.? (?:level|lvl|l) ?[0-9]", re.IGNORECASE
)


def protect_character_name(reading: Reading) -> None:
    """Protect a whole name at the start. A part will not do: "sneak" is not "Sneak Thief Sam"."""
    first = reading.peek()
    if first.kind != "word" or first.value in RESERVED_WORDS:
        return
    if end := name_end(reading.body, first.start, reading.scope.characters, whole=True):
        _protect(reading, first.start, end)


def protect_thing_name(reading: Reading, keys: Sequence[str]) -> None:
    """Protect the longest known name that the line spells out."""
    if not keys or not reading.words:
        return
    words: list[tuple[str, Word]] = []
    for token in reading.words:
        key = name_key(reading.typed(token)) if token.kind in _IN_NAMES else "|"
        words += ((word, token) for word in key.split() if word not in ARTICLES)
    spelled = f" {' '.join(word for word, _ in words)} "
    # A one-word name counts only at the start, so that a lock named "chain" steals no armour.
    present = (it for it in keys if f" {it} " in spelled and (" " in it or it == words[0][0]))
    if key := max(present, key=len, default="") or _start_of_a_name(spelled.split(), keys):
        first = spelled[: spelled.index(f" {key} ")].count(" ")
        _protect(reading, words[first][1].start, words[first + key.count(" ")][1].end)


def protect_opponent(reading: Reading) -> None:
    """Read "vs ghoul" as that monster's hit dice. They stay out of the text, which players see."""
    links = [
        at for at, it in enumerate(reading.words) if it.value in _OPPOSING and it.kind == "word"
    ]
    if not links or reading.rules.combat.attacks == "always_hit" or _A_RANK.search(reading.body):
        return
    for at in links:
        reading.at = at + 1
        reading.skip(*ARTICLES)
        first = reading.peek()
        if named := take_monsters(reading):
            foe = Foe(reading.scope.groups()[named.group].kind.dice, "HD")
            name = reading.joined(first, "name", reading.typed(reading.joined(first, "", "")))
            words = [
                reading.words[at].but("versus"),
                Word("foe", foe, first.start, first.start),
                name,
            ]
            reading.words[at : reading.at] = words
            reading.has_an_opponent = True
            break
    reading.at = 0


def monsters_in_prose(reading: Reading) -> Iterator[Word]:
    """Yield each monster in the fight that a check's prose names."""
    runs = [it for it in reading.words if it.kind == "prose"]
    if not (runs and reading.scope.groups()):
        return
    prose = copy(reading)
    prose.restart(
        [
            it
            for it in tokenize(reading.body)
            if any(run.start <= it.start < run.end for run in runs)
        ]
    )
    for at, word in enumerate(prose.words):
        prose.at = at
        with suppress(Refusal):  # "the giant", among giant rats and giant bats
            if word.value not in ARTICLES and take_monsters(prose):
                yield prose.joined(word, "monsters", None)


def _start_of_a_name(words: list[str], keys: Sequence[str]) -> str:
    """Find the "room 12" of "room 12 safe" at the start of a line."""
    everything = f" {' | '.join(keys)} "
    starts = (" ".join(words[:length]) for length in range(min(len(words), _LONGEST_PART), 1, -1))
    return next((it for it in starts if "|" not in it and f" {it} " in everything), "")


def _protect(reading: Reading, start: int, end: int) -> None:
    name = Word("name", reading.body[start:end], start, end)
    before = [word for word in reading.words if word.end <= start]
    reading.restart([*before, name, *(word for word in reading.words if word.start >= end)])
