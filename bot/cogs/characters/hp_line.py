"""What /hp says of a change, whether it is to characters or to monsters."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Self

from rules.dice.parser import parse_single
from rules.dice.tree import Statement
from rules.text.errors import Offer, Refusal
from rules.text.tokens import Word
from rules.words import english
from rules.words.damage_line import FACTOR
from rules.words.grammar import Hideable, grammar
from rules.words.kinds import Choice, Dice, Flag, Pattern, Typed
from rules.words.reading import Reading
from rules.words.slots import slot

_LOSING = ("lose", "take", "takes", "took", "damage", "dmg", "hit", "hurt")
_GAINING = ("heal", "heals", "healing", "regain", "regains")
_WAYS = {
    sign: (*words, *(it for it, way in english.DIRECTIONS.items() if way == sign))
    for sign, words in (("-", _LOSING), ("+", _GAINING))
}
_ENOUGH_TO_HEAL_ANYONE = "2000"
SIGNED_AMOUNT = Dice(may_be_flat=True, signs="+-", needs_sign=True)


class Figures(NamedTuple):
    now: int
    full: int | None = None


def _figures(found: re.Match[str], reading: Reading) -> Figures | None:
    is_set = found["link"] or reading.body[: found.start()].rstrip(" -").endswith("=")
    if not (is_set or found["full"] or found["left"]):
        return None
    if found["full"] and not int(found["full"]):
        raise Refusal("Hit points are set to a number, such as 7, or 7/12 with their maximum.")
    return Figures(int(found["now"]), int(found["full"]) if found["full"] else None)


_FIGURES = Pattern(
    r"(?P<link>(?:(?:(?:down|up|back|set) )?to|set|is|is now|now|at|now at|is at) )?"
    r"(?P<now>-?[0-9]{1,3})(?![0-9d])(?: ?/ ?(?P<full>[0-9]{1,3}))?(?: ?hp)?(?P<left> left)?",
    _figures,
    lambda it: f"={it.now}" + (f"/{it.full}" if it.full else ""),
    "=4 or 4/7",
)


class Change(NamedTuple):
    """With neither an amount nor new figures, the hit points are only shown."""

    sign: int = 0
    amount: Statement | None = None
    figures: Figures | None = None


@grammar("label", own_words="hp hit points point set of by for me my myself i i'm now")
class HpChange(Hideable):
    """A subclass adds `who`, and `each`: those who are named with an amount of their own."""

    figures: Figures | None = slot(_FIGURES)
    way: str | None = slot(Choice(_WAYS))
    amount: str | None = slot(Dice(may_be_flat=True, signs="+-"), after=("", "for", "by"))
    factor: str | None = slot(FACTOR)
    is_full: bool = slot(Flag("full", "max", "to full", "back to full", "to max"))
    is_dead: bool = slot(Flag("dead", "dies", "killed", "slain"))
    attribute: str | None = slot(Typed("attribute"))

    who: Any = None
    each: tuple[tuple[Any, str], ...] = ()

    def readings(self, reading: Reading, unused: Sequence[Word]) -> list[Self]:
        """Ask about a line that gives two kinds of change, or names someone with no amount."""
        blank = replace(self, figures=None, amount=None, is_full=False, is_dead=False, each=())
        given = [
            it for it in ("each", "figures", "amount", "is_full", "is_dead") if getattr(self, it)
        ]
        if len(given) + bool(self.each and self.who) <= 1:
            return [self]
        return [
            replace(blank, who=None if it == "each" else self.who, **{it: getattr(self, it)})
            for it in given
        ]

    def changes(self) -> list[tuple[Any, Change]]:
        """List whom the line names, if anyone, with what becomes of them."""
        return [
            (who, self._change(amount)) for who, amount in self.each or [(self.who, self.amount)]
        ]

    def _change(self, amount: str | None) -> Change:
        if self.is_full:
            return Change(1, parse_single(_ENOUGH_TO_HEAL_ANYONE))
        if self.figures or self.is_dead:
            return Change(figures=self.figures or Figures(0))
        if not amount:
            if self.way:
                raise Refusal("Say by how much.", Offer("-3"), Offer("Wat +1d6"))
            return Change()
        sign = amount[0] if amount[0] in "+-" else self.way
        roll = amount.lstrip("+-")
        roll = f"({roll}){self.factor}" if self.factor else roll
        return Change({"+": 1, "-": -1, None: 0}[sign], parse_single(roll))

    def ask_about_doubts(self) -> None:
        """Ask about "3", which may be lost, healed or left, and about "-2 str"."""
        if self.attribute:
            as_a_label = replace(
                self, attribute=None, label=f"{self.attribute} {self.label}".strip()
            )
            raise Refusal(
                f"/hp changes only hit points. /char set changes {self.attribute.upper()}.",
                *self._as_a_change_of_score(),
                Offer(as_a_label.plain(), "It is only a label"),
            )
        if (amount := self.amount) and amount[0] not in "+-" and not self.way:
            lost, healed = (replace(self, amount=f"{it}{amount}") for it in "-+")
            left = (
                [replace(self, amount=None, figures=Figures(int(amount)))]
                if amount.isdecimal()
                else []
            )
            raise Refusal(
                f"Is “{amount}” lost, healed, or what is left?",
                *(Offer(it.plain(), f"Set to {amount}") for it in left),
                Offer(lost.plain(), f"Lose {amount}"),
                Offer(healed.plain(), f"Heal {amount}"),
            )

    def _as_a_change_of_score(self) -> list[Offer]:
        return []
