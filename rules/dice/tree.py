"""The syntax tree of a roll. Nodes are named tuples, the cheapest frozen value to build."""

import operator
from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

FAR = 10**12  # stands for "no end" in a range of faces
# Makes a named tuple from all its fields in a third of the usual time, for hot paths.
build = tuple.__new__

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "min": min,
    "max": max,
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}


class Reroll(NamedTuple):
    """Throw a die again, once or until it shows another face."""

    faces: range
    until: bool


class Explode(NamedTuple):
    """Throw one more die: beside the first, added into it, or worth one less."""

    faces: range
    style: Literal["extra", "compound", "penetrate"]


class Keep(NamedTuple):
    """Keep or drop some of the highest or lowest dice."""

    number: int
    highest: bool
    drop: bool
    other_end: int = 0  # how many are also dropped from the other end, as in 5d6dl1dh1

    def ranks(self, pool: int) -> range:
        """Give the places that stay, in a pool sorted from low to high."""
        number, highest, drop, other_end = self
        if other_end:
            low, high = (other_end, number) if highest else (number, other_end)
            return range(low, pool - high)
        number = number if number < pool else pool
        kept = pool - number if drop else number
        return range(pool - kept, pool) if highest != drop else range(kept)


class Modifiers(NamedTuple):
    """What is done to a term's dice, in the order in which it is done."""

    reroll: Reroll | None = None
    explode: Explode | None = None
    floor: int | None = None
    ceiling: int | None = None
    keep: Keep | None = None
    hits: range | None = None
    misses: range | None = None

    @property
    def changes_faces(self) -> bool:
        """Say whether a die can end on a face other than the one that it first showed."""
        return any(it is not None for it in (self.reroll, self.explode, self.floor, self.ceiling))

    def clamp(self, face: int) -> int:
        if self.floor is not None and face < self.floor:
            return self.floor
        return self.ceiling if self.ceiling is not None and face > self.ceiling else face

    def worth(self, face: int) -> int:
        """Give what a kept die adds to the total."""
        if self.hits is None:
            return face
        return (face in self.hits) - (self.misses is not None and face in self.misses)


class Dice(NamedTuple):
    """A term such as 4d6kh3."""

    text: str
    number: int
    sides: int
    fudge: bool = False
    modifiers: Modifiers | None = None

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fudge else range(1, self.sides + 1)

    def resting_faces(self) -> tuple[list[range], list[range]]:
        """Split the faces that a die can be left on into those that end and those that explode."""
        reroll, explode, *_ = self.modifiers or Modifiers()
        possible = [self.faces]
        if reroll and reroll.until:
            possible = _without(possible, reroll.faces)
        if not explode:
            return possible, []
        exploding = [overlap(faces, explode.faces) for faces in possible]
        return _without(possible, explode.faces), [faces for faces in exploding if faces]


class Chain(NamedTuple):
    """Operations applied from left to right. It is flat so that long sums need no recursion."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


Node: TypeAlias = int | Dice | Chain


class Comparison(NamedTuple):
    sign: str
    against: Node


class Statement(NamedTuple):
    """One result, perhaps asked for several times."""

    node: Node
    comparison: Comparison | None
    repeats: int
    note: str
    terms: tuple[Dice, ...]
    # The text around the terms, so that showing a roll needs no walk of the tree.
    between: tuple[str, ...]
    text: str


def overlap(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


def _without(ranges: list[range], gap: range) -> list[range]:
    sides = (range(-FAR, gap.start), range(gap.stop, FAR))
    return [part for faces in ranges for side in sides if (part := overlap(faces, side))]
