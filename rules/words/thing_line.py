"""The words with which a GM prepares a lock or a trap."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, get_args

from rules.dice.parser import parse_single
from rules.game.house_rules import HouseRules
from rules.game.ladder import dice_named, rung
from rules.game.locks import Lock, LockState, Trap, TrapState
from rules.text import limits
from rules.text.errors import Offer, Refusal, inside_line
from rules.text.names import name_key
from rules.text.phrasing import listed
from rules.text.tidying import ARTICLES, fold
from rules.text.tokens import Word
from rules.text.typos import is_slip
from rules.text.values import frozen
from rules.words import english
from rules.words.check_line import parse_line
from rules.words.failures import ask_about_damage_on_a_failure
from rules.words.known_names import protect_thing_name
from rules.words.phrases import find_phrases
from rules.words.reading import Reading
from rules.words.thing_names import bare_name

STATES: dict[str, tuple[str, ...]] = {"lock": get_args(LockState), "trap": get_args(TrapState)}
_TRAILING_LINK = re.compile(r" (?:is now|is|to|now|with|for|deals|does)$", re.IGNORECASE)
_OWN_SETTING = {"lock": "kind", "trap": "damage"}
_KEYWORDS = ("kind", "damage", "dmg", "note", "difficulty")
_SYNONYMS = {
    "dmg": "damage",
    "unlocked": "open",
    "opened": "open",
    "disabled": "disarmed",
    "triggered": "sprung",
    **dict.fromkeys(("rearm", "rearmed"), "armed"),
    **dict.fromkeys(("relock", "relocked"), "locked"),
}
_AFTER_A_SAVE = (*_KEYWORDS, *_SYNONYMS, *STATES["trap"])
# Words that end a name even where they mean nothing, so that they are refused and not swallowed.
_NEVER_IN_NAMES = (
    *_KEYWORDS,
    *_SYNONYMS,
    *STATES["lock"],
    *STATES["trap"],
    "save",
    "trapped",
    "oiled",
    "routine",
    "expert",
    "easier",
    "harder",
)


@frozen
class ThingLine:
    """A name, and the fields of its lock or trap to change."""

    name: str
    is_quoted: bool
    changes: dict[str, Any]

    def applied(self, part: Lock | Trap) -> Lock | Trap:
        """Change a part. A new state also ends any wait, and "locked" forgets who was stumped."""
        changes = dict(self.changes)
        if "state" in changes:
            # Unless the table has been following it, nobody has heard of the new state.
            changes |= {"waiting": None, "known_to": None if part.known_to is None else ()}
        if changes.get("state") == "locked":
            changes |= {"stumped": {}, "oiled": False}
        if changes.pop("half", False) and isinstance(part, Trap):
            if not (save := changes.get("save", part.save)):
                raise Refusal("Give the save that halves it, as in “save breath for half”.")
            changes["save"] = save if save.endswith("for half") else f"{save}, for half"
        return replace(part, **changes)


def parse_thing(text: str, part: str, rules: HouseRules, keys: Sequence[str]) -> ThingLine:
    """Read a name, then a difficulty, a state, a kind or damage, and a note, in any order."""
    reading = Reading(text, "prepare", rules)
    if part == "trap":
        ask_about_damage_on_a_failure(reading)
    protect_thing_name(reading, keys)
    find_phrases(reading)
    reader = _Reader(reading, part, rules)
    first = reading.peek()
    if reading.accept("quoted"):
        name = first.value
    else:
        reading.skip(*ARTICLES)
        start = reading.at
        while not reader.at_setting() or (reading.at == start and reading.peek().kind == "word"):
            if (
                reading.at > start
                and "," in reading.body[reading.peek(-1).end : reading.peek().start]
            ):
                break
            reader.check_spelling(reading.take())
        name = reading.typed(reading.joined(first, "", "")) if reading.at else ""
        name = bare_name(_TRAILING_LINK.sub("", name))
    if not any(letter.isalpha() for letter in name) or not name_key(name):
        raise Refusal(f"Start with the name of what has the {part}.", Offer("… arduous"))
    return ThingLine(limits.short_name(name), first.kind == "quoted", reader.settings())


class _Reader:
    def __init__(self, reading: Reading, part: str, rules: HouseRules) -> None:
        self.reading, self.part, self.rules = reading, part, rules
        self.found: dict[str, Word] = {}

    def at_setting(self) -> bool:
        word = self.reading.peek()
        is_keyword = word.kind == "word" and word.value in _NEVER_IN_NAMES
        is_bonus = word.kind == "signed" and word.start > self.reading.peek(-1).end
        return is_keyword or is_bonus or word.kind in ("end", "rung", "dice") or self._at_damage()

    def _at_damage(self) -> bool:
        """Tell "3 damage" and "no damage" from the 3 of "door 3 damage 2d6"."""
        word, keyword, value = (self.reading.peek(it) for it in range(3))
        is_amount = word.kind == "number" or word.value == "no"
        has_its_own = value.kind in ("dice", "number") or value.value in ("none", "to", "is", "of")
        return is_amount and keyword.value in ("damage", "dmg") and not has_its_own

    def check_spelling(self, word: Word) -> None:
        reading = self.reading
        if word.kind != "word" or reading.at == 1 or word.value == self.part:
            return
        near = (known for known in (*_KEYWORDS, *STATES[self.part]) if is_slip(word.value, known))
        guess = reading.vocabulary.guess_for(word.value, ("rung",))
        if meant := english.NEAR_RUNGS.get(word.value) or (guess[1] if guess else next(near, None)):
            raise Refusal(
                f"I don't know {reading.quote(word)}. Did you mean “{meant}”?",
                reading.swap(word, meant),
                reading.as_prose(word, "It is in the name"),
            )

    def settings(self) -> dict[str, Any]:
        reading = self.reading
        while reading.peek().kind != "end":
            reading.skip("is", "to", "now", "with", "and", "for", "deals", "does")
            reading.skip("difficulty")
            is_damage = self.part == "trap" and self._at_damage()
            first = reading.take()
            field, value = self._plain_damage(first) if is_damage else self._setting(first)
            reading.record(self.found, field, reading.joined(first, field, value))
        changes = {field: word.value for field, word in self.found.items()}
        if "#" in reading.text and len(reading.body) < len(reading.text):
            changes["note"] = " ".join(filter(None, (changes.get("note"), reading.shared.label)))
        return changes

    def _plain_damage(self, amount: Word) -> tuple[str, object]:
        self.reading.take()
        return "damage", "" if amount.value == "no" else parse_single(amount.value).text

    def _setting(self, word: Word) -> tuple[str, object]:
        reading = self.reading
        if word.kind == "word" and word.value == "note":
            reading.at = len(reading.words)
            return "note", reading.body[word.end :].strip(" :=")
        if word.kind == "rung":
            return "difficulty", rung(self.rules.ladder[word.value])
        if word.kind == "dice":
            return self._dice(word)
        if (reading.peek(-2).value, word.value) == ("difficulty", "none"):
            return "difficulty", None
        keyword = _SYNONYMS.get(word.value, word.value)
        if keyword in STATES[self.part]:
            return "state", keyword
        if keyword == _OWN_SETTING[self.part]:
            return keyword, self._damage() if keyword == "damage" else self._kind()
        if keyword == "save" and self.part == "trap":
            return keyword, self._save()
        if keyword == "half" and self.part == "trap":
            reading.skip("damage", "dmg")
            if reading.peek().value in ("if", "on", "with"):  # "half on a successful save"
                reading.take()
                for words in (("a",), ("successful",), ("save", "saved", "success")):
                    reading.skip(*words)
            return keyword, True
        self.check_spelling(word)
        raise Refusal(
            f"I don't know what {reading.quote(word)} is for. After its name, a {self.part} "
            f"takes a difficulty, a state ({', '.join(STATES[self.part])}), "
            f"“{_OWN_SETTING[self.part]} …” and “# a note”.",
            Offer(f"{reading.text[: word.start]}# {reading.text[word.start :]}", "It is a note"),
        )

    def _dice(self, word: Word) -> tuple[str, object]:
        reading = self.reading
        dice = dice_named(word.value, self.rules)
        if self.part == "trap" and (plus := reading.accept("signed")):
            word, dice = reading.joined(word, "dice", word.value + plus.value), None
        if self.part == "trap" and reading.peek(-2).value != "difficulty":
            is_named = reading.peek().value in ("damage", "dmg") and reading.peek(1).kind != "dice"
            if is_named or not dice:
                reading.skip("damage", "dmg")
                return "damage", parse_single(word.value).text
            if "damage" not in [other.value for other in reading.words]:
                raise Refusal(
                    f"Is {reading.quote(word)} the damage or the difficulty?",
                    reading.swap(word, f"damage {word.value}"),
                    reading.swap(word, f"difficulty {word.value}"),
                )
        if not dice:
            raise Refusal(f"A difficulty is a rung, some d6 or d20, not {reading.quote(word)}.")
        return "difficulty", dice

    def _value(self, what: str, may_hold_dice: bool) -> Word:
        reading, first = self.reading, self.reading.peek()
        if first.kind == "end":
            raise Refusal(f"Say what the {what} is, or “{what} none”.")
        reading.take()
        while not self.at_setting() or (may_hold_dice and self._continues_roll()):
            if may_hold_dice and "half" in (reading.peek().value, reading.peek(1).value):
                if reading.peek().value not in ("for", "half"):
                    reading.take()  # the "fire" of "1d6 fire, half on a save"
                break
            reading.take()
        return reading.joined(first, "", "")

    def _continues_roll(self) -> bool:
        reading = self.reading
        gap = reading.text[reading.peek(-1).start : reading.peek().start]
        follows_sign = reading.peek().kind == "dice" and re.search(r"[-+*(] ?$", gap)
        return bool(follows_sign) or reading.peek().kind == "signed"

    def _save(self) -> str:
        """Take the words of a save, up to the next setting, and see that they can be rolled."""
        reading = self.reading
        start = reading.peek(-1).end
        binding = english.BINDING | ({"or"} if "damage" in self.found else set())
        while reading.peek().kind != "end" and not self._ends_a_save():
            is_damage = reading.peek().kind == "dice" and reading.peek(-1).value not in binding
            if is_damage or reading.peek().kind == "rung":
                break
            reading.take()
        end = max(reading.peek(-1).end, start)
        words = reading.text[start:end].strip(" :=,.").removesuffix(" and")
        if words.lower() == "none":
            return ""
        with inside_line(before=reading.text[:start], after=reading.text[end:]):
            line = parse_line(words, self.rules, "save")
            if line.secrecy:
                raise Refusal("A trap's save is called in public. Use /call for a hidden one.")
            if line.describes_a_roller or not (line.threat or line.attribute):
                threats = listed(self.rules.saves, "or", most=6)
                raise Refusal(f"Say what the save is against, such as {threats}, or “save none”.")
        return words

    def _ends_a_save(self) -> bool:
        """Say whether a setting comes next. The "damage" of "for half damage" begins none."""
        reading = self.reading
        is_its_effect = (
            reading.peek().value in ("damage", "dmg")
            and reading.follows().kind == "word"
            and reading.peek(-1).value in ("half", "1/2", "½", "no", "avoid", "negates", "halves")
            and reading.follows(1).kind not in ("dice", "number")
        )
        return reading.peek().value in _AFTER_A_SAVE and not is_its_effect

    def _kind(self) -> str:
        kind = fold(self.reading.typed(self._value("kind", may_hold_dice=False)).strip('"'))
        return "" if kind == "none" else limits.short_name(kind)

    def _damage(self) -> str:
        reading = self.reading
        reading.skip("to", "is", "of")
        start = reading.peek(-1).end
        self._value("damage", may_hold_dice=True)
        end = reading.peek().start if reading.peek().kind != "end" else len(reading.body)
        damage = reading.text[start:end].strip(" :=,.")
        if damage.lower() == "none":
            return ""
        words, _, kind = damage.partition(" ")
        if kind.replace(" ", "").isalpha() and words[-1:].isdigit() and len(kind) > 3:
            damage = f"{words} [{kind}]"  # 2d6 fire
        with inside_line(before=reading.text[:start], after=reading.text[end:]):
            parse_single(damage)
        return damage
