"""Monsters: what a kind of them is made of, and how each one stands in a fight."""

from dataclasses import field, replace
from typing import Literal, NamedTuple, TypeAlias

from rules.dice.parser import parse_single
from rules.dice.roller import Roller
from rules.dice.source import DiceSource
from rules.game.house_rules import HouseRules
from rules.game.rule_values import at
from rules.text.values import frozen

State: TypeAlias = Literal["unhurt", "hurt", "badly hurt", "down", "gone"]
_USUAL_SCORE = 10
UNARMORED = 10  # ascending
FIRST_LOSS, HALF_DOWN = 1, 2  # the stages at which a group rolls morale


@frozen
class Kind:
    """A stat line. Whatever it does not give comes from the house rules."""

    name: str  # of one of them
    dice: int = 0  # hit dice, as checks count them
    plus: int = 0
    hit_points: str = ""  # rolled in place of the hit dice: 1d4, or a printed figure
    ac: int | None = None  # ascending
    armor_points: int = 0  # taken off damage, where attacks always hit
    damage: tuple[str, ...] = ()
    morale: int | None = None
    save: int | None = None
    xp: int | None = None
    scores: dict[str, int] = field(default_factory=dict)

    @property
    def whole_dice(self) -> int:
        """Return the hit dice for attacks and XP, to which 1-1 is under one."""
        return 0 if self.dice == 1 and self.plus < 0 else self.dice

    def score(self, attribute: str) -> int:
        return self.scores.get(attribute, _USUAL_SCORE)

    def defence(self, rules: HouseRules) -> int:
        """Return its ascending AC or, where attacks always hit, its armour points."""
        if rules.combat.attacks == "always_hit":
            return self.armor_points
        return UNARMORED if self.ac is None else self.ac

    def bonus(self, rules: HouseRules) -> int:
        more = rules.combat.plus_is_a_die and self.plus > 0
        return at(rules.combat.monster_bonus, self.whole_dice + more)

    def attacks(self, rules: HouseRules) -> tuple[str, ...]:
        return self.damage or (rules.combat.usual_damage,)

    def worth(self, rules: HouseRules) -> int:
        """Return the XP for one of them."""
        row = (rules.combat.xp_with_plus if self.plus > 0 else None) or rules.combat.xp
        if self.xp is not None or not row:
            return self.xp or 0
        further = max(self.whole_dice - max(row), 0)
        return int(at(row, self.whole_dice) + further * rules.combat.xp_for_each_more)


@frozen
class Monster:
    number: int
    hp: int
    max_hp: int
    is_down: bool = False
    wounds: int = 0  # taken off an attribute, in games that do so
    is_gone: bool = False  # down only in that it has left the fight, and so is worth no XP

    @property
    def state(self) -> State:
        """Return all that the players may know of it."""
        if self.is_down:
            return "gone" if self.is_gone else "down"
        if self.hp >= self.max_hp:
            return "unhurt"
        return "hurt" if 2 * self.hp > self.max_hp else "badly hurt"


@frozen
class Group:
    """The monsters of one kind in a fight."""

    kind: Kind
    monsters: tuple[Monster, ...]
    morale_stage: int = 0  # the last for which it has rolled

    def name_of(self, monster: Monster) -> str:
        return self.kind.name if len(self.monsters) == 1 else f"{self.kind.name} {monster.number}"

    def with_monster(self, changed: Monster) -> "Group":
        monsters = (changed if it.number == changed.number else it for it in self.monsters)
        return replace(self, monsters=tuple(monsters))

    @property
    def standing(self) -> list[Monster]:
        return [monster for monster in self.monsters if not monster.is_down]


def rolled_total(notation: str, source: DiceSource) -> int:
    return Roller(source).roll(parse_single(notation)).total


def roll_hit_points(kind: Kind, rules: HouseRules, source: DiceSource) -> int:
    if kind.hit_points:
        return max(rolled_total(kind.hit_points, source), 1)
    sides = rules.combat.monster_die
    faces = source.throw(kind.dice, sides) if kind.dice else source.throw(1, max(sides // 2, 1))
    return max(sum(faces) + kind.plus, 1)


class Morale(NamedTuple):
    total: int
    score: int
    dice: str

    @property
    def breaks(self) -> bool:
        return self.total > self.score


def roll_morale(kind: Kind, rules: HouseRules, source: DiceSource) -> Morale:
    if attribute := rules.combat.morale_save:
        return Morale(source.throw(1, 20)[0], kind.score(attribute), "1d20")
    dice = rules.combat.morale_dice
    return Morale(rolled_total(dice, source), kind.morale or rules.combat.morale, dice)


def morale_due(group: Group) -> int | None:
    """Return the stage that a group's losses have newly reached, if any is left to roll."""
    left, total = len(group.standing), len(group.monsters)
    stage = HALF_DOWN if 2 * left <= total else FIRST_LOSS
    return stage if 0 < left < total and stage > group.morale_stage else None


def ascending(ac: int, rules: HouseRules) -> int:
    """Read an AC that stands alone."""
    return ac if ac >= 11 or rules.combat.bare_ac == "ascending" else 19 - ac
