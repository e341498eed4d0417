"""A fight: whom each side attacks, what its blows do, and what the monsters are worth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.dice.roller import Rolled, Roller
from rules.dice.source import DiceSource
from rules.dice.tree import Statement
from rules.game.attacks import (
    ToHit,
    Wound,
    armor_class,
    hurt_character,
    hurt_monster,
    past_armor,
    roll_to_hit,
)
from rules.game.house_rules import HouseRules
from rules.game.monsters import Group, Monster, rolled_total
from rules.game.sheet import Sheet


class Foe(NamedTuple):
    place: int  # of its group in the fight
    group: Group
    monster: Monster

    @property
    def name(self) -> str:
        return self.group.name_of(self.monster)

    def is_among(self, place: int, numbers: Sequence[int]) -> bool:
        return self.place == place and (not numbers or self.monster.number in numbers)


class Strike(NamedTuple):
    to_hit: ToHit
    roll: Rolled | None  # of the damage, unless it missed
    damage: int  # that passed any armour
    struck: Foe | None  # as the blow left it


def standing(groups: Sequence[Group]) -> list[Foe]:
    return [Foe(at, group, it) for at, group in enumerate(groups) for it in group.standing]


def choose_target(foes: Sequence[Foe], last_fought: tuple[int, int] | None) -> Foe:
    """Return the foe last fought, given as its place and number, or else the first."""
    return next((foe for foe in foes if (foe.place, foe.monster.number) == last_fought), foes[0])


def strike(
    to_hit: ToHit, dice: Statement, foe: Foe | None, rules: HouseRules, source: DiceSource
) -> Strike:
    """Roll the damage of a character's blow, if it hit, and deal it to any foe."""
    if not to_hit.hits:
        return Strike(to_hit, None, 0, foe)
    roll = Roller(source).roll(dice)
    damage = past_armor(max(roll.total, 0), to_hit.ac if foe else 0, rules)
    if foe and damage:
        hurt = hurt_monster(foe.monster, foe.group.kind, damage, rules, source)
        foe = Foe(foe.place, foe.group.with_monster(hurt), hurt)
    return Strike(to_hit, roll, damage, foe)


class Assault(NamedTuple):
    """The monsters' turn, as the GM orders it."""

    attackers: Sequence[Foe]
    round: int
    has_named_victims: bool = False
    bonus: int = 0
    dice: str = ""  # in place of the monsters' own


class MonsterBlow(NamedTuple):
    attacker: str
    victim: str
    dice: str
    to_hit: ToHit
    damage: int
    wound: Wound | None


@dataclass
class Victim:
    before: Sheet
    after: Sheet
    blows: list[MonsterBlow]

    @property
    def damage(self) -> int:
        return sum(blow.damage for blow in self.blows)


def roll_assault(
    assault: Assault, party: Sequence[Sheet], rules: HouseRules, source: DiceSource
) -> tuple[list[MonsterBlow], list[Victim]]:
    """Share the attacks among those still up. Return the blows in order, and by victim."""
    blows, victims = [], [Victim(sheet, sheet, []) for sheet in party]
    # Each round starts where the last left off, so that nobody is always spared.
    start = 0 if assault.has_named_victims else (assault.round - 1) * len(assault.attackers)
    for turn, (foe, routine) in enumerate(_routines(assault, len(party), rules), start):
        up = [victim for victim in victims if not victim.after.is_down] or victims
        victim = up[turn % len(up)]
        bonus = foe.group.kind.bonus(rules) + assault.bonus
        for dice in routine:
            to_hit = roll_to_hit(armor_class(victim.after, rules), bonus, rules, source)
            damage, wound = 0, None
            if to_hit.hits:
                damage = past_armor(max(rolled_total(dice, source), 1), to_hit.ac, rules)
                victim.after, wound = hurt_character(victim.after, damage, rules, source)
            blow = MonsterBlow(foe.name, victim.after.name, dice, to_hit, damage, wound)
            blows.append(blow)
            victim.blows.append(blow)
    return blows, victims


def _routines(assault: Assault, victims: int, rules: HouseRules) -> Iterator[tuple[Foe, list[str]]]:
    """Yield the attacks that go to one victim. They are split if named victims outnumber foes."""
    for foe in assault.attackers:
        routine = [assault.dice or dice for dice in foe.group.kind.attacks(rules)]
        if assault.has_named_victims and len(assault.attackers) < victims:
            yield from ((foe, [dice]) for dice in routine)
        else:
            yield foe, routine


def experience(groups: Sequence[Group], rules: HouseRules) -> tuple[int, int]:
    """Return the XP for the fallen, and for every monster. One that fled has not fallen."""
    worths = [(it.state, group.kind.worth(rules)) for group in groups for it in group.monsters]
    return sum(xp for state, xp in worths if state == "down"), sum(xp for _, xp in worths)
