"""The one reader of a command's line, and the rule for the words that it leaves over.

A line with nothing left over is read whole. Any other comes with every likely reading of it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar, cast

from rules.text.errors import Refusal
from rules.text.tokens import Word
from rules.words import english
from rules.words.grammar import Foreign, Grammar, Understood
from rules.words.kinds import is_a_measure
from rules.words.names import Name
from rules.words.near_misses import corrected
from rules.words.reading import PROSE, Reading
from rules.words.scene import Characters
from rules.words.scope import Scope
from rules.words.sorting import Sorting

G = TypeVar("G", bound=Grammar)
_MOST_RIVALS = 3
_PLAIN_PROSE = (*PROSE, "prose", "quoted", "characters", "monsters")


def understand(grammar: type[G], text: str, scope: Scope) -> Understood[G] | None:
    """Read a line. Give None if it has some other meaning than this grammar's."""
    if issubclass(grammar, Foreign):
        return cast("Understood[G]", grammar.understand(text, scope))
    if grammar.leftovers == "sorted":
        return _already_sorted(grammar, Reading(text, grammar.takes, scope))
    sorting = Sorting(grammar, text, scope)
    as_typed = _understood(sorting)
    if (mended := corrected(grammar, sorting.reading, sorting.doubted())) is None:
        return as_typed
    try:
        as_mended = _understood(Sorting(grammar, mended, scope))
    except Refusal:
        return as_typed
    if not as_mended:
        return as_typed
    readings = as_mended.readings[:1] + (as_typed.readings if as_typed else [])
    literal = as_typed.literal if as_typed and grammar.leftovers == "label" else None
    return as_mended._replace(readings=readings + as_mended.readings[1:], literal=literal)


def read(grammar: type[G], text: str, scope: Scope) -> G:
    """Give a line's likeliest reading, where nobody is there to be asked."""
    understood = understand(grammar, text, scope)
    assert understood, "a grammar with one meaning has no required slot"
    return understood.readings[0]


def reads_back(line: Grammar, scope: Scope) -> bool:
    """Say whether a reading's plain line means just that, and so can go on a button."""
    try:
        again = understand(type(line), line.plain(), scope)
    except Refusal as refusal:
        return any(offer.label for offer in refusal.offers)  # a further question, of secrecy say
    return bool(again and again.literal == line)


def _already_sorted(grammar: type[G], reading: Reading) -> Understood[G] | None:
    """Read a line whose own `lex` gives every word a slot's kind, or else makes it a label."""
    grammar.lex(reading)
    values, labels = dict[str, Any](), []
    for word in reading.words:
        if not (slot := grammar.by_word_kind.get(word.kind)):
            labels.append(str(word.value))
        elif slot.many:
            values[slot.name] = (*values.get(slot.name, ()), word.value)
            reading.places[slot.name] = word
        else:
            reading.record(reading.places, slot.name, word)
            values[slot.name] = word.value
    if any(it.name not in values for it in grammar.required):
        return None
    line = grammar.of(reading, labels, values)
    return Understood([line], line)


def _understood(sorting: Sorting[G]) -> Understood[G] | None:
    grammar, chosen, reading = sorting.grammar, sorting.chosen, sorting.reading
    reading.places = {it.slot.name: sorting.span(it.places) for it in chosen}
    line = sorting.line(chosen)
    is_missing = any(getattr(line, it.name) == it.nothing for it in grammar.required)
    if is_missing or not line.is_meant(reading.scope):
        return None
    _refuse_an_amount_each(sorting)
    runs = sorting.unused(chosen)
    unused = [sorting.words[at] for run in runs for at in run]
    readings = line.readings(reading, unused)
    used = sum(len(it.places) - it.is_linked for it in chosen) + len(reading.shared.taken.split())
    is_literal = line in readings and not any(it.is_a_guess for it in chosen)
    if is_literal and not unused:
        return Understood(readings, line if readings[0] == line else None, "", used)
    is_literal = is_literal and grammar.leftovers == "label" and _is_plain_prose(sorting, unused)
    readings += _other_readings(sorting)
    text = " … ".join(map(sorting.text, runs))
    if not is_literal:
        readings += [_switched(readings[0], it.name) for it in grammar.slots if it.offered]
    return Understood(readings, line if is_literal else None, text, used)


def _refuse_an_amount_each(sorting: Sorting[Any]) -> None:
    """Refuse "Hilda 100 xp, Odo 200 xp", since no reading gives each their own."""
    if not any(isinstance(it.slot.kind, Characters) for it in sorting.rivals):
        return
    amounts = [it.slot.name for it in sorting.chosen if it.slot.many]
    if len(set(amounts)) < len(amounts):
        raise Refusal("A line's numbers hold for all whom it names. Give each their own line.")


def _is_plain_prose(sorting: Sorting[Any], unused: Sequence[Word]) -> bool:
    """Say whether leftovers can be a label: they hold no number, and are not the whole line."""
    if not sorting.chosen:
        return False
    for word in unused:
        following = sorting.reading.word_at(sorting.words.index(word) + 1)
        is_prose = word.kind in _PLAIN_PROSE and word.value not in english.COUNTING_WORDS
        if not (is_prose or is_a_measure(sorting.reading, following)):
            return False
    return not _may_name_a_stranger(sorting, unused)


def _may_name_a_stranger(sorting: Sorting[Any], unused: Sequence[Word]) -> bool:
    """Say whether the "Bob" of "/hp Bob -3" may be who is meant, though nobody is so called."""
    slots = (it for it in sorting.grammar.slots if isinstance(it.kind, Characters))
    is_named = any(
        it.kind in ("characters", "monsters") and it not in unused for it in sorting.words
    )
    if is_named or not any(slots):
        return False
    return unused[0] is sorting.words[0] or any(
        sorting.reading.typed(it)[1:].islower() and sorting.reading.typed(it)[0].isupper()
        for it in unused
    )


def _other_readings(sorting: Sorting[G]) -> Iterator[G]:
    for rival in sorting.rivals[:_MOST_RIVALS]:
        kept = (
            it
            for it in sorting.chosen
            if it.slot is not rival.slot or (it.slot.many and it.places[0] != rival.places[0])
        )
        yield sorting.line([*kept, rival])
    doubtful = (
        it for it in sorting.chosen if not it.slot.required and not isinstance(it.slot.kind, Name)
    )
    for claim in [it for it in doubtful if it.is_a_guess or sorting.is_in_prose(it)][:_MOST_RIVALS]:
        yield sorting.line([it for it in sorting.chosen if it is not claim])


def _switched(line: G, flag: str) -> G:
    change: dict[str, Any] = {flag: not getattr(line, flag)}
    return replace(line, **change)
