"""The fourth pass: telling vocabulary that is meant from vocabulary that is part of a phrase.

A word's neighbours give its position, and a table says what that position means for its kind:

    clear      sneak, plate            no prose beside it, or only a link such as "in"
    heading    climb chain ladder      prose follows it
    trailing   climb the wall plate    prose comes before it, and may or may not have ended
    inside     climb the chain         it is plainly part of a phrase
"""

from typing import Literal, NamedTuple, TypeAlias

from rules.text.errors import Doubt, Offer
from rules.text.tokens import Word
from rules.words import english
from rules.words.reading import PROSE, Reading

Position: TypeAlias = Literal["clear", "heading", "trailing", "inside"]
# A spare word is label, unless the line has nothing else to say what is rolled.
Verdict: TypeAlias = Literal["counts", "label", "ask", "spare"]


class Rule(NamedTuple):
    """What comes of a word that does not stand clear."""

    heading: Verdict
    trailing: Verdict
    inside: Verdict = "label"


_DOUBTFUL = Rule("ask", "ask")
_SUBJECT = Rule("counts", "spare", "spare")
_HOW_HARD = ("rung", "dice", "niche", "skill", "shift")
RULES = {
    **dict.fromkeys(("class", "race", "armor", "armor word", *_HOW_HARD), _DOUBTFUL),
    **dict.fromkeys(("task", "finesse", "attribute", "threat", "weapon"), _SUBJECT),
    **dict.fromkeys(("score", "edge", "care", "size", "backstab"), Rule("counts", "counts")),
    "level": _DOUBTFUL,
    "oil": Rule("label", "counts"),
}
# A thing's name is prose that a setting is expected to follow, and can hold "dwarf" or "chain".
_AFTER_A_NAME = RULES | {
    **dict.fromkeys(("class", "race", "armor", "armor word"), Rule("label", "label")),
    **dict.fromkeys(_HOW_HARD, Rule("ask", "counts")),
}
# A sheet is a list of facts, so "studded leather" is armour and "leather boots" is not.
_ON_A_SHEET = RULES | {
    **dict.fromkeys(("class", "race", "armor", "shield", "level"), Rule("label", "counts")),
    "level": Rule("counts", "counts"),
    "weapon": Rule("label", "counts"),
    "standing": _DOUBTFUL,
    "attribute": Rule("label", "counts"),
    "armor word": Rule("label", "ask"),
    "dice": Rule("label", "label"),
}
_SUBJECTS = ("task", "finesse", "threat", "weapon")
_NOUNS = ("class", "race")
_LONGEST_LEAD = 16  # words, so that a long line takes no more than its share of time


def sort_prose(reading: Reading) -> Doubt | None:
    """Turn each word of the game that is part of a phrase into prose. Give the first doubt."""
    rules = RULES
    if reading.takes.names_a_thing:
        rules = _AFTER_A_NAME
    elif reading.takes.is_a_sheet:
        rules = _ON_A_SHEET
    spares, doubts = [], []
    for place, word in enumerate(reading.words):
        if word.kind in ("armor", "armor word") and _is_taken_off(reading, place):
            continue
        if word.kind not in rules:
            continue
        verdict = _verdict(reading, place, rules[word.kind])
        if verdict == "ask":
            doubts.append(word)
        elif verdict != "counts":
            spares += [(place, word)] if verdict == "spare" else []
            reading.words[place] = as_plain_word(reading, word)
    doubts += _use_a_spare(reading, spares)
    return _doubt_about(reading, doubts[0]) if doubts else None


def as_plain_word(reading: Reading, word: Word) -> Word:
    return word.but(kind="name", value=reading.typed(word).casefold())


def lead_of(reading: Reading, place: int) -> list[str]:
    """List the prose that runs up to a word, from the last comma or word that counts."""
    lead: list[str] = []
    while (before := reading.word_at(place - 1)).kind in ("word", "name", "number"):
        if len(lead) == _LONGEST_LEAD or reading.are_parted(before, reading.words[place]):
            break
        lead.insert(0, before.value.casefold())
        place -= 1
    while lead and lead[0] in ("and", "i"):
        lead.pop(0)
    return lead


