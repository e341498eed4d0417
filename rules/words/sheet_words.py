"""What only a sheet has: its name, "S15 I9", "no race", and classes that the rules lack."""

import re
from itertools import takewhile

from rules.game.sheet import FIELDS, armor_as_a_number
from rules.text.errors import Refusal
from rules.text.names import NameIndex, name_key
from rules.text.tidying import fold
from rules.text.tokens import END, Word
from rules.text.values import once
from rules.words import english
from rules.words.numbers import is_plural
from rules.words.reading import PROSE, Reading
from rules.words.shared import name_end

_CLEARABLE = {
    spelling: it.name
    for it in FIELDS
    if it.name in ("classes", "race", "weapon", "notes", "ac")
    for spelling in it.spellings
}
_PARTING = " ,.:;(-|"
_AFTER_A_NAME = re.compile(r",| - ")
_LATER_ORDER = ("str", "dex", "con", "int", "wis", "cha")


def find_sheet_phrases(reading: Reading, is_change: bool) -> None:
    """Find the words that would otherwise be taken for something else."""
    _find_score_letters(reading)
    words: list[Word] = []
    clearable = _CLEARABLE | armor_as_a_number(reading.rules)
    while (word := reading.peek()) is not END:
        following = reading.follows(1)
        if word.value == "no" and following.value in clearable:
            reading.at += 2
            words.append(reading.joined(word, "clear", clearable[following.value]))
        elif word.kind == "word" and word.value in clearable and following.value == "none":
            reading.at += 2
            words.append(reading.joined(word, "clear", clearable[word.value]))
        elif word.value == "weapon" and _is_a_weapon(reading, following):
            words.append(reading.take().but(kind="heading"))
        elif word.kind == "word" and word.value in ("note", "notes") and following is not END:
            reading.at = len(reading.words)
            words.append(
                reading.joined(word, "notes", reading.typed(following.but(end=len(reading.body))))
            )
        elif word.kind == "word" and word.value in ("name", "rename") and following is not END:
            reading.take()
            if is_change:
                words.append(_take_new_name(reading, word))
        elif word.value in ("named", "called") and not is_change and _has_no_name_yet(reading):
            words.append(_take_new_name(reading, reading.take()))
        else:
            words.append(reading.take())
    reading.restart(words)


def _is_a_weapon(reading: Reading, word: Word) -> bool:
    return word.kind == "word" and bool(reading.vocabulary.match([word.value], ("weapon",)))


def _is_among_spells(before: list[Word]) -> bool:
    """Tell the shield of "spells: sleep, shield" from that of "spells: bless, plate, shield"."""
    run = takewhile(lambda it: it.kind in PROSE, reversed(before))
    return any(it.value in ("spells", "spellbook") for it in run)


def find_spells(reading: Reading) -> None:
    for place, word in enumerate(reading.words):
        if word.kind == "shield" and _is_among_spells(reading.words[:place]):
            reading.words[place] = word.but(kind="name", value="shield")


def _has_no_name_yet(reading: Reading) -> bool:
    """Tell "a thief called Moss" from "Moss, thief, a sword called Sting"."""
    first = reading.words[0]
    is_a_fact = first.kind in ("number", "ordinal") or reading.vocabulary.knows(first.value)
    has_comma = "," in reading.body[: reading.peek().start]
    return (first.value in ("a", "an") or is_a_fact) and not has_comma


def _find_score_letters(reading: Reading) -> None:
    """Read "S15 I9 W8 D12 C14 Ch10". Before the first of those, C2 is a cleric and D4 a dwarf."""
    words: list[Word] = []
    for word in reading.words:
        if word.kind == "dice" and word.value[0] == "d" and not reading.text[word.start].islower():
            words += [
                Word("word", "d", word.start, word.start + 1),
                Word("number", word.value[1:], word.start + 1, word.end),
            ]
        else:
            words.append(word)
    lettered = [
        place
        for place, word in enumerate(words[:-1])
        if word.kind == "word"
        and english.SCORE_LETTERS.get(word.value) in reading.rules.attributes
        and words[place + 1].kind == "number"
    ]
    sure = [place for place in lettered if words[place].value not in ("c", "d")]
    for place in lettered if sure and len(lettered) > 1 else ():
        if place >= sure[0]:
            words[place] = words[place].but(
                kind="attribute", value=english.SCORE_LETTERS[words[place].value]
            )
    reading.restart(words)


def _take_new_name(reading: Reading, keyword: Word) -> Word:
    """Take a name, up to a comma or to a word of the game with its number."""
    reading.skip("to", "is")
    first = reading.take()
    while first.kind != "quoted" and (word := reading.follows()) is not END:
        if word.value in ("with", "who"):
            break
        if reading.vocabulary.match([word.value], reading.takes.kinds) and reading.peek(1).kind in (
            "number",
            "signed",
        ):
            break
        reading.take()
    name = first.value if first.kind == "quoted" else reading.typed(reading.joined(first, "", ""))
    return reading.joined(keyword, "new name", name)


