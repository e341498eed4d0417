"""The grammars of a check, a save and an attempt."""

from dataclasses import fields
from operator import attrgetter
from typing import Any

from rules.game.ladder import CheckDice
from rules.game.line import Edge, Foe, Line, Modifier
from rules.words.check_words import type_the_words
from rules.words.grammar import RolledFor, grammar
from rules.words.kinds import MODIFIER, Time, Typed
from rules.words.known_names import protect_character_name, protect_opponent, protect_thing_name
from rules.words.reader import read
from rules.words.reading import Reading
from rules.words.scope import Scope
from rules.words.slots import slot

# The kinds of word to find. A name that two of them share goes to the earlier.
WHO = ("attribute", "level", "armor word", "class", "race", "armor")
HOW = ("versus", "hd", "skill", "niche", "shift", "edge", "rolled", "rung", "care")
_NUMBERS = ("modifier", "duration")
CHECK_KINDS, SAVE_KINDS = ((it, *WHO, *HOW, *_NUMBERS) for it in ("task", "threat"))
EDGE = Typed("edge", "adv")
ROLLED = Typed("rolled", "rolled 8", "rolled {}".format)


def _spaced(parts: tuple[Any, ...]) -> str:
    return " ".join(str(it) for it in parts if it is not None)


def _foe(foe: Foe) -> str:
    return f"vs {foe.rank}hd" if foe.unit == "HD" else f"vs level {foe.rank}"


FOE = Typed("foe", "vs 2hd", _foe, needs="hd")


@grammar("sorted", name="check", kinds=CHECK_KINDS)
class CheckLine(RolledFor):
    name: str | None = slot(Typed("subject"))  # of the thing, or of a contest's side
    task: str | None = slot(Typed("task", "TASK"))
    finesse: str | None = slot(Typed("finesse"))
    threat: str | None = slot(Typed("threat"))
    attribute: str | None = slot(Typed("attribute"))
    scores: tuple[tuple[str, int], ...] = slot(Typed("score", "dex 12", _spaced), many=True)
    flat: int | None = slot(Typed("flat"))
    race: str | None = slot(Typed("race"))
    level: int | None = slot(Typed("level", "level 4", "level {}".format))
    classes: tuple[tuple[str, int | None], ...] = slot(Typed("class", "thief", _spaced), many=True)
    armor: str | None = slot(Typed("armor", "armor chain", "armor {}".format))
    skilled: bool | None = slot(Typed("skill", write=lambda it: "skilled" if it else "unskilled"))
    niche: str | None = slot(Typed("niche"))
    foe: Foe | None = slot(FOE)
    foe_words: str | None = slot(Typed("foe words", write="vs {{{}}}".format))
    modifiers: tuple[Modifier, ...] = slot(MODIFIER, many=True)
    dice: CheckDice | None = slot(Typed("dice", "difficult", "on {}".format))
    shifts: tuple[int, ...] = slot(
        Typed("shift", write=lambda it: "harder" if it > 0 else "easier"), many=True
    )
    edge: Edge | None = slot(EDGE)
    care: str | None = slot(Typed("care"))
    seconds: int | None = slot(Typed("duration", "20 min", Time().write))
    oil: bool | None = slot(Typed("oil", write=lambda _: "oil"))
    rolled: int | None = slot(ROLLED)

    @classmethod
    def lex(cls, reading: Reading) -> bool:
        protect_opponent(reading)
        type_the_words(reading)
        return True

    @property
    def faces_a_monster(self) -> bool:
        """Say whether the foe's hit dice are those of a monster in the fight, and so secret."""
        return bool(self.source and self.source.has_an_opponent)

    def the_roll_alone(self) -> "CheckLine":
        """Leave out whatever slots a subclass adds."""
        return CheckLine(**{it.name: getattr(self, it.name) for it in fields(CheckLine)})

    def as_line(self) -> Line:
        """Give the words as the rules take them."""
        source = self.source
        assert source
        return Line(
            text=source.text,
            scores=dict(self.scores),
            classes=dict(self.classes),
            harder=sum(self.shifts),
            oil=bool(self.oil),
            name=self.name or "",
            foe_words=self.foe_words or "",
            places={name: (word.start, word.end) for name, word in source.places.items()},
            notes=tuple(source.notes),
            prose=tuple(word for word in source.words if word.kind == "prose"),
            **dict(zip(_AS_THEY_ARE, _values_of(self), strict=True)),
        )


_AS_THEY_ARE = (
    *("task", "finesse", "threat", "attribute", "flat", "race", "level", "armor", "skilled"),
    *("niche", "foe", "modifiers", "dice", "edge", "care", "seconds", "rolled"),
    *("secrecy", "character", "person", "label"),
)
_values_of = attrgetter(*_AS_THEY_ARE)


@grammar("sorted", name="save", kinds=SAVE_KINDS)
class SaveLine(CheckLine):
    """A check against a threat."""


@grammar("sorted", name="attempt", kinds=("finesse", *CHECK_KINDS, "oil"))
class AttemptLine(CheckLine):
    """Careful work, such as a disguise."""

    @classmethod
    def lex(cls, reading: Reading) -> bool:
        protect_thing_name(reading, reading.scope.things() if cls.takes.names_a_thing else ())
        type_the_words(reading)
        return True


@grammar("sorted", name="pick", kinds=("care", *WHO, *HOW, *_NUMBERS, "oil"), names_a_thing=True)
class TryLine(AttemptLine):
    """A try at a lock or a trap, whose first prose is its name."""


@grammar("sorted", name="fail", kinds=("finesse", "task", "care", *_NUMBERS))
class FailureLine(AttemptLine):
    """The failure table alone."""


@grammar("sorted", name="check", kinds=CHECK_KINDS)
class SideLine(CheckLine):
    """One side of a contest, which can start with its name."""

    @classmethod
    def lex(cls, reading: Reading) -> bool:
        protect_character_name(reading)
        type_the_words(reading, leading_name=True)
        return True


def line_of(kind: type[CheckLine], text: str, scope: Scope) -> Line:
    return read(kind, text, scope).as_line()
