"""The third pass: each number joins the word that it belongs to."""

import re
from collections.abc import Callable

from rules.game.house_rules import HouseRules
from rules.game.line import Modifier
from rules.text import limits
from rules.text.durations import UNITS, unit_seconds
from rules.text.errors import Doubt, Refusal
from rules.text.tokens import END, Word
from rules.words import english
from rules.words.hit_dice import at_hit_dice, take_hit_dice
from rules.words.reading import Reading

# "str 14 second try" holds no time, but "1 second" does.
_ALSO_ORDINARY = ("second", "turn", "minute", "day")


def join_numbers(reading: Reading) -> None:
    """Make scores, levels, hit dice, modifiers and times. Other numbers stay as they are."""
    words: list[Word] = []
    while reading.at < len(reading.words):
        word = reading.words[reading.at]
        if word.kind in ("number", "hd", "signed") and at_hit_dice(reading):
            words.append(take_hit_dice(reading))
        elif join := _JOINERS.get(word.kind):
            words += join(reading)
        else:
            words.append(reading.take())
    reading.restart(words)


def is_plural(word: Word) -> bool:
    """Say whether a word could be what the number before it counts."""
    text = str(word.value)
    return word.kind == "word" and len(text) > 3 and text.endswith("s") and not text.endswith("ss")


def _is_free(reading: Reading, ahead: int = 0) -> bool:
    """Say whether a number comes next that is not the start of "20 ft", "5 min" or "2hd"."""
    number, unit = reading.follows(ahead), reading.follows(ahead + 1)
    if number.kind != "number" or reading.body.startswith(("'", '"'), number.end):
        return False
    if unit.kind == "hd":
        return unit.start > number.end and reading.peek(ahead + 2).kind == "number"
    if unit.kind not in ("word", "mark"):
        return True
    if unit.value == "x":
        return unit.start > number.end
    if unit.value in _ALSO_ORDINARY:
        return bool(number.value != "1")
    return unit.value not in english.MEASURES and unit.value not in UNITS


def _score(reading: Reading) -> list[Word]:
    attribute = reading.take()
    linked = reading.peek().value in ("of", "is", "to", "score") and _is_free(reading, 1)
    if linked and (reading.peek().value != "to" or reading.takes.is_a_sheet):
        reading.at += 1
    is_bracketed = reading.body[attribute.end : reading.peek().start].strip() == "("
    if not (_is_free(reading) or (is_bracketed and reading.peek().kind == "number")):
        return [attribute]
    number = reading.take()
    if is_plural(counted := reading.follows()) and not reading.takes.is_a_sheet:
        raise Doubt(
            f"Is {reading.quote(number)} your {attribute.value.upper()}, or a count?",
            reading.swap(number, f"{number.value},", f"{attribute.value.upper()} {number.value}"),
            reading.as_prose(number.but(end=counted.end), "A count"),
        )
    return [_finished_score(reading, attribute, attribute.value, number)]


def _finished_score(reading: Reading, first: Word, attribute: str, number: Word) -> Word:
    """Make a score, with the "/76" or "(+1)" that books print after one."""
    digits, slash, _ = number.value.partition("/")
    score = reading.whole(number.but(value=digits), limits.ATTRIBUTE, attribute.upper())
    if slash:
        reading.notes.append(f"{reading.quote(number)} counts as {score}.")
    word = reading.joined(first, "score", (attribute, score))
    reading.skip_printed_bonus()
    return word


def _level(reading: Reading) -> list[Word]:
    word = reading.take()
    is_mine = reading.takes.is_a_sheet or reading.peek(-2).value == "my"
    if is_mine and reading.peek().value in ("to", "is") and reading.follows(1).kind == "number":
        reading.take()
        return [_levels(reading, word, reading.take())]
    if reading.follows().kind == "signed" and reading.takes.is_a_sheet:
        return [word.but(kind="stat", value="level")]
    if (
        reading.body[word.end : reading.peek().start].strip(" .:=")
        or reading.peek().kind != "number"
    ):
        return [word.but(kind="name", value=reading.typed(word).lower())]
    return [_levels(reading, word, reading.take())]


def _levels(reading: Reading, first: Word, number: Word) -> Word:
    """Make a level, or the "3/4" of several classes."""
    parts = (number.but(value=part) for part in number.value.split("/"))
    levels = tuple(reading.whole(part, limits.LEVEL, "A level") for part in parts)
    return reading.joined(first, "level", levels)


def _class(reading: Reading) -> list[Word]:
    """Take a class or a race, and a number after it unless that is the 12 of "thief 12 dex"."""
    word = reading.take()
    if not _is_free(reading):
        return [word]
    owner = reading.follows(1)
    if owner.kind in ("attribute", "stat") and reading.follows(2).kind != "number":
        has_a_level = reading.has("level")
        if has_a_level or owner.kind == "stat":
            return [word]
    number = reading.take()
    if reading.follows().kind == "level" and reading.peek(1).kind != "number":
        reading.take()
    return [word, _levels(reading, number, number)]


def _number(reading: Reading) -> list[Word]:
    number, after = reading.take(), reading.follows()
    if after.kind == "level" and (number.kind == "ordinal" or reading.follows(1).kind != "number"):
        reading.take()
        return [_levels(reading, number, number)]
    if number.kind == "ordinal":
        is_level = after.kind in ("class", "race")
        return [_levels(reading, number, number) if is_level else number.but(kind="name")]
    if after.kind == "attribute" and not _has_its_own_number(reading, number):
        return [_finished_score(reading, number, reading.take().value, number)]
    if "duration" in reading.takes.kinds:
        if reading.spells(0, "and", "0.5") and number.value.isdecimal():  # "2 and a half hours"
            reading.at += 2
            number, after = number.but(value=f"{number.value}.5"), reading.follows()
        if after.kind == "word" and after.value in UNITS:
            return [_duration(reading, number)]
    if after.value in ("bonus", "penalty") and after.kind == "word":
        reading.take()
        signed = reading.joined(number, "signed", english.SIGN_WORDS[after.value] + number.value)
        return [_as_modifier(reading, signed)]
    if reading.peek().kind == "signed" and reading.peek().start == number.end:
        reading.take()  # "4+1" or "10-20" is one number
        return [reading.joined(number, "number", number.value + reading.peek(-1).value)]
    return [number]


