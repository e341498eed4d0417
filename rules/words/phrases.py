"""The second pass: tokens become vocabulary, and words that stand for numbers become numbers."""

from rules.text.durations import UNITS
from rules.text.tidying import fold
from rules.text.tokens import END, Word
from rules.words import english
from rules.words.reading import PROSE, Reading
from rules.words.vocabulary import Opening, stem

_LONGEST_PHRASE = 6
# How many words can part a task's own: "pick the fat merchant's pocket", "search ... for traps".
_GAP, _GAP_BEFORE_FOR = 3, 8
_NEVER_BARE = ("ring", "none")
_FRACTIONS = {
    ("half",): "0.5",
    ("a", "half"): "0.5",
    ("quarter",): "0.25",
    ("a", "quarter"): "0.25",
    ("three", "quarters"): "0.75",
}
_FRACTION_STARTS = frozenset(it[0] for it in _FRACTIONS)
_COUNTED = frozenset({*UNITS, "hd", "hit", "round", "rounds"})


def find_phrases(reading: Reading) -> None:
    """Give each token its meaning."""
    words: list[Word] = []
    while reading.at < len(reading.words):
        word = reading.words[reading.at]
        if word.kind == "word":
            before = words[-1] if words else END
            words.append(
                _phrase(reading, word)
                or _spelled_number(reading, word, before)
                or _letter(reading, word, before)
                or reading.take()
            )
        else:
            words.append(reading.take())
    reading.restart(words)


def _clause(reading: Reading, most: int) -> list[str]:
    """List the next words up to a comma. A full stop does not end "H.D."."""
    first = reading.words[reading.at]
    values, end = [first.value], first.end
    for word in reading.words[reading.at + 1 : reading.at + most]:
        if (
            word.kind in ("name", "characters", "monsters", "foe")
            or "," in reading.body[end : word.start]
        ):
            break
        values.append(word.value)
        end = word.end
    return values


def _phrase(reading: Reading, first: Word) -> Word | None:
    opening, kinds = reading.vocabulary.opening(first.value), reading.takes.kinds
    if not opening.longest:
        return None
    clause = _clause(reading, min(opening.longest, _LONGEST_PHRASE))
    found = reading.vocabulary.match(clause, kinds)
    may_have_a_gap = opening.task_tails and "task" in kinds and (not found or found[2] == 1)
    if may_have_a_gap and (task := _task_with_a_gap(reading, opening)):
        return task
    if not found or (found[0] == "armor" and found[2] == 1 and first.value in _NEVER_BARE):
        return None
    kind, value, length = found
    reading.at += length
    return Word(kind, value, first.start, reading.words[reading.at - 1].end)


def _task_with_a_gap(reading: Reading, opening: Opening) -> Word | None:
    """Take the first word of a task whose others come later. Those stay, as part of the label."""
    clause = _clause(reading, 2 + _GAP_BEFORE_FOR + _LONGEST_PHRASE)
    stems = tuple(map(stem, clause))
    for tail, task in (it for it in opening.task_tails if it[0][0] in stems):
        for at in range(2, 2 + (_GAP_BEFORE_FOR if tail[0] == "for" else _GAP)):
            is_found = stems[at : at + len(tail)] == tail
            if is_found and " ".join(clause[: at + len(tail) + 1][-2:]) not in english.IDIOMS:
                for place in range(reading.at + at, reading.at + at + len(tail)):
                    reading.words[place] = reading.words[place].but(kind="name")
                return reading.take().but(kind="task", value=task)
    return None


def _spelled_number(reading: Reading, first: Word, before: Word) -> Word | None:
    """Read "minus 2", "two turns", "level two" and "half an hour"."""
    following = reading.follows(1)
    if sign := english.SIGN_WORDS.get(first.value):
        linked = following.value == "of"
        number = reading.follows(1 + linked)
        digits = english.NUMBER_WORDS.get(number.value, number.value)
        if number.kind == "number" or number.value in english.NUMBER_WORDS:
            if before.kind == "signed" and first.value in ("bonus", "penalty"):
                return None
            reading.at += 2 + linked
            return reading.joined(first, "signed", f"{sign}{digits}")
    if fraction := _fraction(reading, first):
        return fraction
    is_counted = following.value in _COUNTED or reading.spells(1, "and", "a", "half")
    if first.value in english.NUMBER_WORDS and (is_counted or before.kind in ("level", "rolled")):
        return reading.take().but(kind="number", value=str(english.NUMBER_WORDS[first.value]))
    if first.value in ("a", "an") and following.value in ("minute", "turn", "hour", "day"):
        return reading.take().but(kind="number", value="1")
    return None


def _fraction(reading: Reading, first: Word) -> Word | None:
    """Read the "half an" of "half an hour", and the "three quarters of an" likewise."""
    if first.value not in _FRACTION_STARTS:
        return None
    for words, share in _FRACTIONS.items():
        for link in ((), ("a",), ("an",), ("of", "a"), ("of", "an")):
            length = len(words) + len(link)
            if reading.spells(0, *words, *link) and reading.follows(length).value in UNITS:
                reading.at += length
                return reading.joined(first, "number", share)
    return None


def _letter(reading: Reading, letter: Word, before: Word) -> Word | None:
    """Read the F of "F3" and the L of "L4", but not the C of "room C3"."""
    number = reading.peek(1)
    if len(letter.value) > 1 or number.kind != "number" or "level" not in reading.takes.kinds:
        return None
    if letter.value == "l":
        return reading.take().but(kind="level")
    in_prose = before.kind in PROSE and not reading.are_parted(before, letter)
    if number.start != letter.end or (in_prose and not reading.takes.is_a_sheet):
        return None
    for kind, letters in (("class", english.CLASS_LETTERS), ("race", english.RACE_LETTERS)):
        if name := reading.rules.named[kind].get(fold(letters.get(letter.value, ""))):
            return reading.take().but(kind=kind, value=name)
    return None
