"""Building a check from a line and a sheet, with a note for each typed word that did not count."""

from dataclasses import replace

from rules.game import remarks
from rules.game.check import Check, Term
from rules.game.house_rules import HouseRules
from rules.game.ladder import (
    D20,
    CheckDice,
    climbed,
    house_dice,
    rung_name,
    specialist_base,
    usual_dice,
)
from rules.game.line import Edge, Line, Secrecy
from rules.game.roller_facts import Figure, RollerFacts
from rules.game.rule_values import Naturals
from rules.game.sheet import Sheet
from rules.text import limits
from rules.text.durations import spoken
from rules.text.errors import Offer, Refusal
from rules.text.phrasing import listed, signed
from rules.text.values import frozen

_NO_SHEET, _NO_NATURALS = Sheet(""), Naturals()


@frozen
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
        self.rolled = self.task or rules.saves.get(line.threat or "")
        self.notes = list(line.notes)
        self.roller = RollerFacts(line, sheet, rules, self.notes)
        self.by_row = bool(self.rolled and self.rolled.scores) and line.flat is None
        self.rolls_high = bool(self.rolled and self.rolled.roll == "at_least")

    def build(self) -> Check:
        line, rules = self.line, self.rules
        figure = self._figure()
        attribute = "" if self.by_row else self._attribute()
        specialist = bool(figure and figure.is_own) if self.by_row else self.roller.is_specialist()
        automatic = False if self.by_row and not figure else self._automatic(specialist)
        dice, ease = self._dice()
        try:
            own = self._own_terms(attribute, specialist, dice, figure)
            terms = self._turned([*own, *self._other_terms(attribute), *ease]) if own else []
        except Refusal:
            if automatic is None:
                raise
            terms = []
        secrecy = self._secrecy()
        own_roll = self._own_roll(dice, automatic, secrecy)
        self.notes += remarks.leftovers(
            line, self.setting.timed, self.setting.save and not self.by_row
        )
        naturals = self._naturals(dice)
        return Check(
            subject=self._subject(attribute),
            terms=tuple(terms),
            dice=dice,
            rung=rung_name(dice, rules),
            automatic=automatic,
            always_pass=naturals.passing,
            always_fail=naturals.failing,
            rolls_high=self.rolls_high,
            own_roll=own_roll,
            edge=self._edge(dice, automatic is None and own_roll is None),
            secrecy=secrecy,
            level=self.roller.level,
            against=line.foe_words,
            label=line.label,
            notes=tuple(self.notes),
            kind="task" if line.task else "threat" if line.threat else "attribute",
        )

    def _figure(self) -> Figure | None:
        """Look up a roll that goes by class and level. Those with no row may use an attribute."""
        if not (self.by_row and self.rolled):
            return None
        line, figure = self.line, self.roller.figure(self.rolled)
        if not figure and self.rolled.attribute:
            self.by_row = False
            return None
        is_unknown = not (line.classes or line.race or self.sheet.name or line.skilled is not None)
        if not figure and (self.setting.save or is_unknown):
            offers = (
                Offer(line.plus(it), it.capitalize(), quiet=True) for it in self.rolled.scores
            )
            raise Refusal("This goes by your class and level. Which class are you?", *offers)
        if typed := [*line.scores, *filter(None, [line.attribute])]:
            self.notes.append(f"{listed(map(str.upper, typed))} not counted: this goes by class.")
        return figure

    def _turned(self, terms: list[Term]) -> list[Term]:
        """Make each bonus lower the target of a roll that must come out high."""
        if not self.rolls_high:
            return terms
        first, *others = terms
        return [first, *(replace(it, value=-it.value, label=f"for {it.label}") for it in others)]

    def _naturals(self, dice: CheckDice) -> Naturals:
        naturals = self.rules.naturals
        if not naturals or self.by_row:
            return _NO_NATURALS
        if isinstance(naturals, Naturals):
            return naturals if dice == usual_dice(self.rules, self.setting.save) else _NO_NATURALS
        best, worst = ((20,), (1,)) if self.rolls_high else ((1,), (20,))
        return Naturals(best, worst) if dice == D20 else _NO_NATURALS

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
        usual = self.rules.attribute_of(self.rolled)
        chosen = line.attribute or (usual if usual in typed or not typed else None)
        if not chosen and len(typed) > 1:
            raise Refusal(
                f"A roll uses one attribute. Which: {listed(map(str.upper, typed), 'or')}?",
                *(Offer(line.plus(name), name.upper()) for name in typed),
            )
        if not chosen and not typed:
            raise remarks.nothing_to_roll(line, self.rules, self.setting.save)
        chosen = chosen or typed[0]
        if usual and chosen != usual:
            self.notes.append(f"{chosen.upper()} replaces the usual {usual.upper()}.")
        if unused := [f"{name.upper()} {line.scores[name]}" for name in typed if name != chosen]:
            self.notes.append(f"{listed(unused)} not counted: this is rolled on {chosen.upper()}.")
        return chosen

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
        own = house_dice(self.rolled.dice, self.rules) if self.rolled and self.rolled.dice else None
        dice = own or self.setting.dice or usual_dice(self.rules, self.setting.save)
        if self.by_row:
            dice = replace(dice, on_ladder=False)
            if self.line.dice and str(self.line.dice) != str(dice):
                self.notes.append(f"{self.line.dice} not counted: this is always on {dice}.")
        else:
            dice = self.line.dice or dice
        harder = self.line.harder - self.setting.eased
        if self.setting.eased:
            self.notes.append(
                f"One step easier for taking {spoken(self.rules.finesse.ease_after or 0)} or more."
            )
        word = "harder" if harder > 0 else "easier"
        if not harder:
            return dice, []
        if not dice.on_ladder:
            return dice, [Term(-dice.step * harder, word)]
        moved, spare = climbed(dice, harder, self.rules)
        if spare:
            self.notes.append(f"“{word}” not counted past {moved}: the ladder ends there.")
        return moved, []

    def _own_terms(
        self, attribute: str, specialist: bool, dice: CheckDice, figure: Figure | None
    ) -> list[Term]:
        if self.line.flat is not None:
            return [Term(self.line.flat, "Target", "score")]
        if self.by_row:
            return [Term(figure.value, figure.label, "score")] if figure else []
        rules, terms, save = self.rules, self._score(attribute), self.setting.save
        has_a_score = specialist and attribute == rules.agility and rules.specialist_scores
        if has_a_score and dice.on_ladder and not save:
            items = (f"{signed(it.value)} {it.label}" for it in terms[1:])
            working = " ".join([f"{terms[0].label} {terms[0].value}", *items])
            base = specialist_base(sum(term.value for term in terms), rules)
            terms = [Term(base, "Specialist score", "score", working)]
        may_add_level = rules.saves_add_level if save else rules.level_bonus != "never"
        if not may_add_level:
            if self.line.level is not None and rules.foe_hit_dice != "above_level":
                self.notes.append(f"Level {self.line.level} not added: these rules add none.")
            return terms
        if not (save or specialist or rules.level_bonus == "always"):
            self.notes += remarks.level_left_out(self.line, rules)
            return terms
        why = "Every save adds your level" if save else "This check adds your level"
        return [*terms, Term(self.roller.needed_level(why), "level", "level")]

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
            raise Refusal(f"This needs a score for {name}. {self.roller.how_to_give()}", pattern)
        return [Term(self.sheet.scores[attribute], name, "score"), *items]

    def _other_terms(self, attribute: str) -> list[Term]:
        terms = [*self._foe(), *self._armor(attribute)]
        terms += [Term(value, reason or "modifier") for value, reason in self.line.modifiers]
        roll = self.rolled.roll if self.rolled else "usual"
        ties_fail = roll == "under" or (roll == "usual" and not self.rules.ties_succeed)
        return [*terms, Term(-1, "as ties fail")] if ties_fail else terms

    def _foe(self) -> list[Term]:
        foe, counted = self.line.foe, self.rules.foe_hit_dice
        if not foe:
            return []
        if counted == "none":
            self.notes.append(f"The foe's {foe.unit} not counted: these rules subtract none.")
            return []
        if counted == "all":
            return [Term(-foe.rank, f"foe's {foe.unit}")]
        level = self.roller.needed_level("Only hit dice above your level count")
        label = f"of foe's {foe.rank} {foe.unit}, above your level"
        return [Term(-max(foe.rank - level, 0), label, detail=f"vs {foe.rank} {foe.unit}")]

    def _armor(self, attribute: str) -> list[Term]:
        typed = self.line.armor
        hinders = not self.setting.save and (
            self.task.armor if self.task else attribute == self.rules.agility
        )
        armor = typed or self.roller.from_sheet("armor", self.sheet.armor, hinders)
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
        if line.edge and dice.number > 1:
            step = "easier" if line.edge == "advantage" else "harder"
            raise Refusal(
                f"{line.edge.capitalize()} is for a single die, and this is on {dice}. "
                f"The nearest is “{step}”.",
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
