"""Finding the names of characters and things in a line, before its vocabulary is read."""

from collections.abc import Callable, Iterable, Sequence

from rules.text.names import name_key
from rules.text.tidying import ARTICLES
from rules.text.tokens import Word, tokenize
from rules.words.vocabulary import GRAMMAR

CharacterNames = Callable[[str], Iterable[str]]  # a word -> the keys of the names that hold it
_IN_NAMES = ("word", "number", "mark", "ordinal", "dice", "signed")
_MOST_LOOKUPS = 3


def character_places(text: str, characters: CharacterNames, leading: bool) -> list[range]:
    """Give the token places of a character's name after each "as", and perhaps at the start."""
    if not leading and "as" not in text.lower():
        return []
    tokens = tokenize(text)
    starts = [at + 1 for at, token in enumerate(tokens) if token[:2] == ("word", "as")]
    places = []
    for start in ([0] if leading else []) + starts[:_MOST_LOOKUPS]:
        words = _words_from(text, tokens, start)
        if not words or (start == 0 and words[0][0] in GRAMMAR):
            continue
        length = 0
        for key in characters(words[0][0]):
            parts = key.split()
            for offset in (at for at, part in enumerate(parts) if part == words[0][0]):
                pairs = zip(parts[offset:], words, strict=False)
                same = [part == word for part, (word, _) in pairs]
                run = [*same, False].index(False)
                # At the start only a whole name will do: "sneak" is not "Sneak Thief Sam".
                if start or run == len(parts):
                    length = max(length, run)
        if length:
            places.append(range(start, words[length - 1][1] + 1))
    return places


def thing_places(text: str, keys: Sequence[str]) -> list[range]:
    """Give the token places of the longest known name that the line spells out."""
    if not keys:
        return []
    words = _words_from(text, tokenize(text), 0, stop_at_other=False)
    spelled = f" {' '.join(word for word, _ in words)} "
    # A one-word name counts only at the start, so that a lock named "chain" steals no armour.
    present = (key for key in keys if f" {key} " in spelled)
    key = max((it for it in present if " " in it or it == words[0][0]), key=len, default=None)
    if key is None:
        # Failing that, the start of the line may be part of one: "room 12" of "room 12 safe".
        everything = f" {' | '.join(keys)} "
        starts = (
            " ".join(word for word, _ in words[:length])
            for length in range(min(len(words), 6), 1, -1)
        )
        key = next(
            (start for start in starts if "|" not in start and f" {start} " in everything), None
        )
    if key is None:
        return []
    first = spelled[: spelled.index(f" {key} ")].count(" ")
    return [range(words[first][1], words[first + key.count(" ")][1] + 1)]


def _words_from(
    text: str, tokens: list[Word], start: int, stop_at_other: bool = True
) -> list[tuple[str, int]]:
    """List the words that a name's key would hold, each with the place of its token."""
    words = []
    for place, token in enumerate(tokens[start:], start):
        if token.kind in _IN_NAMES:
            key = name_key(text[token.start : token.end])
            words += [(word, place) for word in key.split() if word not in ARTICLES]
        elif stop_at_other:
            break
        else:
            words.append(("|", place))
    return words
