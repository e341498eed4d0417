"""Fair dice from a stream of random bytes."""

from collections.abc import Callable
from functools import cache
from typing import Protocol

_REFILL = 512


class DiceSource(Protocol):
    """Anything that can throw dice."""

    def throw(self, count: int, sides: int) -> list[int]:
        """Throw dice numbered from 1."""


class FairDice:
    """Dice cut from random bytes, with the bytes that would favour low faces thrown away."""

    def __init__(self, random_bytes: Callable[[int], bytes]) -> None:
        self._random_bytes = random_bytes
        self._ready: dict[int, list[int]] = {}

    def throw(self, count: int, sides: int) -> list[int]:
        """Throw dice numbered from 1."""
        ready = self._ready.get(sides)
        if ready is None:
            if sides > 255:
                return self._throw_large(count, sides)
            ready = self._ready[sides] = []
        while (spare := len(ready) - count) < 0:
            ready += self._random_bytes(count + _REFILL).translate(*_byte_faces(sides))
        faces = ready[spare:]
        del ready[spare:]
        return faces

    def _throw_large(self, count: int, sides: int) -> list[int]:
        fair = 2**32 - 2**32 % sides
        faces: list[int] = []
        while len(faces) < count:
            numbers = memoryview(self._random_bytes(4 * (count - len(faces)))).cast("I")
            faces += [number % sides + 1 for number in numbers if number < fair]
        return faces


@cache
def _byte_faces(sides: int) -> tuple[bytes, bytes]:
    """Give each byte's face, and the bytes left over after the last whole set of faces."""
    return bytes(byte % sides + 1 for byte in range(256)), bytes(range(256 - 256 % sides, 256))