def _has_its_own_number(reading: Reading, number: Word) -> bool:
    """Tell the 3 of "door 3 dex 15" from the 15 of "15 str 9 int"."""
    pairs = 0
    while (
        reading.peek(2 * pairs).kind == "attribute"
        and reading.follows(2 * pairs + 1).kind == "number"
    ):
        pairs += 1
    return (
        bool(pairs)
        and reading.follows(2 * pairs).kind not in ("attribute", "stat")
        and _is_free(reading, 2 * pairs - 1)
    )


def _duration(reading: Reading, number: Word) -> Word:
    seconds, first = 0, number
    while True:
        if not number.value.replace(".", "").isdecimal():
            raise Refusal(f"Write {reading.quote(number)} as a plain number, as in 0.5 hours.")
        unit = unit_seconds(reading.take().value, reading.rules.clock.turn)
        seconds += round(min(float(number.value), 1e9) * unit)
        if reading.spells(0, "and", "a", "half"):
            reading.at, seconds = reading.at + 3, seconds + unit // 2
        elif unit == UNITS["hour"] and _are_minutes(reading):
            seconds += int(reading.take().value) * UNITS["minute"]
        smaller = UNITS.get(reading.follows(1).value, unit) < unit  # as in "1 hour 30 min"
        if not (reading.follows().kind == "number" and smaller):
            return reading.joined(first, "duration", seconds)
        number = reading.take()


def _are_minutes(reading: Reading) -> bool:
    """Say whether the 30 of "1 hour 30" comes next."""
    number = reading.follows()
    is_like_minutes = number.kind == "number" and re.fullmatch("[0-5][05]", number.value)
    return bool(is_like_minutes) and reading.follows(1) is END


def _signed(reading: Reading) -> list[Word]:
    word = reading.take()
    typed, after = reading.typed(word), reading.follows()
    is_a_dash = typed.startswith("- ")
    is_amount = after.value in english.MEASURES and after.value != "damage"
    if after.value == "%" or (is_a_dash and (is_plural(after) or is_amount)):
        whole, offers = word.but(end=after.end), [reading.as_prose(word)]
        if after.value != "%":
            offers.append(reading.swap(word, word.value))
        elif _has_percentile_rolls(reading.rules):
            offers.append(reading.swap(whole, word.value))
        if len(offers) == 1:  # a lone reading of a doubt would be taken without asking
            raise Refusal(
                f"{reading.quote(whole)} cannot count here. Give a plain number.", *offers
            )
        raise Doubt(f"Is {reading.quote(whole)} a modifier?", *offers)
    return [_as_modifier(reading, word) if "modifier" in reading.takes.kinds else word]


def _has_percentile_rolls(rules: HouseRules) -> bool:
    dice = (rules.check_dice, *(task.dice for task in rules.tasks.values()))
    return any(str(it).endswith(("d100", "d%")) for it in dice)


def _as_modifier(reading: Reading, word: Word) -> Word:
    value = reading.whole(word, limits.MODIFIER, "A modifier")
    reason = reading.accept("reason")
    return reading.joined(word, "modifier", Modifier(value, reason.value if reason else ""))


def _dice(reading: Reading) -> list[Word]:
    """Keep "2d6+1 damage" and "2d20kl1" whole, but not the "4d6-1" of a check."""
    dice = reading.take()
    touching = 0
    while (
        reading.peek(touching).start == reading.peek(touching - 1).end
        and reading.peek(touching) is not END
    ):
        touching += 1
    is_amount = reading.follows(touching).value in english.MEASURES or reading.peek(
        -2
    ).value in english.BINDING - {"on"}
    if touching and (is_amount or reading.peek().kind != "signed"):
        reading.at += touching
    return [reading.joined(dice, "dice", reading.typed(reading.joined(dice, "", "")).lower())]


def _rolled(reading: Reading) -> list[Word]:
    word = reading.take()
    linked = reading.peek().value in ("a", "an", "nat", "natural")
    if not _is_free(reading, linked) or is_plural(reading.follows(linked + 1)):
        return [word.but(kind="word", value="rolled")]
    reading.at += linked
    number = reading.take()
    total = first = reading.whole(number, range(1, 1000), "A roll")
    while reading.peek().kind == "signed" and reading.peek().start == reading.peek(-1).end:
        total += reading.whole(reading.take(), limits.MODIFIER, "A die")
    if reading.peek(-1) is not number:
        whole = reading.joined(number, "number", total)
        raise Refusal(
            f"Is {reading.quote(whole)} your dice added up, or a roll and a modifier?",
            reading.swap(whole, str(total), f"Rolled {total}"),
            reading.swap(number, f"{first} ", "A modifier"),
        )
    return [reading.joined(word, "rolled", total)]


_JOINERS: dict[str, Callable[[Reading], list[Word]]] = {
    "attribute": _score,
    "level": _level,
    "class": _class,
    "race": _class,
    "number": _number,
    "ordinal": _number,
    "signed": _signed,
    "dice": _dice,
    "rolled": _rolled,
    "hd": lambda reading: [reading.take().but(kind="name", value="hd")],
}
