"""The words of /turn."""

import re
from typing import NamedTuple

from rules.game.house_rules import HouseRules
from rules.text import limits
from rules.text.durations import UNITS, spoken
from rules.text.errors import Doubt, Offer, Refusal
from rules.text.names import matching, name_key
from rules.text.phrasing import closest, counted, did_you_mean
from rules.words import english
from rules.words.numbers import join_numbers
from rules.words.phrases import find_phrases
from rules.words.prose import lead_of
from rules.words.reading import Reading

_ONLY_JOIN = english.FILLERS | {"x", "turn", "turns", "more", "next", "pass", "passes", "later"}
_ENDS = ("off", "out", "end", "ends", "stop", "cancel")
_IN_TOWN = re.compile(
    r"(?:^|\b(?:in|at) (?:the |an? )?)(?:town|village|city|inn|tavern|home|safety|safe|safely)$",
    re.IGNORECASE,
)
_NO_MONSTERS = re.compile(r"\b(?:no|without) (?:wandering|monsters|encounters)\b", re.IGNORECASE)
_OTHER_UNITS = {
    "round": ((10, "seconds"), (1, "min")),
    "night": ((8, "hours"),),
    "overnight": ((8, "hours"),),
    "week": ((7, "days"),),
    "month": ((30, "days"),),
}
_PUTS_OUT = ("out", "douse", "extinguish", "snuff", "off")


class Stretch(NamedTuple):
    """Time that the GM lets pass."""

    turns: int = 1
    label: str = ""
    is_safe: bool = False  # spent where no monster wanders


class LightLine(NamedTuple):
    name: str
    is_put_out: bool
    number: int | None  # how many are lit, or which is put out
    label: str


class TimerLine(NamedTuple):
    name: str
    seconds: int | None  # none, if it is ended
    number: int | None  # which is ended
    label: str


def turns_in(text: str, rules: HouseRules, resting: bool = False) -> Stretch:
    """Read a number of turns, or a time that is a whole number of them, and any label."""
    reading, turn = Reading(text, "turn", rules), rules.clock.turn
    find_phrases(reading)
    join_numbers(reading)
    _ask_about_other_units(reading)
    amounts, others = [], []
    for place, word in enumerate(reading.words):
        if word.kind == "number" and not _ONLY_JOIN.issuperset(lead_of(reading, place)):
            word = word.but(kind="name")  # "searching room 12"
        count = english.NUMBER_WORDS.get(word.value) if word.kind == "word" else None
        if word.kind == "duration":
            amounts.append((word, word.value))
        elif word.kind == "modifier":
            amounts.append((word, turn * word.value.value))
        elif count or (word.kind == "number" and word.value.isdecimal()):
            amounts.append((word, turn * (count or int(word.value))))
        elif word.value not in _ONLY_JOIN:
            others.append(word)
    _ask_about_other_commands(reading, resting)
    if len(amounts) > 1:
        raise reading.contradiction(amounts[0][0], amounts[1][0])
    if any(word.kind in ("number", "dice") for word in others):
        raise Refusal(f"Give a whole number of turns, each of {spoken(turn)}, or nothing for one.")
    turns, spare = divmod(amounts[0][1] if amounts else turn, turn)
    if spare:
        near = (reading.swap(amounts[0][0], counted(it, "turn")) for it in (turns, turns + 1) if it)
        raise Refusal(f"That is not a whole number of turns, each of {spoken(turn)}.", *near)
    label = reading.typed(others[0].but(end=others[-1].end)) if others else ""
    whole_label = " · ".join(filter(None, (label, reading.shared.label)))
    is_safe = bool(_IN_TOWN.search(label)) and english.NEGATIONS.isdisjoint(label.lower().split())
    is_safe |= bool(_NO_MONSTERS.search(label))
    limits.within(turns, limits.TURNS_IN_TOWN if is_safe else limits.TURNS, "The number of turns")
    return Stretch(turns, whole_label, is_safe)


def _ask_about_other_commands(reading: Reading, resting: bool) -> None:
    """Ask about "we rest" and "light a torch", which a label would not do."""
    for place, word in enumerate(reading.words):
        lead = lead_of(reading, place)[-1:]
        if word.kind != "word" or set(lead) & (english.DETERMINERS | english.NEGATIONS):
            continue
        is_a_remainder = reading.word_at(place + 1).value == "of"
        if word.value in ("rest", "rests", "resting") and not (resting or is_a_remainder):
            rest = Offer(reading.text, "Rest", command="turn rest")
            raise Refusal("Is this time spent resting?", rest, reading.as_prose(word))
        lit = reading.body[word.end :].lower().split()[:2] if word.value == "light" else []
        if any(it in reading.rules.clock.lights for it in lit):
            raise Refusal("Light that with /turn light, by itself.", reading.as_prose(word))


