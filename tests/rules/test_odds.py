"""The fast odds against icepool and brute force, and the roller against the odds."""

import random
from collections import Counter
from fractions import Fraction
from math import sqrt

import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules.dice.odds import odds_of
from rules.dice.parser import parse_dice
from rules.dice.roller import Roller
from rules.dice.source import FairDice
from rules.text.errors import Refusal


def seeded():
    return FairDice(random.Random(7).randbytes)


def chances(text):
    odds = odds_of(parse_dice(text)[0], seeded())
    assert odds.samples is None
    ways = sum(odds.weights.values())
    return {total: Fraction(weight, ways) for total, weight in odds.weights.items()}


@pytest.mark.parametrize(
    "text, oracle",
    [
        ("40d6", lambda d: 40 @ d(6)),
        ("20d8+20d6-3", lambda d: 20 @ d(8) + 20 @ d(6) - 3),
        ("20d10kh5", lambda d: d(10).highest(20, 5)),
        ("20d6dh3", lambda d: d(6).lowest(20, 17)),
        ("9d8dl2dh3", lambda d: d(8).pool(9)[2:-3].sum()),
        ("20d10t8", lambda d: 20 @ d(10).map(lambda face: int(face >= 8))),
        ("20d6!", lambda d: 20 @ d(6).explode(depth=16)),
        ("6d6!!k2", lambda d: d(6).explode(depth=16).highest(6, 2)),
        ("20d6r<3", lambda d: 20 @ d(6).reroll([1, 2], depth=1)),
        ("3d6*2d4/d3", lambda d: (3 @ d(6)) * (2 @ d(4)) // d(3)),
        ("max(2d6, d12)", lambda d: icepool.highest(2 @ d(6), d(12))),
    ],
)
def test_against_icepool(text, oracle):
    ours, theirs = chances(text), oracle(icepool.d)
    for total in {*ours, *theirs.outcomes()}:
        assert abs(ours.get(total, 0) - theirs.probability(total)) <= (1e-9 if "!" in text else 0)


class NeedsMore(Exception):
    pass


class Scripted:
    def __init__(self, faces):
        self.faces = list(faces)

    def throw(self, count, sides):
        if len(self.faces) < count:
            raise NeedsMore(sides)
        thrown, self.faces = self.faces[:count], self.faces[count:]
        return thrown


def brute_force(statement):
    """Run the roller on every sequence of faces, and give what each total's chance is at least."""
    found, pending = Counter(), [((), Fraction(1))]
    while pending:
        faces, chance = pending.pop()
        try:
            found[Roller(Scripted(faces)).roll(statement).total] += chance
        except NeedsMore as more:
            (sides,) = more.args
            if chance > 1e-3:
                pending += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return found


def one_of(options):
    return st.sampled_from(options.split("|"))


TERMS = st.tuples(
    one_of("d4|2d3|3d3|2d4|2dF"),
    one_of("|||r1|rr1|r>2"),
    one_of("||!|!!|!p|!2|!1"),
    one_of("|||min2|max2"),
    one_of("||k1|kl1|d1|dh1|k2|dl1dh1"),
    one_of("|||t3|t3f1|cs2"),
).map("".join)
EXPRESSIONS = st.tuples(TERMS, one_of("||+2|-d2|*d2|/2|*-1")).map("".join)


@settings(max_examples=200)
@given(EXPRESSIONS)
def test_generated_expressions_against_brute_force(text):
    try:
        (statement,) = parse_dice(text)
    except Refusal:
        assume(False)
    assume(not ("!p" in text and statement.terms[0].modifiers.keep))  # these are sampled
    exact, least, odds = chances(text), brute_force(statement), odds_of(statement, seeded())
    unexplored = 1 - sum(least.values())
    for total in {*exact, *least}:
        assert -1e-9 <= exact.get(total, 0) - least[total] <= unexplored + 1e-9
    assert odds.lowest in (None, min(exact))
    assert odds.highest in (None, max(exact))
    assert "!" in text or None not in (odds.lowest, odds.highest)


@pytest.mark.parametrize("text", ["d20", "d100", "d300", "4d6d1", "3d6!k2", "2d6!p", "5d10rr1t7f2"])
def test_seeded_rolls_fit_the_odds(text):
    rolls, source, (statement,) = 20_000, seeded(), parse_dice(text)
    counts = Counter(Roller(source).roll(statement).total for _ in range(rolls))
    expected = {
        total: chance * rolls for total, chance in chances(text).items() if chance * rolls > 5
    }
    chi_squared = sum((counts[total] - mean) ** 2 / mean for total, mean in expected.items())
    assert chi_squared < len(expected) + 4 * sqrt(2 * len(expected))


@pytest.mark.parametrize("sides", [1, 3, 6, 20, 100, 129, 255])
def test_every_face_is_cut_from_equally_many_bytes(sides):
    faces = FairDice(lambda _: bytes(range(256))).throw(256 - 256 % sides, sides)
    assert Counter(faces) == dict.fromkeys(range(1, sides + 1), 256 // sides)
