"""A blow's words with a sheet laid under them, ready to roll."""

from dataclasses import replace

from rules.dice.parser import parse_single
from rules.dice.tree import Statement
from rules.game.advancement import modifier
from rules.game.attacks import as_one_blow, own_terms
from rules.game.check import Term
from rules.game.house_rules import HouseRules
from rules.game.line import Modifier
from rules.game.sheet import Sheet
from rules.text.errors import Offer, Refusal
from rules.text.tidying import fold
from rules.text.values import frozen
from rules.words.damage_line import AttackLine, DamageLine
from rules.words.reader import read
from rules.words.scope import Scope

_SIZES = {"small": -1, "medium": 0, "large": 1}


@frozen
class Blow:
    statement: Statement  # its note is the label
    subject: str
    notes: tuple[str, ...]
    to_hit: tuple[Term, ...] = ()

    @property
    def bonus(self) -> int:
        return sum(term.value for term in self.to_hit)


def blow_of(line: DamageLine, sheet: Sheet | None, rules: HouseRules) -> Blow:
    """Work out a blow. A sheet lends its weapon, its bonus to hit and any strength in melee."""
    typed_plus = line.weapon.plus if line.weapon else 0
    carried = _carried(line, sheet, rules)
    magic = _magic_of(carried) if carried else 0
    notes, own_plus = list[str](), 0 if typed_plus == magic else typed_plus
    if magic and typed_plus == magic and isinstance(line, AttackLine):
        notes.append(f"The weapon's {magic:+} counts once. For another, write “{magic:+} to hit”.")
    struck = _with_carried(line, carried) if carried else line
    weapon = struck.weapon.name if struck.weapon else ""
    is_missile = line.is_thrown or fold(weapon) in rules.combat.missiles
    bonuses = [Modifier(magic, ""), *line.bonuses]
    to_hit: list[Term] = []
    if isinstance(line, AttackLine):
        typed = (Modifier(own_plus, ""), *line.to_both, *line.to_hit)
        to_hit = own_terms(sheet, is_missile, rules) if sheet else []
        to_hit += [
            Term(magic, weapon or "weapon"),
            *(Term(it.value, it.reason or "modifier") for it in typed),
        ]
        bonuses += line.to_both
    else:
        bonuses.append(Modifier(own_plus, ""))
    if sheet and not is_missile:
        bonuses.append(
            Modifier(modifier(sheet, rules.combat.melee, rules), str(rules.combat.melee).upper())
        )
    dice = _base_roll(struck, rules, [] if carried else notes)
    statement = parse_single(_notation(dice, struck, bonuses, rules))._replace(note=struck.label)
    return Blow(statement, _subject(struck), tuple(notes), tuple(it for it in to_hit if it.value))


def _carried(line: DamageLine, sheet: Sheet | None, rules: HouseRules) -> DamageLine | None:
    """Read a sheet's weapon, unless the line names another, a size or dice."""
    # Outside an attack, words such as "holy water" may be what does the damage.
    may_be_it = isinstance(line, AttackLine) or line.weapon or not line.label
    if not (sheet and sheet.weapon and may_be_it) or line.size or line.dice:
        return None
    try:
        own = read(DamageLine, f"publicly, {sheet.weapon}", Scope(rules))
    except Refusal:
        if line.weapon:
            return None
        raise Refusal(
            f"I cannot read the sheet's “{sheet.weapon}”. Name a weapon, or dice."
        ) from None
    return None if line.weapon and line.weapon.name != (own.weapon and own.weapon.name) else own


def _magic_of(carried: DamageLine) -> int:
    return (carried.weapon.plus if carried.weapon else 0) + sum(it.value for it in carried.bonuses)


def _with_carried(line: DamageLine, carried: DamageLine) -> DamageLine:
    label = " ".join(dict.fromkeys(filter(None, (carried.label, line.label))))
    more_dice = (*carried.more_dice, *line.more_dice)
    return replace(
        line,
        weapon=carried.weapon,
        size=carried.size,
        dice=carried.dice,
        more_dice=more_dice,
        label=label,
    )


def _notation(dice: str, line: DamageLine, bonuses: list[Modifier], rules: HouseRules) -> str:
    roll = as_one_blow(dice + "".join(line.more_dice), rules)
    roll += "".join(
        f"{it.value:+}" + (f"[{it.reason}]" if it.reason else "") for it in bonuses if it.value
    )
    factors = "*2" * line.backstab + (line.factor or "")
    if "-" in roll:
        return f"max(1, {roll}){factors}"
    return f"({roll}){factors}" if "+" in roll and factors else roll + factors


def _base_roll(line: DamageLine, rules: HouseRules, notes: list[str]) -> str:
    """Give the weapon's dice, and add a note of any word that does not count."""
    weapon, size = line.weapon.name if line.weapon else "", line.size
    own = {fold(name): dice for name, dice in rules.combat.damage.items()}.get(fold(weapon))
    usual = own or rules.combat.usual_damage
    if line.dice and line.dice != usual:
        notes.append(f"“{line.dice}” replaces the usual {usual}.")
    if line.dice or own:
        return line.dice or usual
    if rules.weapon_damage != "by_size":
        if size:
            notes.append(f"“{size}” not counted: every weapon deals {usual} here.")
        return usual
    if not (weapon or size or isinstance(line, AttackLine)):
        sized = (Offer(replace(line, size=it).plain(), it) for it in _SIZES)
        raise Refusal("Damage goes by size here, and I don't know this weapon's.", *sized)
    if weapon and size not in (None, rules.weapons[weapon]):
        notes.append(f"“{size}” replaces the {weapon}'s usual size, {rules.weapons[weapon]}.")
    size = size or rules.weapons.get(weapon, "medium")
    return f"{usual}{_SIZES[size]:+}[{size}]" if _SIZES[size] else usual


def _subject(line: DamageLine) -> str:
    weapon = line.weapon.name if line.weapon else line.size and f"{line.size} weapon"
    return ", ".join(filter(None, ("damage", weapon, "backstab" * line.backstab)))
