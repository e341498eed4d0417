"""How people say that a sheet changes: "raise int by 1", "con 12 -> 10", "plate, not chain"."""

from itertools import pairwise

from rules.text.tokens import END, Word
from rules.words import english
from rules.words.reading import PROSE, Reading

_NUMBERED = ("attribute", "level", "stat")
_LOSING = frozenset(
    {"lost", "lose", "loses", "drop", "drops", "dropped", "sold", "broke", "broken", "destroyed"}
)
_REPLACEABLE = ("armor", "class", "race", "weapon")


def simplify_changes(reading: Reading) -> None:
    """Rewrite each clause as a field and then its new value, or its signed change."""
    clauses: list[list[Word]] = []
    for place, word in enumerate(reading.words):
        if word.value == "and" or reading.are_parted(reading.word_at(place - 1), word):
            clauses.append([])
        clauses[-1].append(word)
    for earlier, clause in pairwise(clauses):  # "gained 100 xp and 30 gp"
        verb, *amount = [it for it in earlier if it.value != "and"][-3:] or [END]
        if verb.value in english.DIRECTIONS and _is_an_amount(amount) and _is_an_amount(clause):
            clause.insert(0, verb)
    simplified = (_one_number(_without_old_values(_with_losses(clause))) for clause in clauses)
    reading.restart([word for clause in simplified for word in clause])


def _is_an_amount(words: list[Word]) -> bool:
    return [it.kind for it in words if it.value != "and"] == ["number", "stat"]


def _with_losses(clause: list[Word]) -> list[Word]:
    """Read "lost my shield" as no shield. Other lost gear is a note, and so is never put on."""
    said = {word.value for word in clause if word.kind in PROSE}
    gear = [word for word in clause if word.kind not in PROSE]
    if len(gear) != 1 or not said & _LOSING or not said <= _LOSING | english.SHEET_FILLERS:
        return clause
    if gear[0].kind == "shield":
        return [gear[0].but(value=False)]
    is_kept_off = gear[0].kind == "weapon" or (
        gear[0].kind == "armor" and not said & english.TAKEN_OFF
    )
    return [word.but(kind="name") for word in clause] if is_kept_off else clause


def _without_old_values(clause: list[Word]) -> list[Word]:
    """Drop what a change says of the past, as the "chain" of "from chain to plate"."""
    for place, word in enumerate(clause):
        if word.kind not in (*_REPLACEABLE, "number"):
            continue
        link, newer, *_ = (*clause[place + 1 :], END, END)
        if link.value == "-" and newer.value == ">":
            link, newer = newer, (*clause, END)[place + 3]
        if link.value in english.BEFORE_NEW_VALUES and newer.kind == word.kind:
            start = place - (place > 0 and clause[place - 1].value == "from")
            newer = newer.but(start=word.start) if word.kind == "number" else newer
            later = [it for it in clause[place + 1 :] if it.end > newer.end]
            return _without_old_values([*clause[:start], newer, *later])
        for length in (1, 2):
            said = " ".join(str(it.value) for it in clause[max(place - length, 0) : place])
            if said in english.BEFORE_OLD_VALUES:
                return _without_old_values([*clause[: place - length], *clause[place + 1 :]])
    return clause


def _one_number(clause: list[Word]) -> list[Word]:
    """Simplify a clause of one field and one number, if it knows all the words between."""
    fields = [word for word in clause if word.kind in _NUMBERED]
    numbers = [word for word in clause if word.kind in ("number", "signed")]
    said = [word.value for word in clause if word.kind in PROSE]
    signs = {english.DIRECTIONS[word] for word in said if word in english.DIRECTIONS}
    if len(fields) == 1 and fields[0].kind == "level" and signs and not numbers:
        numbers = [Word("number", "1", fields[0].start, fields[0].end)]  # "lost a level"
    others = [word for word in clause if word.kind not in PROSE and word not in fields + numbers]
    if len(fields) != 1 or len(numbers) != 1 or len(signs) > 1 or others:
        return clause
    (field,), (number,) = fields, numbers
    last = max(field.end, number.end)
    before = [word for word in clause if word.kind in PROSE and word.end <= last]
    unknown = [
        word
        for word in before
        if word.value == "got"  # which can be "has" or "gained"
        or (word.value not in english.DIRECTIONS and word.value not in english.SHEET_FILLERS)
    ]
    if any(word.start > min(field.start, number.start) for word in unknown):
        return clause
    lead = [word.value for word in before if word.end <= number.start]
    is_new_value = lead[-1:] in (["to"], ["is"], ["now"])
    if number.kind == "number" and signs and not is_new_value:
        number = number.but(kind="signed", value=signs.pop() + number.value)
    after = [word for word in clause if word.start >= last and word.value not in english.DIRECTIONS]
    if number.start < field.start:
        field, number = field.but(start=number.start), number.but(end=field.end)
    return [*unknown, field, number.but(start=min(number.start, field.end)), *after]
