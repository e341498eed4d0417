"""Finding the names in the scene: "Hilda, Wat and @joe", "everyone but Odo", "ghouls 1 and 3"."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rules.game.monsters import Group
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.names import NameIndex, monster_key, name_key, singular
from rules.text.phrasing import listed
from rules.text.tidying import ARTICLES
from rules.text.tokens import END, MENTION, Word
from rules.text.values import once
from rules.words import english
from rules.words.reading import Reading, any_of
from rules.words.scope import CharacterNames, Scope
from rules.words.shared import name_end
from rules.words.slots import Kind, quoted

_EVERYONE = any_of("everyone", "everybody", "all", "party", "the party", "the whole party")
_EXCEPT = any_of("except", "except for", "but", "but not", "not", "without")
_AND = any_of("and", "&")
_RANGE = re.compile(r"([0-9]{1,2})(?:[-–]| to )([0-9]{1,2})\b(?![d/])")
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
# A number before one of these is no monster's own.
_COUNTED = ("hd", "hp", "dam", "dmg", "damage", "min", "turn", "turns", "hand", "handed")


class NameList(NamedTuple):
    """Some characters, as they were named."""

    names: tuple[str, ...] = ()
    people: tuple[str, ...] = ()  # by mention
    is_everyone: bool = False
    is_left_out: bool = False  # everyone but these is meant


class Named(NamedTuple):
    """Some monsters of one group."""

    group: int  # its place in the fight
    name: str
    numbers: tuple[int, ...] = ()  # none, for the whole group


class Characters(Kind[NameList]):
    lexicon, word_kind, form = ("names",), "characters", "Hilda, Wat"

    def match(self, reading: Reading) -> NameList | None:
        word = reading.accept("characters")
        return word.value if word else None

    def write(self, value: NameList) -> str:
        everyone = ["everyone"] if value.is_everyone else []
        names = [*everyone, *map(quoted, value.names), *(f"<@{it}>" for it in value.people)]
        return "everyone but " * value.is_left_out + " and ".join(names)

    def complete(self, scope: Scope, typed: str) -> Iterable[str]:
        return [
            *(it.name for it in scope.party() if scope.is_gm()),
            *scope.characters_like(typed.rpartition(" ")[2]),
        ]


class Monsters(Kind[Named]):
    lexicon, word_kind, form = ("names",), "monsters", "ghoul 2"

    def match(self, reading: Reading) -> Named | None:
        word = reading.accept("monsters")
        return word.value if word else None

    def may_be_in(self, text: str, scope: Scope) -> bool:
        return bool(scope.groups())

    def write(self, value: Named) -> str:
        return f"{quoted(value.name)} {' and '.join(map(str, value.numbers))}".strip()

    def complete(self, scope: Scope, typed: str) -> Iterable[str]:
        groups = scope.groups()
        return [it.name_of(one) for it in groups for one in it.monsters if not one.is_down]


def find_names(reading: Reading) -> None:
    """Make one word of each list of characters or of monsters. The longer reading wins."""
    party = once(lambda: NameIndex((name_key(it.name) for it in reading.scope.party()), str))
    words: list[Word] = []
    while (first := reading.peek()) is not END:
        start = reading.at
        monsters, after_monsters = take_monsters(reading), reading.at
        reading.at = start
        characters = _take_characters(reading, party)
        if characters and not (monsters and after_monsters >= reading.at):
            words.append(reading.joined(first, "characters", characters))
        else:
            reading.at = after_monsters if monsters else start + 1
            words.append(reading.joined(first, "monsters", monsters) if monsters else first)
    reading.restart(words)


def _take_characters(reading: Reading, party: CharacterNames) -> NameList | None:
    is_everyone, end = bool(reading.take_text(_EVERYONE)), reading.at
    is_left_out = bool(reading.take_text(_EXCEPT))
    names: list[str] = []
    people: list[str] = []
    while True:
        if mention := reading.peek().kind == "tag" and re.fullmatch(
            MENTION, reading.typed(reading.peek())
        ):
            people.append(mention["mention"])
            reading.take()
        elif name := _take_character(reading, party, is_expected=bool(names or is_left_out)):
            names.append(name)
        else:
            break
        end = reading.at
        reading.take_text(_AND)
    reading.at = end
    if len(names) + len(people) > limits.NAMES_IN_A_LINE:
        raise Refusal(f"A line can name {limits.NAMES_IN_A_LINE} characters, or “everyone”.")
    if not (names or people):
        return NameList(is_everyone=True) if is_everyone else None
    return NameList(tuple(names), tuple(people), is_everyone and not is_left_out, is_left_out)


def _take_character(reading: Reading, party: CharacterNames, is_expected: bool) -> str | None:
    word, known = reading.peek(), (reading.scope.characters, party)
    if word.kind == "quoted":
        return reading.take().value if any(it().matching(word.value) for it in known) else None
    if word.kind != "word" or word.value in english.BINDING | english.CONJUNCTIONS:
        return None
    # A character can be called Will or Hunter.
    is_vocabulary = reading.vocabulary.match([word.value], reading.takes.kinds)
    if is_vocabulary and not (is_expected or reading.peek(-1).value == "for"):
        return None
    end = max(name_end(reading.body, word.start, it, whole=False) or 0 for it in known)
    while END is not reading.peek() and reading.peek().start < end:
        reading.take()
    return reading.body[word.start : end].removesuffix("'s") if end else None


def take_monsters(reading: Reading) -> Named | None:
    """Take "the second ghoul" or "orcs 1, 2 and orc 4". After a miss, put the words back."""
    named = _take_one_name(reading) if reading.scope.groups() else None
    while named and named.numbers:
        end = reading.at
        reading.take_text(_AND)
        more = _take_one_name(reading)
        if not (more and more.group == named.group and more.numbers):
            reading.at = end
            break
        named = named._replace(numbers=tuple(dict.fromkeys(named.numbers + more.numbers)))
    return named


def _take_one_name(reading: Reading) -> Named | None:
    while reading.peek().kind == "word" and reading.peek().value in (
        "all",
        "both",
        "of",
        *ARTICLES,
    ):
        reading.take()
    numbers: tuple[int, ...] = ()
    if (word := reading.peek()).kind == "ordinal" or word.value in _ORDINALS:
        number = int(word.value) if word.kind == "ordinal" else _ORDINALS.index(word.value) + 1
        numbers, reading.at = (number,), reading.at + 1
    if (place := _take_group(reading)) is None:
        return None
    group = reading.scope.groups()[place]
    numbers = numbers or _take_numbers(reading, group)
    if reading.follows().value in ("all", "both") and not numbers:
        reading.take()
    if missing := [it for it in numbers if not 1 <= it <= len(group.monsters)]:
        raise Refusal(f"There is no {group.kind.name} {missing[0]} in this fight.")
    return Named(place, group.kind.name, numbers)


@lru_cache(maxsize=512)
def _words_of(monster: str) -> frozenset[str]:
    return frozenset(monster_key(monster).split()) - {"of"}


def _take_group(reading: Reading) -> int | None:
    """Take the words that belong to one group's name."""
    groups, first = reading.scope.groups(), reading.peek()
    names = [_words_of(it.kind.name) for it in groups]
    typed = frozenset[str]()
    while (word := reading.follows() if typed else first).kind in ("word", "quoted"):
        ahead = reading.follows(1) if word.value in ("of", "the") and typed else word
        more = typed | _words_of(str(ahead.value or "?").removesuffix("'s"))
        if more == typed or not any(more <= it for it in names):
            break
        typed, reading.at = more, reading.at + 1 + (ahead is not word)
    fitting = [at for at, it in enumerate(names) if typed and typed <= it]
    fitting = [at for at in fitting if names[at] == typed] or fitting
    if len(fitting) > 1:
        said, choices = reading.joined(first, "", ""), [groups[at].kind.name for at in fitting]
        offers = (reading.swap(said, quoted(it), it) for it in choices)
        raise Refusal(f"Which: {listed(choices, 'or')}?", *offers)
    return fitting[0] if fitting else None


