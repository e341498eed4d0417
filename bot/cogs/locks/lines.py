"""The words with which a GM prepares a lock or a trap."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, Self, get_args

from rules.game.ladder import CheckDice, dice_named, rung
from rules.game.line import Foe, Modifier
from rules.game.locks import EVERYONE, NOBODY, Lock, SaveEffect, Trap
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.tidying import fold
from rules.text.tokens import Word
from rules.words.check_line import FOE
from rules.words.grammar import Grammar, grammar
from rules.words.kinds import MODIFIER, Choice, Dice, Flag, Pattern
from rules.words.names import Name
from rules.words.reading import Reading, any_of
from rules.words.slots import Guess, Kind, quoted, slot
from rules.words.thing_names import bare_name

_BECOMES = ("", "is", "to", "now", "is now", "with")
_NEW = Name(
    lambda scope: scope.things(),
    tidy=bare_name,
    ends_at=("damage", "dmg", "save", "locked", "armed"),  # which one part has and the other lacks
)
KNOWN = Name(lambda scope: scope.things(), may_be_new=False, tidy=bare_name)
_LOCK_STATES = {
    "locked": ("locked", "relock", "relocked"),
    "stiff": ("stiff",),
    "jammed": ("jammed",),
    "open": ("open", "opened", "unlocked"),
}
_TRAP_STATES = {
    "armed": ("armed", "rearm", "rearmed"),
    "disarmed": ("disarmed", "disabled"),
    "jammed": ("jammed",),
    "sprung": ("sprung", "triggered"),
}
_EFFECTS = {
    "for half": ("for half", "half", "halves", "for ½", "½", "for 1/2"),
    "negates": ("negates", "to avoid", "to dodge", "for none", "for no damage", "or take"),
    "or die": ("or die", "or death"),
    "or sleep": ("or sleep",),
}
_ON_A_SAVE = ("", "on a save", "on save", "if saved", "on a successful save")
_AFTER_AN_EFFECT = (*_ON_A_SAVE, *(f"damage {it}".strip() for it in _ON_A_SAVE))
_SAVE, _AGAINST = any_of("save", "saves", "saving throw"), any_of("vs", "versus", "against", "v")


class _Difficulty(Kind[CheckDice | Literal["none"]]):
    lexicon, form, spellings = ("rung",), "arduous", ("difficulty",)

    def __init__(self, takes_bare_dice: bool) -> None:
        self._takes_bare_dice = takes_bare_dice

    def match(self, reading: Reading) -> CheckDice | Literal["none"] | None:
        is_named = reading.peek().value == "difficulty"
        reading.skip("difficulty")
        word = reading.take()
        if word.kind == "rung":
            return rung(reading.rules.ladder[word.value])
        if word.kind == "dice" and (is_named or self._takes_bare_dice):
            if not (dice := dice_named(word.value, reading.rules)):
                raise Refusal(f"A difficulty is a rung, some d6 or d20, not {reading.quote(word)}.")
            return dice
        return "none" if is_named and word.value == "none" else None

    def write(self, value: CheckDice | Literal["none"]) -> str:
        return f"difficulty {value}"


class _Save(Kind[str]):
    """A threat or an attribute beside the word "save", since alone it may be part of a name."""

    lexicon, form, spellings = ("threat", "attribute"), "save poison", ("save",)

    def match(self, reading: Reading) -> str | Guess[str] | None:
        before = reading.accept("threat") or reading.accept("attribute")
        if not reading.take_text(_SAVE):
            return None
        end = reading.at
        reading.take_text(_AGAINST)
        if (word := reading.take()).kind in self.lexicon or word.value == "none":
            return None if before else str(word.value)
        reading.at = end
        if before:
            return str(before.value)
        return Guess("trap") if "trap" in reading.rules.saves else None

    def write(self, value: str) -> str:
        return f"save {value}"


_KIND = Pattern(
    r'kind:? (?:"([^"]+)"|([^\s,#]+))',
    lambda it, _: limits.short_name(fold(it[1] or it[2])),
    lambda it: f"kind {quoted(it)}",
    "kind dwarven",
)
_NOTE = Pattern(
    r"note:? (?:\{([^}]*)\}|(.+))", lambda it, _: (it[1] or it[2]).strip(), "note {{{}}}".format, ""
)


@grammar(own_words="lock trap a an with")
class Part(Grammar):
    """What a lock and a trap both have. Their label is the GM's note."""

    name: str | None = None
    state: str | None = None
    difficulty: CheckDice | Literal["none"] | None = None
    note: str | None = None

    def changes(self, part: Lock | Trap) -> dict[str, Any]:
        """Map the fields that the line gives to their new values."""
        note = " ".join(filter(None, (self.note, self.label)))
        clears_it = self.source and self.source.text.endswith("#")
        given = {"state": self.state, "note": note or ("" if clears_it else None)}
        changes: dict[str, Any] = {name: it for name, it in given.items() if it is not None}
        if self.difficulty:
            changes["difficulty"] = None if self.difficulty == "none" else self.difficulty
        return changes

    def applied(self, part: Lock | Trap) -> Lock | Trap:
        """Change a part. A new state also ends any wait, and "locked" forgets who was stumped."""
        changes = self.changes(part)
        if self.state:
            # Unless the table has been following it, nobody has heard of the new state.
            changes["known_to"] = EVERYONE if part.known_to is EVERYONE else NOBODY
            changes["waiting"] = None
        if self.state == "locked":
            changes |= {"stumped": {}, "oiled": False}
        return replace(part, **changes)


