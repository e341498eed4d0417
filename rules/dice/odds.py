"""The odds of an expression: exact where that is affordable, and sampled where it is not."""

from collections import Counter
from math import inf, isinf, sqrt

from rules.dice.bounds import bounds
from rules.dice.pools import mapped, term_weights
from rules.dice.roller import Roller
from rules.dice.source import DiceSource
from rules.dice.tree import COMPARISONS, OPERATORS, Comparison, Dice, Node, Statement
from rules.dice.weights import Effort, TooCostly, Weights, added, bits_in
from rules.text.errors import Refusal
from rules.text.values import frozen

_LARGEST_TOTAL = 10**15
_SAMPLING_STEPS = 4_000_000
_MOST_SAMPLES = 50_000


@frozen
class Odds:
    """How an expression falls. `samples` is None when the weights are exact."""

    weights: Weights
    lowest: int | None
    highest: int | None
    mean: float
    chance: float | None
    samples: int | None

    @property
    def chance_error(self) -> float:
        """Give the most by which a sampled chance is out, 19 times in 20."""
        return 1 / sqrt(self.samples) if self.samples else 0.0

    @property
    def mean_error(self) -> float:
        """Give the most by which a sampled mean is out, 19 times in 20."""
        if not self.samples:
            return 0.0
        spread = sum(ways * (total - self.mean) ** 2 for total, ways in self.weights.items())
        return 2 * sqrt(spread) / self.samples


def odds_of(statement: Statement, source: DiceSource) -> Odds:
    """Work out the odds of one roll of a statement. The dice are used only for sampling."""
    effort, samples, test = Effort(), None, statement.comparison
    try:
        weights = exact_weights(statement.node, effort)
        chance = _chance(weights, test, effort) if test else None
    except TooCostly:
        weights, successes = _sample(statement, source)
        samples = sum(weights.values())
        chance = successes / samples if test else None
    low: float = min(weights)
    high: float = max(weights)
    if samples or any(term.modifiers and term.modifiers.explode for term in statement.terms):
        _check_size(low, high)
        low, high = bounds(statement.node)  # the weights lack the rarest totals
    _check_size(*(end for end in (low, high) if abs(end) != inf))
    mean = sum(total * ways for total, ways in weights.items()) / sum(weights.values())
    lowest, highest = (None if isinf(end) else int(end) for end in (low, high))
    return Odds(weights, lowest, highest, mean, chance, samples)


def exact_weights(node: Node, effort: Effort) -> Weights:
    """Count the ways to each total, or raise TooCostly."""
    if isinstance(node, int):
        return {node: 1}
    if isinstance(node, Dice):
        return term_weights(node, effort)
    weights = exact_weights(node.first, effort)
    for operator, operand in node.rest:
        with effort.setting_aside(len(weights), bits_in(weights)):
            other = exact_weights(operand, effort)
        if operator == "-":
            weights = added(weights, mapped(other, int.__neg__), effort)
        elif operator == "+":
            weights = added(weights, other, effort)
        else:
            weights = _combined(weights, operator, other, effort)
    return weights


def _check_size(*totals: float) -> None:
    if any(abs(total) > _LARGEST_TOTAL for total in totals):
        raise Refusal(f"I can give odds for totals up to {_LARGEST_TOTAL:,}.")


def _combined(one: Weights, operator: str, other: Weights, effort: Effort) -> Weights:
    apply, bits, factor_bits = OPERATORS[operator], bits_in(one), bits_in(other)
    effort.spend(2 * len(one) * len(other), bits, factor_bits)
    if operator == "*":
        effort.hold(len(one) * len(other) // 2, bits + factor_bits)
    results: Weights = {}
    for right, factor in other.items():
        for left, weight in one.items():
            outcome = apply(left, right)
            results[outcome] = results.get(outcome, 0) + weight * factor
    return results


def _chance(weights: Weights, test: Comparison, effort: Effort) -> float:
    margins = added(weights, mapped(exact_weights(test.against, effort), int.__neg__), effort)
    holds = COMPARISONS[test.sign]
    return sum(ways for margin, ways in margins.items() if holds(margin, 0)) / sum(margins.values())


class _Metered:
    """A dice source that counts the work done through it, in the steps that Effort uses."""

    def __init__(self, source: DiceSource) -> None:
        self._source = source
        self.steps = 0

    def throw(self, count: int, sides: int) -> list[int]:
        self.steps += 40 + 2 * count
        return self._source.throw(count, sides)


def _sample(statement: Statement, source: DiceSource) -> tuple[Weights, int]:
    metered = _Metered(source)
    totals: Counter[int] = Counter()
    successes = 0
    for _ in range(_MOST_SAMPLES):
        rolled = Roller(metered).roll(statement)
        totals[rolled.total] += 1
        successes += bool(rolled.success)
        metered.steps += len(statement.text)
        if metered.steps > _SAMPLING_STEPS:
            break
    return dict(totals), successes
