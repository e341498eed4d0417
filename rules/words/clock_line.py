"""The words of /turn."""

import re

from rules.game.house_rules import HouseRules
from rules.text import limits
from rules.text.durations import seconds_in, spoken
from rules.text.errors import Refusal
from rules.text.tidying import fold


def turns_in(words: str, rules: HouseRules) -> int:
    """Read a number of turns, or a time that is a whole number of them."""
    words, turn = fold(words), rules.clock.turn
    count = re.fullmatch(r"x?([0-9]{1,9})?(?: ?turns?)?\.?", words)
    seconds = int(count[1] or 1) * turn if count else seconds_in(words)
    if seconds is None or seconds % turn:
        raise Refusal(f"Give a number of turns, each of {spoken(turn)}, or nothing for one.")
    return limits.within(seconds // turn, limits.TURNS, "The number of turns")
