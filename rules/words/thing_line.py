"""The words with which a GM prepares a lock or a trap."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

from rules.dice.parser import parse_single
from rules.game.house_rules import HouseRules
from rules.game.ladder import dice_named, rung
from rules.game.locks import Lock, LockState, Trap, TrapState
from rules.text import limits
from rules.text.errors import Offer, Refusal, inside_line
from rules.text.names import name_key
from rules.text.tidying import ARTICLES, fold, tidy
from rules.text.tokens import Word
from rules.text.typos import is_slip
from rules.words.cursor import Cursor
from rules.words.known_names import thing_places
from rules.words.thing_names import bare_name
from rules.words.vocabulary import vocabulary_of

STATES: dict[str, tuple[str, ...]] = {"lock": get_args(LockState), "trap": get_args(TrapState)}
_OWN_SETTING = {"lock": "kind", "trap": "damage"}
_KEYWORDS = ("kind", "damage", "dmg", "note", "difficulty")
_SYNONYMS = {
    "dmg": "damage",
    "unlocked": "open",
    "opened": "open",
    "disabled": "disarmed",
    "triggered": "sprung",
}
# Words that end a name even where they mean nothing, so that they are refused and not swallowed.
_NEVER_IN_NAMES = (
    *_KEYWORDS,
    *_SYNONYMS,
    *STATES["lock"],
    *STATES["trap"],
    "trapped",
    "oiled",
    "routine",
    "expert",
    "easier",
    "harder",
)


@dataclass(frozen=True, slots=True)
class ThingLine:
    """A name, and the fields of its lock or trap to change."""

    name: str
    is_quoted: bool
    changes: dict[str, Any]

    def applied(self, part: Lock | Trap) -> Lock | Trap:
        """Change a part. A new state also ends any wait, and "locked" forgets who was stumped."""
        changes = dict(self.changes)
        if "state" in changes:
            changes |= {"waiting": None, "known_to": None}
        if changes.get("state") == "locked":
            changes |= {"stumped": {}, "oiled": False}
        return replace(part, **changes)


def parse_thing(text: str, part: str, rules: HouseRules, keys: Sequence[str]) -> ThingLine:
    """Read a name, then a difficulty, a state, a kind or damage, and a note, in any order."""
    text = tidy(text)
    cursor = Cursor(text, vocabulary_of(rules), "prepare", thing_places(text, keys))
    reader = _Reader(cursor, part, rules)
    first = cursor.peek()
    if cursor.accept("quoted"):
        name = first.value
    else:
        cursor.skip(*ARTICLES)
        start = cursor.at
        while not reader.at_setting() or (cursor.at == start and cursor.peek().kind == "word"):
            reader.check_spelling(cursor.take())
        name = cursor.typed(cursor.since(first)) if cursor.at else ""
        name = bare_name(name)
    if not any(letter.isalpha() for letter in name) or not name_key(name):
        raise Refusal(f"Start with the name of what has the {part}.", Offer("… arduous"))
    return ThingLine(limits.short_name(name), first.kind == "quoted", reader.settings())


class _Reader:
    def __init__(self, cursor: Cursor, part: str, rules: HouseRules) -> None:
        self.cursor, self.part, self.rules = cursor, part, rules
        self.found: dict[str, Word] = {}

    def at_setting(self) -> bool:
        word = self.cursor.peek()
        is_keyword = word.kind == "word" and word.value in _NEVER_IN_NAMES
        is_bonus = word.kind == "signed" and word.start > self.cursor.peek(-1).end
        return is_keyword or is_bonus or word.kind in ("end", "label", "rung", "dice")

    def check_spelling(self, word: Word) -> None:
        cursor = self.cursor
        if word.kind != "word" or cursor.at == 1 or word.value == self.part:
            return
        near = (known for known in (*_KEYWORDS, *STATES[self.part]) if is_slip(word.value, known))
        if meant := cursor.vocabulary.slip_for(word.value, "prepare") or next(near, None):
            raise Refusal(
                f"Did you mean “{meant}”? If {cursor.quote(word)} is part of the name, put the "
                "name in quotes.",
                cursor.swap(word, meant),
            )

    def settings(self) -> dict[str, Any]:
        cursor = self.cursor
        while cursor.peek().kind != "end":
            cursor.skip("difficulty")
            first = cursor.take()
            field, value = self._setting(first)
            cursor.record(self.found, field, cursor.since(first)._replace(value=value))
        return {field: word.value for field, word in self.found.items()}

    def _setting(self, word: Word) -> tuple[str, object]:
        cursor = self.cursor
        if word.kind == "label" or word[:2] == ("word", "note"):
            cursor.at = len(cursor.words)
            return "note", word.value if word.kind == "label" else cursor.text[word.end :].strip(
                " :="
            )
        if word.kind == "rung":
            return "difficulty", rung(self.rules.ladder[word.value])
        if word.kind == "dice":
            return self._dice(word)
        if (cursor.peek(-2).value, word.value) == ("difficulty", "none"):
            return "difficulty", None
        keyword = _SYNONYMS.get(word.value, word.value)
        if keyword in STATES[self.part]:
            return "state", keyword
        if keyword == _OWN_SETTING[self.part]:
            return keyword, self._damage() if keyword == "damage" else self._kind()
        self.check_spelling(word)
        raise Refusal(
            f"I don't know what {cursor.quote(word)} is for. After its name, a {self.part} takes a "
            f"difficulty, a state ({', '.join(STATES[self.part])}), "
            f"“{_OWN_SETTING[self.part]} …” and “# a note”."
        )

    def _dice(self, word: Word) -> tuple[str, object]:
        cursor = self.cursor
        dice = dice_named(word.value, self.rules)
        if self.part == "trap" and cursor.peek(-2).value != "difficulty":
            if cursor.peek().value in ("damage", "dmg") and cursor.peek(1).kind != "dice":
                cursor.take()
                return "damage", parse_single(word.value).text
            if not dice or "damage" not in [other.value for other in cursor.words]:
                raise Refusal(
                    f"Is {cursor.quote(word)} the damage or the difficulty?",
                    cursor.swap(word, f"damage {word.value}"),
                    *([cursor.swap(word, f"difficulty {word.value}")] if dice else []),
                )
        if not dice:
            raise Refusal(f"A difficulty is a rung, some d6 or d20, not {cursor.quote(word)}.")
        return "difficulty", dice

    def _value(self, what: str, may_hold_dice: bool) -> Word:
        cursor, first = self.cursor, self.cursor.peek()
        if first.kind in ("end", "label"):
            raise Refusal(f"Say what the {what} is, or “{what} none”.")
        cursor.take()
        while not self.at_setting() or (may_hold_dice and self._continues_roll()):
            cursor.take()
        return cursor.since(first)

    def _continues_roll(self) -> bool:
        cursor = self.cursor
        gap = cursor.text[cursor.peek(-1).start : cursor.peek().start]
        follows_sign = cursor.peek().kind == "dice" and re.search(r"[-+*(] ?$", gap)
        return bool(follows_sign) or cursor.peek().kind == "signed"

    def _kind(self) -> str:
        kind = fold(self.cursor.typed(self._value("kind", may_hold_dice=False)).strip('"'))
        return "" if kind == "none" else limits.short_name(kind)

    def _damage(self) -> str:
        cursor, start = self.cursor, self.cursor.peek(-1).end
        self._value("damage", may_hold_dice=True)
        end = cursor.peek().start if cursor.peek().kind != "end" else len(cursor.text)
        damage = cursor.text[start:end].strip(" :=,.")
        if damage.lower() == "none":
            return ""
        words, _, kind = damage.partition(" ")
        if kind.replace(" ", "").isalpha() and words[-1:].isdigit() and len(kind) > 3:
            damage = f"{words} [{kind}]"  # 2d6 fire
        with inside_line(before=cursor.text[:start], after=cursor.text[end:]):
            parse_single(damage)
        return damage
