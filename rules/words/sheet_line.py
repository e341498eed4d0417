"""A character as people type or paste one. Whatever has no place becomes a note."""

import re
from typing import Any, NamedTuple

from rules.game.amending import Amendment, levels_by_class
from rules.game.house_rules import HouseRules
from rules.game.sheet import FIELD_NAMED, Item
from rules.text import limits
from rules.text.errors import Doubt, Refusal
from rules.text.tokens import END, Word
from rules.words import english
from rules.words.guesses import mend_slips, settle_prose
from rules.words.labels import unmarked
from rules.words.numbers import join_numbers
from rules.words.phrases import find_phrases
from rules.words.prose import which_armor
from rules.words.reading import PROSE, Reading, any_of
from rules.words.scope import Scope
from rules.words.sheet_changes import simplify_changes
from rules.words.sheet_words import (
    ask_about_bare_scores,
    find_other_classes,
    find_sheet_phrases,
    find_spells,
    take_name,
)
from rules.words.takes import Takes

SHEET_KINDS = (
    *("attribute", "level", "armor word", "class", "race", "armor"),
    *("stat", "shield", "weapon", "standing", "heading"),
)
_PUBLICLY = any_of("publicly")
_OTHER_COINS = ("pp", "ep", "sp", "cp")
_PURSES = ("purse", "pouch", "coins")
_ONLY_NOW = re.compile(r"\b(?:current|down to|left|remaining)\b", re.IGNORECASE)


class SheetWords(NamedTuple):
    """What was made of the words of /char new, roll or set."""

    reading: Reading
    name: str  # that leads the line, or follows "as"
    name_place: Word | None
    amendment: Amendment
    left_over: list[Word]  # the notes that were not marked as such
    amounts: list[Word]  # each "10 gp" in a change, which prose may make a gain or a loss


def read_sheet(
    text: str, takes: Takes, scope: Scope, is_a_change: bool, has_name: bool = True
) -> SheetWords:
    """Read a new character, or a change to one."""
    reading = Reading(text, takes, scope)
    if not takes.secrecy and reading.take_text(_PUBLICLY):
        reading.restart(reading.words[1:])
        reading.shared.is_public = True
    find_sheet_phrases(reading, is_a_change)
    find_phrases(reading)
    find_spells(reading)
    place = take_name(reading, is_a_change) if has_name and not reading.shared.character else None
    mend_slips(reading)
    if is_a_change:
        simplify_changes(reading)
    find_other_classes(reading)
    ask_about_bare_scores(reading)
    join_numbers(reading)
    settle_prose(reading)
    collector = _Collector(reading, is_a_change)
    amendment = collector.amendment()
    name = reading.shared.character or (place.value if place else "")
    if not is_a_change and "name" in amendment.values:  # as in "a thief called Moss"
        name, place = amendment.values["name"], None
    return SheetWords(reading, name, place, amendment, collector.left_over, collector.amounts)


def read_cell(text: str, rules: HouseRules, only_items: bool = False) -> Amendment:
    """Read part of a sheet, as a cell of a spreadsheet holds it."""
    takes = Takes(("attribute",) if only_items else SHEET_KINDS, is_a_sheet=True)
    return read_sheet(text, takes, Scope(rules), is_a_change=False, has_name=False).amendment


