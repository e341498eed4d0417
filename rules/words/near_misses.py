"""Unused words that are nearly a name in the scene, or a word of the line's grammar."""

import re
from collections.abc import Iterator, Sequence

from rules.game.sheet import Sheet
from rules.text.names import singular
from rules.text.tidying import ARTICLES, fold
from rules.text.tokens import Word
from rules.text.typos import slips_among
from rules.words import english
from rules.words.grammar import Grammar
from rules.words.reading import Reading

_MOST_WORDS, _SHORTEST_START, _SHORTEST_FIXED = 12, 3, 4


def corrected(grammar: type[Grammar], reading: Reading, doubted: Sequence[Word]) -> str | None:
    """Give the line with each near miss put right, or None if it has none."""
    words = [it for it in doubted if it.kind == "word" and it.value not in english.STRUCTURE]
    if not words:
        return None
    names = _names_in_the_scene(reading) if "names" in reading.takes.kinds else []
    fixed = sorted(set(_fixed_words(grammar, reading)))
    text = reading.text
    for word in sorted(words[:_MOST_WORDS], key=lambda it: -it.start):
        meant = _member_called(reading, word) if names else None
        meant = meant or _near_name(reading, word.value, names)
        if not meant and word in reading.words:  # else the passes over a check have weighed it
            meant = _near_word(reading, word.value, fixed)
        if meant and fold(meant) != word.value:
            text = f"{text[: word.start]}{meant}{text[word.end :]}"
    return None if text == reading.text else text


def name_meant(reading: Reading, word: str) -> str | None:
    return _near_name(reading, word.casefold(), _names_in_the_scene(reading))


def _names_in_the_scene(reading: Reading) -> list[str]:
    """List each word of the names of the party and of the monsters."""
    scope = reading.scope
    names = (*(it.name for it in scope.party()), *(it.kind.name for it in scope.groups()))
    return [it for it in dict.fromkeys(" ".join(names).split()) if it.lower() not in ARTICLES]


def _near_name(reading: Reading, word: str, names: Sequence[str]) -> str | None:
    """Give the name that a word is a slip of, a jumble of, or short for: "gob", "skelly"."""
    folded, typed = [it.casefold() for it in names], singular(word)
    places = slips_among(word, folded) or slips_among(typed, folded)
    if not places and len(word) >= _SHORTEST_START and not reading.vocabulary.knows(word):
        start = re.sub(r"(.)\1(?:y|ie)$", r"\1", typed)
        places = [
            at for at, it in enumerate(folded) if it.startswith(start) or sorted(it) == sorted(word)
        ]
    return names[places[0]] if places else None


def _member_called(reading: Reading, word: Word) -> str | None:
    """Give the name of "the thief" or "my retainer", if the party has only one."""

    def callings(sheet: Sheet) -> list[str]:
        own = [*sheet.classes, sheet.race or ""]
        return [*map(fold, own), *(english.RETAINERS if sheet.retainer else ())]

    meant = reading.rules.named["class"].get(word.value, word.value)
    fitting = [it.name for it in reading.scope.party() if fold(meant) in callings(it)]
    return fitting[0] if len(fitting) == 1 else None


def _near_word(reading: Reading, word: str, fixed: Sequence[str]) -> str | None:
    kinds = reading.takes.kinds
    if (meant := english.NEAR_WORDS.get(word)) and reading.vocabulary.match(meant.split(), kinds):
        return meant
    if word not in fixed and (places := slips_among(word, fixed)):
        return fixed[places[0]]
    guess = reading.vocabulary.guess_for(word, kinds)
    return guess[1] if guess else None


def _fixed_words(grammar: type[Grammar], reading: Reading) -> Iterator[str]:
    for slot in grammar.slots:
        links = (*slot.after, *slot.before) if slot.needs_link else ()
        known = (fold(it) for it in getattr(slot.kind, "known", lambda _: ())(reading.scope))
        yield from (
            it for it in (*slot.kind.spellings, *links, *known) if len(it) >= _SHORTEST_FIXED
        )