def _take_numbers(reading: Reading, group: Group) -> tuple[int, ...]:
    start, name = reading.at, str(reading.peek(-1).value)
    if span := reading.follows() is not END and reading.take_text(_RANGE):
        # Alone after a singular, "orc 1-3" is orc 1 losing 3.
        is_a_range = singular(name) != name or reading.peek().kind in ("signed", "dice", "mark")
        is_a_range = is_a_range or reading.takes.name == "save"  # where nothing is lost
        if is_a_range and int(span[1]) < int(span[2]):
            return tuple(range(int(span[1]), int(span[2]) + 1))
        reading.at = start
    numbers: list[int] = []
    reading.skip("number")
    while number := _own_number(reading, group, is_first=not numbers):
        numbers.append(number)
        start = reading.at = reading.at + 1
        reading.take_text(_AND)
    reading.at = start
    return tuple(dict.fromkeys(numbers))


def _own_number(reading: Reading, group: Group, is_first: bool) -> int | None:
    """Read the next word as a monster's number, unless it is an amount."""
    word = reading.follows() if is_first else reading.peek()
    is_digits = word.kind == "number" and word.value.isdecimal() and len(word.value) <= 2
    number = int(word.value) if is_digits else english.NUMBER_WORDS.get(word.value)
    is_listed = is_first or reading.gap().strip() == "," or reading.peek(-1).value in ("and", "&")
    is_amount = reading.follows(1).value in _COUNTED or (len(group.monsters) == 1 and number != 1)
    return number if is_listed and not is_amount else None
