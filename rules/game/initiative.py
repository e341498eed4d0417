"""Initiative on a d6, highest first."""

import re
from collections.abc import Sequence

from rules.dice.source import DiceSource
from rules.game.monsters import Group
from rules.text import limits
from rules.text.names import matching, monster_key, name_key
from rules.text.phrasing import clipped, signed
from rules.text.tidying import fold

Order = list[tuple[int, list[str]]]  # each total, highest first, with all who act on it
_MODIFIER = re.compile(r"(?:\+|(?<![0-9])-) ?[0-9]{1,2}$")


def split_modifier(entry: str) -> tuple[str, int]:
    found = _MODIFIER.search(entry)
    return (entry[: found.start()].strip(), int(found[0].replace(" ", ""))) if found else (entry, 0)


def roll_order(
    party: Sequence[str], named: Sequence[str], groups: Sequence[Group], source: DiceSource
) -> Order:
    """Roll for the party and the foes. Naming one who would roll anyway only gives a modifier."""
    keys = {monster_key(split_modifier(entry)[0]) for entry in named}
    kinds = (group.kind.name for group in groups if group.standing)
    unnamed = [name for name in kinds if monster_key(name) not in keys]
    bonuses, foes = dict.fromkeys(party, 0), []
    for name, bonus in map(split_modifier, [*named, *unnamed]):
        if fold(name) in ("party", "the party"):
            bonuses = {member: own + bonus for member, own in bonuses.items()}
        elif bonus and (members := matching(name, party, name_key)):
            bonuses[members[0]] += bonus
        else:
            foes.append((name, bonus))
    everyone = [*((member, bonuses[member]) for member in party), *(foes or [("Foes", 0)])]
    acting: dict[int, list[str]] = {}
    for (name, bonus), face in zip(everyone, source.throw(len(everyone), 6), strict=True):
        shown = clipped(name, limits.NAME_SHOWN) + (f" ({face} {signed(bonus)})" if bonus else "")
        acting.setdefault(face + bonus, []).append(shown)
    return sorted(acting.items(), reverse=True)
