"""The words of a check, a save or an attempt. Every word is used, echoed or asked about."""

from collections.abc import Sequence
from typing import Any

from rules.game.amending import levels_by_class
from rules.game.house_rules import HouseRules
from rules.game.ladder import dice_named, house_dice, rung
from rules.game.line import Line, Modifier
from rules.text import limits
from rules.text.errors import Doubt, Offer, Refusal
from rules.text.tokens import END, Word
from rules.words import english
from rules.words.failures import label_the_failure
from rules.words.foe_names import Opponent
from rules.words.foes import find_foe
from rules.words.guesses import mend_slips, settle_prose
from rules.words.known_names import protect_character_name, protect_opponent, protect_thing_name
from rules.words.loose_numbers import place_numbers
from rules.words.numbers import join_numbers
from rules.words.phrases import find_phrases
from rules.words.prose import lead_of, tail_of, which_armor
from rules.words.reading import PROSE, Reading
from rules.words.shared import CharacterNames, no_characters

# Kinds of word that each fill one field of the Line.
_FIELDS = {
    **{kind: kind for kind in ("task", "finesse", "threat", "attribute", "race", "armor", "foe")},
    **{kind: kind for kind in ("niche", "care", "oil", "rolled", "edge", "flat")},
    "skill": "skilled",
    "duration": "seconds",
}
_SAVE_WORDS = ("save", "saves", "saving")


def parse_line(
    text: str,
    rules: HouseRules,
    command: str = "check",
    *,
    characters: CharacterNames = no_characters,
    things: Sequence[str] = (),
    leading_name: bool = False,
    opponent: Opponent | None = None,
) -> Line:
    """Read a line. With `leading_name`, prose at its start names a side of a contest."""
    reading = Reading(text, command, rules, characters)
    if leading_name:
        protect_character_name(reading, characters)
    if opponent:
        protect_opponent(reading, opponent)
    protect_thing_name(reading, things)
    find_phrases(reading)
    mend_slips(reading)
    join_numbers(reading)
    if "versus" in reading.takes.kinds:
        find_foe(reading)
    if reading.has(*PROSE, "number", "dice"):  # dice can be prose by themselves: "breath 6d6"
        _ask_about_other_games_words(reading)
        if command == "save":
            label_the_failure(reading)
        settle_prose(reading)
    _settle_threats(reading)
    _ask_about_tasks(reading)
    if reading.has("number"):
        place_numbers(reading)
    return _Collector(reading, leading_name).line()


def _ask_about_other_games_words(reading: Reading) -> None:
    """Ask about what plainly means to change the roll, and has no meaning here."""
    for place, word in enumerate(reading.words):
        if word.kind != "word":
            continue
        before, after = reading.word_at(place - 1), reading.word_at(place + 1)
        is_save = (
            word.value in _SAVE_WORDS
            and tail_of(reading, place) in ("", "throw")
            and not lead_of(reading, place)
        )
        if is_save and reading.command == "check":
            said = word.but(end=after.end) if after.value == "throw" else word
            save = Offer(reading.swap(said, "").line, "Make it a save", command="save")
            raise Doubt("A save has its own command.", save)
        is_a_roll = word.value in ("nat", "natural", "got") and after.kind == "number"
        if is_a_roll and "rolled" in reading.takes.kinds and not tail_of(reading, place + 1):
            said = word.but(end=after.end)
            own = reading.swap(said, f", rolled {after.value},", f"Rolled {after.value}")
            raise Refusal(f"Is {reading.quote(said)} your own roll?", own, reading.as_prose(said))
        scales = word.value in english.MULTIPLIERS and after.kind in ("attribute", "score")
        if word.value in ("x", "dc") and after.kind == "number" and before.kind != "number":
            scales, word = not tail_of(reading, place + 1), word.but(end=after.end)
        if scales:
            raise Refusal(
                f"There is no {reading.quote(word)} here. A check is made harder or easier.",
                reading.swap(word, "harder"),
                reading.swap(word, "easier"),
                reading.as_prose(word),
            )
        if (
            word.value == "or"
            and before.kind == after.kind in ("attribute", "task", "threat")
            and before.value != after.value
        ):
            raise reading.contradiction(before, after)


def _settle_threats(reading: Reading) -> None:
    """Make prose of the "spell" of "hold person spell", which only says what that is."""
    threats = [(place, word) for place, word in enumerate(reading.words) if word.kind == "threat"]
    for place, word in threats[1:]:
        has_a_particular = any(it.value not in english.GENERAL_THREATS for _, it in threats)
        if word.value in english.GENERAL_THREATS and has_a_particular:
            reading.words[place] = word.but(kind="name")


def _ask_about_tasks(reading: Reading) -> None:
    """Ask about a task that follows "vs", or that is in prose and has another attribute."""
    rules = reading.rules
    typed = {word.value for word in reading.words if word.kind == "attribute"}
    for place, word in enumerate(reading.words):
        if word.kind != "task":
            continue
        if reading.word_at(place - 1).kind == "versus" and reading.command == "check":
            save = Offer(reading.text, "Make it a save", command="save")
            raise Doubt(
                "A check is made against hit dice or a level. Is this a save?",
                reading.as_prose(word),
                save,
            )
        differs = typed and rules.attribute_of(rules.tasks[word.value]) not in typed
        if differs and (lead_of(reading, place) or tail_of(reading, place)):
            whole = reading.swap(word, f", {word.value},", f"Count “{word.value}”")
            raise Doubt(f"Is this a try at {word.value}?", reading.as_prose(word), whole)