def tail_of(reading: Reading, place: int) -> str:
    """Give the prose word that a word runs on into, if it does."""
    after = reading.word_at(place + 1)
    if after.kind not in ("word", "name") or reading.are_parted(reading.words[place], after):
        return ""
    is_new_phrase = after.value in english.PREPOSITIONS or after.value in english.CONJUNCTIONS
    return "" if is_new_phrase and after.value != "of" else str(after.value)


def position_of(reading: Reading, place: int) -> Position:
    """Say where a word stands in relation to the prose around it."""
    kind = reading.words[place].kind.removesuffix(" word")
    lead, tail = lead_of(reading, place), tail_of(reading, place)
    opener = reading.word_at(place - len(lead) - 1)
    if kind == "dice" and (tail in english.MEASURES or opener.kind == "versus"):
        return "inside"  # "2d6 damage", "vs 5d6 fireball"
    if not lead:
        return "heading" if tail else "clear"
    if _is_link(reading, kind, lead):
        if kind in (*_NOUNS, "level") and (tail or opener.value == "disguise"):
            return "inside"  # "as a human merchant"
        return "heading" if tail else "clear"
    if kind == "armor" and {"in", "wearing", "my"} & set(lead[-2:]):
        return "inside" if _is_someone_elses(reading, lead, opener) else "trailing"
    return _after_prose(reading, place, lead, tail)


def _is_link(reading: Reading, kind: str, lead: list[str]) -> bool:
    if reading.takes.is_a_sheet and english.SHEET_FILLERS.issuperset(lead) and lead[-1] != "the":
        return True
    is_whole = " ".join(lead) in english.LINKS.get(kind, ())
    return is_whole or lead[-1] in english.ENDING_LINKS.get(kind, ())


def _after_prose(reading: Reading, place: int, lead: list[str], tail: str) -> Position:
    kind, last = reading.words[place].kind.removesuffix(" word"), lead[-1]
    if last in english.BINDING or (last == "or" and kind == "dice"):
        return "inside"
    if reading.word_at(place + 1).kind == "level" and last not in english.DESCRIBING:
        return "clear"  # "jump the pit thief 4"
    is_an_adjective = last in english.DESCRIBING and lead[-2:-1] != ["of"]  # not "chest of iron"
    is_described = (is_an_adjective or last.endswith("'s")) and kind not in _HOW_HARD
    ends_a_phrase = kind in _NOUNS and not english.DETERMINERS.isdisjoint(lead[-3:])
    is_in_the_middle = bool(tail) and kind in (*_NOUNS, "armor", "dice")
    return "inside" if is_described or ends_a_phrase or is_in_the_middle else "trailing"


def _is_someone_elses(reading: Reading, lead: list[str], before: Word) -> bool:
    if "my" in lead[-2:]:
        return False
    named = reading.rules.named
    wearers = (word.removesuffix("s") for word in lead)
    return before.kind in ("versus", "foe") or any(
        word in english.WEARERS or word in named["class"] or word in named["race"]
        for word in wearers
    )


def _verdict(reading: Reading, place: int, rule: Rule) -> Verdict:
    word, before = reading.words[place], reading.word_at(place - 1)
    position = position_of(reading, place)
    if word.kind == "level" and before.kind in _NOUNS:
        return "counts"
    if word.kind == "level" and before.kind == "name" and reading.typed(word).isdecimal():
        return "label"  # the 3 of "the fighter 3", once "fighter" is prose
    if word.kind == "dice" and position == "clear" and before.kind == "threat":
        return "ask"  # "breath 6d6" is more likely its damage
    if position == "clear":
        return "counts"
    if reading.typed(word).lower() in english.EVERYDAY:
        return "ask" if word.kind in ("rung", "threat") and position != "inside" else "label"
    if (
        word.kind == "score"
        and reading.word_at(place - len(lead_of(reading, place)) - 1).kind == "versus"
    ):
        return "label" if position == "inside" else "ask"  # "vs ogre str 18"
    verdict: Verdict = getattr(rule, position)
    return verdict


