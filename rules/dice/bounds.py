"""The least and the most that an expression can give."""

from itertools import product
from math import inf

from rules.dice.roller import tally
from rules.dice.tree import OPERATORS, Dice, Modifiers, Node
from rules.text import limits

# Far above any total that a line can spell, so that "no end" survives whole-number arithmetic.
_ENDLESS: int = 10 ** (3 * limits.LINE_LENGTH)
_PAST_ANY_TOTAL: int = 10 ** (3 * limits.LINE_LENGTH // 2)


def bounds(node: Node) -> tuple[float, float]:
    """Give the lowest and highest totals, infinite where explosions leave no end."""
    low, high = _bounds(node)
    return -inf if low < -_PAST_ANY_TOTAL else low, inf if high > _PAST_ANY_TOTAL else high


def _bounds(node: Node) -> tuple[int, int]:
    if isinstance(node, int):
        return node, node
    if isinstance(node, Dice):
        return _dice_bounds(node)
    span = _bounds(node.first)
    for operator, operand in node.rest:
        other = _bounds(operand)
        corners = [OPERATORS[operator](*corner) for corner in product(span, other)]
        span = max(min(corners), -_ENDLESS), min(max(corners), _ENDLESS)
    return span


def _dice_bounds(dice: Dice) -> tuple[int, int]:
    """Total the most extreme pools. One that keeps changing as it explodes has no bound."""
    modifiers = dice.modifiers or Modifiers()
    ending, exploding = dice.resting_faces()
    pools = [[face] * dice.number for face in _extreme_faces(ending, modifiers)]
    totals = [tally(pool, modifiers, [])[0] for pool in pools]
    for end, burst in product(
        _extreme_faces(ending, modifiers), _extreme_faces(exploding, modifiers)
    ):
        once, some, more = (_exploded_total(dice, end, burst, depth) for depth in range(3))
        if some == more:
            totals += [once, some]
        else:
            totals += [once, _ENDLESS if more > some else -_ENDLESS]
    return min(totals), max(totals)


def _extreme_faces(ranges: list[range], modifiers: Modifiers) -> set[int]:
    """Pick the faces at which a die's worth can be at an extreme."""
    edges = [faces for faces in (modifiers.hits, modifiers.misses) if faces]
    near = {face for faces in edges for face in (faces.start - 1, faces.start, faces.stop)}
    ends = {face for faces in ranges for face in (faces[0], faces[-1])}
    return ends | {face for face in near if any(face in faces for faces in ranges)}


def _exploded_total(dice: Dice, end: int, burst: int, depth: int) -> int:
    """Total a pool whose dice explode on `burst` and stop on `end`. More depth is more bursts."""
    modifiers = dice.modifiers
    assert modifiers
    assert modifiers.explode
    if modifiers.explode.style == "compound":
        pool = [end + burst * max(1, depth * limits.NUMBER)] * dice.number
    else:
        penalty = 1 if modifiers.explode.style == "penetrate" else 0
        spare = (
            min(modifiers.keep.number + modifiers.keep.other_end, limits.DICE_THROWN) + 1
            if modifiers.keep
            else 1
        )
        pool = [burst, end - penalty] * dice.number + [burst - penalty] * spare * depth
    return tally(pool, modifiers, [])[0]
