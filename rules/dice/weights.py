"""Exact arithmetic on whole-number weights: the polynomials behind the odds."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate, pairwise, repeat
from math import comb
from operator import add, mul, sub
from typing import TypeAlias

Weights: TypeAlias = dict[int, int]  # outcome -> number of ways

NEGLIGIBLE = 10**12  # explosions are followed until less than one part in this is left
_STEPS = 7_000_000
_MOST_BYTES = 18_000_000  # in one table of weights
_MOST_SET_ASIDE = 24_000_000  # in all that wait while another is worked out
_BITS_IN_STEP = 700


class TooCostly(Exception):
    """The exact answer needs more time or memory than one command may have."""


class Effort:
    """A budget of work, charged before the work is done. A step is about 0.1 microseconds."""

    def __init__(self, steps: int = _STEPS) -> None:
        self._left, self._set_aside = steps, 0

    def spend(self, operations: int, bits: int = 0, factor_bits: int = 0) -> None:
        """Charge for additions of numbers of some size, or multiplications by a factor."""
        self._left -= operations * (1 + bits * (1 + factor_bits // 60) // _BITS_IN_STEP)
        if self._left < 0:
            raise TooCostly

    def hold(self, outcomes: int, bits: int) -> None:
        """Charge for keeping a table of weights."""
        if _bytes_for(outcomes, bits) > _MOST_BYTES:
            raise TooCostly
        self.spend(outcomes * 3, bits)

    @contextmanager
    def setting_aside(self, outcomes: int, bits: int) -> Iterator[None]:
        """Count weights that stay in memory during some more work."""
        size = _bytes_for(outcomes, bits)
        if self._set_aside + size > _MOST_SET_ASIDE:
            raise TooCostly
        self._set_aside += size
        try:
            yield
        finally:
            self._set_aside -= size


def _bytes_for(outcomes: int, bits: int) -> int:
    return outcomes * (120 + bits // 8)


def bits_in(weights: Weights) -> int:
    """Give the size of the largest weight."""
    return max(weights.values()).bit_length()


def _dense(weights: Weights, effort: Effort) -> tuple[int, list[int]]:
    low, high = min(weights), max(weights)
    effort.hold(high - low + 1, 0)
    return low, list(map(weights.get, range(low, high + 1), repeat(0)))


def _sparse(low: int, ways: list[int]) -> Weights:
    return {outcome: weight for outcome, weight in enumerate(ways, low) if weight}


def _changes(ways: list[int]) -> dict[int, int]:
    """Multiply by (1 - x). Dice have long runs of equal weights, so few terms are left."""
    return {at: now - last for at, (last, now) in enumerate(pairwise([0, *ways, 0])) if now != last}


def repeated(die: Weights, number: int, effort: Effort, endless: bool = False) -> Weights:
    """Give the sum of a number of like dice, without its negligible tail if they are endless.

    With the die written as P / (1 - x), the sum F = (P / (1 - x))^n satisfies
    F' P (1 - x) = n F (P' (1 - x) + P). Comparing coefficients gives each weight from a few
    earlier ones: three, for plain dice.
    """
    if number <= 1:
        return die if number else {0: 1}
    low, ways = _dense(die, effort)
    if len(ways) == 2:
        return _binomial(low, ways, number, effort)
    changes = _changes(ways)
    steps = []
    for back in {at + shift for at in changes for shift in (0, 1)} - {0}:
        here, before = changes.get(back, 0), changes.get(back - 1, 0)
        fixed = back * (number + 1) * (here - before) + 2 * number * before
        steps.append((-back, fixed, here - before))
    last, total = (len(ways) - 1) * number, sum(ways) ** number
    bits, factor_bits = total.bit_length(), bits_in(die)
    left, negligible = total, total // NEGLIGIBLE if endless else 0
    sums = [0] * len(ways) + [ways[0] ** number]
    if not endless:
        effort.hold(last, bits)
    for outcome in range(1, last + 1):
        left -= sums[-1]
        if left <= negligible:
            break
        if outcome % 256 == 1:  # charged in batches, since an endless sum stops early
            effort.spend(min(256, last) * (len(steps) + 1) * 2, bits, factor_bits)
        weight = 0
        for back, fixed, scale in steps:
            weight += (fixed - outcome * scale) * sums[back]
        sums.append(weight // (outcome * ways[0]))
    return _sparse(low * number, sums[len(ways) :])


def _binomial(low: int, ways: list[int], number: int, effort: Effort) -> Weights:
    """Give the sum of dice that each only miss or hit, as in a pool of successes."""
    misses, hits = ways
    effort.hold(number, (misses + hits).bit_length() * number)
    sums = [misses**number]
    for count in range(number):
        sums.append(sums[-1] * (hits * (number - count)) // (misses * (count + 1)))
    return dict(enumerate(sums, low * number))


def added(one: Weights, other: Weights, effort: Effort) -> Weights:
    """Give the sum of two independent results."""
    if len(other) > len(one):
        one, other = other, one
    bits, factor_bits = bits_in(one), bits_in(other)
    span = max(one) - min(one) + max(other) - min(other)
    # Outcomes that are few or far apart are cheaper to pair off than to lay out as polynomials.
    if len(other) == 1 or span > len(one) * len(other):
        effort.spend(len(one) * len(other), bits, factor_bits)
        effort.hold(len(one) * len(other), bits + factor_bits)
        sums: Weights = {}
        for shift, factor in other.items():
            for outcome, weight in one.items():
                sums[outcome + shift] = sums.get(outcome + shift, 0) + weight * factor
        return sums
    (low, ways), (other_low, other_ways) = _dense(one, effort), _dense(other, effort)
    effort.hold(span, bits + factor_bits)
    changes = _changes(other_ways)
    if len(changes) > 16:
        return _sparse(low + other_low, _packed_product(ways, other_ways, effort))
    return _sparse(low + other_low, _times(ways, changes, bits, effort))


def _times(ways: list[int], changes: dict[int, int], bits: int, effort: Effort) -> list[int]:
    """Multiply by the polynomial with these changes: a shifted copy each, then a running sum."""
    size = len(ways)
    factor_bits = max(map(abs, changes.values())).bit_length()
    effort.spend((size * (len(changes) + 1)) // 2 + 20, bits, factor_bits)
    product = [0] * (size + max(changes))
    for at, change in changes.items():
        scaled = ways if abs(change) == 1 else map(mul, ways, repeat(abs(change)))
        product[at : at + size] = map(add if change > 0 else sub, product[at : at + size], scaled)
    return list(accumulate(product[:-1]))


def _packed_product(one: list[int], other: list[int], effort: Effort) -> list[int]:
    """Multiply two polynomials as two large integers, which Python does far faster."""
    width = (sum(one) * sum(other)).bit_length() // 8 + 1
    small, large = sorted((len(one) * width, len(other) * width))
    # Karatsuba multiplication takes time n ** 1.585.
    effort.spend(6 * (len(one) + len(other)) + int(large * small**0.585 / 80))
    first, second = (
        int.from_bytes(b"".join(way.to_bytes(width, "little") for way in ways), "little")
        for ways in (one, other)
    )
    packed = (first * second).to_bytes((len(one) + len(other) - 1) * width, "little")
    starts = range(0, len(packed), width)
    return [int.from_bytes(packed[at : at + width], "little") for at in starts]


def best(faces: list[tuple[int, int]], number: int, kept: int, effort: Effort) -> Weights:
    """Give the total worth of the best few of a number of dice.

    Faces come as (worth, weight), best first. Each pool has one face on which its last kept die
    lies, and a number of dice strictly better than that face; the sum runs over both.
    """
    worse = sum(weight for _, weight in faces)
    if not kept:
        return {0: worse**number}
    bits = worse.bit_length() * number
    worths = [worth for worth, _ in faces]
    low, span = min(worths), max(worths) - min(worths)
    effort.hold(span * kept + 1, bits)
    effort.spend(len(faces) * (kept * 6 + span // 8 + 20), bits, bits // 4)
    totals = [0] * (span * kept + 1)
    better: Weights = {}
    for worth, weight in faces:
        worse -= weight
        ways = _ways_to_fill(number, kept, weight, worse)
        # Horner's rule in the better dice, each counted by how far it is from this face.
        start, sums = 0, [ways[-1] if better else ways[0]]
        if better and kept > 1:
            nearest, run = _dense({0: 0} | {w - worth: n for w, n in better.items()}, effort)
            changes = _changes(run)
            for count in range(kept - 2, -1, -1):
                start, sums = start + nearest, _times(sums, changes, bits, effort)
                sums += [0] * (1 - start - len(sums))
                sums[-start] += ways[count]
        at = (worth - low) * kept + start
        totals[at : at + len(sums)] = map(add, totals[at : at + len(sums)], sums)
        better[worth] = better.get(worth, 0) + weight
    return _sparse(low * kept, totals)


def _ways_to_fill(number: int, kept: int, weight: int, worse: int) -> list[int]:
    """For each count of better dice, count the ways that this face fills the other kept places."""
    spare = number - kept
    # Ways for `spare + needed` dice to show this face at least `needed` times, and none better.
    ways = (weight + worse) ** spare
    all_spare_worse = worse ** (spare + 1)
    fills = []
    for needed in range(1, kept + 1):
        ways = ways * (weight + worse) - comb(spare + needed - 1, spare) * all_spare_worse
        all_spare_worse *= weight
        fills.append(ways * comb(number, kept - needed))
    return fills[::-1]
