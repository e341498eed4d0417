"""Hit dice, as monster books write them: 2hd, HD 3+1, 4** HD, 1-1 hit dice, ½hd."""

import re

from rules.game.line import Foe
from rules.text import limits
from rules.text.errors import Doubt, Refusal
from rules.text.tokens import Word
from rules.words.reading import Reading


def at_hit_dice(reading: Reading) -> bool:
    """Say whether hit dice come next."""
    first, second, third = reading.peek(), reading.follows(1), reading.follows(2)
    if first.kind == "hd":
        return (
            reading.peek(1).kind == "number"
            and "," not in reading.body[first.end : reading.peek(1).start]
        )
    if second.kind == "hd":
        # In "room 3 hd 2" the 3 is the room's.
        return second.start == first.end or third.kind != "number"
    return (first.kind, second.kind, third.kind) == ("number", "signed", "hd")


def take_hit_dice(reading: Reading) -> Word:
    """Take hit dice, which count as their number of dice."""
    first = reading.peek()
    leads = reading.accept("hd")
    number = reading.take()
    plus = _plus(reading, may_be_apart=not leads)
    if not leads:
        reading.take()
    dice = number.but(value=_whole_dice(number.value.lstrip("+-")))
    rank = reading.whole(dice, limits.LEVEL, "Hit dice")
    if plus and 0 < rank < -float(plus.value):
        whole = reading.joined(first, "foe", None)
        raise Refusal(
            f"{reading.quote(whole)} is a range of hit dice. Give this foe's own.",
            reading.swap(whole, f"{rank}hd"),
            reading.swap(whole, f"{plus.value[1:]}hd"),
        )
    late_plus = None if plus else _plus(reading, may_be_apart=False)
    word = reading.joined(first, "foe", Foe(rank, "HD"))
    if plus or late_plus or not number.value.isdecimal():
        hint = " For a modifier, put a space before its sign." if late_plus else ""
        reading.notes.append(f"{reading.quote(word)} counts as {rank} HD.{hint}")
    _ask_about_a_loose_plus(reading, word if leads and not plus else None)
    reading.skip_printed_bonus()
    return word


def _plus(reading: Reading, may_be_apart: bool) -> Word | None:
    """Take the +1 of 3+1. After a space it is a modifier, unless "hd" is still to come."""
    gap = reading.body[reading.peek(-1).end : reading.peek().start]
    return reading.accept("signed") if may_be_apart or not gap.strip("*") else None


def _ask_about_a_loose_plus(reading: Reading, dice: Word | None) -> None:
    """Ask about "HD 3 + 1", which some books print and some players mean as a bonus."""
    plus = reading.follows()
    if dice and plus.kind == "signed" and reading.typed(plus)[1] == " ":
        both = dice.but(end=plus.end)
        raise Doubt(
            f"Is {reading.quote(plus)} part of the hit dice, or a modifier?",
            reading.swap(both, f"{reading.typed(dice)}{plus.value}", "Hit dice"),
            reading.swap(plus, plus.value, "A modifier"),
        )


def _whole_dice(number: str) -> str:
    top, slash, bottom = number.partition("/")
    if slash:
        return "0" if bottom.isdecimal() and 0 < int(top) < int(bottom) else number
    return re.split(r"[.½¼¾]", number)[0] or "0"
