"""Weapon damage, as notation for the roller."""

from dataclasses import dataclass

from rules.dice.parser import parse_single
from rules.dice.tree import Statement
from rules.game.house_rules import HouseRules
from rules.game.line import Secrecy
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.tidying import fold, tidy
from rules.text.tokens import Word
from rules.text.typos import is_slip
from rules.words.cursor import Cursor
from rules.words.prose import NEGATIONS, PROSE, as_prose, check_ending, check_prose
from rules.words.vocabulary import vocabulary_of

SIZES = {"small": -1, "medium": 0, "large": 1}
_BACKSTAB = ("backstab", "backstabs", "backstabbing")


@dataclass(frozen=True, slots=True)
class Blow:
    """One hit, ready to roll."""

    statement: Statement
    weapon: str
    backstab: bool
    secrecy: Secrecy | None
    label: str
    notes: tuple[str, ...]


def parse_blow(text: str, rules: HouseRules) -> Blow:
    """Read a weapon or a size, modifiers and "backstab"."""
    cursor = Cursor(tidy(text), vocabulary_of(rules), "plain")
    known = {fold(name).replace(" ", ""): ("weapon", name) for name in rules.weapons}
    known |= {size: ("size", size) for size in SIZES} | dict.fromkeys(_BACKSTAB, ("backstab", ""))
    found: dict[str, Word] = {}
    bonuses, labels = [], []
    while (word := _next_word(cursor, known)).kind != "end":
        if word.kind == "word" and word.value in NEGATIONS:
            both = word._replace(end=max(word.end, cursor.peek().end))
            raise Refusal(
                f"Leave out {cursor.quote(both)}: name only what applies.",
                cursor.swap(both, "", "Leave it out"),
            )
        if word.kind == "size" and "weapon" in found and cursor.peek().kind == "word":
            labels.append(cursor.typed(word))  # "dagger vs large ogre"
        elif word.kind == "signed":
            reason = cursor.accept("reason")
            bonus = cursor.whole(word, limits.MODIFIER, "A modifier")
            bonuses.append(f"{bonus:+}" + (f"[{reason.value}]" if reason else ""))
        elif word.kind in ("weapon", "size", "backstab", "secrecy"):
            cursor.record(found, word.kind, word)
        else:
            labels.append(_label(cursor, word, known))
    weapon, size = (found[kind].value if kind in found else "" for kind in ("weapon", "size"))
    notes = []
    if rules.weapon_damage == "by_size":
        if not weapon and not size:
            sized = (cursor.swap(Word("", "", 0, 0), size) for size in SIZES)
            raise Refusal("Damage goes by size here, and I don't know this weapon's.", *sized)
        if weapon and size not in ("", rules.weapons[weapon]):
            notes.append(f"“{size}” replaces the {weapon}'s usual size, {rules.weapons[weapon]}.")
        size = size or rules.weapons[weapon]
        bonuses.insert(0, f"{SIZES[size]:+}[{size}]" if SIZES[size] else "")
    elif size:
        notes.append(f"“{size}” not counted: every weapon deals 1d6 here.")
    roll = "1d6" + "".join(bonuses)
    if any(bonus.startswith("-") for bonus in bonuses):
        roll = f"max(1, {roll})"
    elif any(bonuses) and "backstab" in found:
        roll = f"({roll})"
    return Blow(
        parse_single(f"{roll}*2" if "backstab" in found else roll),
        weapon or (f"{size} weapon" if size else ""),
        "backstab" in found,
        found["secrecy"].value if "secrecy" in found else None,
        " ".join(labels),
        tuple(notes),
    )


def _next_word(cursor: Cursor, known: dict[str, tuple[str, str]]) -> Word:
    for length in range(6, 0, -1):
        run = [cursor.peek(ahead) for ahead in range(length)]
        if all(word.kind == "word" for word in run):
            spelled = "".join(word.value for word in run)
            if meaning := known.get(spelled) or known.get(spelled.removesuffix("s")):
                cursor.at += length
                return Word(*meaning, run[0].start, run[-1].end)
    return cursor.take()


def _label(cursor: Cursor, word: Word, known: dict[str, tuple[str, str]]) -> str:
    if word.kind in ("label", "quoted", "reason"):
        return str(word.value)
    if word.kind not in PROSE:
        raise Refusal(
            f"I can't tell what {cursor.quote(word)} is for. Write a bonus as +1; /roll throws "
            "other dice.",
            *as_prose(cursor, word),
        )
    check_prose(cursor, word)
    if cursor.peek().kind not in PROSE:
        check_ending(cursor, [word])
    for spelling, (_, name) in known.items():
        if is_slip(word.value, spelling):
            fix = cursor.swap(word, name or spelling)
            message = f"I don't know {cursor.quote(word)}. Did you mean “{fix.label}”?"
            raise Refusal(message, fix, cursor.to_label(word))
    return cursor.typed(word)
