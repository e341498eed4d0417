"""The words after a roll: a note, unless they look like part of the roll."""

import re

from rules.dice.modifiers import SPELLINGS
from rules.text.errors import Offer, Refusal
from rules.text.typos import HOW_TO_HIDE, SECRET_WORDS, is_slip

_AMOUNT = r"(?:[0-9]*d[0-9%]\S*|[0-9]++(?!st\b|nd\b|rd\b|th\b))"
_SIGNED = re.compile(
    rf"(?:(?<!\w)[-x/]|[+*×÷]|[<>]=?|=|\bplus\b|\bminus\b) ?{_AMOUNT}", re.IGNORECASE
)
_SECOND_ROLL = re.compile(
    r"(?:, |\b(?:and|then) |(?<=[a-z]) (?=[0-9]*d[0-9]+[-+]))([0-9]*d[0-9]+)", re.I
)
_LIKE_MODIFIER = re.compile(
    r"""[0-9+*/×<>=!%^)\]\[] | -(?!\ [a-z]{2})
    | [a-z]{1,4}[0-9<>=]
    | ([a-z]{1,2}|under|over|at\ least|at\ most|and)\ [0-9] | and\ d[0-9]
    | twice\b | [a-z]+\ times\b
    | (keep|drop|reroll|explod|plus\b|minus\b|times\b|highest\b|lowest\b|m(in|ax)\b|x\b)""",
    re.VERBOSE | re.IGNORECASE,
)
# What people write out in words, and our spelling for it.
_SPELLED_OUT = {
    r"plus": "+",
    r"minus": "-",
    r"times": "x",
    r"drop (?:the )?lowest ?": "dl",
    r"drop (?:the )?highest ?": "dh",
    r"keep (?:the )?lowest ?": "kl",
    r"keep (?:the )?(?:highest ?)?": "kh",
    r"under": "<",
    r"over": ">",
    r"at most": "<=",
    r"at least|vs|dc": ">=",
    r"(?:and )?(?=[0-9]*d[0-9])": "; ",
}
_MEANINGFUL = ("adv", "dis", "advantage", "disadvantage", "blind", "private")
_WORD = re.compile(r"[a-z]{3,}")


def unmarked_note(text: str, start: int, end: int) -> str:
    """Take the words between two positions as a note, or refuse them."""
    roll, note, rest = text[:start].rstrip(), text[start:end].strip(), text[end:]
    as_note = Offer(f"{roll} [{note}]{rest}", "It is only a note")
    if _LIKE_MODIFIER.match(note) and not _SIGNED.match(note):
        message = f"I cannot read “{note.split()[0]}” as dice. {SPELLINGS}."
        fixed = [Offer(f"{roll} {_respelled(note)}{rest}", "Roll that")] * (
            _respelled(note) != note
        )
        raise Refusal(message, *fixed, as_note)
    if second := _SECOND_ROLL.search(note):
        apart = f"{roll} {note[: second.start()].strip()}; {second[1]}{note[second.end() :]}{rest}"
        raise Refusal(f"“{second[1]}” would not be rolled.", Offer(apart, "Roll it too"), as_note)
    if number := _SIGNED.search(note):
        words = f"{note[: number.start()]}{note[number.end() :]}".strip()
        moved = f"{roll} {_respelled(number[0])} {words}".strip() + rest
        counted = [Offer(moved, f"Count {number[0]}")] * (moved != text)
        raise Refusal(f"“{number[0]}” would not count where it stands.", *counted, as_note)
    for words in SECRET_WORDS:
        if f" {note.lower()}".endswith(f" {words}"):
            hidden = (
                Offer(f"{roll} {way} {note[: -len(words)]}".strip() + rest, way)
                for way in ("blind", "private")
            )
            raise Refusal(f"“{words}” would not hide this roll. {HOW_TO_HIDE}", *hidden, as_note)
    for word in _WORD.findall(note.lower()):
        for meant in _MEANINGFUL:
            if is_slip(word, meant) or (word == meant and meant not in ("blind", "private")):
                others = re.sub(word, "", note, count=1, flags=re.IGNORECASE)
                raise Refusal(
                    f"“{word}” would be only a note. To count, “{meant}” goes beside the dice.",
                    Offer(" ".join(f"{roll} {meant} {others}{rest}".split()), meant),
                    as_note,
                )
    return note


def _respelled(words: str) -> str:
    for pattern, spelling in _SPELLED_OUT.items():
        if found := re.match(pattern, words, re.IGNORECASE):
            return spelling + words[found.end() :]
    return words
