"""Weapon damage, as notation for the roller."""

import re
from typing import NamedTuple

from rules.dice.parser import parse_single
from rules.dice.tree import Statement
from rules.game.advancement import modifier
from rules.game.attacks import as_one_blow
from rules.game.house_rules import HouseRules
from rules.game.sheet import Sheet
from rules.text.errors import Doubt, Refusal
from rules.text.tidying import fold
from rules.text.tokens import END, Word
from rules.text.values import frozen
from rules.words import english
from rules.words.guesses import settle_prose
from rules.words.numbers import join_numbers
from rules.words.phrases import find_phrases
from rules.words.prose import lead_of, tail_of
from rules.words.reading import PROSE, Reading
from rules.words.shared import CharacterNames, Shared, no_characters

SIZES = {"small": -1, "medium": 0, "large": 1}
_ENCHANTMENT = re.compile(r"(?<![0-9]) ?([-+][0-9]+)(?![0-9d])")
_MORE_DICE = re.compile(r"\+[0-9]*d")
_BEFORE_AN_UNARMED_FOE = english.PREPOSITIONS - {"with"} | {"the", "is", "are", "he's", "she's"}
_THROWING = ("throw", "throws", "thrown", "throwing", "hurl", "hurls", "hurled")


@frozen
class Blow:
    """One hit, ready to roll."""

    statement: Statement  # its note is the label
    subject: str
    shared: Shared
    notes: tuple[str, ...]
    is_missile: bool = False
    carried: str = ""  # the sheet's weapon, if that is used
    names_its_weapon: bool = False


class _Parts(NamedTuple):
    reading: Reading
    found: dict[str, Word]  # by kind
    bonuses: list[str]
    labels: list[str]


def _parts(text: str, rules: HouseRules, characters: CharacterNames) -> _Parts:
    reading = Reading(text, "damage", rules, characters)
    find_phrases(reading)
    join_numbers(reading)
    _find_multipliers_and_dice(reading)
    settle_prose(reading)
    parts = _Parts(reading, {}, [], [])
    while (word := reading.peek()) is not END:
        if word.kind in PROSE:
            parts.labels.append(reading.take_prose().value)
        elif word.kind == "modifier":
            value, reason = reading.take().value
            parts.bonuses.append(f"{value:+}" + (f"[{reason}]" if reason else ""))
        elif word.kind == "more dice":
            parts.bonuses.append(f"+{reading.take().value}")
        elif word.kind in ("quoted", "reason"):
            parts.labels.append(reading.take().value)
        else:
            reading.record(parts.found, word.kind, reading.take())
    return parts


def _carried(weapon: str, typed: _Parts) -> _Parts | None:
    """Read a sheet's weapon, unless the line names another, a size or dice."""
    if "size" in typed.found or "own dice" in typed.found:
        return None
    named = typed.found.get("weapon")
    try:
        own = _parts(weapon, typed.reading.rules, no_characters)
    except Refusal:
        if named:
            return None
        raise Refusal(f"I cannot read the sheet's “{weapon}”. Name a weapon, or dice.") from None
    return None if named and named.value != own.found.get("weapon", END).value else own


def enchantment_of(weapon: str) -> tuple[str, int]:
    """Split "sword +1" into its name and its bonus."""
    found = _ENCHANTMENT.search(weapon)
    return (weapon.replace(found[0], "").strip(), int(found[1])) if found else (weapon, 0)


def repeats_its_bonus(weapon: str, text: str) -> bool:
    """Say whether a line names a magic weapon in full, as "sword +1" or "+1 sword"."""
    name, bonus = enchantment_of(weapon)
    name, signed = re.escape(name), re.escape(f"{bonus:+}")
    in_full = rf"(?i){name} ?{signed}(?!\w| to hit| ?\[)|{signed} {name}"
    return bool(bonus and re.search(in_full, text))


