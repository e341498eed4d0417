"""The words of /attack. What is not about hitting is read as /damage reads it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.game.attacks import own_terms
from rules.game.check import Term
from rules.game.house_rules import HouseRules
from rules.game.line import Edge
from rules.game.monsters import Group, ascending
from rules.game.sheet import Sheet
from rules.text import limits
from rules.text.errors import Offer, Refusal, inside_line
from rules.text.names import name_key
from rules.text.tidying import tidy
from rules.text.values import frozen
from rules.words.attack_doubts import (
    ask_about_a_target,
    ask_about_other_names,
    ask_about_the_weapon,
)
from rules.words.damage_line import Blow, enchantment_of, parse_blow, repeats_its_bonus
from rules.words.foe_names import Named, find_monsters
from rules.words.name_lists import NameList, check_together, split_victims
from rules.words.secrecy_words import word_of_secrecy
from rules.words.shared import CharacterNames, Shared, name_end, read_shared
from rules.words.takes import TAKES
from rules.words.vocabulary import vocabulary_of

_PART = re.compile(
    r"(?P<aside>\{[^}]*\})"
    r"|(?:\b(?:vs\.?|against) )?\b(?P<system>a?ac) ?(?P<ac>-?[0-9]{1,2})\b"
    r"(?: ?\[(?P<other>[0-9]{1,2})\])?"
    r"|\b(?:i )?rolled (?:an? )?(?:nat(?:ural)? )?(?P<rolled>[0-9]{1,3})\b"
    r"|\b(?:with )?(?P<edge>adv|dis)(?:advantage|antage|adv)?\b"
    r"|(?P<damage>\b(?:dmg|damage) ?[-+] ?[0-9]+(?![0-9d]| to hit)"
    r"|[-+] ?[0-9]+ (?:to )?(?:dmg|damage)\b"
    r"(?! ?[-+] ?[0-9]++(?! (?:to )?hit)))"  # the +1 of "+1 dmg +2" is to hit
    r"|\b(?:(?:dmg|damage) |(?=[0-9]+ (?:dmg|damage)\b))(?P<dealt>[0-9]+)\b(?! ?d[0-9])"
    r"|(?P<hit_die>\b1?d20\b)"
    r"|(?P<dice>\b[0-9]*d[0-9]+(?:[-+][0-9]+)?)"
    r"|(?P<bonus>(?<![a-z])[-+] ?[0-9]{1,3}|\+[0-9]{1,3})(?![0-9d])"
    r"(?:(?P<both> (?:to )?(?:hit|attack)(?: and | & |/)(?:to )?(?:dmg|damage))| to hit)?"
    r"(?: ?\[(?P<reason>[^\]]*)\])?",
    re.IGNORECASE,
)
_DICE_TO_HIT = re.compile(r"\+ ?[0-9]*d[0-9]+ to hit|(?<!\w)-[0-9]*d[0-9]+", re.IGNORECASE)
_BONUS = re.compile(r"(?<!\w)[-+] ?[0-9]{1,3}\b")
_SPELLED_SIGN = re.compile(r"\b(plus|minus) (?=[0-9]+\b)", re.IGNORECASE)
_UNARMED = re.compile(r"\b(unarmed) $", re.IGNORECASE)  # which, before its name, is the monster
_AC_LAST = re.compile(r"(?<![\w+-])(-?[0-9]{1,2}) ?ac\b(?! ?-?[0-9])", re.IGNORECASE)
_ALL_OF_THEM = ("the", "all", "monsters", "they", "attack", "attacks")


@frozen
class AttackLine:
    shared: Shared
    target: Named | None
    ac: int | None
    rolled: int | None
    edge: Edge | None
    bonuses: tuple[Term, ...]
    for_damage: str
    for_hitting: str  # the words that a correction of the others must keep


def read_attack(
    text: str, rules: HouseRules, groups: Sequence[Group], characters: CharacterNames
) -> AttackLine:
    # The "#" of "orc #2" starts no label.
    if "#" in text and (named := find_monsters(text, groups)):
        text = text[: named.end].replace("#", " ") + text[named.end :]
    shared = read_shared(text, TAKES["attack"], vocabulary_of(rules), characters)
    words = tidy(shared.body.replace("\0", " ")).strip(" ,")
    words = _AC_LAST.sub(r"ac \1", words)
    words = _SPELLED_SIGN.sub(lambda it: "+" if it[1].lower() == "plus" else "-", words)
    if dice := _DICE_TO_HIT.search(words):
        raise Refusal(f"“{dice[0]}” cannot count. Roll it with /roll, and type its total here.")
    kept, facts, bonuses = [shared.taken], dict[str, re.Match[str]](), list[Term]()
    if target := find_monsters(words, groups):
        kept.append(f"{words[target.start : target.end]},")
        is_unarmed = _UNARMED.search(words[: target.start])
        words = target.cut_from(words)
        if is_unarmed:
            start, end = is_unarmed.span(1)
            words = f"{words[:start]}{{{is_unarmed[1]}}}{words[end:]}"

    def take(part: re.Match[str]) -> str:
        if part["damage"]:
            return f", {re.sub('[^-+0-9]', '', part[0])} "
        if part["hit_die"] or part["dealt"]:
            raise _already_rolled(shared, part)
        if part["aside"] or part["dice"]:
            return part[0]
        kept.append(f"{part[0]},")
        if part["bonus"]:
            value = limits.within(
                int(part["bonus"].replace(" ", "")), limits.MODIFIER, "A modifier"
            )
            bonuses.append(Term(value, part["reason"] or "modifier"))
        elif (
            facts.setdefault(next(it for it in ("ac", "rolled", "edge") if part[it]), part)
            is not part
        ):
            raise Refusal(f"“{part[0]}” contradicts an earlier word. Give it once.")
        return f", {part['bonus']} " if part["both"] else " "

    words = tidy(_PART.sub(take, words)).strip(" ,")
    ask_about_other_names(shared, words)
    if not target and "ac" not in facts:
        ask_about_a_target(shared, words, groups, rules)
    rolled = (
        limits.within(int(facts["rolled"]["rolled"]), range(1, 21), "A roll of a d20")
        if "rolled" in facts
        else None
    )
    edges: dict[str, Edge] = {"adv": "advantage", "dis": "disadvantage"}
    edge = edges[facts["edge"]["edge"].lower()] if "edge" in facts else None
    ac = _ac(facts["ac"], rules) if "ac" in facts else None
    return AttackLine(shared, target, ac, rolled, edge, tuple(bonuses), words, " ".join(kept))


def _already_rolled(shared: Shared, part: re.Match[str]) -> Refusal:
    """Refuse dice that would otherwise be taken for the weapon's, or a number for a label."""
    if part["hit_die"]:
        return Refusal(
            "I roll the d20, and add the sheet's bonus. Give only what comes on top of that.",
            Offer(tidy(shared.text.replace(part[0], " ", 1))),
        )
    return Refusal(
        f"I roll the damage. For a bonus, write “damage +{part['dealt']}”. For damage from your "
        "own dice, the GM uses /hp."
    )


