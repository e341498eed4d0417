"""Initiative on a d6, highest first."""

import re
from collections.abc import Sequence

from rules import limits
from rules.dice.source import DiceSource
from rules.errors import Refusal
from rules.names import matching, name_key
from rules.text import clipped, fold, signed, tidy

_WAY = re.compile(r"(?:^|(?<=[ ,]))(?:by )?(each|individual|sides?|group)(?:$|[ ,])", re.IGNORECASE)
_MODIFIER = re.compile(r"(?:\+|(?<![0-9])-) ?[0-9]{1,2}$")
_BETWEEN = re.compile(r"[,;]| and |^(?:party )?(?:vs\.?|versus|against) ", re.IGNORECASE)


def parse_foes(text: str, usual_way: str) -> tuple[bool, list[str], str]:
    """Read the foes. Give whether each character rolls, the foes' names, and the label."""
    words, _, label = tidy(text).partition("#")
    ways = {way.lower() in ("each", "individual") for way in _WAY.findall(words)}
    if len(ways) > 1:
        raise Refusal("“each” and “side” contradict each other. Which is it?")
    names = (name.strip(" .") for name in _BETWEEN.split(_WAY.sub("", words).strip()))
    foes = [limits.short_name(name) for name in names if name]
    if len(foes) > limits.FOES:
        raise Refusal(f"Initiative can take {limits.FOES} foes.")
    for foe in foes:
        if re.search(r"(?i)\b[0-9]*d[0-9]", foe) or not _split(foe)[0]:
            raise Refusal(
                "Initiative is a d6 for each name, with any modifier after it: goblins -1. I "
                f"cannot use “{foe}”."
            )
    return ways.pop() if ways else usual_way == "each", foes, label.strip()


def _split(entry: str) -> tuple[str, int]:
    found = _MODIFIER.search(entry)
    return (entry[: found.start()].strip(), int(found[0].replace(" ", ""))) if found else (entry, 0)


def roll_order(
    party: Sequence[str], named: Sequence[str], source: DiceSource
) -> list[tuple[int, list[str]]]:
    """Roll for the party and the foes. Give each total, highest first, with all who act on it.

    Naming the party, or one of it, only gives them a modifier.
    """
    bonuses, foes = dict.fromkeys(party, 0), []
    for name, bonus in map(_split, named):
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
