"""What an entry of a random table holds: dice to roll, other tables, and a stat line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.dice.parser import parse_single
from rules.dice.tree import Statement
from rules.text import limits

# A capital D with no count is more likely to be a room than a die.
_DICE = r"(?:[0-9]+d|(?-i:d))(?:[0-9]+|%)(?:[kd][hl]?[0-9]+)?"
_NUMBER = r"(?:[0-9]{1,3}(?:[, ][0-9]{3})+(?![0-9])|[0-9]+)"
_SIGN = r" ?[-–−+x×*/÷] ?"
_PLAIN = rf"(?:{_DICE}|{_NUMBER})"
_GROUP = rf"\({_PLAIN}(?:{_SIGN}{_PLAIN})+\)"
_INSERT = re.compile(
    r"<(?P<table>[^<>@#:]+)>"
    # A number before a dash is more likely a heading, as in "level 2 - 1d6 rats".
    rf"|(?<!\w)(?P<dice>(?:{_NUMBER}(?: ?[x×*] ?|\+))?(?:{_DICE}|{_GROUP}(?={_SIGN}[0-9(d]))"
    rf"(?:{_SIGN}(?:{_PLAIN}|{_GROUP}))*)(?![0-9])",
    re.IGNORECASE,
)
_A_DIE = re.compile(_DICE, re.IGNORECASE)
_ATTACK_ROUTINE = re.compile(rf"/ ?{_DICE}", re.IGNORECASE)
_FIGURES = (
    r"hd|hit dice|a?ac|armou?r(?: class)?|hp|hit points|thac[0o]|ml|morale"
    r"|str|dex|con|int|wis|wil|cha"
)
_EFFECT = (
    r"(?:lose|gain|regain|heal|restore|take|drain|cure|deal|add)s? "  # "lose 2 hp" is no figure
)
# A monster's figure, whichever of its word and its number comes first.
_FIGURE = re.compile(
    rf"(?:\b(?:{_FIGURES}|mv|att?|dmg|dam|damage|(?-i:D)(?=:? ))|#at)[.:]? ?(?:-?[0-9(½]|d[0-9])"
    rf"|(?<![\w+-])(?:[0-9][0-9+*-]*|½) ?(?:{_FIGURES})\b",
    re.IGNORECASE,
)
_AFTER_AN_EFFECT = re.compile(rf"\b{_EFFECT}$", re.IGNORECASE)
_ROLLED_DICE = re.compile(r"(?<=[0-9]) \((?=\S*d[0-9%])(?:[^()]|\([^()]*\))*\)", re.IGNORECASE)
_GMS_PART = re.compile(r"[(\[{:;#|—–]|[.,] | - ")
_WEAPONS_DIE = re.compile(rf", [^,()]*\({_DICE}\)", re.IGNORECASE)
_AS_ROLL_READS_IT = str.maketrans({"x": "*", "X": "*", "–": "-", "−": "-", ",": None, " ": None})


class Insert(NamedTuple):
    """A stretch of an entry that is replaced when it is drawn."""

    start: int
    end: int
    table: str | None
    dice: str | None

    @property
    def roll(self) -> Statement:
        return parse_single((self.dice or "").translate(_AS_ROLL_READS_IT))


def inserts_in(entry: str) -> Iterator[Insert]:
    """Find the tables and the dice that are rolled. A stat line's dice are for later."""
    stat_lines = list(_stat_lines(entry))
    for found in _INSERT.finditer(entry):
        dice = found["dice"]
        is_for_later = any(found.start() in span for span in stat_lines)
        if not dice or (
            _A_DIE.search(dice) and not is_for_later and not _ATTACK_ROUTINE.search(dice)
        ):
            yield Insert(*found.span(), found["table"], dice)


def _figure_in(entry: str, start: int = 0) -> re.Match[str] | None:
    found = _FIGURE.finditer(entry, start)
    return next(
        (it for it in found if not _AFTER_AN_EFFECT.search(entry[: it.start()][-10:])), None
    )


def _stat_lines(entry: str) -> Iterator[range]:
    """Yield each from its first figure to the end of its brackets, or else of the entry."""
    place = 0
    while found := _figure_in(entry, place):
        yield from (range(*it.span()) for it in _WEAPONS_DIE.finditer(entry, place, found.start()))
        before = entry[: found.start()]
        depth = before.count("(") + before.count("[") - before.count(")") - before.count("]")
        place = found.start()
        while depth > 0 and place < len(entry):
            depth += (entry[place] in "([") - (entry[place] in ")]")
            place += 1
        place = len(entry) if place == found.start() else place
        yield range(found.start(), place)


def before_any_figure(text: str) -> str:
    return text[: figure.start()] if (figure := _figure_in(text)) else text


def has_stat_line(entry: str) -> bool:
    return bool(_figure_in(entry))


def without_rolled_dice(entry: str) -> str:
    """Turn the "3 (1d3) ghouls" of a drawn entry into "3 ghouls"."""
    return _ROLLED_DICE.sub("", entry)


def as_fought(entry: str) -> str:
    """Give a drawn entry as a line for /fight."""
    return without_rolled_dice(entry)[: limits.LINE_LENGTH]


def as_seen(entry: str) -> str:
    """Give what the party sees of a drawn entry: its first words, with no dice or stat line."""
    words = before_any_figure(without_rolled_dice(entry))
    return _GMS_PART.split(words, maxsplit=1)[0].strip(" ,.-–—")
