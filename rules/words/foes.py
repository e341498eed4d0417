"""Deciding what is the foe's: a bare number after "vs", a level, a class."""

from rules.game.line import Foe
from rules.text import limits
from rules.text.errors import Doubt
from rules.text.tokens import Word
from rules.words import english
from rules.words.prose import as_plain_word, lead_of, tail_of
from rules.words.reading import Reading

_DESCRIBES = ("word", "name", "class", "race")


def find_foe(reading: Reading) -> None:
    """Turn the foe's level or number into its rank, and its class or race into prose."""
    for place, word in enumerate(reading.words):
        if word.kind == "level" and _is_foes_level(reading, place):
            reading.words[place] = word.but(kind="foe", value=Foe(max(word.value), "level"))
        elif word.kind == "number" and not reading.has("foe"):
            _read_number(reading, place)
    for place, word in enumerate(reading.words):
        if word.kind in ("class", "race") and _describes_the_foe(reading, place):
            reading.words[place] = as_plain_word(reading, word)


def _opening(reading: Reading, place: int) -> tuple[Word, list[Word]]:
    """Give the words that describe someone up to a place, and the word before those."""
    between: list[Word] = []
    while (before := reading.word_at(place - 1)).kind in _DESCRIBES:
        if reading.are_parted(before, reading.words[place]):
            return before, between
        between.insert(0, before)
        place -= 1
    is_parted = "," in reading.body[before.end : reading.words[place].start]
    return before.but(kind="word") if is_parted else before, between


def _is_foes_level(reading: Reading, place: int) -> bool:
    word, after = reading.words[place], reading.word_at(place + 1)
    opener, between = _opening(reading, place)
    if reading.has("foe"):
        return False
    plain = [it.value for it in between if it.kind in ("word", "name")]
    if opener.kind == "versus" and (
        set(plain) <= english.DETERMINERS or between[-1].kind in ("class", "race")
    ):
        return True  # "vs level 6", "vs a mage 2"
    if reading.rules.foe_hit_dice == "none" and not (plain or opener.kind == "versus"):
        return False  # "breath fighter 7"
    names_someone = bool(tail_of(reading, place)) or (
        after.kind in ("class", "race") and not reading.are_parted(word, after)
    )
    if plain[-1:] and plain[-1] in english.DIRECTIONS:
        reading.words[place] = as_plain_word(reading, word)  # "or lose 1 level"
        return False
    is_place = not english.PREPOSITIONS.isdisjoint(plain[-2:]) and not names_someone
    if is_place or reading.takes.names_a_thing:
        return False
    if (
        reading.takes.name == "save"
        and {"from", "by"} & set(plain)
        and (after.kind in ("class", "race") or between[-1].kind == "class")
    ):
        return True  # "cast by a level 7 wizard"
    is_opposed = opener.kind in ("versus", "threat") or (
        reading.takes.name == "save"
        and plain
        and reading.has("threat")
        and not reading.has("score")
    )
    if is_opposed and sum(it.kind == "level" for it in reading.words) > 1:
        return True
    if is_opposed or (
        names_someone
        and lead_of(reading, place)[-1:] in (["the"], ["a"], ["an"], ["past"])
        and plain[0] != "as"
    ):
        typed = reading.typed(word)
        foes = reading.swap(word, f"vs level {max(word.value)}", "The foe's")
        if not is_opposed:
            raise Doubt(f"Should “{typed}” be subtracted?", reading.as_prose(word), foes)
        if between and between[-1].kind in ("class", "race"):
            word = word.but(start=between[-1].start)
        raise Doubt(
            f"Is “{typed}” yours, or the foe's?",
            *([] if english.PREPOSITIONS.isdisjoint(plain) else [reading.as_prose(word)]),
            reading.swap(word, f", {reading.typed(word)}", "Mine"),
            foes,
        )
    return False


def _read_number(reading: Reading, place: int) -> None:
    """Take "vs 2" as hit dice, and ask about "vs 3 goblins" and "vs ogre 4+1"."""
    word = reading.words[place]
    opener, between = _opening(reading, place)
    tail = tail_of(reading, place)
    if (
        opener.kind != "versus"
        or tail in english.MEASURES
        or (between and tail)
        or reading.body.startswith("'", word.end)
    ):
        return
    if not between and not tail and word.value.isdecimal():
        rank = reading.whole(word, limits.LEVEL, "Hit dice")
        reading.words[place] = word.but(kind="foe", value=Foe(rank, "HD"))
        return
    raise Doubt(
        f"Is {reading.quote(word)} the foe's hit dice?",
        reading.as_prose(word, "Subtract nothing"),
        reading.swap(word, f"{word.value}hd", f"{word.value} hit dice"),
    )


def _describes_the_foe(reading: Reading, place: int) -> bool:
    """Say whether a class is the mage of "vs level 6 mage", with no level of its own."""
    opener, _ = _opening(reading, place)
    after = reading.word_at(place + 1)
    is_near = opener.kind in ("versus", "foe") or (
        after.kind == "foe" and not reading.are_parted(reading.words[place], after)
    )
    return is_near and after.kind != "level"
