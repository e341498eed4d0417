"""What a failed save does, as in "or -2 to hit" and "or take 2d6"."""

import re

from rules.text.errors import Doubt, Offer, Refusal
from rules.words.prose import as_plain_word, lead_of
from rules.words.reading import PROSE, Reading

_ROLL = r"[0-9]*d[0-9]+(?:[-+][0-9]+)?"
_OR_DAMAGE = re.compile(
    rf",? or (?:takes? |suffers? )?(?:(?:damage|dmg) ({_ROLL})"
    rf"|({_ROLL})(?:(?: [a-z]+)? (?:damage|dmg)\b|(?=,| *$)))",
    re.IGNORECASE,
)
_SUFFERS = ("or", "take", "takes", "suffer", "lose", "get", "gain", "be", "have")
_OF_AN_EFFECT = (*PROSE, "attribute", "duration", "number")


def label_the_failure(reading: Reading) -> None:
    """Make prose of a modifier or a time that belongs to the words after "or"."""
    for place, word in enumerate(reading.words):
        lead = lead_of(reading, place) if word.kind in ("modifier", "duration") else []
        if "or" not in " ".join(lead).split():  # "or sleep" is one word
            continue
        end = _end_of_effect(reading, place)
        verb = lead[-2] if lead[-1] in ("a", "at") else lead[-1]
        if word.kind == "duration" or verb in _SUFFERS:
            for at in range(place, end + 1):
                reading.words[at] = as_plain_word(reading, reading.words[at])
        elif end > place:  # "or die -2" is plainly for the save
            effect = word.but(end=reading.words[end].end)
            raise Doubt(
                f"Is {reading.quote(word)} for the save, or what a failure does?",
                reading.as_prose(effect, "What a failure does"),
                reading.swap(word, f", {reading.typed(word)},", "For the save"),
            )


def _end_of_effect(reading: Reading, place: int) -> int:
    while (following := reading.word_at(place + 1)).kind in _OF_AN_EFFECT:
        if reading.are_parted(reading.words[place], following):
            break
        place += 1
    return place


def ask_about_damage_on_a_failure(reading: Reading) -> None:
    """Ask about "save trap or take 2d6", on a line that gives the trap no other damage."""
    body, text = reading.body, reading.text
    found = _OR_DAMAGE.search(body)
    if not found or re.search(r"(?i)\b(?:damage|dmg)\b|[{}]", body.replace(found[0], "")):
        return
    before, after, dice = text[: found.start()], text[found.end() :], found[1] or found[2]
    raise Refusal(
        f"Is {dice} the trap's damage, which a save stops?",
        Offer(f"{before} negates, damage {dice}{after}", "It is", quiet=True),
        Offer(f"{before} {{{found[0].strip(', ')}}}{after}", "It is only a label", quiet=True),
    )
