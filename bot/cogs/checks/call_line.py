"""The words of /call: a check or a save, and whom it is for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

from rules.text.tokens import Word
from rules.words.check_line import CHECK_KINDS, SAVE_KINDS, CheckLine
from rules.words.check_words import type_the_words
from rules.words.grammar import grammar
from rules.words.known_names import protect_opponent
from rules.words.labels import unmarked
from rules.words.names import has_an_end
from rules.words.reading import Reading
from rules.words.roll_kinds import implied_kind, split_kind
from rules.words.scene import Characters, NameList, find_names
from rules.words.scope import Scope
from rules.words.slots import slot

_KINDS = ("check", "save")
_FOR_ALL: dict[str, Any] = {"roller": False, "mention": False}


@grammar(
    own_words="check roll rolls save saves saving throw make makes a for",
    name="check",
    kinds=(*CHECK_KINDS, "names"),
    **_FOR_ALL,
)
class CheckCall(CheckLine):
    who: NameList | None = slot(Characters(), after=("for",))

    @classmethod
    def may_be(cls, text: str, scope: Scope) -> bool:
        kind, rest = split_kind(text, _KINDS)
        return cls.takes.name == (kind or implied_kind(rest, scope.rules) or "check")

    @classmethod
    def lex(cls, reading: Reading) -> bool:
        lead_in = len(reading.text) - len(split_kind(reading.text, _KINDS)[1])
        reading.restart([it for it in reading.words if it.start >= lead_in])
        protect_opponent(reading)
        find_names(reading)
        type_the_words(reading)
        return True

    def readings(self, reading: Reading, unused: Sequence[Word]) -> list[Self]:
        """Ask about "vs rocks if they run", where the foe's name has run on into prose."""
        if not self.foe_words or reading.has_an_opponent:
            return [self]
        place = reading.places["foe_words"]
        is_a_name = has_an_end(unmarked(reading.text[place.start : place.end]))
        return [self if is_a_name else replace(self, foe_words=None)]

    def plain(self) -> str:
        words = CheckLine.plain(replace(self, is_public=False))
        return "publicly, " * self.is_public + f"{self.takes.name} {words}"


@grammar(name="save", kinds=(*SAVE_KINDS, "names"), **_FOR_ALL)
class SaveCall(CheckCall):
    """A call for a save."""
