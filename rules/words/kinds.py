"""The kinds of value that a slot can hold, but for names."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from rules.dice.parser import parse_single
from rules.game.line import Modifier
from rules.text import limits
from rules.text.durations import spoken
from rules.text.tokens import Word
from rules.words import english
from rules.words.reading import NUMERIC, Reading, any_of
from rules.words.scope import Scope
from rules.words.slots import Guess, Kind

V = TypeVar("V")
_GROUPED = re.compile(r"(?:[0-9]{1,3}(?:[,. ][0-9]{3})+|[0-9]{1,9})(?![0-9]|[./][0-9])")
_TERM = r"\(*(?:[0-9]*d(?:[0-9]+|%)[\w!<>=]*|[0-9]+)\)*"
_SUM = re.compile(rf"{_TERM}(?:[-+*x×/]{_TERM}| [-+*×/] {_TERM}| ?\+ ?(?=[0-9]*d){_TERM})*", re.I)
_HOUR, _DAY = 3600, 86400
_OTHER_UNITS: dict[str, int | Guess[int]] = {
    "round": Guess(60),
    "night": Guess(8 * _HOUR),
    "overnight": Guess(8 * _HOUR),
    "week": 7 * _DAY,
    "month": Guess(30 * _DAY),
}


class Typed(Kind[Any]):
    """One word to which the lexer has given a kind, such as a task, a score or a modifier."""

    def __init__(
        self, word_kind: str, form: str = "", write: Callable[[Any], str] = str, needs: str = ""
    ) -> None:
        self.word_kind, self.form, self._write = word_kind, form, write
        self.lexicon = (word_kind, *needs.split())

    def match(self, reading: Reading) -> Any:
        word = reading.accept(self.word_kind)
        return word.value if word else None

    def write(self, value: Any) -> str:
        return self._write(value)


def _written_modifier(modifier: Modifier) -> str:
    return f"{modifier.value:+}" + (f" [{modifier.reason}]" if modifier.reason else "")


MODIFIER = Typed("modifier", "+2", _written_modifier)


class Choice(Kind[V]):
    """One of a few values, each with its spellings. The first spelling is the plain one."""

    def __init__(self, spellings: Mapping[V, Iterable[str]]) -> None:
        self._values = {it: value for value, own in spellings.items() for it in own}
        self._plain = {value: next(iter(own)) for value, own in spellings.items()}
        self.spellings, self.form = tuple(self._values), " or ".join(self._plain.values())
        self._pattern = any_of(*self.spellings)

    def match(self, reading: Reading) -> V | None:
        found = reading.take_text(self._pattern)
        return self._values[re.sub("[- ]", " ", found[0].lower())] if found else None

    def may_be_in(self, text: str, scope: Scope) -> bool:
        return bool(self._pattern.search(text))

    def write(self, value: V) -> str:
        return self._plain[value]

    def complete(self, scope: Scope, typed: str) -> Iterable[str]:
        return self._plain.values()


class Flag(Choice[bool]):
    """A word that is there or is not."""

    nothing = False

    def __init__(self, *spellings: str) -> None:
        super().__init__({True: spellings})


def take_number(reading: Reading) -> int | None:
    """Take a whole number, in figures or in words."""
    word = reading.peek()
    if word.kind == "word" and word.value in english.NUMBER_WORDS:
        return english.NUMBER_WORDS[reading.take().value]
    found = reading.take_text(_GROUPED) if word.kind == "number" else None
    return int(re.sub(r"\D", "", found[0])) if found else None


def is_a_measure(reading: Reading, unit: Word) -> bool:
    """Say whether a word makes the number before it a length or a weight, and so mere prose."""
    return unit.value in english.LENGTHS_AND_WEIGHTS or reading.body[unit.start - 1 :][:1] == "'"


class Number(Kind[int]):
    """A whole number. If it has units, each with its worth, one comes before or after it."""

    def __init__(self, allowed: range, what: str, units: Mapping[str, float] = {}) -> None:
        self._allowed, self._what, self._units = allowed, what, units
        self._pattern, self.spellings = any_of(*units), tuple(units)
        self.form = self.write(50 if units else 2)

    def match(self, reading: Reading) -> int | Guess[int] | None:
        unit = reading.take_text(self._pattern)
        if (number := take_number(reading)) is None:
            return None
        unit = unit or reading.take_text(self._pattern)
        if bool(unit) != bool(self._units) or is_a_measure(reading, reading.follows()):
            return None
        worth = round(number * self._units[unit[0].lower()], 2) if unit else number
        value = limits.within(int(worth), self._allowed, self._what)
        return value if value == worth else Guess(value)

    def write(self, value: int) -> str:
        return f"{value} {next(iter(self._units), '')}".strip()


class Dice(Kind[str]):
    """A roll such as 2d6+1, as its notation."""

    form = "2d6"

    def __init__(
        self, may_be_flat: bool = False, signs: str = "", needs_sign: bool = False
    ) -> None:
        self._may_be_flat, self._signs, self._needs_sign = may_be_flat, signs, needs_sign

    def match(self, reading: Reading) -> str | None:
        sign = self._take_sign(reading)
        word = reading.peek()
        if sign not in self._signs or (self._needs_sign and not sign):
            return None
        if word.value in english.NUMBER_WORDS and self._may_be_flat:
            return f"{sign}{take_number(reading)}"
        if word.kind in ("signed", "modifier") and reading.typed(word)[0].isalpha():  # "minus two"
            value = reading.take().value
            return (
                f"{int(value if word.kind == 'signed' else value.value):+}"
                if self._may_be_flat
                else None
            )
        start = word.end - len(reading.body[word.start : word.end].lstrip("+- "))
        start = len(reading.body[:start].rstrip("("))
        found = reading.take_text(_SUM, start) if word.kind in NUMERIC else None
        if not found or is_a_measure(reading, reading.follows()):
            return None
        roll = _balanced(found[0]).lower().replace(" ", "")
        return sign + roll if parse_single(roll).terms or self._may_be_flat else None

    def _take_sign(self, reading: Reading) -> str:
        """Take a sign, which may be a word of its own, part of a number, or in the gap before."""
        word = reading.peek()
        if sign := "+" if word.value == "+" else english.SIGN_WORDS.get(word.value, ""):
            reading.take()
        elif word.kind in ("signed", "modifier"):
            sign = (
                "-"
                if str(word.value if word.kind == "signed" else word.value.value).startswith("-")
                else "+"
            )
        elif reading.gap().rstrip("( " if "-" in self._signs else "(").endswith("-"):
            sign = "-"
        return sign


def _balanced(roll: str) -> str:
    """Leave out brackets that belong to the prose around a roll."""
    if roll.count("(") == roll.count(")"):
        return roll
    return roll.lstrip("(") if roll.count("(") > roll.count(")") else roll.rstrip(")")


class Time(Kind[int]):
    """A time or a number of turns, in seconds."""

    lexicon, form = ("duration",), "3 turns"

    def match(self, reading: Reading) -> int | Guess[int] | None:
        if word := reading.accept("duration"):
            return int(word.value)
        word = reading.peek()
        count = int(reading.take().value) if _is_an_increase(word) else take_number(reading)
        unit = reading.peek() if count is None else reading.follows()
        if one := _OTHER_UNITS.get(str(unit.value).removesuffix("s")):
            reading.take()
            times = count or 1
            return Guess(one.value * times) if isinstance(one, Guess) else one * times
        is_something_else = unit.kind in ("number", "duration") or (
            unit.value in english.MEASURES and unit.value not in ("more", "x")
        )
        return None if count is None or is_something_else else count * reading.rules.clock.turn

    def write(self, value: int) -> str:
        return spoken(value) if value else "0 min"


def _is_an_increase(word: Word) -> bool:
    return word.kind == "signed" and word.value.removeprefix("+").isdecimal()


class Pattern(Kind[V]):
    """A value with a notation of its own, such as "ac 6 [13]"."""

    def __init__(
        self,
        pattern: str,
        read: Callable[[re.Match[str], Reading], V | Guess[V] | None],
        write: Callable[[V], str],
        form: str,
    ) -> None:
        self._pattern, self.form = re.compile(pattern, re.IGNORECASE), form
        self._read, self._write = read, write

    def match(self, reading: Reading) -> V | Guess[V] | None:
        found = reading.take_text(self._pattern)
        return self._read(found, reading) if found else None

    def write(self, value: V) -> str:
        return self._write(value)


class Together(Kind[tuple[Any, ...]]):
    """Values that come straight after one another, such as a name and its amount."""

    def __init__(self, *kinds: Kind[Any]) -> None:
        self._kinds = kinds
        self.lexicon = tuple(it for kind in kinds for it in kind.lexicon)

    def match(self, reading: Reading) -> tuple[Any, ...] | None:
        values = []
        for kind in self._kinds:
            if (value := kind.match(reading)) is None or isinstance(value, Guess):
                return None
            values.append(value)
        return tuple(values)

    def write(self, value: tuple[Any, ...]) -> str:
        return " ".join(kind.write(it) for kind, it in zip(self._kinds, value, strict=True))