def take_name(reading: Reading, is_a_change: bool) -> Word | None:
    """Take the name that leads a line. For a change it must be a character's."""
    first = reading.peek()
    if first.kind == "quoted":
        reading.restart(reading.words[1:])
        return first
    if first is END or (is_a_change and first.kind == "name"):
        return None
    end = _known_names_end(reading) if is_a_change else _new_names_end(reading)
    reading.restart([word for word in reading.words if word.start >= end])
    name = reading.typed(first.but(end=end)).strip(_PARTING)
    # "Merlin the magic-user"
    name = name.removesuffix("'s") if is_a_change else name.removesuffix(" the").removesuffix(" a")
    end = first.start + len(reading.text[first.start : end].rstrip(_PARTING))
    return Word("name", name, first.start, end) if name else None


def _known_names_end(reading: Reading) -> int:
    first, scope = reading.peek(), reading.scope
    if first.kind not in PROSE and reading.follows(1).kind in ("number", "signed"):
        return first.start  # "dex 12", even if there is a Dex
    # Another player's character is named too, so that the line is refused and not taken for a note.
    party = once(lambda: NameIndex((name_key(it.name) for it in scope.party()), str))
    known = (scope.characters, party) if first.kind in PROSE else (scope.characters,)
    ends = (name_end(reading.body, first.start, it, first.kind not in PROSE) for it in known)
    return next(filter(None, ends), first.start)


def _new_names_end(reading: Reading) -> int:
    """Say where a name ends: at its comma or dash, or else at the first word of the game."""
    parting = _AFTER_A_NAME.search(reading.body, reading.peek().start)
    comma = parting.start() if parting else -1
    head = [word for word in reading.words if comma < 0 or word.start < comma]
    for place, word in enumerate(head):
        following = head[place + 1] if place + 1 < len(head) else END
        if _begins_the_facts(reading, word, following, is_first=not place, has_comma=comma >= 0):
            return word.start
    return len(reading.body) if comma < 0 else comma


def _begins_the_facts(
    reading: Reading, word: Word, following: Word, is_first: bool, has_comma: bool
) -> bool:
    if word.kind in ("number", "ordinal"):
        return following.kind in ("attribute", "level", "class", "race", "stat", "number")
    if word.kind in PROSE:
        is_foreign = (
            word.value in english.OTHER_CLASSES | english.OTHER_RACES or word.value == "half"
        )
        is_slip = reading.vocabulary.guess_for(word.value, reading.takes.kinds)
        return not is_first and reading.typed(word).islower() and bool(is_foreign or is_slip)
    has_its_number = following.kind in ("number", "signed") and word.kind != "standing"
    if has_its_number or word.kind in (
        "heading",
        "clear",
        "new name",
        "notes",
    ):
        return True
    # "Dex," and "Little Elf," are names.
    is_capitalised = has_comma and reading.typed(word)[0].isupper()
    return not is_capitalised or (not is_first and word.kind in ("class", "armor"))


def find_other_classes(reading: Reading) -> None:
    """Find a class or a race that the house rules lack, by its name or by its level."""
    words: list[Word] = []
    has_class = reading.has("class")
    while (word := reading.peek()) is not END:
        before, following = words[-1] if words else END, reading.follows(1)
        stands_alone = (
            before.kind not in ("word", "name")
            or reading.are_parted(before, word)
            or before.value in english.SHEET_FILLERS
        )
        has_class = has_class or before.kind == "class"
        if word.kind != "word" or not stands_alone:
            words.append(reading.take())
        elif (pair := f"{word.value} {following.value}") in english.OTHER_RACES:
            reading.at += 2
            words.append(reading.joined(word, "race", pair.replace(" ", "-")))
        elif word.value in english.OTHER_RACES or (
            before.kind == "heading" and fold(reading.typed(before)) == "race"
        ):
            words.append(reading.take().but(kind="race"))
        elif (
            word.value in english.OTHER_CLASSES
            or before.kind == "heading"
            or (not has_class and _has_a_level(reading))
        ):
            words.append(reading.take().but(kind="class"))
        else:
            words.append(reading.take())
    reading.restart([it for it in words if it.value != "/" or it.kind != "mark"])


def _has_a_level(reading: Reading) -> bool:
    """Say whether the next word opens the facts with a level, as the class in "Ed, witcher 3"."""
    word, following = reading.peek(), reading.follows(1)
    is_first = all(it.kind in ("race", "heading") for it in reading.words[: reading.at])
    has_scores = reading.has("attribute")
    is_numbered = following.kind == "level" or (
        following.kind == "number" and len(following.value) <= 2
    )
    return (
        is_first
        and is_numbered
        and has_scores
        and not is_plural(word)
        and word.value not in english.SHEET_FILLERS
    )


def ask_about_bare_scores(reading: Reading) -> None:
    """Ask for the order of as many numbers in a row as there are attributes."""
    own = reading.rules.attributes
    orders = dict.fromkeys((own, _LATER_ORDER) if set(own) == set(_LATER_ORDER) else (own,))
    run: list[Word] = []
    for word in (*reading.words, END):
        if word.kind == "number":
            run.append(word)
            continue
        scores = [number for it in run for number in it.value.split("/")][-len(own) :]
        if len(scores) == len(own) > 2 and word.kind != "attribute":
            whole = (
                run[-len(own) :][0].but(end=run[-1].end) if "/" not in run[-1].value else run[-1]
            )
            offers = (
                reading.swap(
                    whole,
                    ", " + " ".join(map("{} {}".format, order, scores)),
                    " ".join(order).upper(),
                )
                for order in orders
            )
            raise Refusal("In which order are those scores?", *offers)
        run = []
