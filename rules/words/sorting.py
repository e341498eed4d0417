"""Sorting a line's words into a grammar's slots.

The words are typed, then each slot claims those that it can, and a name takes a run of the rest.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any, Generic, NamedTuple, TypeVar

from rules.text.names import name_key
from rules.text.tokens import Word, tokenize
from rules.words import english
from rules.words.grammar import Grammar
from rules.words.kinds import Choice
from rules.words.known_names import protect_thing_name
from rules.words.names import Name, Quoted
from rules.words.numbers import join_numbers
from rules.words.phrases import find_phrases
from rules.words.prose import is_part_of_a_phrase
from rules.words.reading import Reading
from rules.words.scene import Characters, find_names
from rules.words.scope import Scope
from rules.words.slots import Guess, Slot

G = TypeVar("G", bound=Grammar)
_MOST_RUNS = 4  # in which to look for one name


class Claim(NamedTuple):
    """A slot's value, and the places of the words that it comes from."""

    slot: Slot
    value: Any
    places: range
    is_linked: bool = False
    is_a_guess: bool = False


class Sorting(Generic[G]):
    """One line's words, each chosen for a slot or else left over."""

    def __init__(self, grammar: type[G], text: str, scope: Scope) -> None:
        self.grammar, self.reading = grammar, Reading(text, grammar.takes, scope)
        self._lex()
        self.words = self.reading.words
        self.chosen: list[Claim] = []
        self.rivals: list[Claim] = []  # for a slot that another claim has won
        in_phrases: list[Claim] = []
        claims = list(self._claims())
        taken = {at for claim in claims for at in claim.places}
        # A sure claim beats a guess, and then one with a link beats one without.
        claims.sort(key=lambda it: (it.is_a_guess, not (it.is_linked or it.slot.many)))
        for claim in claims:
            if is_part_of_a_phrase(self.reading, claim.places, taken):
                in_phrases.append(claim)
            else:
                self._add(claim)
        for slot in grammar.slots:
            if isinstance(slot.kind, Name):
                self._choose_name(slot, slot.kind)
        self.rivals += in_phrases  # only now, since a name can hold them

    def _lex(self) -> None:
        reading, kinds = self.reading, (it.kind for it in self.grammar.slots)
        if self.grammar.lex(reading):
            return
        known = (name for it in kinds if isinstance(it, Name) for name in it.known(reading.scope))
        protect_thing_name(reading, list(map(name_key, known)))
        if "names" in reading.takes.kinds:
            find_names(reading)
        find_phrases(reading)
        join_numbers(reading)

    def _claims(self) -> Iterator[Claim]:
        """Go through the line, and give each stretch to the slot that takes most of it."""
        reading, start = self.reading, 0
        while start < len(self.words):
            best = None
            for slot in self.grammar.slots_for(self.words[start]):
                reading.at = start
                found = slot.match(reading)
                is_fixed = isinstance(slot.kind, Choice)  # so it wins a tie
                if found and (not best or reading.at + is_fixed > best.places.stop):
                    best = _claim(slot, found[0], range(start, reading.at), is_linked=found[1])
            if best:
                yield best
            start = best.places.stop if best else start + 1

    def _add(self, claim: Claim) -> None:
        winner = next((it for it in self.chosen if it.slot is claim.slot), None)
        if claim.slot.many or not winner or winner.value == claim.value:
            self.chosen.append(claim)
        else:
            self.rivals.append(claim)

    def _choose_name(self, slot: Slot, kind: Name) -> None:
        runs = self._runs([*self.chosen, *self.rivals], with_asides=True)
        runs = [it for it in runs if not self._only_joins(it)]
        if slot.many:  # in a list of names, "and" parts them as a comma does
            parts = (
                groupby(run, lambda at: self.words[at].value in self.grammar.own_words)
                for run in runs
            )
            runs = [list(places) for run in parts for is_a_link, places in run if not is_a_link]
        is_alone = len(runs) == 1 and not self.chosen
        found = []
        for run in runs if slot.many else runs[:_MOST_RUNS]:
            names = kind.choose(self.reading, [self.words[at] for at in run], is_alone)
            places = (range(run[0] + start, run[0] + end) for _, (start, end) in names)
            found.append(
                [_claim(slot, name, it) for (name, _), it in zip(names, places, strict=True)]
            )
        found = list(filter(None, found))
        if not slot.many:  # a known or a quoted name wins, and else the first
            found = sorted(found, key=lambda it: not _is_sure(it[0]))[:1]
        for likeliest, *others in found:
            self.chosen.append(likeliest)
            self.rivals += others

    def span(self, places: Sequence[int]) -> Word:
        return self.words[places[0]].but(end=self.words[places[-1]].end)

    def _is_an_aside(self, word: Word) -> bool:
        return word.kind in ("aside", "reason") or (
            word.kind == "name"
            and self.reading.body[word.start] == "{"
            and self.reading.body[word.end - 1] == "}"
        )

    def _runs(self, claims: Sequence[Claim], with_asides: bool = False) -> list[list[int]]:
        """Group the places that no claim has. A name's run ends at a comma, and may hold braces."""
        taken = {at for claim in claims for at in claim.places}
        runs: list[list[int]] = []
        for at, word in enumerate(self.words):
            if at in taken or (
                self._is_an_aside(word) and not (with_asides and word.kind == "name")
            ):
                continue
            is_parted = with_asides and self.reading.are_parted(self.reading.word_at(at - 1), word)
            if runs and runs[-1][-1] == at - 1 and not is_parted and word.kind != "prose":
                runs[-1].append(at)
            else:
                runs.append([at])
        return runs

    def _only_joins(self, run: Sequence[int]) -> bool:
        words = self.reading.typed(self.span(run)).lower().replace(",", " ").split()
        return self.grammar.own_words.issuperset(words)

    def unused(self, claims: Sequence[Claim]) -> list[list[int]]:
        return [run for run in self._runs(claims) if not self._only_joins(run)]

    def doubted(self) -> list[Word]:
        """List the words that may be slips: those left over, and those inside a new name."""
        in_names = (it.places[1:] for it in self.chosen if isinstance(it.slot.kind, Name))
        spans = [self.span(run) for run in (*self.unused(self.chosen), *in_names) if run]
        tokens = tokenize(self.reading.body) if spans else ()
        return [it for it in tokens if any(span.start <= it.start < span.end for span in spans)]

    def line(self, claims: Sequence[Claim]) -> G:
        values: dict[str, Any] = {}
        for claim in sorted(claims, key=lambda it: it.places.start):
            name = claim.slot.name
            values[name] = (*values.get(name, ()), claim.value) if claim.slot.many else claim.value
        return self.grammar.of(self.reading, self._labels(claims), values)

    def _labels(self, claims: Sequence[Claim]) -> list[str]:
        taken = {at for claim in claims for at in claim.places}
        parts = [
            (at, str(it.value))
            for at, it in enumerate(self.words)
            if self._is_an_aside(it) and at not in taken
        ]
        if self.grammar.leftovers != "preview":
            # The "hit" of "hit by an arrow" is both counted and part of the label.
            apart = [
                it
                for it in claims
                if not (isinstance(it.slot.kind, Choice) and self.is_in_prose(it))
            ]
            parts += ((run[0], self.text(run)) for run in self.unused(apart))
        return [text for _, text in sorted(parts)]

    def text(self, run: Sequence[int]) -> str:
        first = self.words[run[0]]
        text = self.reading.typed(self.span(run))
        text = str(first.value) if first.kind == "prose" and len(run) == 1 else text
        return text + ")" * (text.count("(") > text.count(")"))

    @cached_property
    def _left_over(self) -> set[int]:
        return {at for run in self.unused(self.chosen) for at in run}

    def is_in_prose(self, claim: Claim) -> bool:
        """Say whether a word, a name or a bare number may be only part of the prose beside it."""
        unused = self._left_over
        first, last, word = claim.places[0], claim.places[-1], self.span(claim.places)
        before, after = self.reading.word_at(first - 1), self.reading.word_at(last + 1)
        has_lead = first - 1 in unused and not self.reading.are_parted(before, word)
        has_tail = last + 1 in unused and not self.reading.are_parted(word, after)
        if isinstance(claim.slot.kind, Choice):
            return has_lead or has_tail
        if (
            len(claim.places) == 1
            and word.kind in ("number", "word")
            and not isinstance(claim.slot.kind, Name)
        ):
            return has_lead or (has_tail and after.value not in english.STRUCTURE)
        is_loose = self.grammar.leftovers == "preview" and not claim.is_linked
        is_doubted = has_lead or (has_tail and is_loose)
        return is_doubted and isinstance(claim.slot.kind, Characters)


def _claim(slot: Slot, value: object, places: range, is_linked: bool = False) -> Claim:
    if isinstance(value, Guess):
        return Claim(slot, value.value, places, is_linked, is_a_guess=True)
    return Claim(slot, value, places, is_linked)


def _is_sure(name: Claim) -> bool:
    return isinstance(name.value, Quoted) and not name.is_a_guess