def _is_taken_off(reading: Reading, place: int) -> bool:
    """Read "no chain", "took off my armour" and "armor off" as no armour."""
    word, after = reading.words[place], reading.word_at(place + 1)
    lead = lead_of(reading, place)
    said = [it for it in lead[-3:] if it not in ("my", "any")]
    is_before = any(f" {' '.join(said)}".endswith(f" {it}") for it in english.TAKEN_OFF)
    is_after = after.value in ("off", "removed") and lead in (
        [],
        ["my"],
        ["with"],
        ["took", "my"],
        ["with", "my"],
    )
    if (
        not (is_before or is_after)
        or "none" not in reading.rules.armor
        or tail_of(reading, place) not in ("", "removed")
    ):
        return False
    reading.words[place] = word.but(kind="armor", value="none")
    if is_after:
        reading.words[place + 1] = after.but(kind="heading")
    elif lead[-1] in english.NEGATIONS:
        reading.words[place - 1] = reading.words[place - 1].but(kind="heading")
    return True


def _use_a_spare(reading: Reading, spares: list[tuple[int, Word]]) -> list[Word]:
    """Let prose say what is rolled if nothing else does. Give any word that must be asked about."""
    kinds = {word.kind for word in reading.words}
    has_attribute = bool(kinds & {"attribute", "score"})
    if not kinds.isdisjoint(_SUBJECTS):
        return []
    for place, word in spares:
        is_noun = word.kind == "task" and not english.DETERMINERS.isdisjoint(
            lead_of(reading, place)[-1:]
        )
        if is_noun or (word.kind == "attribute" and has_attribute):
            continue
        reading.words[place] = word
        return [word] if word.kind == "task" and has_attribute else []
    return []


def _doubt_about(reading: Reading, word: Word) -> Doubt:
    typed = reading.typed(word)
    if word.kind == "armor word":
        return which_armor(reading, word)
    counted = [reading.swap(word, f", {typed},", f"Count “{typed}”")]
    place = reading.words.index(word)
    lead = lead_of(reading, place)
    if word.kind == "armor" and lead[-1:] == ["my"] and lead[-2:-1] not in (["in"], ["wearing"]):
        counted.append(reading.swap(word, f"{{{typed}}}, no armor,", "No armour"))
    return Doubt(
        f"Does {reading.quote(word)} count, or is it only part of the description?",
        reading.as_prose(word),
        *counted,
    )


def which_armor(reading: Reading, word: Word) -> Doubt:
    """Ask what an armour that the house rules lack should count as."""
    place = next(at for at, it in enumerate(reading.words) if it.start == word.start)
    for near in (reading.word_at(place - 1), reading.word_at(place + 1)):
        left, right = sorted((near, word), key=lambda it: it.start)
        if (
            near.kind in (*PROSE, "armor word")
            and not reading.are_parted(left, right)
            and near.value not in english.BINDING
        ):
            word = Word(word.kind, word.value, left.start, right.end)
    kept = f"{{{reading.typed(word)}}}"
    choices: list[Offer] = [
        reading.swap(word, f"{kept}, armor {name},", name.capitalize())
        for name in list(reading.rules.armor)[:8]
    ]
    message = f"The house rules have no armour {reading.quote(word)}. What does it count as?"
    return Doubt(message, reading.as_prose(word), *choices)


def is_part_of_a_phrase(reading: Reading, places: range, taken: set[int]) -> bool:
    """Say whether some words are denied, as in "no backstab", or describe a noun: "the open grate".

    `taken` holds the places of all the words that mean something to the line.
    """
    first, last = reading.words[places[0]], reading.words[places[-1]]
    before, after = reading.word_at(places[0] - 1), reading.word_at(places.stop)
    lead = "" if places[0] - 1 in taken or reading.are_parted(before, first) else before.value
    if lead in english.NEGATIONS:
        return True
    if reading.are_parted(last, after) or after.value in english.STRUCTURE:
        return False
    is_before_prose = places.stop not in taken and after.kind in ("word", "name")
    if last.kind in ("characters", "monsters"):
        return is_before_prose and reading.typed(last).endswith("'s")
    if not reading.typed(last).isalpha():
        return False
    if reading.word_at(places[-1] - 1).value in english.DETERMINERS:
        return is_before_prose or after.kind == "monsters"
    return is_before_prose and lead in english.PREPOSITIONS
