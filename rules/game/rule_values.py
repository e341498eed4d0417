"""Single values, read as people write them and written back in one way."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, get_args

from pydantic import BeforeValidator, PlainSerializer

from rules.dice.parser import parse_single
from rules.text import limits
from rules.text.durations import seconds_in, spoken
from rules.text.errors import Refusal
from rules.text.phrasing import clipped, closest, listed
from rules.text.tidying import fold, tidy, unquoted

Symbol: TypeAlias = Literal["+", "0", "X"]
SYMBOLS: tuple[Symbol, ...] = get_args(Symbol)
# Wherever house rules have one of these, its long name is understood too.
USUAL_ATTRIBUTES = {
    "str": "strength",
    "int": "intelligence",
    "wis": "wisdom",
    "dex": "dexterity",
    "con": "constitution",
    "cha": "charisma",
}
_FLAGS = {
    **dict.fromkeys(("true", "yes", "on", "y", "1", "enabled"), "yes"),
    **dict.fromkeys(("false", "no", "off", "n", "0", "disabled"), "no"),
}
_FACES = re.compile(
    r"(?P<low>[0-9]{1,3})(?: ?- ?(?P<high>[0-9]{1,3}))? (?P<what>pass|fail)(?:es|s)?"
)
_NEVER = ("never", "none", "no", "off", "false")


def _text(value: object) -> str:
    if isinstance(value, dict | list):
        raise ValueError("This takes one value. If it is text, put quotes around it.")
    if not isinstance(value, str) or not unquoted(value):
        raise ValueError("This needs a value.")
    return value


def _word(value: object) -> str:
    return fold(unquoted(_text(value)))


def _unreadable(value: object, fix: str) -> ValueError:
    return ValueError(f"“{clipped(str(value), 40)}” will not do. {fix}")


class Choice:
    """Reads one of some words, in any letter case and with any joiner."""

    def __init__(self, options: tuple[str, ...], also: dict[str, str]) -> None:
        self.options = options
        self._spellings = {fold(option): option for option in options} | also

    def __call__(self, value: object) -> str:
        if (word := _word(value)) in self._spellings:
            return self._spellings[word]
        guess = closest(word, self._spellings)
        hint = f"Did you mean {self._spellings[guess]}? " if guess else ""
        raise _unreadable(value, f"{hint}Choose {listed(self.options, 'or')}.")


def one_of(*options: str, also: dict[str, str] | None = None) -> BeforeValidator:
    return BeforeValidator(Choice(options, also or {}))


def _flag(value: object) -> bool:
    if (word := _word(value)) not in _FLAGS:
        raise _unreadable(value, "Choose true or false (yes or no).")
    return _FLAGS[word] == "yes"


def is_yes(value: object) -> bool:
    return isinstance(value, str) and _FLAGS.get(fold(unquoted(value))) == "yes"


def _whole(allowed: range, unit: str = "") -> Callable[[object], int]:
    def read(value: object) -> int:
        found = re.fullmatch(rf"([+-]?) ?([0-9]{{1,9}}) ?(?:{unit})?", _word(value))
        if not found or int(found[1] + found[2]) not in allowed:
            raise _unreadable(value, f"Give a whole number from {allowed[0]} to {allowed[-1]}.")
        return int(found[1] + found[2])

    return read


def _or_never(read: Callable[[object], Any]) -> BeforeValidator:
    return BeforeValidator(lambda value: None if _word(value) in _NEVER else read(value))


def _duration(value: object) -> int:
    seconds = seconds_in(_word(value))
    if not seconds or seconds > limits.LONGEST_ATTEMPT:
        raise _unreadable(value, "Give a time of up to a day, with its unit: 10s, 5 min, 1 hour.")
    return seconds


def symbol_in(text: str) -> Symbol | None:
    """Read a symbol of the failure table, allowing for a letter O and a small x."""
    spellings: dict[str, Symbol] = {"+": "+", "0": "0", "o": "0", "x": "X", "×": "X"}
    return spellings.get(fold(unquoted(text)))


def _symbol(value: object) -> Symbol:
    if symbol := symbol_in(str(value)):
        return symbol
    raise _unreadable(value, "The symbols are +, 0 and X.")


def _results(value: object) -> tuple[Symbol, ...]:
    cells = value if isinstance(value, list) else re.sub(r"[\s,;|/]", "", _word(value))
    if len(cells) != 6:
        raise ValueError(f"A row needs 6 results, as in X X 0 0 + +, and this has {len(cells)}.")
    return tuple(map(_symbol, cells))


def _names(value: object) -> tuple[str, ...]:
    names = re.split("[,;]", value) if isinstance(value, str) else value
    if not isinstance(names, list):
        raise ValueError("This takes a list of names, as in [sneak, hide].")
    return tuple(_word(name) for name in names if name != "" and str(name).strip())


def _chance(value: object) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,3})(?:[ -]?in[ -]?|/)([0-9]{1,3})", _word(value))
    if not found or int(found[2]) == 0 or int(found[1]) > int(found[2]):
        raise _unreadable(value, "Give a chance such as 1-in-6.")
    return int(found[1]), int(found[2])


def _specialist_base(value: object) -> int | None:
    return None if _word(value) in ("own", "dex", "dexterity") else _whole(limits.ATTRIBUTE)(value)


class Naturals(NamedTuple):
    """The faces that pass, and those that fail, whatever the target."""

    passing: tuple[int, ...] = ()
    failing: tuple[int, ...] = ()


def _naturals(value: object) -> Naturals | bool:
    """Read a flag, or "1-5 pass, 96-100 fail"."""
    if (word := _word(value)) in _FLAGS:
        return _FLAGS[word] == "yes"
    faces = {}
    for part in tidy(_text(value)).lower().split(","):
        found = _FACES.fullmatch(part.strip())
        if not found or int(found["low"]) > int(found["high"] or found["low"]):
            raise _unreadable(value, "Choose true or false, or give faces: 1-5 pass, 96-100 fail.")
        faces[found["what"]] = tuple(
            range(int(found["low"]), int(found["high"] or found["low"]) + 1)
        )
    return Naturals(faces.get("pass", ()), faces.get("fail", ()))


def _show_naturals(naturals: Naturals | bool) -> str:
    if isinstance(naturals, bool):
        return str(naturals).lower()
    named = zip(naturals, ("pass", "fail"), strict=True)
    return ", ".join(f"{it[0]}{f'-{it[-1]}' * (len(it) > 1)} {what}" for it, what in named if it)


def _row(value: object) -> dict[int, int]:
    """Read a figure for each level from 1, or "from this level: this figure"."""
    if isinstance(value, str):
        value = re.split(r"[\s,;/]+", _text(value))
    if not value or not isinstance(value, dict | list):
        raise ValueError("Give a figure for each level, as in 15 20 25, or {1: 12, 4: 10}.")
    steps = value.items() if isinstance(value, dict) else enumerate(value, 1)
    figure = _whole(range(-99, 10**8))
    return dict(sorted((_whole(limits.LEVEL)(str(level)), figure(it)) for level, it in steps))


def at(row: Mapping[int, int], level: int) -> int:
    """Give a row's figure at some level. Each holds until the next."""
    return row[max((first for first in row if first <= level), default=min(row))]


