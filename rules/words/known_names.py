"""Keeping the name of a character or a thing from being read as vocabulary."""

from collections.abc import Sequence

from rules.game.line import Foe
from rules.text.names import name_key
from rules.text.tidying import ARTICLES
from rules.text.tokens import Word
from rules.words.foe_names import Opponent
from rules.words.lexicon import RESERVED_WORDS
from rules.words.reading import Reading
from rules.words.shared import CharacterNames, name_end

_IN_NAMES = ("word", "number", "mark", "ordinal", "dice", "signed")
_LONGEST_PART = 6


def protect_character_name(reading: Reading, characters: CharacterNames) -> None:
    """Protect a whole name at the start. A part will not do: "sneak" is not "Sneak Thief Sam"."""
    first = reading.peek()
    if first.kind != "word" or first.value in RESERVED_WORDS:
        return
    if end := name_end(reading.body, first.start, characters, whole=True):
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


def protect_opponent(reading: Reading, opponent: Opponent) -> None:
    """Read a monster's name as its hit dice. They stay out of the text, which players are shown."""
    hit_dice, versus, start, end = opponent
    _protect(reading, start, end)
    before = [word for word in reading.words if word.end <= versus]
    foe = [Word("versus", None, versus, start), Word("foe", Foe(hit_dice, "HD"), start, start)]
    reading.restart([*before, *foe, *(word for word in reading.words if word.start >= start)])


def _start_of_a_name(words: list[str], keys: Sequence[str]) -> str:
    """Find the "room 12" of "room 12 safe" at the start of a line."""
    everything = f" {' | '.join(keys)} "
    starts = (" ".join(words[:length]) for length in range(min(len(words), _LONGEST_PART), 1, -1))
    return next((it for it in starts if "|" not in it and f" {it} " in everything), "")


def _protect(reading: Reading, start: int, end: int) -> None:
    name = Word("name", reading.body[start:end], start, end)
    before = [word for word in reading.words if word.end <= start]
    reading.restart([*before, name, *(word for word in reading.words if word.start >= end)])
