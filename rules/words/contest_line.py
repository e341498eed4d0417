"""The words of a contest: two lines around "vs"."""

import re
from contextlib import AbstractContextManager
from dataclasses import replace

from rules.game.house_rules import HouseRules
from rules.game.line import Line
from rules.text.errors import Doubt, Offer, Refusal, inside_line
from rules.text.tokens import MENTION
from rules.text.values import frozen
from rules.words.check_line import SideLine, line_of
from rules.words.roll_kinds import skimmed
from rules.words.scope import Scope


@frozen
class ContestLine:
    """Both sides' words."""

    texts: tuple[str, str]
    sides: tuple[Line, Line]

    def correcting(self, side: int) -> AbstractContextManager[None]:
        """Turn corrections of one side into corrections of the whole contest."""
        return _correcting(self.texts, side)


def _correcting(texts: tuple[str, str], side: int) -> AbstractContextManager[None]:
    return inside_line(before=f"{texts[0]} vs") if side else inside_line(after=f"vs {texts[1]}")


def parse_contest(text: str, scope: Scope) -> ContestLine:
    """Read both sides. One that names no attribute or task makes the same check as the other."""
    texts = _two_sides(text, scope.rules)
    sides = []
    for side in (0, 1):
        with _correcting(texts, side):
            sides.append(line_of(SideLine, texts[side], scope))
    first, second = sides
    return ContestLine(texts, (_mirroring(first, second), _mirroring(second, first)))


def _two_sides(text: str, rules: HouseRules) -> tuple[str, str]:
    reading = skimmed(text, "check", rules)
    text, versus = reading.text, [word for word in reading.words if word.kind == "versus"]
    if reading.has("hd"):
        raise Refusal(
            "A monster has no attributes to roll. Make a check, which takes off its hit dice.",
            Offer(text, "Make it a check", command="check"),
        )
    if len(versus) == 1:
        first, second = text[: versus[0].start].strip(), text[versus[0].end :].strip(" .")
        if second and not second.startswith("#"):
            return first or "me", second
    message = "A contest is two sides around one “vs”. Neither takes off the other's level."
    if not versus and (mentions := list(re.finditer(MENTION, reading.body))):
        at = mentions[-1].start()
        raise Doubt(message, Offer(f"{text[:at]} vs {text[at:]}".strip(), "Against them"))
    raise Refusal(message, Offer("Joe str 14 vs Pete str 9"))


def _mirroring(line: Line, other: Line) -> Line:
    if line.task or line.attribute or line.scores:
        return line
    attribute = other.attribute or (next(iter(other.scores)) if len(other.scores) == 1 else None)
    if line.flat is not None:
        return replace(line, scores={attribute: line.flat}, flat=None) if attribute else line
    return replace(line, task=other.task, attribute=attribute)