class _Collector:
    def __init__(self, reading: Reading, is_change: bool) -> None:
        self.reading, self.is_change = reading, is_change
        self.facts: dict[str, Word] = {}
        self.classes: dict[str, int | None] = {}
        self.changes: dict[str, int] = {}
        self.items: list[Item] = []
        self.notes: list[str] = []
        self.left_over: list[Word] = []
        self.amounts: list[Word] = []
        self.leading_bonus: Word | None = None  # the +1 of "+1 sword", until its sword is read

    def amendment(self) -> Amendment:
        reading = self.reading
        while (word := reading.peek()) is not END:
            if word.kind in ("number", "signed") and self._stat_comes_after():
                number = reading.take()
                self._stat(reading.take(), number)
            elif self._bonus_comes_first():
                self.leading_bonus = reading.take()
            elif read := getattr(self, f"_read_{word.kind.replace(' ', '_')}", None):
                read(reading.take())
            else:
                self._note()
        values: dict[str, Any] = {name: word.value for name, word in self.facts.items()}
        if self.classes:
            values["classes"] = self.classes
        return Amendment(
            values, self.changes, self.items, [*self.notes, *filter(None, [reading.shared.label])]
        )

    def _put(self, field: str, word: Word, value: object) -> None:
        self.reading.record(self.facts, field, word.but(value=value))

    def _stat_comes_after(self) -> bool:
        """Tell "30 gp" from the 3 of "torch 3 hp 9", but not from "30 gp 200 xp"."""
        reading = self.reading
        unit = reading.follows(3)
        has_a_unit = unit.kind == "stat" or unit.value in _OTHER_COINS
        has_own = reading.follows(2).kind == "number" and not has_a_unit
        return reading.follows(1).kind == "stat" and not has_own

    def _bonus_comes_first(self) -> bool:
        reading = self.reading
        is_gear = reading.follows(1).kind in ("armor", "shield", "weapon")
        return reading.peek().kind == "signed" and is_gear and reading.follows(2).kind != "signed"

    def _note(self) -> None:
        """Keep everything up to the next comma or fact as a note."""
        reading = self.reading
        run = [reading.take()]
        while (word := reading.follows()) is not END and not hasattr(
            self, f"_read_{word.kind.replace(' ', '_')}"
        ):
            if word.kind == "number" and self._stat_comes_after():
                if self.is_change or run[-1].value != "worth" or run[0].value in _PURSES:
                    break
                run.append(reading.take())  # "a gem worth 50 gp" is no gold
            elif self._bonus_comes_first():
                break
            run.append(reading.take())
        while run and run[-1].kind in PROSE and run[-1].value in english.SHEET_FILLERS:
            run.pop()
        while run and run[0].value in ("and", "+", "&"):
            run.pop(0)
        if any(it.kind != "mark" for it in run):  # a "|" only parts the facts
            note = run[0].but(end=run[-1].end)
            self.notes.append(reading.typed(note))
            self.left_over += (
                [note] if unmarked(reading.text[note.start : note.end]).strip() else []
            )

    def _read_heading(self, word: Word) -> None:
        """Pass over the "class" of "class: thief"."""

    def _read_clear(self, word: Word) -> None:
        self._put(word.value, word, {"classes": {}, "notes": ""}.get(word.value))

    def _read_standing(self, word: Word) -> None:
        field, value = word.value
        self._put(field, word, value)

    def _read_new_name(self, word: Word) -> None:
        self._put("name", word, word.value)

    def _read_notes(self, word: Word) -> None:
        self.notes.append(word.value)

    def _read_race(self, word: Word) -> None:
        self._put("race", word, word.value)

    def _read_class(self, word: Word) -> None:
        self.classes.setdefault(word.value, None)

    def _read_level(self, word: Word) -> None:
        unlevelled = [name for name, level in self.classes.items() if level is None]
        if self.reading.peek(-2).kind == "class" and unlevelled:
            self.classes |= levels_by_class(unlevelled, word.value)
        else:
            self._put("level", word, word.value)

    def _read_score(self, word: Word) -> None:
        attribute, score = word.value
        self._put(attribute, word, score)
        self._bonuses(attribute, has_score=True)

    def _read_attribute(self, word: Word) -> None:
        reading = self.reading
        if reading.follows().kind != "signed":
            pattern = reading.swap(word, f"{reading.typed(word)} …", label="")
            raise Refusal(
                f"{word.value.upper()} needs its score.",
                pattern,
                reading.as_prose(word),
            )
        self._bonuses(word.value, has_score=False)

    def _bonuses(self, attribute: str, has_score: bool) -> None:
        """Read "+2 [gauntlets]" as an item, and a bare "+1" as a change or a printed bonus."""
        reading = self.reading
        while reading.follows().kind == "signed":
            word = reading.take()
            bonus = reading.whole(word, limits.MODIFIER, "A bonus")
            if item := reading.accept("reason"):
                self.items.append(Item(item.value, attribute, bonus))
            elif has_score:
                reading.notes.append(
                    f"{reading.quote(word)} not counted: an item is written "
                    f"“{attribute} {word.value} [belt]”."
                )
            elif (
                reading.follows().kind == "word"
                and reading.peek().value not in english.SHEET_FILLERS
            ):
                source = reading.take_prose()
                raise Refusal(
                    f"Is {reading.quote(source)} an item that can be taken off again?",
                    reading.swap(source, f"[{source.value.removeprefix('from ')}]", "An item"),
                    reading.swap(source, f", {source.value}", "Change the score"),
                )
            else:
                self.changes[attribute] = self.changes.get(attribute, 0) + bonus

    def _read_armor(self, word: Word) -> None:
        self._put("armor", word, word.value)
        self.facts["armor_bonus"] = word.but(value=self._bonus("An armour's bonus"))

    def _bonus(self, what: str) -> int:
        """Take the +1 of "plate +1", if there is one."""
        reading, bonus, self.leading_bonus = self.reading, self.leading_bonus, None
        if reading.follows().kind == "signed" and not self._stat_comes_after():  # "+1 AC"
            bonus = reading.take()
        return reading.whole(bonus, limits.MODIFIER, what) if bonus else 0

    def _read_armor_word(self, word: Word) -> None:
        if not self.reading.has("armor"):
            raise which_armor(self.reading, word)

    def _read_shield(self, word: Word) -> None:
        self._put("shield", word, word.value)
        self.facts["shield_bonus"] = word.but(value=self._bonus("A shield's bonus"))

    def _read_weapon(self, word: Word) -> None:
        """Take "sword +1" or "axe 1d8". A sheet has one weapon, so any other is a note."""
        reading = self.reading
        while reading.follows().kind == "signed" or (
            "d" in str(reading.follows().value)[:3] and str(reading.follows().value)[-1].isdigit()
        ):
            reading.take()
        typed = reading.typed(reading.joined(word, "weapon", None))
        is_bracketed = reading.body[reading.peek(-1).end : reading.peek().start].strip() == "("
        if is_bracketed and re.fullmatch(r"[0-9]*d[0-9]+", str(reading.peek().value)):
            typed += f" {reading.take().value}"  # spear (d8)
        if self.leading_bonus:
            typed += f" {self._bonus('A bonus'):+}"
        if "weapon" in self.facts:
            self.notes.append(typed)
            self.left_over.append(reading.joined(word, "weapon", None))
        else:
            self._put("weapon", word, limits.short_name(typed.lower()))

    def _read_stat(self, word: Word) -> None:
        reading, start = self.reading, self.reading.at
        for link in (("should",), ("be", "is", "to", "of", "now")):
            reading.skip(*link)
        if (
            reading.peek().kind in ("number", "signed")
            and "," not in reading.body[word.end : reading.peek().start]
        ):
            self._stat(word, reading.take())
        else:
            reading.at = start - 1
            reading.words[reading.at] = reading.peek().but(kind="name")
            if word.value == "gold" and reading.follows(1).kind == "armor":  # "a gold chain"
                reading.words[reading.at + 1] = reading.peek(1).but(kind="name")
            self._note()

    def _note_an_amount(self, word: Word, number: Word) -> None:
        """Refuse "ac +1", and remember "10 gp", which prose may make a gain or a loss."""
        reading = self.reading
        both = word.but(start=min(word.start, number.start), end=max(word.end, number.end))
        if number.kind == "signed" and "-" not in reading.typed(both):
            raise Refusal("Give the new AC whole, as in “ac 4”, since games count it both ways.")
        if word.value in ("gold", "xp", "hp") and reading.typed(both)[0].isdigit():
            self.amounts.append(both.but(value=(word.value, number.value)))

    def _stat(self, word: Word, number: Word) -> None:
        reading, field = self.reading, FIELD_NAMED[word.value]
        allowed = field.limits or limits.LEVEL
        first, _, full = number.value.replace(",", "").partition("/")
        can_change = self.is_change or field.name == "armor_points"  # "helmet (+1 armor)"
        is_change = number.kind == "signed" and field.name != "ac" and can_change
        what = field.heading.capitalize() if field.heading.islower() else field.heading
        if is_change:
            change = reading.whole(number, range(-(10**9), 10**9), what)
            self.changes[field.name] = self.changes.get(field.name, 0) + change
            return
        if self.is_change:
            self._note_an_amount(word, number)
        elif field.name == "ac" and number.value.startswith("+"):
            self.notes.append(f"{number.value} AC")  # what some gear is worth, and not the sum
            return
        value = reading.whole(number.but(value=first), allowed, what)
        if self.is_change and field.name == "hp" and not full and _ONLY_NOW.search(reading.body):
            self._put("hp_left", word, value)
            return
        self._put(field.name, word, (value,) if field.name == "level" else value)
        if full and field.name == "hp":
            self._put("max_hp", word, reading.whole(number.but(value=full), range(1, 1000), what))
        elif full:
            raise Doubt(
                f"Which is the {field.heading}?",
                reading.swap(number, first),
                reading.swap(number, full),
            )
        if field.name == "ac":
            reading.skip_printed_bonus()
            if reading.rules.combat.attacks == "always_hit":
                reading.notes.append("These rules do not use AC. Armour is written “armor 1”.")
