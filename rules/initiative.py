"""Initiative on a d6, highest first."""

import re
from collections.abc import Sequence

from rules import limits
from rules.dice.source import DiceSource
from rules.errors import Refusal
from rules.text import tidy

_WAY = re.compile(r"(?:^|(?<=[ ,]))(?:by )?(each|sides?)(?:$|[ ,])", re.IGNORECASE)
_BETWEEN = re.compile(r"[,;]| and |^(?:party )?(?:vs\.?|versus|against) ", re.IGNORECASE)


def parse_foes(text: str, usual_way: str) -> tuple[bool, list[str], str]:
    """Read the foes. Give whether each character rolls, the foes' names, and the label."""
    words, _, label = tidy(text).partition("#")
    ways = {way.lower().rstrip("s") for way in _WAY.findall(words)}
    if len(ways) > 1:
        raise Refusal("“each” and “side” contradict each other. Which is it?")
    names = (name.strip(" .") for name in _BETWEEN.split(_WAY.sub("", words).strip()))
    foes = [limits.short_name(name) for name in names if name]
    if len(foes) > limits.FOES:
        raise Refusal(f"Initiative can take {limits.FOES} foes.")
    return (ways or {usual_way}) == {"each"}, foes or ["Foes"], label.strip()


def roll_order(names: Sequence[str], source: DiceSource) -> list[tuple[int, list[str]]]:
    """Roll for everyone. Give each number rolled, highest first, with all who act on it."""
    acting: dict[int, list[str]] = {}
    for name, face in zip(names, source.throw(len(names), 6), strict=True):
        acting.setdefault(face, []).append(name)
    return sorted(acting.items(), reverse=True)
