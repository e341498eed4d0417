"""What a line of words says, before any rule is applied to it."""

import re
from collections.abc import Mapping
from dataclasses import field
from typing import Literal, NamedTuple, TypeAlias

from rules.game.ladder import CheckDice
from rules.text.tokens import Word
from rules.text.values import frozen

Secrecy: TypeAlias = Literal["blind", "private"]
Edge: TypeAlias = Literal["advantage", "disadvantage"]


class Foe(NamedTuple):
    """The opposition's hit dice or level."""

    rank: int
    unit: Literal["HD", "level"]


class Modifier(NamedTuple):
    """A bonus or a penalty."""

    value: int
    reason: str


@frozen
class Line:
    """The typed words, sorted by meaning. None is "not typed"."""

    text: str = ""
    scores: Mapping[str, int] = field(default_factory=dict)
    attribute: str | None = None  # typed with no score
    flat: int | None = None  # a bare number to roll under
    level: int | None = None
    classes: Mapping[str, int | None] = field(default_factory=dict)  # as on a sheet
    race: str | None = None
    armor: str | None = None
    task: str | None = None
    finesse: str | None = None
    threat: str | None = None
    skilled: bool | None = None
    niche: str | None = None
    foe: Foe | None = None
    foe_words: str = ""
    modifiers: tuple[Modifier, ...] = ()
    dice: CheckDice | None = None
    harder: int = 0
    edge: Edge | None = None
    care: str | None = None
    seconds: int | None = None
    oil: bool = False
    rolled: int | None = None
    secrecy: Secrecy | None = None
    character: str | None = None  # after "as"
    person: str | None = None  # a mention
    name: str = ""  # of the thing, or of a contest's side
    label: str = ""
    places: Mapping[str, tuple[int, int]] = field(default_factory=dict)  # of each fact, in the text
    notes: tuple[str, ...] = ()
    prose: tuple[Word, ...] = ()  # the parts of the label that were not marked as one

    @property
    def describes_a_roller(self) -> bool:
        """Say whether this has words that hold for only one person."""
        own = (
            self.scores,
            self.classes,
            self.flat,
            self.race,
            self.armor,
            self.rolled,
            self.person,
        )
        return any(own) or self.level is not None

    @property
    def changes_the_odds(self) -> bool:
        """Say whether this does more than name what is rolled."""
        terms = (self.modifiers, self.foe, self.dice, self.harder, self.edge, self.niche)
        return self.describes_a_roller or any(terms) or self.skilled is not None

    def plus(self, words: str) -> str:
        """Give the line with more words, ahead of any label."""
        own, mark, label = self.text.partition("#")
        return f"{own.strip()}, {words} {mark}{label}".strip(", ")

    def without(self, word: str, instead: str = "") -> str:
        """Give the line with one of its facts, or else some words as typed, replaced."""
        start, end = self.places.get(word, (0, 0))
        text = (
            self.text[:start] + instead + self.text[end:]
            if end
            else self.text.replace(word, instead, 1)
        )
        return " ".join(text.split()).replace(" ,", ",").strip(", ")

    def with_score(self, attribute: str) -> str:
        """Give the line with a blank where an attribute's score should go."""
        bare = rf"\b{attribute}(?:ength|elligence|dom|terity|stitution|risma)?\b"
        line, found = re.subn(bare, r"\g<0> …", self.text, count=1, flags=re.IGNORECASE)
        return line if found else self.plus(f"{attribute} …")