def _hit_dice(value: object) -> tuple[tuple[int, int], ...]:
    """Read "1+1 2 3" as a number of dice and a bonus for each level."""
    cells = value if isinstance(value, list) else re.split(r"[\s,;]+", _text(value))
    found = [re.fullmatch(r"([0-9]{1,2})([-+][0-9]{1,2})?", str(cell)) for cell in cells]
    if not found or not all(found):
        raise _unreadable(value, "Give the hit dice at each level, as in 1+1 2 3.")
    return tuple((int(it[1]), int(it[2] or 0)) for it in found if it)


def _show_hit_dice(row: tuple[tuple[int, int], ...]) -> str:
    return " ".join(f"{dice}{plus:+}" if plus else str(dice) for dice, plus in row)


def _show_row(row: dict[int, int]) -> str:
    return ", ".join(f"{level}: {figure}" for level, figure in row.items())


def _notation(value: object) -> str:
    try:
        return parse_single(_text(value)).text
    except Refusal as refusal:
        raise ValueError(refusal.message) from None


def _sentence(value: object) -> str:
    if len(text := _text(value)) > limits.LINE_LENGTH:
        raise ValueError(f"This can have {limits.LINE_LENGTH:,} characters.")
    return text


def _shown(show: Callable[[Any], str], nothing: str = "never") -> PlainSerializer:
    return PlainSerializer(lambda value: nothing if value is None else show(value))


