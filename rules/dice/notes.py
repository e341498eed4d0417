"""The words after a roll: a note, unless they look like part of the roll."""

import re

from rules.dice.modifiers import SPELLINGS
from rules.errors import Offer, Refusal
from rules.typos import is_slip

_SIGNED = re.compile(r"(?<![^\W\d])- ?d?[0-9]+|[+*×] ?d?[0-9]+|[<>=] ?[0-9]+", re.IGNORECASE)
_LIKE_MODIFIER = re.compile(
    r"""[0-9+\-*/×<>=!%^)\]\[]
    | [a-z]{1,4}[0-9<>=]
    | [a-z]{1,2}\ [0-9]
    | (keep|drop|reroll|explod|plus\b|minus\b|times\b|highest\b|lowest\b|m(in|ax)\b|x\b)""",
    re.VERBOSE | re.IGNORECASE,
)
_MEANINGFUL = ("adv", "dis", "advantage", "disadvantage", "blind", "private")
_WORD = re.compile(r"[a-z]{3,}")


def unmarked_note(text: str, start: int, end: int) -> str:
    """Take the words between two positions as a note, or refuse them."""
    roll, note, rest = text[:start].rstrip(), text[start:end].strip(), text[end:]
    as_note = Offer(f"{roll} [{note}]{rest}", "It is only a note")
    if number := _SIGNED.search(note):
        words = f"{note[: number.start()]}{note[number.end() :]}".strip()
        moved = Offer(f"{roll} {number[0]} {words}{rest}", f"Count {number[0]}")
        message = f"“{number[0]}” stands after the note, where it would not count."
        raise Refusal(message, *([moved] if number.start() else []), as_note)
    if _LIKE_MODIFIER.match(note):
        raise Refusal(f"I cannot read “{note.split()[0]}” as dice. {SPELLINGS}.", as_note)
    for word in _WORD.findall(note.lower()):
        for meant in _MEANINGFUL:
            if word == meant or is_slip(word, meant):
                others = re.sub(word, "", note, count=1, flags=re.IGNORECASE)
                raise Refusal(
                    f"“{word}” would be only a note here. Did you mean “{meant}”?",
                    Offer(" ".join(f"{roll} {meant} {others}{rest}".split()), meant),
                    as_note,
                )
    return note
