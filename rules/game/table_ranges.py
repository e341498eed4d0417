"""The totals that give a random table's entries."""

import re
import sys
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from rules.dice.tree import FAR
from rules.text.errors import Refusal
from rules.text.tidying import tidy

RANGE = (
    r"(?P<low>-?[0-9]{1,9})"
    r"(?: ?(?:-|to|\.\.) ?(?P<high>-?[0-9]{1,9})"
    r"|(?P<up> ?\+| or (?:more|higher|above))|(?P<down> ?-| or (?:less|lower|below)))?"
)
D66 = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))
_NUMBERED = re.compile(rf"(?P<range>{RANGE})(?:[.):]+ ?| (?:- )?)(?P<entry>\S.*)", re.IGNORECASE)


def totals_in(key: str) -> range:
    """Read "7", "3-5" or "12+". As on the dice, 00 is 100, and the 0 of "7-0" is 10."""
    found = re.fullmatch(RANGE, tidy(key).lower())
    if not found:
        raise Refusal(f"“{key}” is not a total or a range. Write it as 7, 3-5 or 12+.")
    low, high = (
        100 if end == "00" else int(end) for end in (found["low"], found["high"] or found["low"])
    )
    if found["high"] == "0" and 0 < low < 10:
        high = 10
    if low > high:
        raise Refusal(f"“{key}” runs backwards. Put the lower number first.")
    return range(-FAR if found["down"] else low, FAR if found["up"] else high + 1)


class Order(NamedTuple):
    """A table's keys by their totals, and the lowest total of each."""

    keys: tuple[str, ...]
    starts: Sequence[int]

    @classmethod
    def of(cls, keys: Iterable[str]) -> "Order":
        starts = {key: totals_in(key).start for key in keys}
        ordered = tuple(sorted(starts, key=starts.__getitem__))
        return cls(ordered, array("q", (starts[key] for key in ordered)))

    def key_at(self, total: int) -> str:
        """Find the key that a total gives. One that is off either end gives that end's."""
        return self.keys[max(bisect_right(self.starts, total) - 1, 0)]


def key_for(totals: range) -> str:
    if totals.stop == FAR:
        return f"{totals.start}+"
    if totals.start == -FAR:
        return f"{totals[-1]} or less"
    return str(totals.start) if len(totals) == 1 else f"{totals.start}-{totals[-1]}"


def split_range(line: str) -> tuple[str, str] | None:
    """Take the totals off the front of "1-5 fog"."""
    found = _NUMBERED.fullmatch(tidy(line))
    return (found["range"], found["entry"]) if found else None


def numbered(entries: Sequence[str], dice: str | None) -> dict[str, str]:
    """Give each entry of a list its totals: those that it begins with, or else the next one."""
    if dice not in (f"d{len(entries)}", f"1d{len(entries)}"):  # or they were counted as they are
        entries = _rejoined(entries)
    several = re.fullmatch(r"([0-9]{1,4})d[0-9]+", dice or "")
    first = int(several[1]) if several else 1
    rows = [row for row in takewhile(bool, map(split_range, entries)) if row]
    if len(rows) == len(entries) and _follow_on([key for key, _ in rows], first):
        return dict(rows)
    totals = D66 if dice in ("d66", "1d66") and len(entries) == len(D66) else None
    # The keys are most of a long list's memory, so tables share them.
    keys = (sys.intern(str(it)) for it in totals or range(first, first + len(entries)))
    return dict(zip(keys, entries, strict=True))


def _follow_on(keys: list[str], first: int) -> bool:
    """Tell [1-5 fog, 6 hail] from [1-4 orcs, 2-8 rats] and [1 orc, 2 rats], which count things."""
    try:
        bands = list(map(totals_in, keys))
    except Refusal:
        return False
    is_unbroken = all(lower.stop == upper.start for lower, upper in pairwise(bands))
    has_a_range = any(len(band) > 1 for band in bands)
    return len(bands) > 1 and bands[0].start == first and is_unbroken and has_a_range


def _rejoined(entries: Sequence[str]) -> list[str]:
    """Mend "skeletons (HD 1" and "AC 7)", which YAML has split at the comma."""
    joined: list[str] = []
    opened = None
    for entry in entries:
        joined.append(entry)
        if opened is not None and entry.count(")") > entry.count("("):
            joined[opened:], opened = [", ".join(joined[opened:])], None
        elif entry.count("(") > entry.count(")"):
            opened = len(joined) - 1
    return joined