@grammar()
class NewLock(Part):
    name: str | None = slot(_NEW)
    state: str | None = slot(Choice(_LOCK_STATES), after=_BECOMES)
    difficulty: CheckDice | Literal["none"] | None = slot(_Difficulty(True), after=_BECOMES)
    kind: str | None = slot(_KIND)
    note: str | None = slot(_NOTE)

    def changes(self, part: Lock | Trap) -> dict[str, Any]:
        kind = {"kind": "" if self.kind == "none" else self.kind} if self.kind else {}
        return super().changes(part) | kind


@grammar()
class NewTrap(Part):
    name: str | None = slot(_NEW)
    state: str | None = slot(Choice(_TRAP_STATES), after=_BECOMES)
    difficulty: CheckDice | Literal["none"] | None = slot(_Difficulty(False), after=_BECOMES)
    damage: str | None = slot(
        Dice(may_be_flat=True),
        after=("damage", "dmg", "damage to", "damage is", "damage of", "does", "deals", "for"),
        before=("damage", "dmg"),
        needs_link=True,
    )
    dice: str | None = slot(Dice())  # the damage, unless they could be a difficulty
    no_damage: bool = slot(Flag("no damage", "damage none"))
    save: str | None = slot(_Save())
    bonuses: tuple[Modifier, ...] = slot(MODIFIER, after=("", "at"), many=True)
    foe: Foe | None = slot(FOE, after=("", "vs", "against"))
    effect: str | None = slot(Choice(_EFFECTS), before=_AFTER_AN_EFFECT)
    note: str | None = slot(_NOTE)

    def readings(self, reading: Reading, unused: Sequence[Word]) -> list[Self]:
        difficulty = self.dice and not self.difficulty and dice_named(self.dice, reading.rules)
        if not self.dice or not (difficulty or self.damage):
            return [self]
        as_damage = [] if self.damage else [replace(self, dice=None, damage=self.dice)]
        return [*as_damage, replace(self, dice=None, difficulty=difficulty or self.difficulty)]

    def changes(self, part: Lock | Trap) -> dict[str, Any]:
        assert isinstance(part, Trap)
        changes = super().changes(part)
        if self.damage or self.dice or self.no_damage:
            changes["damage"] = self.damage or self.dice or ""
        is_about_the_save = self.save or self.bonuses or self.foe or self.effect
        return changes | (self._new_save(part) if is_about_the_save else {})

    def _new_save(self, trap: Trap) -> dict[str, Any]:
        """Start the save afresh if the line says what it is against, and else add to it."""
        if self.save == "none":
            return {"save": "", "save_effect": None}
        if not (self.save or trap.save):
            raise Refusal("Say what the save is against, as in “save breath for half”.")
        effect = self.effect or (None if self.save else trap.save_effect)
        words = self.save or trap.save.replace(f" {trap.save_effect}", "")
        details = (*map(MODIFIER.write, self.bonuses), self.foe and FOE.write(self.foe), effect)
        return {
            "save": " ".join((words, *(it for it in details if it and it not in words))),
            "save_effect": effect if effect in get_args(SaveEffect) else None,
        }


@grammar()
class LockChange(NewLock):
    name: str | None = slot(KNOWN)


@grammar()
class TrapChange(NewTrap):
    name: str | None = slot(KNOWN)
