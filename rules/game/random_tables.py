"""Rolling on random tables."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from rules.dice.parser import parse_single
from rules.dice.roller import Roller
from rules.dice.tree import FAR, Statement
from rules.game.house_rules import RandomTable
from rules.text.errors import Refusal
from rules.text.tidying import fold, tidy

_RANGE = re.compile(
    r"(?P<low>-?[0-9]{1,9})"
    r"(?: ?(?:-|to|\.\.) ?(?P<high>-?[0-9]{1,9})"
    r"|(?P<up> ?\+| or (?:more|higher|above))|(?P<down> ?-| or (?:less|lower|below)))?"
)
# A capital D with no count is more likely to be a room than a die.
_DICE = r"(?:[0-9]+d|(?-i:d))(?:[0-9]+|%)(?:[kd][hl]?[0-9]+)?"
_NUMBER = r"[0-9]{1,3}(?:[, ][0-9]{3})+(?![0-9])|[0-9]+"
INSERT = re.compile(
    r"<(?P<table>[^<>@#:]+)>"
    rf"|(?<!\w)(?P<dice>{_DICE}(?:(?:-| ?[+x×*] ?)(?:{_DICE}|{_NUMBER}))*)(?![0-9])",
    re.IGNORECASE,
)
_ROLLED_DICE = re.compile(r"(?<=[0-9]) \([0-9]*d[0-9%][^()]*\)", re.IGNORECASE)
_GMS_PART = re.compile(
    r"[(\[{:;#|—–]|[.,] | - |\b(?:[0-9][0-9+-]* ?)?(?:hd|ac|hp|thac0|ml)(?![a-z])", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Drawn:
    """A roll on a table, with its entry's own dice and tables rolled too."""

    dice: str
    roll: int
    text: str


def draw(name: str, tables: Mapping[str, RandomTable], roller: Roller, modifier: int = 0) -> Drawn:
    """Roll on a table. A total that the modifier takes off either end gives that end's entry."""
    by_fold = {fold(other): table for other, table in tables.items()}

    def roll_on(table: RandomTable, modifier: int) -> Drawn:
        bands, dice = bands_of(table), dice_of(table)
        roll = roller.roll(dice).total
        reached = [key for totals, key in bands if totals.start <= roll + modifier]
        entry = table.entries[reached[-1] if reached else bands[0][1]]
        return Drawn(dice.text, roll, INSERT.sub(filled, entry))

    def filled(insert: re.Match[str]) -> str:
        if insert["table"]:
            return roll_on(by_fold[fold(insert["table"])], 0).text
        return f"{roller.roll(inline_dice(insert)).total} ({insert['dice']})"

    return roll_on(by_fold[fold(name)], modifier)


def as_seen(entry: str) -> str:
    """Give what the party sees of a drawn entry: its first words, with no dice or stat line."""
    return _GMS_PART.split(_ROLLED_DICE.sub("", entry), maxsplit=1)[0].strip(" ,.-–—")


def inline_dice(insert: re.Match[str]) -> Statement:
    return parse_single(re.sub("[, ]", "", insert["dice"]))


def totals_in(key: str) -> range:
    found = _RANGE.fullmatch(tidy(key).lower())
    if not found:
        raise Refusal(f"“{key}” is not a total or a range. Write it as 7, 3-5 or 12+.")
    low, high = (
        100 if end == "00" else int(end) for end in (found["low"], found["high"] or found["low"])
    )
    if low > high:
        raise Refusal(f"“{key}” runs backwards. Put the lower number first.")
    return range(-FAR if found["down"] else low, FAR if found["up"] else high + 1)


def bands_of(table: RandomTable) -> list[tuple[range, str]]:
    return sorted(((totals_in(key), key) for key in table.entries), key=lambda band: band[0].start)


def dice_of(table: RandomTable) -> Statement:
    if table.dice:
        return parse_single("d6*10+d6" if table.dice == "d66" else table.dice)
    bands = bands_of(table)
    if bands[0][0].start != 1 or bands[-1][0].stop == FAR:
        raise Refusal("Say which dice this table is rolled on, as in dice: 2d6.")
    return parse_single(f"1d{bands[-1][0][-1]}")
