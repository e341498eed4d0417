"""Rolling a syntax tree."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias, cast

from rules.dice.source import DiceSource
from rules.dice.tree import (
    COMPARISONS,
    OPERATORS,
    Chain,
    Dice,
    Explode,
    Modifiers,
    Node,
    Statement,
    build,
)
from rules.text import limits
from rules.text.errors import Refusal

# One term's dice as they fell: the faces; the places in them that were dropped, and that exploded;
# and each (place, face) that a reroll or a clamp undid. A bare tuple, for speed.
Throw: TypeAlias = tuple[list[int], Sequence[int], Sequence[int], Sequence[tuple[int, int]]]


class Rolled(NamedTuple):
    statement: Statement
    total: int
    throws: list[Throw]
    success: bool | None


class Roller:
    """Rolls for one command, out of one budget of dice."""

    __slots__ = ("_left", "_source", "_throws")

    def __init__(self, source: DiceSource) -> None:
        self._source = source
        self._left = limits.DICE_THROWN

    def roll_all(self, statements: Iterable[Statement]) -> list[Rolled]:
        results = []
        for statement in statements:
            results.append(self.roll(statement))
            if statement.repeats > 1:
                results += [self.roll(statement) for _ in range(statement.repeats - 1)]
        return results

    def roll(self, statement: Statement) -> Rolled:
        self._throws: list[Throw] = []
        total = self._value(statement.node)
        test = statement.comparison
        success = COMPARISONS[test.sign](total, self._value(test.against)) if test else None
        return build(Rolled, (statement, total, self._throws, success))

    def _value(self, node: Node) -> int:
        if type(node) is Dice:
            if node.modifiers:
                return self._modified(node, node.modifiers)
            faces = self._throw(node.number, node)
            self._throws.append((faces, (), (), ()))
            return sum(faces)
        if type(node) is not Chain:
            return cast("int", node)
        total = self._value(node.first)
        for operator, operand in node.rest:
            value = operand if type(operand) is int else self._value(operand)
            total = total + value if operator == "+" else OPERATORS[operator](total, value)
        return total

    def _throw(self, number: int, dice: Dice) -> list[int]:
        self._left -= number
        if self._left < 0:
            raise Refusal(
                f"One command can throw {limits.DICE_THROWN:,} dice, counting explosions and "
                "rerolls, and this needed more."
            )
        faces = self._source.throw(number, dice.sides)
        return [face - 2 for face in faces] if dice.fudge else faces

    def _modified(self, dice: Dice, modifiers: Modifiers) -> int:
        replaced: list[tuple[int, int]] = []
        if modifiers.reroll:
            faces = self._rerolled(dice, range(dice.number), replaced)
        else:
            faces = self._throw(dice.number, dice)
        exploded = modifiers.explode and self._explode(dice, modifiers.explode, faces, replaced)
        total, dropped = tally(faces, modifiers, replaced)
        self._throws.append((faces, dropped, exploded or (), replaced))
        return total

    def _rerolled(
        self, dice: Dice, places: Sequence[int], replaced: list[tuple[int, int]]
    ) -> list[int]:
        """Throw a die for each place, and again where the reroll says so."""
        faces = self._throw(len(places), dice)
        reroll = dice.modifiers and dice.modifiers.reroll
        again: Iterable[int] = range(len(faces))
        while reroll and (again := [index for index in again if faces[index] in reroll.faces]):
            for index, face in zip(again, self._throw(len(again), dice), strict=True):
                replaced.append((places[index], faces[index]))
                faces[index] = face
            if not reroll.until:
                break
        return faces

    def _explode(
        self, dice: Dice, explode: Explode, faces: list[int], replaced: list[tuple[int, int]]
    ) -> list[int]:
        """Add the extra dice to the faces, and list the places that exploded."""
        trigger, style = explode
        live = [place for place, face in enumerate(faces) if face in trigger]
        exploded = live[:]
        while live:
            compound = style == "compound"
            places = live if compound else range(len(faces), len(faces) + len(live))
            extra = self._rerolled(dice, places, replaced)
            live = [places[index] for index, face in enumerate(extra) if face in trigger]
            if compound:
                for place, face in zip(places, extra, strict=True):
                    faces[place] += face
            else:
                faces += [face - 1 for face in extra] if style == "penetrate" else extra
                exploded += live
        return exploded


def tally(
    faces: list[int], modifiers: Modifiers, replaced: list[tuple[int, int]]
) -> tuple[int, Sequence[int]]:
    """Clamp the faces in place, then keep and count them. Give the total and the dropped places."""
    _, _, floor, ceiling, keep, hits, _ = modifiers
    if floor is not None or ceiling is not None:
        for place, face in enumerate(faces):
            if (floor is not None and face < floor) or (ceiling is not None and face > ceiling):
                replaced.append((place, face))
                faces[place] = modifiers.clamp(face)
    kept = faces
    dropped: Sequence[int] = ()
    if keep:
        order = sorted(range(len(faces)), key=faces.__getitem__)
        ranks = keep.ranks(len(faces))
        dropped = order[: ranks.start] + order[ranks.stop :]
        kept = sorted(faces)[ranks.start : ranks.stop]
    return sum(map(modifiers.worth, kept) if hits else kept), dropped
