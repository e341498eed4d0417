"""Words that are nearly vocabulary: slips of the thumb, and what other games say."""

from rules.text.errors import Doubt
from rules.text.tokens import Word
from rules.words import english
from rules.words.prose import lead_of, position_of, sort_prose
from rules.words.reading import Reading

_SAYS_WHAT = ("task", "finesse", "threat", "attribute")


def mend_slips(reading: Reading) -> None:
    """Correct a slip that can be nothing else: "theif 3", or a line's only subject."""
    has_subject = reading.has(*_SAYS_WHAT)
    for place, word in enumerate(reading.words):
        if word.kind != "word":
            continue
        has_number = reading.word_at(place + 1).kind == "number"
        if has_subject and not has_number:
            continue
        if not (guess := reading.vocabulary.guess_for(word.value, reading.takes.kinds)):
            continue
        kind, spelling, value = guess
        is_needed = kind in _SAYS_WHAT and not has_subject and not reading.takes.is_a_sheet
        takes_it = has_number and kind in ("class", "race", "attribute", "level")
        if (is_needed or takes_it) and (kind == "threat" or not lead_of(reading, place)):
            reading.words[place] = word.but(kind=kind, value=value)
            reading.notes.append(f"{reading.quote(word)} is read as “{spelling}”.")
            has_subject |= kind in _SAYS_WHAT


def settle_prose(reading: Reading) -> None:
    """Sort prose from vocabulary, asking first about any slip: mending it may clear the rest."""
    doubt = sort_prose(reading)
    _ask_about_near_words(reading)
    if doubt:
        raise doubt


def _ask_about_near_words(reading: Reading) -> None:
    """Ask about a word that would count if it were spelled as we do."""
    has_task = reading.has("task")
    for place, word in enumerate(reading.words):
        if word.kind != "word" or not (guess := _guess(reading, place, has_task)):
            continue
        said, kind, spelling = guess
        reading.words[place] = word.but(kind=kind)
        position = position_of(reading, place)
        reading.words[place] = word
        is_name = (
            reading.takes.names_a_thing
            and kind not in ("care", "rung")
            and (position != "clear" or not place)
        )
        if (
            position != "inside"
            and not is_name
            and (position != "trailing" or said is not word or kind not in _SAYS_WHAT)
        ):
            raise Doubt(
                f"I don't know {reading.quote(said)}. Did you mean “{spelling}”?",
                reading.as_prose(said),
                reading.swap(said, f", {spelling}," if position != "clear" else spelling, spelling),
            )


def _guess(reading: Reading, place: int, has_task: bool) -> tuple[Word, str, str] | None:
    """Give the words that may be a slip, the kind of word that was meant, and its spelling."""
    word, before, kinds = reading.words[place], reading.word_at(place - 1), reading.takes.kinds
    if word.value in english.FILLERS or word.value in english.BINDING:
        return None
    if meant := english.NEAR_WORDS.get(f"{before.value} {word.value}"):
        word = word.but(start=before.start)
    if meant := meant or english.NEAR_WORDS.get(word.value):
        found = reading.vocabulary.match(meant.split(), kinds)
        return (word, found[0], meant) if found and not (found[0] == "task" and has_task) else None
    guess = reading.vocabulary.guess_for(word.value, kinds)
    return (word, guess[0], guess[1]) if guess and not (guess[0] == "task" and has_task) else None