class _Collector:
    """Sorts the words, which now each have one meaning, into a Line."""

    def __init__(self, reading: Reading, leading_name: bool) -> None:
        self.reading, self.leading_name = reading, leading_name
        self.facts: dict[str, Word] = {}
        self.scores: dict[str, Word] = {}
        self.classes: dict[str, int | None] = {}
        self.modifiers: list[Modifier] = []
        self.shifts: list[Word] = []
        self.labels: list[str] = []
        self.prose: list[Word] = []
        self.name = self.foe_words = ""
        self.versus: Word | None = None

    def line(self) -> Line:
        reading, shared = self.reading, self.reading.shared
        while reading.at < len(reading.words):
            if reading.words[reading.at].kind in PROSE:
                self._prose()
            else:
                self._word(reading.take())
        bare = self.facts.get("attribute")
        if bare and self.scores and bare.value not in self.scores:
            raise reading.contradiction(next(iter(self.scores.values())), bare)
        if (
            self.versus
            and "foe" not in self.facts
            and (self.foe_words or "threat" not in self.facts)
        ):
            said = f"vs {self.foe_words}".strip()
            reading.notes.append(
                f"“{said}” names no hit dice or level, so nothing is subtracted. “vs 2hd” or "
                "“vs level 6” would be."
            )
        fields: dict[str, Any] = {field: word.value for field, word in self.facts.items()}
        if levels := [level for level in self.classes.values() if level is not None]:
            fields.setdefault("level", max(levels))
        return Line(
            text=reading.text,
            scores={attribute: it.value[1] for attribute, it in self.scores.items()},
            classes=self.classes if len(self.classes) > 1 else dict.fromkeys(self.classes),
            modifiers=tuple(self.modifiers),
            harder=sum(word.value for word in self.shifts),
            foe_words=self.foe_words,
            secrecy=shared.secrecy,
            character=shared.character,
            person=shared.person,
            name=self.name,
            label=" · ".join(filter(None, (*self.labels, shared.label))),
            notes=tuple(reading.notes),
            prose=tuple(self.prose),
            places={field: (word.start, word.end) for field, word in self.facts.items()},
            **fields,
        )

    def _word(self, word: Word) -> None:
        reading = self.reading
        if field := _FIELDS.get(word.kind):
            reading.record(self.facts, field, word)
        elif word.kind == "score":
            reading.record(self.scores, word.value[0], word)
        elif word.kind == "modifier":
            self.modifiers.append(word.value)
        elif word.kind in ("class", "level"):
            self._class_or_level(word)
        elif word.kind in ("dice", "rung", "shift"):
            self._difficulty(word)
        elif word.kind == "versus":
            self.versus = word
        elif word.kind == "armor word" and not reading.has("armor"):
            raise which_armor(reading, word)
        elif word.kind == "quoted" and self._names_next(reading.at - 1) and word.value:
            self.name = f'"{word.value}"'
        elif word.kind in ("quoted", "reason"):
            self.labels.append(word.value)

    def _class_or_level(self, word: Word) -> None:
        if word.kind == "class":
            self.classes.setdefault(word.value, None)
            return
        unlevelled = [name for name, level in self.classes.items() if level is None]
        if self.reading.peek(-2).kind == "class" and unlevelled:
            self.classes |= levels_by_class(unlevelled, word.value)
        else:
            self.reading.record(self.facts, "level", word.but(value=max(word.value)))

    def _difficulty(self, word: Word) -> None:
        reading = self.reading
        if word.kind == "shift":
            if self.shifts and self.shifts[0].value != word.value:
                raise reading.contradiction(self.shifts[0], word)
            self.shifts.append(word)
            return
        rules = reading.rules
        dice = (
            rung(rules.ladder[word.value]) if word.kind == "rung" else dice_named(word.value, rules)
        )
        if not dice and self._are_its_own_dice(word):
            return
        if not dice:
            edge = {"2d20kl1": "adv", "2d20kh1": "dis"}.get(word.value)
            raise Refusal(
                f"A check is rolled on a d20 or on up to {limits.LADDER_DICE[-1]}d6, not "
                f"{reading.quote(word)}. /roll throws any dice.",
                *([reading.swap(word, edge)] if edge else []),
                reading.as_prose(word),
            )
        reading.record(self.facts, "dice", word.but(value=dice))

    def _are_its_own_dice(self, word: Word) -> bool:
        """Say whether typed dice, such as d100, only repeat what the house rules give."""
        reading, rules = self.reading, self.reading.rules
        named = {it.kind: it.value for it in reading.words}
        task = named.get("task") or (
            rules.checked_task("lock") if reading.command == "pick" else ""
        )
        rolled = rules.tasks.get(task or "") or rules.saves.get(named.get("threat", ""))
        own = (rolled and rolled.dice) or (
            rules.save_dice if reading.command == "save" else rules.check_dice
        )
        return house_dice(word.value, rules) == house_dice(own, rules)

    def _names_next(self, place: int) -> bool:
        names_one = self.reading.takes.names_a_thing or (self.leading_name and place == 0)
        return names_one and not self.name

    def _prose(self) -> None:
        reading = self.reading
        before = reading.peek(-1)
        is_name = self._names_next(reading.at) and not reading.has("quoted")
        is_foe = before.kind == "versus" or (before.kind == "foe" and reading.follows() is not END)
        run = reading.take_prose()
        if "@" in run.value.split() or run.value.startswith("@"):
            raise Refusal(
                "To mention someone, type @ and pick them from Discord's list.",
                reading.swap(run, f"[{run.value}]", "It is only a label"),
            )
        if is_foe and self.versus and not self.foe_words:
            self.foe_words = run.value.removeprefix("a ").removeprefix("an ")
        elif is_name:
            self.name = run.value
        elif run.value:
            self.labels.append(run.value)
            self.prose.append(run)