_TURNS = _whole(range(1, 1000), "turns?")

Flag = Annotated[bool, BeforeValidator(_flag), _shown(lambda flag: str(flag).lower())]
NaturalsOrFlag = Annotated[Any, BeforeValidator(_naturals), _shown(_show_naturals)]
Row = Annotated[Any, BeforeValidator(_row), _shown(_show_row)]
RowOrNone = Annotated[
    Any, BeforeValidator(lambda it: None if it == "none" else _row(it)), _shown(_show_row, "none")
]
HitDice = Annotated[Any, BeforeValidator(_hit_dice), _shown(_show_hit_dice, "none")]
Die = Annotated[
    int,
    BeforeValidator(
        lambda it: _whole(range(2, 101))(_word(it).removeprefix("1d").removeprefix("d"))
    ),
    _shown("d{}".format),
]
Amount = Annotated[int, BeforeValidator(_whole(range(10**6)))]
Percent = Annotated[int, BeforeValidator(_whole(range(101), "%")), _shown("{}%".format)]
Notation = Annotated[str, BeforeValidator(_notation)]
Spells = Annotated[str, one_of("yes", "late", "no", also=_FLAGS)]
Modifier = Annotated[int, BeforeValidator(_whole(limits.MODIFIER))]
Score = Annotated[int, BeforeValidator(_whole(limits.ATTRIBUTE))]
SpecialistBase = Annotated[int | None, BeforeValidator(_specialist_base), _shown(str, "dex")]
D6Count = Annotated[int, BeforeValidator(_whole(limits.LADDER_DICE, "d6")), _shown("{}d6".format)]
Turns = Annotated[int, BeforeValidator(_TURNS)]
TurnsOrNever = Annotated[int | None, _or_never(_TURNS), _shown(str)]
Duration = Annotated[int, BeforeValidator(_duration), _shown(spoken)]
DurationOrNever = Annotated[int | None, _or_never(_duration), _shown(spoken)]
Chance = Annotated[tuple[int, int], BeforeValidator(_chance), _shown("{0[0]}-in-{0[1]}".format)]
Results = Annotated[tuple[Symbol, ...], BeforeValidator(_results), _shown(" ".join)]
SymbolKey = Annotated[Symbol, BeforeValidator(_symbol)]
Word = Annotated[str, BeforeValidator(_word)]
WordOrNone = Annotated[str | None, _or_never(_word), _shown(str, "none")]
Names = Annotated[tuple[str, ...], BeforeValidator(_names), _shown(", ".join)]
Sentence = Annotated[str, BeforeValidator(_sentence)]
SentenceOrNone = Annotated[str | None, _or_never(_sentence), _shown(str, "none")]
_SPELLINGS = {"armour": "armor", "armours": "armor", "armors": "armor"}


def key_of(name: str) -> str:
    """Give the form in which two spellings of a key compare equal."""
    folded = fold(name)
    return _SPELLINGS.get(folded, folded)
