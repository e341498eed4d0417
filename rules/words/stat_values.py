"""The values in a stat line, as several decades of modules print them."""

import re
from typing import NamedTuple

from rules.text import limits
from rules.text.errors import Refusal

_PLUS = r"(?: ?[+-] ?[0-9]{1,3}(?![0-9%d]| ?(?:%|x|×)))?"
DICE = rf"(?<![\w-])(?:[0-9]{{0,2}}d[0-9]{{1,3}}|[0-9]{{1,2}}-[0-9]{{1,3}})(?![0-9]){_PLUS}"
_FIXED = r"(?<=[a-z] \()[0-9]{1,2}(?= ?(?:hp|points?)?\))"  # as in "peck (1)"
_BLOW = rf"{DICE}(?: ?\+ ?[0-9]{{0,2}}d[0-9]{{1,3}})*"  # a sum of dice is one blow
_ROUTINE = re.compile(rf"{_BLOW}(?: ?/ ?{_BLOW})*|{_FIXED}", re.IGNORECASE)
_RANGE = re.compile(r"([0-9]+)-([0-9]+)(.*)")
_SIDES = (6, 4, 8, 10, 12, 3, 20, 2)
_HIT_DICE = re.compile(
    r"(?P<half>½|¼|1/[248]|0?\.5|<1)|(?P<dice>[0-9]{1,2})(?:d[68](?! ?hp))?\**"
    r"(?: ?(?P<plus>[+-] ?[0-9]{1,2})(?![0-9]*[d(]))?",
    re.IGNORECASE,
)
_ONLY_POINTS = re.compile(rf"({DICE}|[0-9]+) ?(?:hp|hit points?)\b", re.IGNORECASE)
_BRACKETED_POINTS = re.compile(r"\(([0-9]{1,3}) ?hp\)", re.IGNORECASE)
_POINTS = re.compile(r"[0-9]{1,3}(?: ?[x×] ?[0-9]{1,3})?(?![0-9d])")


def as_dice(printed: str) -> str:
    """Write "d6" or "2-7" as notation."""
    text = printed.replace(" ", "").lower()
    if not (span := _RANGE.fullmatch(text)):
        return f"1{text}" if text.startswith("d") else text
    low, high = int(span[1]), int(span[2])
    if not 0 <= low < high:
        raise Refusal(f"I cannot read “{printed}” as dice.")
    if low and high % low == 0 and (high // low > 2 or low == 1):
        return f"{low}d{high // low}{span[3]}"
    fitting = ((n, sides) for n in range(1, 6) for sides in _SIDES if n * (sides - 1) == high - low)
    number, sides = next(fitting, (1, high - low + 1))
    plus = low - number + int(span[3] or 0)
    return f"{number}d{sides}" + (f"{plus:+}" if plus else "")


class HitDice(NamedTuple):
    dice: int
    plus: int
    hit_points: str  # if those are given in place of dice, or beside them
    most: int | None = None  # the other end of a range of them


def hit_dice_in(text: str) -> tuple[HitDice, str] | None:
    """Read hit dice at the start of some text. Give them, and what follows."""
    if points := _ONLY_POINTS.match(text):
        return HitDice(0, 0, as_dice(points[1])), text[points.end() :]
    if not (found := _HIT_DICE.match(text)):
        return None
    dice, plus = int(found["dice"] or 0), int((found["plus"] or "0").replace(" ", ""))
    rest = text[found.end() :].lstrip("* ")
    if rest[:1].lower() == "d" and rest[1:2].isdigit() and not text[found.end() :].startswith(" "):
        roll = _ROUTINE.match(text)  # "HD 1d4" is hit points
        return (HitDice(0, 0, as_dice(roll[0])), text[roll.end() :]) if roll else None
    average = _BRACKETED_POINTS.match(rest)
    rest = rest[average.end() :] if average else rest
    if -plus > dice:
        return HitDice(dice, 0, "", most=-plus), rest
    return HitDice(dice, plus, average[1] if average else ""), rest


def hit_points_in(text: str, count: int | None) -> tuple[list[int], str]:
    """Read "12, 9, 7" or "2, 3x4". Which of "3x4" is the number goes by the count."""
    cells, place = [], 0
    while cell := _POINTS.match(text, place):
        cells.append([int(it) for it in re.findall("[0-9]+", cell[0])])
        between = re.compile(r" ?(?:,|/|and) ?(?:and )?| ").match(text, cell.end())
        place = between.end() if between else cell.end()
        if not between:
            break
    readings = [_expanded(cells, times_first) for times_first in (True, False)]
    fitting = next((it for it in readings if len(it) == count), readings[0])
    return fitting, text[place:].removeprefix("each")


def _expanded(cells: list[list[int]], times_first: bool) -> list[int]:
    points: list[int] = []
    for cell in cells:
        times, each = (1, cell[0]) if len(cell) == 1 else cell if times_first else cell[::-1]
        points += [each] * times
    return points


def _first_choice(text: str) -> str:
    """Cut "bite (1d6) or breath" at its first "or" outside round brackets."""
    for found in re.finditer(r"\bor\b", text, re.IGNORECASE):
        if text.count("(", 0, found.start()) <= text.count(")", 0, found.start()):
            return text[: found.start()]
    return text


def routine_in(text: str) -> list[str]:
    """Read attacks that have their dice beside them: "2 claws (1d4), 1 bite (1d8)"."""
    text, attacks, place = _first_choice(text), list[str](), 0
    for found in _ROUTINE.finditer(text):
        before = text[place : found.start()]
        if attacks and text.count("(", 0, place) > text.count(")", 0, place) and ")" not in before:
            continue  # the rest of "(1d6 or 1d8 if charging)"
        rolls = [as_dice(it) for it in found[0].split("/")]
        counts = re.findall(r"(?<![\w+-])([0-9]{1,2})(?![0-9%'\"d])", before.rpartition(")")[2])
        attacks += rolls * int(counts[-1]) if counts and len(rolls) == 1 else rolls
        place = found.end()
    return attacks


def damage_in(text: str, attacks: str) -> list[str]:
    """Read damage that is printed apart from its attacks: "#AT 2 claws/1 bite; D 1-3/1-6"."""
    slots = [it for it in re.split("[/,]", _first_choice(text)) if it.strip(" .;)")]
    named = re.split("[/,]", re.sub(r"\(.*?\)", "", _first_choice(attacks)))
    counts = [int(it[0]) for part in named if (it := re.search("[0-9]+", part))]
    if len(counts) != len(slots):
        counts = [1] * len(slots)
    rolls = []
    for slot, count in zip(slots, counts, strict=True):
        found = re.search(_BLOW, slot, re.IGNORECASE) or re.match(
            r" ?[0-9]{1,2}(?= ?(?:point|hp|$))", slot
        )
        rolls += [as_dice(found[0])] * min(count, limits.ATTACKS + 1) if found else []
    return rolls
