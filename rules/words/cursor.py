"""A place in a line's words, and the corrections that can be offered for them."""

from collections.abc import Sequence

from rules.text.errors import Offer, Refusal
from rules.text.phrasing import clipped
from rules.text.tokens import END, Word
from rules.words.phrases import phrases
from rules.words.vocabulary import Vocabulary


class Cursor:
    """Walks the words of one line."""

    def __init__(
        self, text: str, vocabulary: Vocabulary, mode: str, names: Sequence[range] = ()
    ) -> None:
        self.text = text
        self.vocabulary = vocabulary
        self.mode = mode
        self.words = phrases(text, vocabulary, mode, names)
        self.at = 0

    def peek(self, ahead: int = 0) -> Word:
        """Look at a word without taking it. -1 is the word last taken."""
        place = self.at + ahead
        return self.words[place] if 0 <= place < len(self.words) else END

    def take(self) -> Word:
        """Take the next word."""
        self.at += 1
        return self.peek(-1)

    def accept(self, kind: str) -> Word | None:
        """Take the next word if it is of this kind."""
        return self.take() if self.peek().kind == kind else None

    def skip(self, *little_words: str) -> None:
        """Pass over the next word if it is one of these."""
        if self.peek().kind == "word" and self.peek().value in little_words:
            self.at += 1

    def comma_before(self, ahead: int) -> bool:
        """Say whether a comma parts a word from the one before it."""
        return "," in self.text[self.peek(ahead - 1).end : self.peek(ahead).start]

    def since(self, first: Word) -> Word:
        """Stretch a word to the end of the word last taken."""
        return first._replace(end=self.peek(-1).end)

    def typed(self, word: Word) -> str:
        """Give a word as it was typed."""
        return self.text[word.start : word.end]

    def quote(self, word: Word) -> str:
        """Give a word as a message points at it."""
        return f"“{clipped(self.typed(word), 40)}”"

    def swap(self, word: Word, new: str, label: str | None = None) -> Offer:
        """Offer the line with a word replaced."""
        line = f"{self.text[: word.start]} {new} {self.text[word.end :]}".replace(" ,", ",")
        return Offer(" ".join(line.split()).strip(","), new if label is None else label)

    def to_label(self, word: Word) -> Offer:
        """Offer the line with a word moved to the label."""
        line = self.swap(word, "").line
        labelled = self.words[-1].kind == "label"
        return Offer(f"{line} {'' if labelled else '# '}{self.typed(word)}", "It is only a label")

    def record(self, found: dict[str, Word], field: str, word: Word) -> None:
        """Keep a word under its field, refusing one that contradicts the word already there."""
        earlier = found.setdefault(field, word)
        if earlier.value != word.value:
            raise self.contradiction(earlier, word)

    def contradiction(self, first: Word, second: Word) -> Refusal:
        """Refuse two words that cannot both hold."""
        return Refusal(
            f"{self.quote(first)} and {self.quote(second)} contradict each other. Which is it?",
            self.swap(second, "", self.typed(first)),
            self.swap(first, "", self.typed(second)),
        )

    def whole(self, word: Word, allowed: range, what: str) -> int:
        """Read a number word, or refuse it and name the range."""
        digits = word.value.lstrip("+-")
        if digits.isdecimal() and int(word.value) in allowed:
            return int(word.value)
        raise Refusal(
            f"{what} must be a whole number from {allowed[0]} to {allowed[-1]}, "
            f"not {self.quote(word)}.",
            self.swap(word, "…", label=""),
        )
