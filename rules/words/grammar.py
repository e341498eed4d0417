"""Declaring what a command's line holds. Its reader, its plain form and its autocomplete follow."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeVar, dataclass_transform

from rules.game.line import Secrecy
from rules.text.tokens import Word
from rules.words.reading import PROSE, Reading
from rules.words.scope import Scope
from rules.words.slots import Slot, V, quoted
from rules.words.takes import Takes
from rules.words.vocabulary import vocabulary_of

G = TypeVar("G", bound="Grammar")
# Plain prose that is left over: is shown first, is a label, or has been sorted by the grammar's own
# `lex`, which asks its own questions.
Leftovers = Literal["preview", "label", "sorted"]


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def _frozen(cls: type[V]) -> type[V]:
    """Make a dataclass that only mypy keeps frozen, since one is built for every line."""
    return dataclass(kw_only=True)(cls)


@_frozen
class Grammar:
    """What a line says. Each subclass declares its slots, which can be typed in any order."""

    label: str = ""  # the text after # or in braces, which never changes a rule
    is_public: bool = False  # by its own word, although it may seem to ask for secrecy
    source: Reading | None = field(default=None, compare=False, repr=False)  # if it was typed

    slots: ClassVar[tuple[Slot, ...]]
    required: ClassVar[tuple[Slot, ...]]
    by_word_kind: ClassVar[dict[str, Slot]]
    takes: ClassVar[Takes]
    leftovers: ClassVar[Leftovers]
    own_words: ClassVar[frozenset[str]] = frozenset({"and", "&"})
    keeps_a_label: ClassVar[bool] = True  # whether its handler does anything with one

    @classmethod
    def slots_for(cls, word: Word) -> Sequence[Slot]:
        """List the slots that could start at a word. Any can at a link or an article."""
        if word.kind in PROSE or word.kind == "versus":
            return cls.slots
        return [it for it in cls.slots if it.kind.word_kind in (word.kind, "")]

    @classmethod
    def may_be(cls, text: str, scope: Scope) -> bool:
        """Say cheaply whether a line can have this meaning, where a command has several."""
        return all(it.may_be_in(text, scope) for it in cls.required)

    @classmethod
    def lex(cls, reading: Reading) -> bool:
        """Type the words, if the usual passes will not do. Say whether that has been done."""
        return False

    def is_meant(self, scope: Scope) -> bool:
        """Say whether this is the line's meaning, where a command has several."""
        return True

    def readings(self, reading: Reading, unused: Sequence[Word]) -> list[Self]:
        """List what the line may mean, the likeliest first. Anything but itself is asked about."""
        return [self]

    @classmethod
    def of(cls, reading: Reading, labels: Iterable[str], values: dict[str, Any]) -> Self:
        """Make a line of its slots' values, and of what any line can say."""
        shared = reading.shared
        if issubclass(cls, Hideable):
            values["secrecy"] = shared.secrecy
        if issubclass(cls, RolledFor):
            values["character"], values["person"] = shared.character, shared.person
        label = " · ".join(filter(None, (*labels, shared.label)))
        return cls(label=label, is_public=shared.is_public, source=reading, **values)

    def plain(self) -> str:
        """Write the line that reads back to this, with nothing left over."""
        parts = ["publicly"] if self.is_public else []
        parts += self._how_it_is_rolled()
        for declared in self.slots:
            if (value := getattr(self, declared.name)) != declared.nothing:
                parts += declared.write(value)
        return f"{', '.join(filter(None, parts))} # {self.label}".removesuffix(" # ").strip()

    def _how_it_is_rolled(self) -> list[str]:
        return []


class Understood(NamedTuple, Generic[G]):
    """What a line may mean."""

    readings: list[G]  # the likeliest first
    literal: G | None  # the one that may run unasked, if the others come to the same
    unused: str = ""  # the words that the likeliest has no use for
    used: int = 0  # how many it has

    @property
    def is_whole(self) -> bool:
        return len(self.readings) == 1 and self.literal is not None


@_frozen
class Foreign(Grammar):
    """A line in someone else's format, such as a stat line, which has a parser of its own."""

    text: str = ""  # which that parser reads with nothing left over

    keeps_a_label: ClassVar[bool] = False

    @classmethod
    def understand(cls, text: str, scope: Scope) -> Understood[Self]:
        raise NotImplementedError

    @classmethod
    def phrases(cls, scope: Scope) -> Iterable[str]:
        return ()

    def plain(self) -> str:
        return self.text


@_frozen
class Hideable(Grammar):
    """A line whose roll can be hidden from the table."""

    secrecy: Secrecy | None = None

    def _how_it_is_rolled(self) -> list[str]:
        return [self.secrecy or ""]


@_frozen
class RolledFor(Hideable):
    """A line that can also be rolled for someone: after "as", or by a mention."""

    character: str | None = None
    person: str | None = None

    def _how_it_is_rolled(self) -> list[str]:
        roller = f"as {quoted(self.character)}" if self.character else ""
        return [self.secrecy or "", roller, f"<@{self.person}>" if self.person else ""]


@dataclass_transform(frozen_default=True, kw_only_default=True)
def grammar(
    leftovers: Leftovers = "preview", own_words: str = "", **takes: Any
) -> Callable[[type[G]], type[G]]:
    """Declare a grammar. `own_words` only repeat the command, and so are never left over."""

    def declare(cls: type[G]) -> type[G]:
        made = _frozen(cls)
        for each in fields(made):
            if "slot" in each.metadata:
                each.metadata["slot"].name = each.name
        made.slots = tuple(it.metadata["slot"] for it in fields(made) if "slot" in it.metadata)
        made.required = tuple(it for it in made.slots if it.required)
        made.by_word_kind = {it.kind.word_kind: it for it in made.slots}
        made.leftovers, made.own_words = leftovers, made.own_words | set(own_words.split())
        kinds = tuple(dict.fromkeys(kind for it in made.slots for kind in it.kind.lexicon))
        is_for_someone = issubclass(made, RolledFor)
        usual: dict[str, Any] = {
            "kinds": kinds + takes.pop("also_finds", ()),
            "secrecy": issubclass(made, Hideable),
            "roller": is_for_someone,
            "mention": is_for_someone,
        }
        made.takes = Takes(**usual | takes)
        return made

    return declare


def phrases_of(grammar: type[Grammar], scope: Scope, typed: str) -> list[str]:
    """List what may come next in a line, for autocomplete."""
    _, said_as, begun = f" {typed}".lower().rpartition(" as ")
    rollers = scope.characters_like(begun) if said_as and grammar.takes.roller else ()
    words = vocabulary_of(scope.rules).phrases(grammar.takes.kinds)
    own = (phrase for it in grammar.slots for phrase in it.kind.complete(scope, typed))
    foreign = grammar.phrases(scope) if issubclass(grammar, Foreign) else ()
    links = (it.after[0] for it in grammar.slots if it.needs_link and it.after)
    return [
        *rollers,
        *words,
        *own,
        *foreign,
        *links,
        *(("blind", "private") if grammar.takes.secrecy else ()),
    ]


def form_of(grammar: type[Grammar]) -> list[str]:
    """List the parts that a line can have, for /help."""
    return list(dict.fromkeys(it.linked(it.kind.form) for it in grammar.slots if it.kind.form))
