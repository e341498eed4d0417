"""Sorting a line's words by meaning. Every word is used, echoed or refused."""

from collections.abc import Sequence
from typing import Any

from rules.game.house_rules import HouseRules
from rules.game.ladder import dice_named, rung
from rules.game.line import Line, Modifier
from rules.text import limits
from rules.text.errors import Offer, Refusal
from rules.text.names import name_key
from rules.text.phrasing import did_you_mean
from rules.text.tidying import tidy
from rules.text.tokens import Word
from rules.words.cursor import Cursor
from rules.words.foe import at_hit_dice, read_foe, read_opposition
from rules.words.known_names import CharacterNames, character_places, thing_places
from rules.words.numbers import is_class_level, leftover, needs_number, number_after, own_roll
from rules.words.prose import PROSE, as_prose, doubt_about, take_prose
from rules.words.vocabulary import vocabulary_of

# Kinds of word that simply fill one field of the Line.
_FIELDS = {
    "task": "task",
    "finesse": "finesse",
    "threat": "threat",
    "skill": "skilled",
    "niche": "niche",
    "secrecy": "secrecy",
    "care": "care",
    "duration": "seconds",
    "oil": "oil",
    "mention": "person",
}


def parse_line(
    text: str,
    rules: HouseRules,
    mode: str = "check",
    *,
    characters: CharacterNames = lambda _: (),
    things: Sequence[str] = (),
    leading_name: bool = False,
) -> Line:
    """Read the words of a command. The modes are listed in the vocabulary."""
    if len(text) > limits.LINE_LENGTH:
        raise Refusal(f"A line can have {limits.LINE_LENGTH:,} characters.")
    text = tidy(text)
    protected = character_places(text, characters, leading_name) + thing_places(text, things)
    return _Reader(Cursor(text, vocabulary_of(rules), mode, protected), rules, leading_name).read()


