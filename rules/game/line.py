"""What a line of words says, before any rule is applied to it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from rules.game.ladder import CheckDice
from rules.text.errors import Refusal
from rules.text.tokens import Word

Secrecy: TypeAlias = Literal["blind", "private"]


class Foe(NamedTuple):
    """The opposition's hit dice or level."""

    rank: int
    unit: Literal["HD", "level"]


class Modifier(NamedTuple):
    """A bonus or a penalty, and the attribute that it was typed straight after."""

    value: int
    reason: str
    attribute: str | None


@dataclass(frozen=True, slots=True)
class Line:
    """The typed words, sorted by meaning. None is "not typed"."""

    text: str = ""
    scores: Mapping[str, int] = field(default_factory=dict)
    attribute: str | None = None  # typed with no score
    level: int | None = None
    calling: str | None = None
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
    care: str | None = None
    seconds: int | None = None
    oil: bool = False
    rolled: int | None = None
    secrecy: Secrecy | None = None
    character: str | None = None  # after "as"
    person: str | None = None  # a mention
    name: str = ""  # of the thing, or of a contest's side
    label: str = ""
    notes: tuple[str, ...] = ()
    prose: tuple[Word, ...] = ()  # the parts of the label that were not marked as one
    # For a field whose word may have been mere prose: what to ask before it overrides a sheet.
    doubts: Mapping[str, Refusal] = field(default_factory=dict)

    @property
    def describes_a_roller(self) -> bool:
        """Say whether this has words that hold for only one person."""
        own = (self.scores, self.calling, self.race, self.armor, self.rolled, self.person)
        return any(own) or self.level is not None

    def plus(self, words: str) -> str:
        """Give the line with more words, ahead of any label."""
        own, mark, label = self.text.partition("#")
        return f"{own.strip()} {words} {mark}{label}".strip()

    def with_score(self, attribute: str) -> str:
        """Give the line with a blank where an attribute's score should go."""
        bare = rf"\b{attribute}(?:ength|elligence|dom|terity|stitution|risma)?\b"
        line, found = re.subn(bare, r"\g<0> …", self.text, count=1, flags=re.IGNORECASE)
        return line if found else self.plus(f"{attribute} …")
