"""A slot of a grammar: a kind of value, and the words that link it to the rest of a line."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from rules.words.reading import NUMERIC, Reading, any_of
from rules.words.scope import Scope

V = TypeVar("V")
_ARTICLES = ("the", "a", "an", "my", "his", "her", "their")


class Guess(NamedTuple, Generic[V]):
    """A value that some words probably mean. It is never acted on unasked."""

    value: V


class Kind(Generic[V]):
    """A kind of value, which can match, write and complete itself."""

    lexicon: tuple[str, ...] = ()  # the kinds of word that the lexer must find for it
    word_kind = ""  # set if it is always one word of this kind, which spares trying the others
    spellings: tuple[str, ...] = ()  # its fixed words
    form = ""  # how /help writes it
    nothing: object = None  # the value of its slot when nothing is typed

    def match(self, reading: Reading) -> V | Guess[V] | None:
        """Take a value from the next words. After a miss, the caller puts them back."""
        raise NotImplementedError

    def may_be_in(self, text: str, scope: Scope) -> bool:
        return True

    def write(self, value: V) -> str:
        return str(value)

    def complete(self, scope: Scope, typed: str) -> Iterable[str]:
        return self.spellings[:1]


@dataclass
class Slot:
    """A place for a value, with the words that may link it to the rest of the line.

    The first link is written in the plain line. An empty one stands for none.
    """

    kind: Kind[Any]
    after: tuple[str, ...] = ()
    before: tuple[str, ...] = ()
    needs_link: bool = False
    many: bool = False
    required: bool = False  # a line without it has some other meaning
    offered: bool = False  # a preview also offers the line with this flag switched
    name: str = ""

    def __post_init__(self) -> None:
        self._after, self._before = (any_of(*filter(None, it)) for it in (self.after, self.before))

    def match(self, reading: Reading) -> tuple[Any, bool] | None:
        """Take a value with its links and its article. Also say whether it had a link."""
        start = reading.at
        if self.after and reading.take_text(self._after):
            if (value := self._take_value(reading)) is not None:
                self._take_closing_link(reading)
                return value, True
            reading.at = start
        if (value := self._take_value(reading)) is None:
            return None
        is_linked = self._take_closing_link(reading)
        return (value, is_linked) if is_linked or not self.needs_link else None

    def _take_value(self, reading: Reading) -> Any:
        start = reading.at
        value = self.kind.match(reading)
        if value is None and reading.word_at(start).value in _ARTICLES:
            reading.at = start + 1
            return self.kind.match(reading)
        return value

    def _take_closing_link(self, reading: Reading) -> bool:
        """Take the "damage" of "3 damage", but not that of "door 3 damage 2d6"."""
        start = reading.at
        if not (
            self.before and reading.follows().end and (link := reading.take_text(self._before))
        ):
            return False
        opens_a_value = reading.follows().kind in NUMERIC and not link[0].lower().startswith("to ")
        if opens_a_value and reading.follows(1).value != "to":  # unlike "+1 dmg +2 to hit"
            reading.at = start
        return reading.at != start

    def may_be_in(self, text: str, scope: Scope) -> bool:
        has_link = not self.needs_link or self._after.search(text) or self._before.search(text)
        return bool(has_link) and self.kind.may_be_in(text, scope)

    def write(self, value: object) -> Iterator[str]:
        values = value if isinstance(value, tuple) and self.many else [value]
        return (self.linked(self.kind.write(it)) for it in values)

    def linked(self, text: str) -> str:
        if self.after and self.after[0]:
            return f"{self.after[0]} {text}"
        return f"{text} {self.before[0]}".strip() if self.before else text

    @property
    def nothing(self) -> object:
        return () if self.many else self.kind.nothing


def slot(kind: Kind[Any], **options: Any) -> Any:
    """Declare a field of a grammar. The options are a Slot's."""
    declared = Slot(kind, **options)
    return field(default=declared.nothing, metadata={"slot": declared})


def quoted(name: str) -> str:
    """Write a name so that it has an end, whatever words it holds."""
    return '"' + re.sub('"', "'", name) + '"'