def _ac(part: re.Match[str], rules: HouseRules) -> int:
    ac = int(part["ac"])
    if part["other"]:
        return max(ac, int(part["other"]))
    return ac if part["system"].lower() == "aac" else ascending(ac, rules)


@frozen
class Swing:
    """An attack with its sheet laid under it, ready to roll."""

    terms: tuple[Term, ...]
    blow: Blow

    @property
    def bonus(self) -> int:
        return sum(term.value for term in self.terms)


def swing_of(line: AttackLine, sheet: Sheet | None, rules: HouseRules) -> Swing:
    """Add the sheet's bonus, and its weapon if the line names no other."""
    with inside_line(before=line.for_hitting):
        blow = parse_blow(line.for_damage, rules, sheet=sheet, is_an_attack=True)
    if blow.carried and not blow.names_its_weapon:
        ask_about_the_weapon(line.shared, line.for_damage, blow.carried, rules)
    terms = list(line.bonuses)
    weapon, bonus = enchantment_of(blow.carried)
    if repeats_its_bonus(blow.carried, line.shared.text) and Term(bonus, "modifier") in terms:
        terms.remove(Term(bonus, "modifier"))
        note = f"The {weapon}'s {bonus:+} counts once. For another, write “{bonus:+} to hit”."
        blow = replace(blow, notes=(note,))
    if bonus:
        terms.insert(0, Term(bonus, weapon))
    terms[:0] = own_terms(sheet, blow.is_missile, rules) if sheet else []
    return Swing(tuple(terms), blow)


class MonstersAttack(NamedTuple):
    attackers: Named | None  # none, for all of them
    victims: NameList
    bonus: int
    label: str
    damage: str  # in place of their own, if a word such as "impaired" gives any


def read_monsters_attack(
    text: str, rules: HouseRules, groups: Sequence[Group], characters: CharacterNames
) -> MonstersAttack | None:
    """Read a GM's "ghouls on Hilda, Odo +2". With "as" or an AC, it is a character's."""
    if not groups or re.search(r"(?i)\bas |\ba?ac ?-?[0-9]", text.partition("#")[0]):
        return None
    if word := word_of_secrecy(text):
        raise Refusal(f"The table sees the monsters' blows, so “{word}” cannot hide them.")
    words, _, label = (part.strip() for part in f" {tidy(text)}".partition(" # "))
    if own := next((it for it in _PART.finditer(words) if not (it["bonus"] or it["aside"])), None):
        raise Refusal(
            f"“{own[0]}” cannot be used for monsters, whose attacks take only a bonus such as +2. "
            "For a blow rolled with your own dice, use /hp."
        )
    bonus = sum(int(it.replace(" ", "")) for it in _BONUS.findall(words))
    if dealt := re.search(r"(?i)\bfor ([0-9]+)\b", words):
        raise Refusal(f"I roll the monsters' damage. To deal “{dealt[1]}” yourself, use /hp.")
    weapon = _weapon_in(words, rules, groups, characters)
    rest = re.sub(rf"(?i),? ?\b{re.escape(weapon)}\b", "", words) if weapon else words
    before, victims, _ = split_victims(f"monsters {_BONUS.sub('', rest)}", characters)
    check_together(victims, words)
    attackers = find_monsters(before, groups)
    rest = attackers.cut_from(before) if attackers else before
    if strange := [it for it in rest.lower().split() if it not in _ALL_OF_THEM]:
        raise Refusal(
            f"I don't know what “{' '.join(strange)}” is for. Name the monsters, then “on” and "
            "their victims. For a character's attack, add “as” and the name.",
            Offer("ghouls on Hilda, Odo"),
        )
    return MonstersAttack(
        attackers,
        victims,
        limits.within(bonus, limits.MODIFIER, "A modifier"),
        " · ".join(filter(None, (weapon, label))),
        rules.combat.damage.get(weapon, ""),
    )


def _weapon_in(
    words: str, rules: HouseRules, groups: Sequence[Group], characters: CharacterNames
) -> str:
    """Find a weapon that has its own dice, unless it is part of someone's name."""
    spelled = f" {name_key(words)} "
    for weapon in sorted(rules.combat.damage, key=len, reverse=True):
        if f" {name_key(weapon)} " in spelled and not (
            find_monsters(weapon, groups) or name_end(weapon, 0, characters, whole=False)
        ):
            return weapon
    return ""
