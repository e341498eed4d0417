"""The words of a contest: two lines around "vs"."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

from rules.game.house_rules import HouseRules
from rules.game.line import Line
from rules.text.errors import Offer, Refusal, inside_line
from rules.text.tidying import tidy
from rules.words.cursor import Cursor
from rules.words.known_names import CharacterNames
from rules.words.parser import parse_line
from rules.words.vocabulary import vocabulary_of


@dataclass(frozen=True, slots=True)
class ContestLine:
    """Both sides' words."""

    texts: tuple[str, str]
    sides: tuple[Line, Line]

    def correcting(self, side: int) -> AbstractContextManager[None]:
        """Turn corrections of one side into corrections of the whole contest."""
        return _correcting(self.texts, side)


def _correcting(texts: tuple[str, str], side: int) -> AbstractContextManager[None]:
    return inside_line(before=f"{texts[0]} vs") if side else inside_line(after=f"vs {texts[1]}")


def parse_contest(text: str, rules: HouseRules, characters: CharacterNames) -> ContestLine:
    """Read both sides. One that names no attribute or task makes the same check as the other."""
    text = tidy(text)
    cursor = Cursor(text, vocabulary_of(rules), "check")
    versus = [word for word in cursor.words if word.kind == "versus"]
    if any(word.kind == "hd" for word in cursor.words):
        raise Refusal(
            "A monster has no attributes to roll. Make a check, which takes off its hit dice.",
            Offer(text, "Make it a check", command="check"),
        )
    texts = (
        (text[: versus[0].start].strip(), text[versus[0].end :].strip(" .")) if versus else ("", "")
    )
    if len(versus) != 1 or not all(texts) or texts[1].startswith("#"):
        message = "A contest is two sides around one “vs”. Neither takes off the other's level."
        raise Refusal(message, Offer("Joe str 14 vs Pete str 9"))
    sides = []
    for side in (0, 1):
        with _correcting(texts, side):
            sides.append(parse_line(texts[side], rules, characters=characters, leading_name=True))
    first, second = sides
    return ContestLine(texts, (_mirroring(first, second), _mirroring(second, first)))


def _mirroring(line: Line, other: Line) -> Line:
    if line.task or line.attribute or line.scores:
        return line
    attribute = other.attribute or (next(iter(other.scores)) if len(other.scores) == 1 else None)
    return replace(line, task=other.task, attribute=attribute)
