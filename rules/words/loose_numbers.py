"""Numbers that belong to no word: a bare target, part of a phrase, or a question."""

from rules.text import limits
from rules.text.errors import Doubt, Refusal
from rules.text.tokens import Word
from rules.words.prose import lead_of, tail_of
from rules.words.reading import Reading


def place_numbers(reading: Reading) -> None:
    """Make each loose number the target, or prose, or a question."""
    has_subject = reading.has("task", "finesse", "threat", "attribute", "score")
    can_be_target = not has_subject and reading.takes.name in ("check", "save")
    for place, word in enumerate(reading.words):
        if word.kind != "number":
            continue
        lead, tail = lead_of(reading, place), tail_of(reading, place)
        is_amount = (
            bool(tail)
            or reading.body.startswith(("'", '"'), word.end)
            or reading.word_at(place + 1).value == "%"
        )
        if reading.takes.names_a_thing and (lead or is_amount or place == 0):
            _ask_about_rounds(reading, place)
        elif can_be_target and not is_amount and lead[-1:] in ([], ["under"], ["target"], ["need"]):
            _take_flat_target(reading, place)
            can_be_target = False
            continue
        elif not is_amount and (not lead or can_be_target) and reading.takes.name != "fail":
            raise _loose_number(reading, word, can_be_target)
        reading.words[place] = word.but(kind="name")


def _take_flat_target(reading: Reading, place: int) -> None:
    word, before = reading.words[place], reading.word_at(place - 1)
    digits = word.value.partition("+")[0].partition("-")[0]
    if digits != word.value:
        raise Doubt(
            "Is that a target and a modifier?",
            reading.swap(word, f"{digits} {word.value[len(digits) :]}"),
        )
    reading.words[place] = word.but(
        kind="flat", value=reading.whole(word, limits.ATTRIBUTE, "A target")
    )
    if before.value in ("<", "≤", "under", "target", "need"):
        reading.words[place - 1] = before.but(kind="heading")
    if reading.word_at(place + 1).value == "or" and reading.word_at(place + 2).value in (
        "less",
        "under",
        "lower",
    ):
        for at in (place + 1, place + 2):
            reading.words[at] = reading.words[at].but(kind="heading")


def _ask_about_rounds(reading: Reading, place: int) -> None:
    number, unit = reading.words[place], reading.word_at(place + 1)
    if unit.value in ("round", "rounds") and number.value.isdecimal():
        both, count = number.but(end=unit.end), int(number.value)
        times = (reading.swap(both, it) for it in (f"{count * 10} seconds", f"{count} min"))
        raise Refusal("Games differ on the length of a round. How long is it?", *times)


def _loose_number(reading: Reading, word: Word, can_be_target: bool) -> Doubt:
    number, rules, guesses = word.value, reading.rules, []
    found = {it.kind: it.value for it in reading.words}
    rolled = rules.tasks.get(found.get("task", "")) or rules.saves.get(found.get("threat", ""))
    usual = rules.attribute_of(rolled)
    if can_be_target:
        guesses.append(reading.swap(word, f", {number},", f"Under {number}"))
    elif number.isdecimal():
        meanings = [f"{usual} {number}"] if usual and "score" not in found else []
        meanings += [f"+{number}", f"-{number}", f"vs {number}hd"] if int(number) < 10 else []
        meanings += [f"rolled {number}"] + ([] if "level" in found else [f"level {number}"])
        guesses = [reading.swap(word, it) for it in meanings]
    return Doubt(
        f"I can't tell what {reading.quote(word)} belongs to.", reading.as_prose(word), *guesses
    )