def _ask_about_other_units(reading: Reading) -> None:
    """Ask about "3 rounds" and "overnight", which would otherwise be taken for turns."""
    has_time = reading.has("duration")
    for place, word in enumerate(reading.words):
        lengths, before = (
            _OTHER_UNITS.get(str(word.value).removesuffix("s")),
            reading.word_at(place - 1),
        )
        is_counted = before.kind == "number" and before.value.isdecimal()
        if (
            not lengths
            or word.kind != "word"
            or not (is_counted or (word.value != "round" and not has_time))
        ):
            continue
        count = int(before.value) if is_counted else 1
        said = word.but(start=before.start) if is_counted else word
        times = (reading.swap(said, f"{count * number} {unit}") for number, unit in lengths)
        raise Doubt(
            f"How long is {reading.quote(said)}?",
            *times,
            *([] if is_counted else [reading.as_prose(word)]),
        )


def timer_in(text: str, rules: HouseRules) -> TimerLine:
    """Read "bless 6", "light spell for 2 hours" or "bless off"."""
    reading, turn = Reading(text, "turn", rules), rules.clock.turn
    find_phrases(reading)
    join_numbers(reading)
    _ask_about_other_units(reading)
    amounts = [word for word in reading.words if word.kind in ("number", "duration")]
    amount = next((it for it in amounts if it.kind == "duration"), amounts[-1] if amounts else None)
    if any(
        re.match(r"[,;]| and ", reading.body[it.end :]) for it in amounts[:-1] if it is not amount
    ):
        raise Refusal("Set one timer at a time. If that is all one name, leave out its comma.")
    named = [word for word in reading.words if word is not amount]
    is_ended = bool(named) and (named[-1].value in _ENDS or named[0].value in _ENDS)
    while named and named[-1].value in (*_ENDS, "for", "lasts"):
        named.pop()
    while named and named[0].value in (*_ENDS, "for", "of"):
        named.pop(0)
    if not named or not (amount or is_ended):
        raise Refusal("Give the timer a name, and its turns or time.", Offer("bless 6"))
    name = limits.short_name(reading.typed(named[0].but(end=named[-1].end)))
    number = (
        reading.whole(amount, limits.TURNS, "Turns") if amount and amount.kind == "number" else None
    )
    if is_ended or not amount:
        return TimerLine(name, None, number, reading.shared.label)
    seconds = number * turn if number else amount.value
    limits.within(-(-seconds // turn), limits.TURNS, "The number of turns")
    return TimerLine(name, seconds, None, reading.shared.label)


def light_in(text: str, rules: HouseRules) -> LightLine:
    reading, lights = Reading(text, "turn", rules), rules.clock.lights
    find_phrases(reading)
    name, count, is_put_out, others = "", None, False, []
    for place, word in enumerate(reading.words):
        typed = reading.typed(word).lower()
        singulars = (typed, typed.removesuffix("s"), typed.removesuffix("es"))
        fitting = [light for it in singulars for light in matching(it, lights, name_key)]
        if fitting and name in ("", *fitting):
            name = name or (
                fitting[0]
                if len(set(fitting)) == 1
                else next(iter(matching(text, lights, name_key)), fitting[0])
            )
        elif word.kind == "number" and reading.word_at(place + 1).value in UNITS:
            timer = Offer(text, "Make it a timer", command="turn timer")
            raise Refusal(
                "A light lasts as long as the house rules say. A timer can differ.", timer
            )
        elif typed in _PUTS_OUT:
            is_put_out = True
        elif not count and (typed.isdecimal() or typed in english.NUMBER_WORDS):
            count = limits.within(
                english.NUMBER_WORDS.get(typed) or int(typed),
                range(1, limits.LIGHTS + 1),
                "The number of lights",
            )
        elif typed not in (*english.FILLERS, "put", "light", "new", "another", "x"):
            others.append(word)
    label = reading.typed(others[0].but(end=others[-1].end)) if others else ""
    if not name and (others or not lights):
        guess = closest(label, lights)
        out = " out" if is_put_out else ""
        offers = (
            Offer(it + out, it, quiet=True) for it in ([guess] if guess else list(lights)[:5])
        )
        raise Refusal(f"What do you light? {did_you_mean(label, lights)}", *offers)
    return LightLine(
        name or next(iter(lights)),
        is_put_out,
        count,
        " · ".join(filter(None, (label, reading.shared.label))),
    )