def parse_blow(
    text: str,
    rules: HouseRules,
    characters: CharacterNames = no_characters,
    sheet: Sheet | None = None,
    is_an_attack: bool = False,
) -> Blow:
    """Read a weapon, a size or dice, then modifiers, "backstab" and "doubled".

    A sheet lends its weapon and, where the house rules say so, its strength in melee.
    """
    reading, found, bonuses, labels = typed = _parts(text, rules, characters)
    carried = (sheet.weapon or "") if sheet else ""
    # Outside an attack, words such as "holy water" may be what does the damage.
    may_be_it = is_an_attack or "weapon" in found or not any(labels)
    if own := _carried(carried, typed) if carried and may_be_it else None:
        is_repeated = not is_an_attack and repeats_its_bonus(carried, reading.body)
        bonuses = bonuses if is_repeated else own.bonuses + bonuses
        found, labels = own.found | found, list(dict.fromkeys(own.labels + labels))
    weapon = found["weapon"].value if "weapon" in found else ""
    is_thrown = any(fold(it) in _THROWING for label in labels for it in label.split())
    is_missile = is_thrown or fold(weapon) in rules.combat.missiles
    if sheet and not is_missile and (might := modifier(sheet, rules.combat.melee, rules)):
        bonuses.append(f"{might:+}[{str(rules.combat.melee).upper()}]")
    dice = _base_roll(reading, found, "medium" if is_an_attack else "")
    more_dice = [it for it in bonuses if _MORE_DICE.match(it)]
    roll = as_one_blow(dice + "".join(more_dice), rules)
    roll += "".join(it for it in bonuses if it not in more_dice)
    factors = ["*2"] if "backstab" in found else []
    factors += [found["multiplier"].value] if "multiplier" in found else []
    if "-" in roll:
        roll = f"max(1, {roll})"
    elif "+" in roll and factors:
        roll = f"({roll})"
    label = " ".join(filter(None, (*labels, reading.shared.label)))
    statement = parse_single(roll + "".join(factors))._replace(note=label)
    notes = () if own else tuple(reading.notes)
    used = carried if own else ""
    is_named = "weapon" in typed.found
    return Blow(statement, _subject(found), reading.shared, notes, is_missile, used, is_named)


def _find_multipliers_and_dice(reading: Reading) -> None:
    for place, word in enumerate(reading.words):
        after, lead = reading.word_at(place + 1), lead_of(reading, place)
        if word.kind == "dice" and reading.word_at(place - 1).value in ("+", "plus"):
            reading.words[place - 1] = reading.words[place - 1].but(kind="name", value="+")
            reading.words[place] = word.but(kind="more dice")
        elif word.kind == "dice":
            reading.words[place] = word.but(kind="own dice")
        elif word.value == "unarmed" and lead and lead[-1] in _BEFORE_AN_UNARMED_FOE:
            reading.words[place] = word.but(kind="name")
        elif word.value in ("adv", "advantage", "disadvantage", "max") and word.kind in PROSE:
            if tail_of(reading, place) in ("", "damage", "dmg"):
                raise Refusal(
                    f"{reading.quote(word)} cannot count on damage. /roll 2d6kh1 keeps the higher.",
                    reading.as_prose(word),
                )
        elif word.kind == "word" and word.value == "x" and after.kind == "number":
            reading.words[place] = Word("multiplier", f"*{after.value}", word.start, after.end)
            reading.words[place + 1] = after.but(kind="name", value="", start=after.end)
        elif word.kind == "word" and (factor := english.MULTIPLIERS.get(word.value)):
            tail = tail_of(reading, place)
            if tail in ("", "damage", "dmg") and not word.value.startswith("crit"):
                reading.words[place] = word.but(kind="multiplier", value=factor)
            elif word.value.startswith("crit"):
                raise Refusal(
                    "These rules have no critical hits. Should it be doubled?",
                    reading.swap(word, f"{{{word.value}}}, doubled,", "Double it"),
                    reading.as_prose(word),
                )
        elif word.kind == "number" and not lead and not tail_of(reading, place):
            raise Doubt(
                f"I can't tell what {reading.quote(word)} is for.",
                reading.as_prose(word),
                reading.swap(word, f"+{word.value}"),
            )
        elif word.kind == "number":
            reading.words[place] = word.but(kind="name")


def _base_roll(reading: Reading, found: dict[str, Word], usual_size: str) -> str:
    rules = reading.rules
    weapon, size = (found[kind].value if kind in found else "" for kind in ("weapon", "size"))
    own = {fold(name): dice for name, dice in rules.combat.damage.items()}.get(fold(weapon))
    usual = own or rules.combat.usual_damage
    if dice := found.get("own dice"):
        if dice.value != usual:
            reading.notes.append(f"{reading.quote(dice)} replaces the usual {usual}.")
        return str(dice.value)
    if own:
        return own
    if rules.weapon_damage != "by_size":
        if size:
            reading.notes.append(f"“{size}” not counted: every weapon deals {usual} here.")
        return usual
    if not weapon and not (size := size or usual_size):
        sized = (reading.swap(Word("", "", 0, 0), f"{it},", it) for it in SIZES)
        raise Refusal("Damage goes by size here, and I don't know this weapon's.", *sized)
    if weapon and size not in ("", rules.weapons[weapon]):
        reading.notes.append(
            f"“{size}” replaces the {weapon}'s usual size, {rules.weapons[weapon]}."
        )
    size = size or rules.weapons[weapon]
    return f"{usual}{SIZES[size]:+}[{size}]" if SIZES[size] else usual


def _subject(found: dict[str, Word]) -> str:
    parts = ["damage"]
    if "weapon" in found:
        parts.append(found["weapon"].value)
    elif "size" in found:
        parts.append(f"{found['size'].value} weapon")
    return ", ".join([*parts, "backstab"] if "backstab" in found else parts)
