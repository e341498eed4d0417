"""One blow: whether it lands, and what it does to a character or a monster."""

import re
from dataclasses import replace
from typing import NamedTuple

from rules.dice.source import DiceSource
from rules.game.advancement import attack_bonus, modifier
from rules.game.amending import with_hp_changed
from rules.game.check import Term
from rules.game.house_rules import HouseRules
from rules.game.line import Edge
from rules.game.monsters import UNARMORED, Kind, Monster, ascending
from rules.game.sheet import FIELD_NAMED, Sheet, SheetField, shield_points, written
from rules.text.tidying import fold


def armor_class(sheet: Sheet, rules: HouseRules) -> int:
    """Return a character's ascending AC or, where attacks always hit, their armour points."""
    combat, shield = rules.combat, shield_points(sheet, rules)
    if combat.attacks == "always_hit":
        return shield if sheet.armor_points is None else sheet.armor_points
    if sheet.ac is not None:
        return ascending(sheet.ac, rules)
    known = {fold(name): ac for name, ac in combat.armor_class.items()}
    worn = known.get(fold(sheet.armor or "none"), known.get("none", UNARMORED))
    return worn + sheet.armor_bonus + shield + modifier(sheet, combat.aim, rules)


def overriding_armor(old: Sheet, new: Sheet, rules: HouseRules) -> SheetField | None:
    """Return the typed figure, if any, that keeps a change of armour or shield from counting."""
    field = FIELD_NAMED["armor_points" if rules.combat.attacks == "always_hit" else "ac"]
    if rules.combat.attacks == "checks" or written(new, field.name) is None:
        return None
    before = replace(old, ac=None, armor_points=None)
    after = replace(new, ac=None, armor_points=None, scores=old.scores, items=old.items)
    return field if armor_class(before, rules) != armor_class(after, rules) else None


def has_unknown_armor(sheet: Sheet, rules: HouseRules) -> bool:
    """Return whether a sheet's armour is of other rules, and so counts for nothing in these."""
    worn = fold(sheet.armor or "none")
    if rules.combat.attacks == "always_hit":
        return sheet.armor_points is None and (worn != "none" or sheet.ac is not None)
    if sheet.ac is not None:
        return False
    if sheet.armor is None and sheet.armor_points:
        return True
    return worn not in map(fold, rules.combat.armor_class)


def own_terms(sheet: Sheet, is_missile: bool, rules: HouseRules) -> list[Term]:
    """Return what a sheet adds to its roll to hit."""
    attribute = rules.combat.aim if is_missile else rules.combat.melee
    terms = (
        Term(attack_bonus(sheet, rules), "level"),
        Term(modifier(sheet, attribute, rules), (attribute or "").upper()),
    )
    return [term for term in terms if term.value]


def lowest_that_hits(ac: int, bonus: int, rules: HouseRules) -> int:
    """Return the face of the d20 that is needed. Over 20, nothing hits."""
    if rules.combat.attacks == "always_hit":
        return 1
    return min(max(ac - bonus, 2), 20) if rules.combat.naturals else max(ac - bonus, 1)


def chance_to_hit(needed: int, edge: Edge | None = None) -> float:
    chance = max(21 - needed, 0) / 20
    return {None: chance, "advantage": 1 - (1 - chance) ** 2, "disadvantage": chance**2}[edge]


class ToHit(NamedTuple):
    ac: int
    bonus: int
    needed: int
    face: int | None  # none, where attacks always hit

    @property
    def hits(self) -> bool:
        return self.face is None or self.face >= self.needed


def roll_to_hit(
    ac: int,
    bonus: int,
    rules: HouseRules,
    source: DiceSource,
    edge: Edge | None = None,
    own_roll: int | None = None,
) -> ToHit:
    face = None
    if rules.combat.attacks == "against_ac":
        keep = min if edge == "disadvantage" else max
        face = own_roll or keep(source.throw(2 if edge else 1, 20))
    return ToHit(ac, bonus, lowest_that_hits(ac, bonus, rules), face)


def as_one_blow(dice: str, rules: HouseRules) -> str:
    """Return the notation for "d8+d8", which is the higher die where attacks always hit."""
    parts = re.split(r" ?\+ ?(?=[0-9]*d[0-9])", dice)
    is_the_highest = rules.combat.attacks == "always_hit" and len(parts) > 1
    return f"max({', '.join(parts)})" if is_the_highest else dice


def past_armor(damage: int, armor: int | None, rules: HouseRules) -> int:
    return max(damage - (armor or 0), 0) if rules.combat.attacks == "always_hit" else damage


class Wound(NamedTuple):
    """Damage that passed the hit points, in a game where it comes off an attribute."""

    score: int  # that is left
    face: int | None  # of the save, unless no score is left
    stands: bool


def _wound(score: int, source: DiceSource, rules: HouseRules) -> Wound:
    if score <= 0:
        return Wound(0, None, False)
    face = source.throw(1, 20)[0]
    is_natural = rules.naturals is True and face in (1, 20)
    return Wound(score, face, face == 1 if is_natural else face <= score)


def hurt_monster(
    monster: Monster, kind: Kind, damage: int, rules: HouseRules, source: DiceSource
) -> Monster:
    """Take hit points from a monster, or give them back for a negative damage."""
    hp, attribute = min(monster.hp - damage, monster.max_hp), rules.combat.wounds
    if not attribute or damage <= 0:
        return replace(monster, hp=max(hp, 0), is_down=hp <= 0 and (damage > 0 or monster.is_down))
    if hp >= 0:
        return replace(monster, hp=hp)
    wounds = monster.wounds - hp
    wound = _wound(kind.score(attribute) - wounds, source, rules)
    return replace(monster, hp=0, wounds=wounds, is_down=monster.is_down or not wound.stands)


def hurt_character(
    sheet: Sheet, damage: int, rules: HouseRules, source: DiceSource
) -> tuple[Sheet, Wound | None]:
    attribute = rules.combat.wounds
    if not attribute or attribute not in sheet.scores or sheet.hp is None:
        return with_hp_changed(sheet, -damage), None
    left = max(sheet.hp, 0) - damage
    if left >= 0:
        return replace(sheet, hp=left, holds_on=not sheet.is_down), None
    wound = _wound(sheet.scores[attribute] + left, source, rules)
    scores = sheet.scores | {attribute: max(wound.score, 1)}  # the least that a sheet can have
    return replace(sheet, hp=0, scores=scores, holds_on=wound.stands and not sheet.is_down), wound
