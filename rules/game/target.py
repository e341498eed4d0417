"""Building a check from a line and a sheet, with a note for each typed word that did not count."""

from dataclasses import dataclass

from rules.game.check import Check, Term
from rules.game.house_rules import HouseRules
from rules.game.ladder import D20, CheckDice, climbed, rung_name, specialist_base, usual_dice
from rules.game.line import Edge, Line, Secrecy
from rules.game.rule_values import ATTRIBUTES
from rules.game.sheet import Sheet, dropped_entries
from rules.text import limits
from rules.text.durations import spoken
from rules.text.errors import Offer, Refusal
from rules.text.phrasing import listed, signed
from rules.text.tidying import fold

_NO_SHEET = Sheet("")


@dataclass(frozen=True, slots=True)
class Setting:
    """What a command brings to a check, beyond the words."""

    save: bool = False
    dice: CheckDice | None = None  # in place of the house's usual dice
    timed: bool = False
    eased: bool = False
    blind: bool = False


CHECK, SAVE = Setting(), Setting(save=True)


def build_check(
    line: Line, sheet: Sheet | None, rules: HouseRules, setting: Setting = CHECK
) -> Check:
    """Work out the target and the dice, or refuse a line that lacks something."""
    return _Builder(line, sheet or _NO_SHEET, rules, setting).build()


