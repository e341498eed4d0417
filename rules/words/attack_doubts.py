"""Words in an attack that would be only a label, but may be meant to change it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rules.game.house_rules import HouseRules
from rules.game.monsters import Group
from rules.text.errors import Doubt, Offer, Refusal
from rules.text.names import name_key, singular
from rules.words import english
from rules.words.foe_names import place_named
from rules.words.labels import as_a_label, unmarked
from rules.words.name_lists import slip_of_a_name
from rules.words.shared import CharacterNames, Shared, name_end
from rules.words.vocabulary import vocabulary_of

_COUNTED = ("attack", "swing", "blow", "shot", "try", "time", "hand", "hands", "handed")
_OWN_ROLL = re.compile(
    r"\b(?:nat(?:ural)?|(?:i )?got(?: an?)?) ?([0-9]{1,2})\b(?! [a-z]+s\b| hp\b)", re.IGNORECASE
)
_SNEAK_ATTACK = re.compile(r"\b(?:with )?(?:an? )?sneak[- ]attack\b", re.IGNORECASE)
_WHERE_AN_ATTACKER_STANDS = re.compile(r"(?:^|, ?|\b(?:with|by|using) )(?=\w)", re.IGNORECASE)
_OTHER_WEAPON = re.compile(
    rf"\b(?:with|using) (?:\w+ ){{0,2}}?({'|'.join(sorted(english.MAKESHIFT_WEAPONS))})\b"
    r"|\b(fists?|punch|kick|bare.?hand(?:ed|s))\b",
    re.IGNORECASE,
)


def ask_about_other_names(shared: Shared, words: str) -> None:
    """Ask about "nat 20" and "sneak attack", which these rules call something else."""
    words = unmarked(words)
    if found := _OWN_ROLL.search(words):
        meant = f"rolled {found[1]}"
    elif found := _SNEAK_ATTACK.search(words):
        meant = "backstab"
    else:
        return
    raise Refusal(
        f"Does “{found[0]}” mean “{meant}”?",
        Offer(shared.text.replace(found[0], f", {meant},", 1), meant.capitalize(), quiet=True),
        as_a_label(shared.text, found[0]),
    )


def ask_about_the_attacker(
    shared: Shared, words: str, attacker: str, characters: CharacterNames
) -> None:
    """Ask about "Wat attacks" and "with Wat", from someone who could roll for Wat."""
    words = unmarked(words)
    for place in () if shared.character else _WHERE_AN_ATTACKER_STANDS.finditer(words):
        end = name_end(words, place.end(), characters, whole=False)
        name = words[place.end() : end] if end else ""
        if name and name_key(attacker) not in characters().containing(name):
            raise Refusal(
                f"Is this {name}'s attack? “as” before a name says so.",
                Offer(f"as {name}, {shared.text}", f"As {name}"),
                as_a_label(shared.text, name),
            )


def ask_about_the_weapon(shared: Shared, words: str, carried: str, rules: HouseRules) -> None:
    """Ask about "with a torch", where the sheet's weapon would lend its dice or its magic."""
    found = _OTHER_WEAPON.search(unmarked(words))
    thing = (found[1] or found[2]) if found else ""
    if not found or thing.lower() in carried.lower():
        return
    other = "unarmed" if found[2] and "unarmed" in rules.weapons else rules.combat.usual_damage
    kept = as_a_label(shared.text, thing, f"With the {carried}")
    raise Doubt(
        f"Is “{thing}” the weapon, in place of the {carried}?",
        kept,
        Offer(f"{other}, {kept.line}", f"With the {thing}"),
    )


def ask_about_a_target(
    shared: Shared, words: str, groups: Sequence[Group], rules: HouseRules
) -> None:
    """Ask about "gohul", "skelly 2" and "zombie", which could strike the wrong monster."""
    found = re.findall(r"(?<![\w+-])(?:[^\W\d_]{2,}|[0-9]{1,2})\b", unmarked(words))
    names = [group.kind.name for group in groups]
    is_one_strange_word = len(words.split()) == 1 and not vocabulary_of(rules).knows(words.lower())
    for word, following in pairwise([*found, ""]):
        is_measured = following.lower() in english.MEASURES or following.lower() in _COUNTED
        number = int(word) if word.isdecimal() else place_named(word)
        if guess := _name_like(word, names):
            meant = [guess]
        elif number and not is_measured:
            meant = [f"{it.kind.name} {number}" for it in groups if number <= len(it.monsters)]
        elif is_one_strange_word and not word.endswith("ly") and len(groups) > 1:
            meant = names
        else:
            continue
        offers = [Offer(shared.text.replace(word, it, 1), it) for it in meant]
        label = as_a_label(shared.text, word)
        if offers:
            raise Doubt(
                f"Which monster is “{word}”?",
                *offers,
                *([] if words == word and number else [label]),
            )


def _name_like(word: str, names: list[str]) -> str | None:
    """Give the word of a monster's name that this is a slip of, or is short for."""
    parts = (part for name in names for part in name.split())
    begun = (part for part in parts if part.lower().startswith(word.lower()[:4]))
    is_plain = len(word) < 3 or word.lower() in english.BINDING | english.CONJUNCTIONS
    slip = slip_of_a_name(word, names) or slip_of_a_name(singular(word), names)
    return slip or (None if is_plain else next(begun, None))
