"""A line's words while they are being read, and the corrections that can be offered for them."""

import re
from operator import attrgetter
from typing import Any

from rules.text.errors import Contradiction, Doubt, Offer, Refusal
from rules.text.phrasing import clipped
from rules.text.tidying import tidy
from rules.text.tokens import END, Word, tokenize
from rules.words import english
from rules.words.scope import Scope
from rules.words.shared import read_shared
from rules.words.takes import Takes
from rules.words.vocabulary import vocabulary_of

PROSE = frozenset({"word", "name", "mark", "tag"})
NUMERIC = ("dice", "number", "signed", "modifier")
_BREAKS = frozenset(",;.()!?")
_kind_of = attrgetter("kind")


def any_of(*phrases: str) -> re.Pattern[str]:
    """Make a pattern for `take_text` that matches the longest of some phrases."""
    spelled = (
        re.escape(it).replace(r"\ ", "[ -]") for it in sorted(phrases, key=len, reverse=True)
    )
    return re.compile(rf"(?<![^\W\d])(?:{'|'.join(spelled) or '(?!)'})(?![^\W\d])", re.IGNORECASE)


class Reading:
    """The words that the first pass left, and a place in them. Each later pass rewrites them."""

    def __init__(self, text: str, takes: Takes, scope: Scope) -> None:
        self.takes, self.scope = takes, scope
        self.rules, self.vocabulary = scope.rules, vocabulary_of(scope.rules)
        self.shared = read_shared(text, takes, scope)
        self.text, self.body = self.shared.text, self.shared.body.replace("\0", " ")
        self.words = tokenize(self.body)
        self.notes: list[str] = []
        self.places: dict[str, Word] = {}  # the words that each slot has taken
        self.has_an_opponent = False  # a monster in the fight has lent its hit dice
        self.at = 0

    def has(self, *kinds: str) -> bool:
        """Say whether the line has a word of any of these kinds."""
        return not set(kinds).isdisjoint(map(_kind_of, self.words))

    def restart(self, words: list[Word]) -> None:
        """End a pass with the words that it made."""
        self.words, self.at = words, 0

    def peek(self, ahead: int = 0) -> Word:
        """Look at a word without taking it. -1 is the word last taken."""
        place = self.at + ahead
        return self.words[place] if 0 <= place < len(self.words) else END

    def word_at(self, place: int) -> Word:
        return self.words[place] if 0 <= place < len(self.words) else END

    def spells(self, ahead: int, *values: str) -> bool:
        """Say whether these words stand some way ahead."""
        start = self.at + ahead
        return [it.value for it in self.words[start : start + len(values)]] == list(values)

    def take(self) -> Word:
        place, self.at = self.at, self.at + 1
        return self.words[place] if place < len(self.words) else END

    def accept(self, kind: str) -> Word | None:
        """Take the next word if it is of this kind."""
        return self.take() if self.peek().kind == kind else None

    def take_text(self, pattern: re.Pattern[str], start: int | None = None) -> re.Match[str] | None:
        """Take the next words if a pattern matches them whole, whatever their kinds."""
        if self.at >= len(self.words):
            return None
        found = pattern.match(self.body, self.peek().start if start is None else start)
        end = self.at
        while found and end < len(self.words) and self.words[end].start < found.end():
            end += 1
        if not found or end == self.at or self.words[end - 1].end > found.end():
            return None
        self.at = end
        return found

    def gap(self) -> str:
        """Give the text between the word last taken and the next."""
        return self.body[self.peek(-1).end : self.peek().start]

    def skip(self, *little_words: str) -> None:
        """Pass over the next word if it is one of these."""
        if self.peek().kind in PROSE and self.peek().value in little_words:
            self.at += 1

    def joined(self, first: Word, kind: str, value: Any) -> Word:
        """Make one word of everything from a word to the word last taken."""
        return Word(kind, value, first.start, self.peek(-1).end)

    def are_parted(self, left: Word, right: Word) -> bool:
        """Say whether a comma or the like comes between two words, or one of them is missing."""
        gap = self.body[left.end : right.start]
        return left is END or right is END or " - " in gap or not _BREAKS.isdisjoint(gap)

    def are_together(self, first: str, second: str) -> bool:
        """Say whether one slot's words run straight on into another's."""
        left, right = self.places[first], self.places[second]
        return left.end <= right.start and not self.body[left.end : right.start].strip()

    def follows(self, ahead: int = 0) -> Word:
        """Look at a word, unless it is parted from the one before it."""
        place, words = self.at + ahead, self.words
        if not 0 < place < len(words) or self.are_parted(words[place - 1], words[place]):
            return END
        return words[place]

    def typed(self, word: Word) -> str:
        return tidy(self.body[word.start : word.end].replace("{", "").replace("}", ""))

    def quote(self, word: Word) -> str:
        """Give a word as a message points at it."""
        return f"“{clipped(self.typed(word), 40)}”"

    def swap(self, word: Word, new: str, label: str | None = None) -> Offer:
        """Offer the line with a word replaced."""
        line = tidy(f"{self.text[: word.start]} {new} {self.text[word.end :]}")
        return Offer(re.sub(r" ?,(?: ?,)*", ",", line).strip(", "), new if label is None else label)

    def as_prose(self, word: Word, label: str = "") -> Offer:
        """Offer the line with a word marked as mere words."""
        label = label or f"It is only a {'note' if self.takes.is_a_sheet else 'label'}"
        marked = f"{self.text[: word.start]}{{{self.typed(word)}}}{self.text[word.end :]}"
        return Offer(marked, label)

    def contradiction(self, first: Word, second: Word) -> Doubt:
        """Ask about two words that cannot both hold."""
        return Contradiction(
            f"{self.quote(first)} and {self.quote(second)} contradict each other. Which is it?",
            self.as_prose(second, self.typed(first)),
            self.as_prose(first, self.typed(second)),
        )

    def record(self, found: dict[str, Word], field: str, word: Word) -> None:
        """Keep a word under its field, unless it contradicts the one already there."""
        earlier = found.setdefault(field, word)
        if earlier.value != word.value:
            raise self.contradiction(earlier, word)

    def whole(self, word: Word, allowed: range, what: str) -> int:
        """Read a number, or refuse it and name the range."""
        if word.value.lstrip("+-").isdecimal() and int(word.value) in allowed:
            return int(word.value)
        raise Refusal(
            f"{what} must be a whole number from {allowed[0]:,} to {allowed[-1]:,}, "
            f"not {self.quote(word)}.",
            self.swap(word, "…", label=""),
            self.as_prose(word),
        )

    def skip_printed_bonus(self) -> None:
        """Pass over the bracket that a book prints after a score or hit dice, and say so."""
        last, word = self.peek(-1), self.peek()
        gap = self.body[last.end : word.start].strip(" *")
        in_brackets = gap == "(" and self.body[word.end :].lstrip().startswith(")")
        if word.kind == "reason":
            in_brackets = word.value.lstrip("+-").isdecimal()
        if in_brackets and word.kind in ("signed", "number", "reason"):
            self.take()
            self.notes.append(f"“({word.value})” not counted: it is the book's printed bonus.")

    def take_prose(self) -> Word:
        """Take a run of prose as one word, whose value is its text less any joining words."""
        run = [self.take()]
        while (
            self.peek().kind in PROSE
            and "\0" not in self.shared.body[run[-1].end : self.peek().start]
        ):
            run.append(self.take())
        is_last = self.peek() is END
        if all(word.value in english.FILLERS for word in run):
            return self.joined(run[0], "prose", "")
        while not is_last and run[-1].value in english.FILLERS and self.typed(run[-1]) != "A":
            run.pop()
        end = run[-1].end + self.body.startswith(("'", '"'), run[-1].end)  # as in 10'
        whole = Word("prose", "", run[0].start, end)
        text = self.typed(whole)
        return whole.but(value=text + ")" * (text.count("(") > text.count(")")))
