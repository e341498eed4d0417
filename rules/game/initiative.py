"""Initiative on a d6, highest first."""

import re
from collections.abc import Sequence

from rules.dice.source import DiceSource
from rules.text import limits
from rules.text.names import matching, name_key
from rules.text.phrasing import clipped, signed
from rules.text.tidying import fold

Order = list[tuple[int, list[str]]]  # each total, highest first, with all who act on it
_MODIFIER = re.compile(r"(?:\+|(?<![0-9])-) ?[0-9]{1,2}$")


def split_modifier(entry: str) -> tuple[str, int]:
    found = _MODIFIER.search(entry)
    return (entry[: found.start()].strip(), int(found[0].replace(" ", ""))) if found else (entry, 0)


def roll_order(party: Sequence[str], named: Sequence[str], source: DiceSource) -> Order:
    """Roll for the party and the foes.

    Naming the party, or one of it, only gives them a modifier.
    """
    bonuses, foes = dict.fromkeys(party, 0), []
    for name, bonus in map(split_modifier, named):
        own = (
            party
            if fold(name) in ("party", "the party")
            else matching(name, party, name_key)[:1]
            if bonus
            else []
        )
        bonuses |= {member: bonuses[member] + bonus for member in own}
        foes += [] if own else [(name, bonus)]
    everyone = [*((member, bonuses[member]) for member in party), *(foes or [("Foes", 0)])]
    acting: dict[int, list[str]] = {}
    for (name, bonus), face in zip(everyone, source.throw(len(everyone), 6), strict=True):
        shown = clipped(name, limits.NAME_SHOWN) + (f" ({face} {signed(bonus)})" if bonus else "")
        acting.setdefault(face + bonus, []).append(shown)
    return sorted(acting.items(), reverse=True)
