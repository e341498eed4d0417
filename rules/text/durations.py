"""Lengths of time in the game, kept as seconds."""

import re

from rules.text.phrasing import counted
from rules.text.tidying import fold

TURN = 600
UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("turn", "turns"), TURN),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 3600),
    **dict.fromkeys(("day", "days"), 86400),
}
_PART = re.compile(rf"([0-9]{{1,9}}(?:\.[0-9]+)?)[ -]?({'|'.join(UNITS)})(?![a-z])\.?,? ?")


def unit_seconds(unit: str, turn: int) -> int:
    """Give the length of a unit. A turn's is a house rule."""
    return turn if unit in ("turn", "turns") else UNITS[unit]


def seconds_in(text: str, turn: int = TURN) -> int | None:
    """Read a duration such as "10s" or "1 hour 30 min"."""
    folded = fold(text)
    if not folded or _PART.sub("", folded):
        return None
    return round(
        sum(float(number) * unit_seconds(unit, turn) for number, unit in _PART.findall(folded))
    )


def spoken(seconds: int) -> str:
    """Write a duration in words."""
    hours, rest = divmod(seconds, 3600)
    parts = zip((hours, *divmod(rest, 60)), ("hour", "minute", "second"), strict=True)
    return " ".join(counted(number, unit) for number, unit in parts if number) or "no time"