class _Builder:
    def __init__(self, line: Line, sheet: Sheet, rules: HouseRules, setting: Setting) -> None:
        self.line, self.sheet, self.rules, self.setting = line, sheet, rules, setting
        self.task = rules.tasks[line.task] if line.task else None
        self.level = sheet.level if line.level is None else line.level
        self.notes = list(line.notes)
        self.dropped = dropped_entries(sheet, rules) if sheet.name else {}

    def build(self) -> Check:
        line, rules = self.line, self.rules
        self._note_replacements()
        attribute = self._attribute()
        specialist = self._is_specialist()
        automatic = self._automatic(specialist)
        dice, ease = self._dice()
        try:
            terms = [*self._own_terms(attribute, specialist, dice), *self._other_terms(attribute)]
            terms += ease
        except Refusal:
            if automatic is None:
                raise
            terms = []
        secrecy = self._secrecy()
        own_roll = self._own_roll(dice, automatic, secrecy)
        self._note_leftovers()
        return Check(
            subject=self._subject(attribute),
            terms=tuple(terms),
            dice=dice,
            rung=rung_name(dice, rules),
            automatic=automatic,
            naturals=rules.naturals and dice == D20,
            own_roll=own_roll,
            edge=self._edge(dice, automatic is None and own_roll is None),
            secrecy=secrecy,
            level=self.level,
            against=line.foe_words,
            label=line.label,
            notes=tuple(self.notes),
            kind="task" if line.task else "threat" if line.threat else "attribute",
        )

    def _note_replacements(self) -> None:
        line, sheet = self.line, self.sheet
        classes = ("/".join(line.classes), "/".join(sheet.classes))
        for typed, own in (classes, (line.race, sheet.race), (line.armor, sheet.armor)):
            if typed and own and typed != own:
                self.notes.append(f"“{typed}” replaces the sheet's {own}.")

    def _subject(self, attribute: str) -> str:
        if self.setting.save:
            return (
                f"save vs {self.line.threat}"
                if self.line.threat
                else f"{attribute.upper()} save".strip()
            )
        return self.line.task or f"{attribute.upper()} check".strip()

    def _attribute(self) -> str:
        """Choose the attribute. A bare number to roll under has none."""
        line, typed = self.line, list(self.line.scores)
        if line.flat is not None:
            return ""
        usual = self.task.attribute if self.task else self.rules.saves.get(line.threat or "")
        chosen = line.attribute or (usual if usual in typed or not typed else None)
        if not chosen and len(typed) > 1:
            raise Refusal(
                f"A roll uses one attribute. Which: {listed(map(str.upper, typed), 'or')}?",
                *(Offer(line.plus(name), name.upper()) for name in typed),
            )
        if not chosen and not typed:
            kind, example = ("threat", "poison") if self.setting.save else ("task", "sneak")
            raise Refusal(
                f"What is this rolled under? Name an attribute, such as “dex 12”, or a {kind}, "
                f"such as “{example}”.",
                *(Offer(line.plus(name), name.upper(), quiet=True) for name in ATTRIBUTES),
            )
        chosen = chosen or typed[0]
        if usual and chosen != usual:
            self.notes.append(f"{chosen.upper()} replaces the usual {usual.upper()}.")
        if unused := [f"{name.upper()} {line.scores[name]}" for name in typed if name != chosen]:
            self.notes.append(f"{listed(unused)} not counted: this is rolled on {chosen.upper()}.")
        return chosen

    def _from_sheet(self, kind: str, name: str | None, matters: bool) -> str | None:
        """Give the house rules' name for something on the sheet, if they have it."""
        if name not in self.dropped:
            return self.rules.named[kind].get(fold(name)) if name else None
        problem = (
            f"{self.sheet.name}'s sheet has the {kind} “{name}”, which the house rules no longer "
            f"have. Give another with /char set, or ask the GM to put it back."
        )
        if matters:
            raise Refusal(problem)
        self.notes.append(problem)
        return None

    def _is_specialist(self) -> bool:
        """Say whether the task is the roller's ability. With several classes, take its level."""
        line, sheet = self.line, self.sheet
        matters = bool(line.task) and line.skilled is None
        classes = line.classes or {
            self._from_sheet("class", name, matters) or name: level
            for name, level in sheet.classes.items()
        }
        race = line.race or self._from_sheet("race", sheet.race, matters)
        if line.skilled is not None:
            return line.skilled
        owners = self.rules.specialists[line.task] if line.task else ()
        levels = [level for name, level in classes.items() if name in owners]
        if any(levels) and race not in owners and (line.classes or line.level is None):
            self.level = max(filter(None, levels))
        return bool(levels) or race in owners

    def _automatic(self, specialist: bool) -> bool | None:
        niche = self.line.niche
        if self.setting.save:
            return None
        if self.task and self.task.expert:
            if niche == "routine":
                self.notes.append(f"“routine” not counted: {self.line.task} is always expert.")
            niche = "expert"
        if niche == "routine" and not specialist:
            self.notes.append("Only a specialist skips the roll for a routine task.")
        elif self.line.niche == "expert" and specialist:
            self.notes.append("An expert task, which a specialist may try.")
        return specialist if niche == ("routine" if specialist else "expert") else None

    def _dice(self) -> tuple[CheckDice, list[Term]]:
        dice = self.line.dice or self.setting.dice or usual_dice(self.rules, self.setting.save)
        harder = self.line.harder - self.setting.eased
        if self.setting.eased:
            self.notes.append(
                f"One step easier for taking {spoken(self.rules.finesse.ease_after or 0)} or more."
            )
        word = "harder" if harder > 0 else "easier"
        if not harder:
            return dice, []
        if not dice.on_ladder:
            return dice, [Term(-2 * harder, word)]
        moved, spare = climbed(dice, harder, self.rules)
        if spare:
            self.notes.append(f"“{word}” not counted past {moved}: the ladder ends there.")
        return moved, []

    def _own_terms(self, attribute: str, specialist: bool, dice: CheckDice) -> list[Term]:
        if self.line.flat is not None:
            return [Term(self.line.flat, "Target", "score")]
        terms = self._score(attribute)
        save = self.setting.save
        if specialist and dice.on_ladder and attribute == "dex" and not save:
            working = " ".join(
                [f"DEX {terms[0].value}", *(f"{signed(it.value)} {it.label}" for it in terms[1:])]
            )
            base = specialist_base(sum(term.value for term in terms), self.rules)
            terms = [Term(base, "Specialist score", "score", working)]
        if not (save or specialist or self.rules.level_bonus == "always"):
            self._note_level_left_out()
            return terms
        if self.level is None:
            why = "Every save adds your level" if save else "This check adds your level"
            raise Refusal(f"{why}. {self._how_to_give()}", Offer(self.line.plus("level …")))
        if self.line.level is not None and self.sheet.level not in (None, self.line.level):
            self.notes.append(
                f"Level {self.level} replaces the sheet's {self.sheet.level}. "
                f"A foe's is written “vs level {self.level}”."
            )
        return [*terms, Term(self.level, "level", "level")]

    def _how_to_give(self) -> str:
        if self.sheet.name:
            return f"{self.sheet.name}'s sheet has none: add it with /char set."
        return "Type it, or make a character once with /char new."

    def _score(self, attribute: str) -> list[Term]:
        name = attribute.upper()
        items = [Term(it.bonus, it.name) for it in self.sheet.items if it.attribute == attribute]
        if attribute in self.line.scores:
            if items:
                names = listed(item.label for item in items)
                self.notes.append(f"The typed {name} replaces the sheet's, and {names} with it.")
            return [Term(self.line.scores[attribute], name, "score")]
        if attribute not in self.sheet.scores:
            pattern = Offer(self.line.with_score(attribute))
            raise Refusal(f"This needs a score for {name}. {self._how_to_give()}", pattern)
        return [Term(self.sheet.scores[attribute], name, "score"), *items]

    def _note_level_left_out(self) -> None:
        line = self.line
        typed = listed(filter(None, (line.race, *line.classes)))
        if line.level is None and not typed and line.skilled is None:
            return
        head = "Level not added" if line.level is None else f"Level {line.level} not added"
        if line.skilled is False:
            self.notes.append(f"{head}: unskilled.")
        elif not line.task:
            example = "“skilled”, or a class and its task such as “thief sneak”"
            self.notes.append(f"{head}: no class ability was named. {example}, would add it.")
        else:
            owners = listed(self.rules.specialists[line.task], most=6) or "no class"
            whose = f", not of {typed}" if typed and self.rules.specialists[line.task] else ""
            self.notes.append(
                f"{head}: {line.task} is an ability of {owners}{whose}. “skilled” would add it."
            )

    def _other_terms(self, attribute: str) -> list[Term]:
        foe = self.line.foe
        terms = [Term(-foe.rank, f"foe's {foe.unit}")] if foe else []
        terms += self._armor(attribute)
        terms += [Term(value, reason or "modifier") for value, reason in self.line.modifiers]
        return terms if self.rules.ties_succeed else [*terms, Term(-1, "as ties fail")]

    def _armor(self, attribute: str) -> list[Term]:
        typed = self.line.armor
        hinders = not self.setting.save and (self.task.armor if self.task else attribute == "dex")
        armor = typed or self._from_sheet("armor", self.sheet.armor, hinders)
        label = "no armour" if armor == "none" else armor or ""
        if armor and hinders and (typed or self.rules.armor[armor]):
            return [Term(self.rules.armor[armor], label)]
        if typed:
            what = (
                "a save"
                if self.setting.save
                else self.line.task or f"a check on {attribute.upper()}"
            )
            self.notes.append(f"{label.capitalize()} not counted: armour does not hinder {what}.")
        return []

    def _edge(self, dice: CheckDice, is_rolled: bool) -> Edge | None:
        line = self.line
        if line.edge and dice != D20:
            step = "easier" if line.edge == "advantage" else "harder"
            raise Refusal(
                f"{line.edge.capitalize()} is for a d20, and this is on {dice}. The nearest is "
                f"“{step}”.",
                Offer(line.without("edge", f", {step},"), step),
                Offer(line.without("edge"), "Leave it out"),
            )
        if line.edge and not is_rolled:
            self.notes.append(f"{line.edge.capitalize()} not counted: I throw no dice here.")
        return line.edge if is_rolled else None

    def _secrecy(self) -> Secrecy | None:
        if not (self.setting.blind or (self.task and self.task.blind)):
            return self.line.secrecy
        if self.line.secrecy != "blind":
            self.notes.append("The house rules make this roll blind.")
        return "blind"

    def _own_roll(
        self, dice: CheckDice, automatic: bool | None, secrecy: Secrecy | None
    ) -> int | None:
        rolled = self.line.rolled
        if rolled is None:
            return None
        for_me = Offer(self.line.without("rolled"), "Roll it for me")
        if not self.rules.own_dice:
            raise Refusal("The house rules do not take your own dice.", for_me)
        if secrecy == "blind":
            raise Refusal("You cannot throw your own dice for a blind roll.", for_me)
        if automatic is not None:
            self.notes.append(f"“rolled {rolled}” not counted: there is no roll.")
            return None
        return limits.within(rolled, dice.totals, f"A roll of {dice}", for_me)

    def _note_leftovers(self) -> None:
        line = self.line
        if not self.setting.timed and line.care:
            careful = "/pick, /disarm and /attempt"
            self.notes.append(f"“{line.care}” not counted: care matters in {careful}.")
        if not self.setting.timed and line.seconds is not None:
            self.notes.append(f"“{spoken(line.seconds)}” not counted: no clock is moved.")
        if line.flat is not None and (line.level is not None or line.classes):
            self.notes.append("Level and class not counted: a bare number is the whole score.")
        if self.setting.save:
            skill = {True: "skilled", False: "unskilled", None: None}[line.skilled]
            callings = (line.race, *line.classes) if line.level is None else ()
            if unused := [word for word in (skill, line.niche, *callings) if word]:
                self.notes.append(f"“{' '.join(unused)}” not counted: everyone saves alike.")
