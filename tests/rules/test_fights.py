"""The rules of a fight, with loaded dice and no table."""

from dataclasses import replace

import pytest

from rules.dice.parser import parse_single
from rules.game.attacks import roll_to_hit
from rules.game.fight import Assault, choose_target, experience, roll_assault, standing, strike
from rules.game.initiative import roll_order
from rules.game.monsters import FIRST_LOSS, HALF_DOWN, Group, Kind, Monster, morale_due
from rules.game.sheet import Sheet
from rules.house.layers import defaults, preset_house

USUAL, BX, CAIRN = defaults().rules, preset_house("bx").rules, preset_house("cairn").rules
GHOUL = Kind("ghoul", dice=2, ac=13, damage=("1d3", "1d6"))
RAT = Kind("rat", ac=12, damage=("1d4",), armor_points=1)
HILDA, ODO, WAT = (
    Sheet(name, {"str": 10}, ac=14, armor_points=2, hp=5, max_hp=5)
    for name in ("Hilda", "Odo", "Wat")
)
MISSES = [1] * 8


class Dice:
    """Gives its faces, and fails if it is asked for more."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def throw(self, count, sides):
        thrown = [self.faces.pop(0) for _ in range(count)]
        assert max(thrown) <= sides
        return thrown


def group(kind, *hit_points):
    monsters = (Monster(number, hp, 4, is_down=not hp) for number, hp in enumerate(hit_points, 1))
    return Group(kind, tuple(monsters))


def foes(kind, count):
    return standing([group(kind, *[4] * count)])


def test_the_standing_are_listed_with_their_places():
    found = standing([group(GHOUL, 0, 4, 4), group(RAT, 4)])
    assert [(it.place, it.name) for it in found] == [(0, "ghoul 2"), (0, "ghoul 3"), (1, "rat")]
    assert [it.is_among(0, ()) for it in found] == [True, True, False]
    assert [it.is_among(0, (1, 3)) for it in found] == [False, True, False]


@pytest.mark.parametrize(
    ("last_fought", "target"),
    [(None, "ghoul 2"), ((0, 3), "ghoul 3"), ((1, 1), "rat"), ((0, 1), "ghoul 2")],
)
def test_the_target_is_the_one_last_fought_while_it_stands(last_fought, target):
    found = standing([group(GHOUL, 0, 4, 4), group(RAT, 4)])
    assert choose_target(found, last_fought).name == target


@pytest.mark.parametrize(
    ("rules", "ac", "face", "hits"),
    [
        (USUAL, 13, 11, True),
        (USUAL, 13, 10, False),
        (USUAL, 30, 20, False),
        (USUAL, 2, 1, True),
        (BX, 30, 20, True),
        (BX, 2, 1, False),
    ],
)
def test_a_roll_and_its_bonus_must_reach_the_ac_unless_naturals_count(rules, ac, face, hits):
    assert roll_to_hit(ac, 2, rules, Dice(face)).hits is hits


def test_an_edge_keeps_one_of_two_dice_and_ones_own_roll_throws_none():
    assert roll_to_hit(13, 0, USUAL, Dice(4, 17), "advantage").face == 17
    assert roll_to_hit(13, 0, USUAL, Dice(4, 17), "disadvantage").face == 4
    assert roll_to_hit(13, 0, USUAL, Dice(), "advantage", own_roll=9).face == 9


def test_where_attacks_always_hit_no_d20_counts():
    to_hit = roll_to_hit(3, 0, CAIRN, Dice(), own_roll=1)
    assert (to_hit.face, to_hit.hits) == (None, True)


def blow(foe, ac, rules, *faces):
    dice = Dice(*faces)
    outcome = strike(roll_to_hit(ac, 0, rules, dice), parse_single("1d8"), foe, rules, dice)
    assert not dice.faces
    return outcome


def test_a_miss_rolls_no_damage():
    foe = foes(GHOUL, 1)[0]
    outcome = blow(foe, 13, USUAL, 12)
    assert (outcome.roll, outcome.damage, outcome.struck) == (None, 0, foe)


@pytest.mark.parametrize(("damage", "left"), [(3, 1), (4, 0), (8, 0)])
def test_a_hit_hurts_only_its_target(damage, left):
    outcome = blow(foes(GHOUL, 2)[1], 13, USUAL, 13, damage)
    assert (outcome.damage, outcome.struck.group) == (damage, group(GHOUL, 4, left))


def test_armour_points_come_off_only_a_blow_at_a_monster():
    assert blow(foes(RAT, 1)[0], 1, CAIRN, 3).damage == 2
    assert blow(None, 1, CAIRN, 3).damage == 3


@pytest.mark.parametrize(("save", "is_down"), [(7, False), (8, True)])
def test_damage_past_a_monsters_hit_points_wounds_it_and_calls_for_a_save(save, is_down):
    rat = blow(foes(RAT, 1)[0], 1, CAIRN, 8, save).struck.monster
    assert (rat.hp, rat.wounds, rat.is_down) == (0, 3, is_down)


def victims_of(assault, party, *faces):
    return [it.victim for it in roll_assault(assault, party, USUAL, Dice(*faces))[0]]


def test_each_round_starts_where_the_last_left_off_unless_victims_are_named():
    rats, party = foes(RAT, 2), [HILDA, ODO, WAT]
    assert victims_of(Assault(rats, 1), party, *MISSES) == ["Hilda", "Odo"]
    assert victims_of(Assault(rats, 2), party, *MISSES) == ["Wat", "Hilda"]
    assert victims_of(Assault(rats, 2, True), party, *MISSES) == ["Hilda", "Odo"]


def test_a_monster_splits_its_attacks_only_to_reach_those_named():
    ghoul, party = foes(GHOUL, 1), [HILDA, ODO]
    assert victims_of(Assault(ghoul, 1), party, *MISSES) == ["Hilda", "Hilda"]
    assert victims_of(Assault(ghoul, 1, True), party, *MISSES) == ["Hilda", "Odo"]


def test_the_fallen_are_spared_while_anyone_stands():
    rats, dying = Assault(foes(RAT, 3), 1), replace(HILDA, hp=1)
    assert victims_of(rats, [dying, ODO], 20, 4, 1, 1) == ["Hilda", "Odo", "Odo"]
    assert victims_of(rats, [dying], 20, 4, 1, 1) == ["Hilda"] * 3


def test_a_victims_damage_adds_up():
    assault = Assault(foes(GHOUL, 1), 1)
    blows, (hilda, odo) = roll_assault(assault, [HILDA, ODO], USUAL, Dice(12, 1, 12, 3))
    assert [(it.dice, it.to_hit.needed, it.damage) for it in blows] == [
        ("1d3", 12, 1),
        ("1d6", 12, 3),
    ]
    assert (hilda.before, hilda.after.hp, hilda.damage, hilda.blows) == (HILDA, 1, 4, blows)
    assert (odo.after, odo.blows) == (ODO, [])


def test_the_gms_bonus_and_dice_count_and_a_hit_deals_at_least_one():
    assault = Assault(foes(RAT, 1), 1, bonus=3, dice="1d8-9")
    (hit,), _ = roll_assault(assault, [HILDA], USUAL, Dice(11, 8))
    assert (hit.to_hit.needed, hit.damage) == (11, 1)


def test_damage_past_a_characters_armour_and_hit_points_is_a_wound():
    assault = Assault(foes(RAT, 1), 1, dice="1d10")
    (hit,), (hilda,) = roll_assault(assault, [HILDA], CAIRN, Dice(10, 7))
    assert (hit.damage, hit.wound.score, hit.wound.stands) == (8, 7, True)
    assert (hilda.after.hp, hilda.after.is_down) == (0, False)


@pytest.mark.parametrize(
    ("down", "rolled_for", "due"),
    [
        (0, 0, None),
        (1, 0, FIRST_LOSS),
        (2, FIRST_LOSS, None),
        (3, FIRST_LOSS, HALF_DOWN),
        (3, 0, HALF_DOWN),
        (5, HALF_DOWN, None),
        (6, 0, None),
    ],
)
def test_morale_is_due_once_at_the_first_loss_and_once_at_half(down, rolled_for, due):
    six = group(RAT, *[0] * down, *[4] * (6 - down))
    assert morale_due(replace(six, morale_stage=rolled_for)) == due


def test_only_the_fallen_earn_xp_and_not_those_that_fled():
    ghouls = group(GHOUL, 0, 0, 4)
    ghouls = ghouls.with_monster(replace(ghouls.monsters[1], is_gone=True))
    assert experience([ghouls, group(RAT, 0)], USUAL) == (40, 100)
    assert experience([ghouls], CAIRN) == (0, 0)


def test_initiative_is_rolled_once_for_each_group_that_stands():
    groups = [group(GHOUL, 4, 4), group(RAT, 0), group(Kind("ogre"), 4)]
    order = roll_order(["Hilda", "Odo"], ["ghouls +1", "Odo +2"], groups, Dice(3, 4, 1, 3))
    assert order == [(6, ["Odo (4 +2)"]), (3, ["Hilda", "ogre"]), (2, ["ghouls (1 +1)"])]