class _Reader:
    def __init__(self, cursor: Cursor, rules: HouseRules, leading_name: bool) -> None:
        self.cursor = cursor
        self.rules = rules
        self.mode = cursor.mode
        self.leading_name = leading_name
        self.facts: dict[str, Word] = {}
        self.scores: dict[str, Word] = {}
        self.modifiers: list[Modifier] = []
        self.shifts: list[Word] = []
        self.labels: list[str] = []
        self.foe_words: list[str] = []
        self.notes: list[str] = []
        self.prose: list[Word] = []
        self.doubts: dict[str, Refusal] = {}
        self.versus: Word | None = None

    def read(self) -> Line:
        cursor = self.cursor
        while (kind := cursor.peek().kind) != "end":
            if kind in PROSE:
                self._prose()
            elif kind in ("number", "hd") and at_hit_dice(cursor):
                self._loose_hit_dice()
            else:
                self._word(cursor.take())
        bare = self.facts.get("attribute")
        if bare and self.scores and bare.value not in self.scores and self.mode != "sheet":
            raise cursor.contradiction(next(iter(self.scores.values())), bare)
        if self.versus and not {"foe", "threat"} & set(self.facts):
            self.notes.append(
                f"{cursor.quote(self.versus)} names no hit dice or level, so nothing is "
                "subtracted. “vs 2hd” or “vs level 6” would be."
            )
        fields: dict[str, Any] = {field: word.value for field, word in self.facts.items()}
        return Line(
            text=cursor.text,
            scores={attribute: word.value for attribute, word in self.scores.items()},
            modifiers=tuple(self.modifiers),
            harder=sum(word.value for word in self.shifts),
            foe_words=" ".join(self.foe_words),
            label=" · ".join(filter(None, self.labels)),
            notes=tuple(self.notes),
            prose=tuple(self.prose),
            doubts=self.doubts,
            **fields,
        )

    def _word(self, word: Word) -> None:
        match word.kind:
            case "attribute":
                self._attribute(word)
            case "signed":
                self._modifier(word)
            case "level":
                self._own_level(word, number_after(self.cursor, word))
            case "class" | "race":
                self._calling(word)
            case "number" | "ordinal":
                self._number(word)
            case "versus":
                self._versus(word)
            case "hd":
                raise needs_number(self.cursor, word)
            case "dice" | "rung":
                self._dice(word)
            case "shift":
                self._shift(word)
            case "rolled":
                self._put_since("rolled", word, own_roll(self.cursor, word))
            case "armor":
                self._put("armor", word)
                self._doubt("armor", word, f"wearing {self.cursor.typed(word)}")
            case "heading":
                pass  # "class" in "class: thief"
            case "as":
                self._as(word)
            case "armor word":
                self._armor_word(word)
            case "quoted" if self._names_next(self.cursor.at - 1) and name_key(word.value):
                self._put("name", word._replace(value=f'"{word.value}"'))
            case "quoted" | "reason" | "label":
                self.labels.append(word.value)
            case _:
                self._put(_FIELDS[word.kind], word)

    def _put(self, field: str, word: Word) -> None:
        self.cursor.record(self.facts, field, word)

    def _put_since(self, field: str, first: Word, value: object) -> None:
        self._put(field, self.cursor.since(first)._replace(value=value))

    def _names_next(self, place: int) -> bool:
        return self.mode == "thing" or (self.leading_name and place == 0)

    def _prose(self) -> None:
        cursor = self.cursor
        is_name = self._names_next(cursor.at) and "name" not in self.facts
        if is_name and self.mode == "thing":
            is_name = all(word.kind != "quoted" for word in cursor.words)
        run = take_prose(cursor, is_person=is_name and self.leading_name)
        if is_name and run.value:
            self._put("name", run)
        else:
            self.labels.append(run.value)
            self.prose += [run] if run.value else []

    def _doubt(self, field: str, first: Word, plainly: str) -> None:
        if doubt := doubt_about(self.cursor, first, plainly):
            self.doubts[field] = doubt

    def _attribute(self, word: Word) -> None:
        if self.cursor.peek(1).kind == "number":
            self.cursor.skip("of", "is")
        if number := self.cursor.accept("number"):
            self._score(word, word.value, number)
        elif not (self.mode == "sheet" and self.cursor.peek().kind == "signed"):
            self._put("attribute", word)
        while self.cursor.peek().kind == "signed":
            self._modifier(self.cursor.take(), word.value)

    def _score(self, first: Word, attribute: str, number: Word) -> None:
        score = self.cursor.whole(number, limits.ATTRIBUTE, attribute.upper())
        self.cursor.record(self.scores, attribute, self.cursor.since(first)._replace(value=score))

    def _modifier(self, word: Word, attribute: str | None = None) -> None:
        value = self.cursor.whole(word, limits.MODIFIER, "A modifier")
        reason = self.cursor.accept("reason")
        self.modifiers.append(Modifier(value, reason.value if reason else "", attribute))

    def _own_level(self, first: Word, number: Word) -> None:
        self._put_since("level", first, self.cursor.whole(number, limits.LEVEL, "A level"))
        is_described = self.cursor.text[: first.start].lower().endswith(" the ")
        if is_described or ("foe" not in self.facts and (self.versus or self.mode == "save")):
            self._doubt("level", first, "")

    def _calling(self, word: Word) -> None:
        cursor, field = self.cursor, "calling" if word.kind == "class" else "race"
        self._put(field, word)
        if not is_class_level(cursor, "level" in self.facts):
            self._doubt(field, word, f"as a {cursor.typed(word)}")
            return
        number = cursor.take()
        if cursor.peek().kind == "level" and cursor.peek(1).kind != "number":
            cursor.take()
        self._own_level(number, number)

    def _number(self, word: Word) -> None:
        cursor, following = self.cursor, self.cursor.peek().kind
        if (word.kind, following) == ("number", "attribute") and not cursor.comma_before(0):
            self._score(word, cursor.take().value, word)
        elif following == "level" and (word.kind == "ordinal" or cursor.peek(1).kind != "number"):
            cursor.take()
            self._own_level(word, word)
        elif word.kind == "ordinal" and following in ("class", "race"):
            self._own_level(word, word)
        else:
            task, threat = self.facts.get("task"), self.facts.get("threat")
            usual = self.rules.saves[threat.value] if threat else None
            usual = self.rules.tasks[task.value].attribute if task else usual
            raise leftover(cursor, word, None if self.scores else usual)

    def _versus(self, word: Word) -> None:
        cursor = self.cursor
        foe, description = read_opposition(cursor, self.notes, "level" in self.facts)
        self.versus = cursor.since(word)
        self.foe_words += description
        if foe:
            self._put_since("foe", word, foe)
        elif not description and cursor.peek().kind in ("end", "label"):
            raise needs_number(cursor, word)
        elif cursor.peek().kind == "task" and not description:
            save = Offer(cursor.text, "Make it a save", command="save")
            raise Refusal("A check is made against hit dice or a level. Is this a save?", save)

    def _loose_hit_dice(self) -> None:
        cursor, first = self.cursor, self.cursor.peek()
        foe = read_foe(cursor, self.notes)
        whole = cursor.since(first)
        if not self.versus:
            fixed = cursor.swap(whole, f"vs {cursor.typed(whole)}")
            raise Refusal(f"If {cursor.quote(whole)} is the foe's, put “vs” before it.", fixed)
        self._put_since("foe", first, foe)

    def _dice(self, word: Word) -> None:
        if word.kind == "rung":
            dice = rung(self.rules.ladder[word.value])
        elif found := dice_named(word.value, self.rules):
            dice = found
        else:
            raise Refusal(
                f"A check is rolled on a d20 or on up to {limits.LADDER_DICE[-1]}d6, not "
                f"{self.cursor.quote(word)}. /roll throws any dice.",
                *as_prose(self.cursor, word),
            )
        self._put_since("dice", word, dice)

    def _shift(self, word: Word) -> None:
        if self.shifts and self.shifts[0].value != word.value:
            raise self.cursor.contradiction(self.shifts[0], word)
        self.shifts.append(word)

    def _as(self, word: Word) -> None:
        cursor = self.cursor
        cursor.skip("a", "an")
        first = cursor.peek()
        if first.kind in ("class", "race", "level", "ordinal", "mention"):
            return
        if first.kind not in ("name", "quoted"):
            whole = word._replace(end=max(word.end, first.end))
            raise Refusal(
                f"{cursor.quote(whole)} names no character that you can use. /char list shows "
                "them.",
                *([cursor.to_label(whole)] if self.mode in ("check", "save") else []),
            )
        self._put_since("character", word, cursor.take().value)

    def _armor_word(self, word: Word) -> None:
        cursor = self.cursor
        beside = next((it for it in (cursor.peek(), cursor.peek(-2)) if it.kind == "word"), None)
        if not beside and "armor" in self.facts:
            return
        guess = beside and cursor.vocabulary.slip_for(beside.value, "sheet")
        raise Refusal(
            f"Which {cursor.quote(word)}? {did_you_mean(guess or '', self.rules.armor)}",
            *([cursor.swap(beside, guess)] if beside and guess else []),
            *as_prose(cursor, word),
        )
