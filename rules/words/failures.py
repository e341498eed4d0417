"""What a failed save does, as in "or -2 to hit" and "or take 2d6"."""

from rules.text.errors import Doubt
from rules.words.prose import as_plain_word, lead_of
from rules.words.reading import PROSE, Reading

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
