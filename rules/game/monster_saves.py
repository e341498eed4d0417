"""A monster's save: on its printed number, its scores, a class's rows, or its hit dice."""

from dataclasses import replace

from rules.game.check import Check, Term
from rules.game.house_rules import HouseRules
from rules.game.ladder import D20
from rules.game.line import Line
from rules.game.monsters import Kind, Monster
from rules.game.rule_values import at
from rules.game.sheet import Sheet
from rules.game.target import SAVE, build_check
from rules.text.errors import Refusal


def build_save(line: Line, kind: Kind, monster: Monster, rules: HouseRules) -> Check:
    combat = rules.combat
    if line.describes_a_roller or line.dice:
        raise Refusal("A monster saves on its own figures. Give only the threat and any modifier.")
    if combat.attacks == "always_hit":
        wounds = {combat.wounds: monster.wounds}
        scores = {it: kind.score(it) - wounds.get(it, 0) for it in rules.attributes}
        return build_check(line, Sheet(kind.name, scores, 1), rules, SAVE)
    if combat.monsters_save_as and kind.save is None:
        sheet = Sheet(kind.name, {}, max(kind.dice, 1), {combat.monsters_save_as: None})
        return build_check(replace(line, attribute=None), sheet, rules, SAVE)

    figure = kind.save or at(combat.monster_saves, kind.dice)
    helps = [*line.modifiers, (-D20.step * line.harder, "harder")]
    terms = [Term(figure, "Save", "score"), *(Term(-value, why) for value, why in helps if value)]
    unused = ("The caster's level not counted: a monster saves on a number.",) if line.foe else ()
    subject = f"save vs {line.threat}" if line.threat else "save"
    return Check(
        subject, tuple(terms), D20, rolls_high=True, edge=line.edge, notes=(*line.notes, *unused)
    )
