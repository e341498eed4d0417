"""The passes that type the words of a check, a save or an attempt, and ask about any doubt."""

from rules.game.amending import levels_by_class
from rules.game.ladder import dice_named, house_dice, rung
from rules.text import limits
from rules.text.errors import Doubt, Offer, Refusal
from rules.text.tokens import END, Word
from rules.words import english
from rules.words.failures import label_the_failure
from rules.words.foes import find_foe
from rules.words.guesses import mend_slips, settle_prose
from rules.words.labels import unmarked
from rules.words.loose_numbers import place_numbers
from rules.words.numbers import join_numbers
from rules.words.phrases import find_phrases
from rules.words.prose import lead_of, tail_of, which_armor
from rules.words.reading import PROSE, Reading

_SAVE_WORDS = ("save", "saves", "saving")


def type_the_words(reading: Reading, leading_name: bool = False) -> None:
    """Give each word its one meaning. With `leading_name`, prose at the start names someone."""
    find_phrases(reading)
    mend_slips(reading)
    join_numbers(reading)
    if "versus" in reading.takes.kinds:
        find_foe(reading)
    if reading.has(*PROSE, "number", "dice"):  # dice can be prose by themselves: "breath 6d6"
        _ask_about_other_games_words(reading)
        if reading.takes.name == "save":
            label_the_failure(reading)
        settle_prose(reading)
    _settle_threats(reading)
    _ask_about_tasks(reading)
    if reading.has("number"):
        place_numbers(reading)
    _Gatherer(reading, leading_name).gather()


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
        if is_save and reading.takes.name == "check":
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
        if reading.word_at(place - 1).kind == "versus" and reading.takes.name == "check":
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


class _Gatherer:
    """Makes one word of each run of prose, and drops the words that only link others."""

    def __init__(self, reading: Reading, leading_name: bool) -> None:
        self.reading, self.leading_name = reading, leading_name
        self.words: list[Word] = []
        self.classes: dict[str, int | None] = {}
        self.said_once: dict[str, Word] = {}  # each score, and which way the difficulty shifts

    def gather(self) -> None:
        reading, is_opposed = self.reading, self.reading.has("versus")
        while reading.at < len(reading.words):
            if reading.words[reading.at].kind in PROSE:
                self._prose(is_opposed)
            else:
                self._word(reading.take())
        if is_opposed and reading.words[-1].kind == "versus" and not self._has("foe"):
            raise Refusal("The line ends at “vs”. Against what?", Offer(f"{reading.text} …hd"))
        if self.classes:
            self._add_classes()
        reading.restart(self.words)
        scores = [it for it in self.words if it.kind == "score"]
        for bare in (it for it in self.words if it.kind == "attribute"):
            if scores and bare.value not in self.said_once:
                raise reading.contradiction(scores[0], bare)
        if is_opposed and not self._has("foe"):
            self._note_a_foe_without_a_rank()

    def _note_a_foe_without_a_rank(self) -> None:
        foe_words = next((it.value for it in self.words if it.kind == "foe words"), "")
        if foe_words or not self._has("threat"):
            self.reading.notes.append(
                f"“{f'vs {foe_words}'.strip()}” names no hit dice or level, so nothing is "
                "subtracted. “vs 2hd” or “vs level 6” would be."
            )

    def _has(self, kind: str) -> bool:
        return any(word.kind == kind for word in self.words)

    def _word(self, word: Word) -> None:
        reading = self.reading
        if word.kind in ("class", "level"):
            self._class_or_level(word)
        elif word.kind in ("dice", "rung"):
            self._difficulty(word)
        elif word.kind == "armor word" and not reading.has("armor"):
            raise which_armor(reading, word)
        elif word.kind == "quoted" and self._names_next(reading.at - 1) and word.value:
            self.words.append(word.but(kind="subject", value=f'"{word.value}"'))
        elif word.kind in ("quoted", "reason"):
            self.words.append(word.but(kind="aside"))
        elif word.kind not in ("versus", "heading", "armor word"):
            if word.kind in ("score", "shift"):
                reading.record(self.said_once, word.value[0] if word.kind == "score" else "", word)
            self.words.append(word)

    def _class_or_level(self, word: Word) -> None:
        unlevelled = [name for name, level in self.classes.items() if level is None]
        if word.kind == "class":
            self.classes.setdefault(word.value, None)
            self.words.append(word)
        elif self.reading.peek(-2).kind == "class" and unlevelled:
            self.classes |= levels_by_class(unlevelled, word.value)
        else:
            self.words.append(word.but(value=max(word.value)))

    def _add_classes(self) -> None:
        """Give each class its level. A lone class has none of its own, as on a sheet."""
        levels = [it for it in self.classes.values() if it is not None]
        own = self.classes if len(self.classes) > 1 else dict.fromkeys(self.classes)
        for place, word in enumerate(self.words):
            if word.kind == "class":
                self.words[place] = word.but(value=(word.value, own[word.value]))
        if levels and not self._has("level"):
            self.words.append(Word("level", max(levels), 0, 0))

    def _difficulty(self, word: Word) -> None:
        reading, rules = self.reading, self.reading.rules
        dice = (
            rung(rules.ladder[word.value]) if word.kind == "rung" else dice_named(word.value, rules)
        )
        if dice:
            self.words.append(word.but(kind="dice", value=dice))
        elif not self._are_its_own_dice(word):
            edge = {"2d20kl1": "adv", "2d20kh1": "dis"}.get(word.value)
            raise Refusal(
                f"A check is rolled on a d20 or on up to {limits.LADDER_DICE[-1]}d6, not "
                f"{reading.quote(word)}. /roll throws any dice.",
                *([reading.swap(word, edge)] if edge else []),
                reading.as_prose(word),
            )

    def _are_its_own_dice(self, word: Word) -> bool:
        """Say whether typed dice, such as d100, only repeat what the house rules give."""
        reading, rules = self.reading, self.reading.rules
        named = {it.kind: it.value for it in reading.words}
        task = named.get("task") or (
            rules.checked_task("lock") if reading.takes.name == "pick" else ""
        )
        rolled = rules.tasks.get(task or "") or rules.saves.get(named.get("threat", ""))
        own = (rolled and rolled.dice) or (
            rules.save_dice if reading.takes.name == "save" else rules.check_dice
        )
        return house_dice(word.value, rules) == house_dice(own, rules)

    def _names_next(self, place: int) -> bool:
        names_one = self.reading.takes.names_a_thing or (self.leading_name and place == 0)
        return names_one and not self._has("subject")

    def _prose(self, is_opposed: bool) -> None:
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
        if is_foe and is_opposed and not self._has("foe words"):
            run = run.but("foe words", run.value.removeprefix("a ").removeprefix("an "))
        elif is_name:
            run = run.but("subject")
        elif not unmarked(reading.text[run.start : run.end]).strip(" ,"):
            run = run.but("aside")
        if run.value:
            self.words.append(run)
