"""The words of /init."""

import re

from rules.game.initiative import split_modifier
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.tidying import tidy

_WAY = re.compile(r"(?:^|(?<=[ ,]))(?:by )?(each|individual|sides?|group)(?:$|[ ,])", re.IGNORECASE)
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
        if re.search(r"(?i)\b[0-9]*d[0-9]", foe) or not split_modifier(foe)[0]:
            raise Refusal(
                "Initiative is a d6 for each name, with any modifier after it: goblins -1. I "
                f"cannot use “{foe}”."
            )
    return ways.pop() if ways else usual_way == "each", foes, label.strip()
