"""The exact distribution of one dice term."""

from collections.abc import Callable
from math import comb

from rules.dice.tree import Dice, Explode, Keep, Modifiers, overlap
from rules.dice.weights import NEGLIGIBLE, Effort, TooCostly, Weights, added, best, repeated


def term_weights(dice: Dice, effort: Effort) -> Weights:
    modifiers = dice.modifiers or Modifiers()
    explode, keep = modifiers.explode, modifiers.keep
    die = _one_throw(dice, modifiers, effort)

    def worth(face: int) -> int:
        return modifiers.worth(modifiers.clamp(face))

    if explode and explode.style == "compound":
        die = _chain(die, explode, dice.number, lambda face: face, effort)
    elif explode and keep:
        return _kept_with_extras(die, dice.number, explode, keep, worth, effort)
    elif explode:
        chain = _chain(die, explode, dice.number, worth, effort)
        return repeated(chain, dice.number, effort, endless=True)
    if keep:
        return _kept(die, dice.number, keep.ranks(dice.number), worth, effort)
    worths = mapped(die, worth) if dice.modifiers else die
    return repeated(worths, dice.number, effort, endless=bool(explode))


def mapped(weights: Weights, change: Callable[[int], int]) -> Weights:
    changed: Weights = {}
    for outcome, weight in weights.items():
        new = change(outcome)
        changed[new] = changed.get(new, 0) + weight
    return changed


def _add_scaled(into: Weights, weights: Weights, factor: int) -> None:
    for outcome, weight in weights.items():
        into[outcome] = into.get(outcome, 0) + weight * factor


def _one_throw(dice: Dice, modifiers: Modifiers, effort: Effort) -> Weights:
    """Weigh the faces of one die after its rerolls."""
    effort.hold(dice.sides, 0)
    if not modifiers.reroll:
        return dict.fromkeys(dice.faces, 1)
    again, until = modifiers.reroll
    if until:
        return {face: 1 for face in dice.faces if face not in again}
    rerolled = sum(face in again for face in dice.faces)
    return {face: rerolled + dice.sides * (face not in again) for face in dice.faces}


def _split(die: Weights, explode: Explode) -> tuple[Weights, Weights]:
    ending = {face: weight for face, weight in die.items() if face not in explode.faces}
    return ending, {face: weight for face, weight in die.items() if face in explode.faces}


def _chain(
    die: Weights, explode: Explode, number: int, worth: Callable[[int], int], effort: Effort
) -> Weights:
    """Give the worth of one die together with all the dice that it sets off."""
    ending, bursting = _split(die, explode)
    total, bursts = sum(die.values()), sum(bursting.values())
    # Find the depth past which the chance that any of the dice is still exploding is negligible.
    depth, deeper, scale = 0, bursts * number * NEGLIGIBLE, total
    while deeper > scale:
        effort.spend(5, scale.bit_length())
        depth, deeper, scale = depth + 1, deeper * bursts, scale * total
    penalty = 1 if explode.style == "penetrate" else 0
    last = mapped(ending, lambda face: worth(face - penalty))
    middle = mapped(bursting, lambda face: worth(face - penalty))
    chain = {outcome: weight * total**depth for outcome, weight in mapped(ending, worth).items()}
    so_far = mapped(bursting, worth)
    for level in range(depth):
        effort.spend(4 * len(so_far) + 40, scale.bit_length(), scale.bit_length() // 2)
        with effort.setting_aside(len(chain) + len(last), scale.bit_length()):
            _add_scaled(chain, added(so_far, last, effort), total ** (depth - 1 - level))
        so_far = added(so_far, middle, effort)
    return chain


def _kept(
    die: Weights, number: int, ranks: range, worth: Callable[[int], int], effort: Effort
) -> Weights:
    """Give the worth of the dice at some ranks of a sorted pool."""
    if len(ranks) == number:
        return repeated(mapped(die, worth), number, effort)
    if ranks.start > 0 and ranks.stop < number:
        return _middle(die, number, ranks, worth, effort)
    faces = sorted(die, reverse=ranks.start > 0)
    return best([(worth(face), die[face]) for face in faces], number, len(ranks), effort)


def _middle(
    die: Weights, number: int, ranks: range, worth: Callable[[int], int], effort: Effort
) -> Weights:
    """Keep the middle of a pool, by dealing the dice out to the faces from the lowest up."""
    dealt: dict[int, Weights] = {0: {0: 1}}  # by how many dice have a face so far
    for face in sorted(die):
        further: dict[int, Weights] = {}
        for placed, totals in dealt.items():
            effort.spend(8 * (number - placed + 1) * len(totals), 5 * number)
            for count in range(number - placed + 1):
                gain = worth(face) * len(overlap(ranks, range(placed, placed + count)))
                ways = comb(number - placed, count) * die[face] ** count
                shifted = {total + gain: weight for total, weight in totals.items()}
                _add_scaled(further.setdefault(placed + count, {}), shifted, ways)
        dealt = further
    return dealt[number]


def _kept_with_extras(
    die: Weights,
    number: int,
    explode: Explode,
    keep: Keep,
    worth: Callable[[int], int],
    effort: Effort,
) -> Weights:
    """Keep from a pool that explosions enlarge.

    Such a pool always has `number` dice that ended and some that exploded. Once it is known how
    many lie below, on and above the exploding faces, the three groups are independent.
    """
    if explode.style == "penetrate":
        raise TooCostly  # its extra dice are unlike the first, so there are no such groups
    ending, bursting = _split(die, explode)
    below = {face: weight for face, weight in ending.items() if face < explode.faces.start}
    above = {face: weight for face, weight in ending.items() if face >= explode.faces.stop}
    total, ends, bursts = (sum(part.values()) for part in (die, ending, bursting))
    known: dict[tuple[int, int, range], Weights] = {}
    mixture: Weights = {}
    extras, covered = 0, 0
    while (total ** (number + extras) - covered) * NEGLIGIBLE > total ** (number + extras):
        orders = comb(number + extras - 1, extras)
        ranks = keep.ranks(number + extras)
        effort.hold(len(mixture) + 20, (number + extras) * total.bit_length())
        for low in range(0 if above else number, (number if below else 0) + 1):
            pool, first = {0: 1}, 0
            for group, size in enumerate((low, extras, number - low)):
                share = range(max(ranks.start - first, 0), min(ranks.stop - first, size))
                if size:
                    if (group, size, share) not in known:
                        faces = (below, bursting, above)[group]
                        known[group, size, share] = _kept(faces, size, share, worth, effort)
                    pool = added(pool, known[group, size, share], effort)
                first += size
            _add_scaled(mixture, pool, orders * comb(number, low))
        covered = (covered + orders * ends**number * bursts**extras) * total
        mixture = {outcome: weight * total for outcome, weight in mixture.items()}
        extras += 1
    return mixture
