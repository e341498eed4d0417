"""Grouping tokens into phrases: known names, vocabulary, and numbers with their units."""

from collections.abc import Sequence

from rules.text.durations import UNITS
from rules.text.tidying import ARTICLES
from rules.text.tokens import END, Word, tokenize
from rules.words.vocabulary import MODES, Vocabulary

TAKES_A_NUMBER = ("attribute", "level", "class", "race", "rolled")
# "str 14 second try" is not a duration, but "1 second" and "10 second try" are.
_ALSO_ORDINARY = ("second", "turn", "minute", "day")
_NEVER_BARE = ("ring", "none")


def phrases(text: str, vocabulary: Vocabulary, mode: str, names: Sequence[range]) -> list[Word]:
    """Give each token its meaning. Those at the places of known names mean only that name."""
    tokens = tokenize(text)
    free = len(tokens)
    for places in sorted(names, key=lambda places: -places.start):
        if places.stop <= free:
            start, end, free = tokens[places[0]].start, tokens[places[-1]].end, places.start
            tokens[places.start : places.stop] = [Word("name", text[start:end], start, end)]
    words: list[Word] = []
    at = 0
    while at < len(tokens):
        word, length = tokens[at], 1
        if word.kind == "word":
            word, length = _meaning(text, tokens, at, vocabulary, mode, words)
        words.append(word)
        at += length
        if word.kind == "word" and word.value in UNITS and "care" in MODES[mode]:
            _join_duration(words, mode)
    return words


def _meaning(
    text: str, tokens: list[Word], at: int, vocabulary: Vocabulary, mode: str, before: list[Word]
) -> tuple[Word, int]:
    token = tokens[at]
    following = tokens[at + 1] if at + 1 < len(tokens) else END
    if token.value == "l" and following.kind == "number" and "level" in MODES[mode]:
        return token._replace(kind="level"), 1
    found = vocabulary.match(tokens, at, mode)
    if not found:
        return token, 1
    word, length = found
    if word.kind == "armor" and length == 1 and token.value in _NEVER_BARE:
        return token, 1
    rest = [*tokens[at + length : at + length + 2], END, END]
    if word.kind == "as" and rest[0].value in ("a", "an"):
        # "as a thief" says who rolls, but "disguise as a thief" and "as a favour" are prose.
        described = rest[1].kind == "ordinal" or (
            rest[1] is not END and vocabulary.match(tokens, at + 2, mode)
        )
        return (
            found if described and not (before and before[-1].value == "disguise") else (token, 1)
        )
    starts_name = (
        mode == "thing"
        and all(earlier.kind == "word" for earlier in before)
        and text[word.end : rest[0].start] == " "
        and rest[0].kind == "word"
        and not vocabulary.match(tokens, at + length, mode)
    )
    if word.kind in ("class", "race", "armor"):
        is_prose = rest[0].kind != "number" and (starts_name or _is_scenery(before, word))
    else:
        is_prose = (
            word.kind == "secrecy" and rest[0].kind == "word" and [END, *before][-1].value == "the"
        )
    return (
        (word._replace(kind="name", value=text[word.start : word.end]), length)
        if is_prose
        else found
    )


def _is_scenery(before: list[Word], word: Word) -> bool:
    """Tell "past the elf" and "up a chain" from "as a thief" and "a thief sneaks"."""
    earlier, last = [END, END, *before][-2:]
    if (last.value, word.value) == ("pressure", "plate"):
        return True
    if last.kind != "word" or last.value not in ARTICLES:
        return False
    return earlier.kind == "word" or (last.value == "the" and earlier.kind != "as")


def _join_duration(words: list[Word], mode: str) -> None:
    owner, number, unit = [END, END, *words][-3:]
    timed = mode not in ("check", "save")
    if timed and number.kind == "word" and number.value in ("a", "an", "one"):
        if unit.value != "second":
            halved = owner.value == "half"
            start = owner.start if halved else number.start
            words[-2 - halved :] = [
                Word("duration", UNITS[unit.value] // (1 + halved), start, unit.end)
            ]
        return
    if number.kind != "number" or not number.value.replace(".", "").isdecimal():
        return
    ordinary = unit.value in _ALSO_ORDINARY and (number.value != "1" or not timed)
    if ordinary and owner.kind in TAKES_A_NUMBER:
        return
    seconds = round(min(float(number.value), 1e9) * UNITS[unit.value])
    words[-2:] = [Word("duration", seconds, number.start, unit.end)]
    if owner.kind == "duration" and owner.value > seconds:  # 1 hour 30 min
        words[-2:] = [Word("duration", owner.value + seconds, owner.start, unit.end)]
