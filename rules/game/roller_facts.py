"""Who rolls a check: the typed class, race, level and armour, or else the sheet's."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.game.house_rules import HouseRules, TaskOrSave
from rules.game.line import Line
from rules.game.rule_values import at
from rules.game.sheet import Sheet, house_name, is_dropped, listed_as
from rules.text.errors import Offer, Refusal

ANYONE = "anyone"  # the row of those who have no other


class Figure(NamedTuple):
    """A cell of a row by class and level."""

    value: int
    label: str
    is_own: bool  # of the roller's class or race


class RollerFacts:
    """A line's words laid over a sheet. Whatever needs saying about that goes into `notes`."""

    def __init__(self, line: Line, sheet: Sheet, rules: HouseRules, notes: list[str]) -> None:
        self.line, self.sheet, self.rules, self.notes = line, sheet, rules, notes
        self.level = sheet.level if line.level is None else line.level
        classes = ("/".join(line.classes), "/".join(sheet.classes))
        for typed, own in (classes, (line.race, sheet.race), (line.armor, sheet.armor)):
            if typed and own and typed != own:
                new, old = ("no armour" if it == "none" else it for it in (typed, own))
                notes.append(f"“{new}” replaces the sheet's {old}.")

    def from_sheet(self, kind: str, name: str | None, matters: bool) -> str | None:
        """Give the house rules' name for something on the sheet, if they have it."""
        if not name:
            return None
        listed = house_name(kind, name, self.rules)
        if listed or not is_dropped(self.sheet, kind, name, self.rules):
            return listed
        problem = (
            f"{self.sheet.name}'s sheet has the {kind} “{name}”, which the house rules no longer "
            f"have. Give another with /char set, or ask the GM to put it back."
        )
        if matters:
            raise Refusal(problem)
        self.notes.append(problem)
        return None

    def callings(self, matters: bool) -> tuple[Mapping[str, int | None], str | None]:
        """Give the classes, with a level each if there are several, and the race."""
        classes = self.line.classes or {
            self.from_sheet("class", name, matters) or name: level
            for name, level in self.sheet.classes.items()
        }
        return classes, self.line.race or self.from_sheet("race", self.sheet.race, matters)

    def is_specialist(self) -> bool:
        """Say whether the task is the roller's ability. With several classes, take its level."""
        line = self.line
        classes, race = self.callings(matters=bool(line.task) and line.skilled is None)
        if line.skilled is not None:
            return line.skilled
        owners = self.rules.specialists[line.task] if line.task else ()
        levels = [level for name, level in classes.items() if name in owners]
        if any(levels) and race not in owners and (line.classes or line.level is None):
            self.level = max(filter(None, levels))
        return bool(levels) or race in owners

    def figure(self, rolled: TaskOrSave) -> Figure | None:
        """Look up the best figure that the roller's classes and race have."""
        classes, race = self.callings(matters=True)
        rows = {listed_as(name, self.rules) or name: row for name, row in rolled.scores.items()}
        levels = {**({race: None} if race else {}), **classes}
        if self.line.skilled is not None:
            levels = dict.fromkeys(rows) if self.line.skilled else {}
        own = [name for name in levels if name in rows and name != ANYONE]
        figures = []
        for name in own or ([ANYONE] if ANYONE in rows else []):
            row, label = rows[name], name.capitalize()
            level = 1
            if len(row) > 1:
                is_typed = self.line.level is not None and not self.line.classes
                level = (None if is_typed else levels.get(name)) or self.needed_level(
                    "This goes by your level"
                )
                label = f"{label}, level {level}:"
            figures.append(Figure(at(row, level), label, bool(own)))
        best = min if rolled.roll == "at_least" else max
        return best(figures, default=None)

    def needed_level(self, why: str) -> int:
        """Give the level, or refuse a roll that cannot do without one."""
        if self.level is None:
            raise Refusal(f"{why}. {self.how_to_give()}", Offer(self.line.plus("level …")))
        note = (
            f"Level {self.level} replaces the sheet's {self.sheet.level}. "
            f"A foe's is written “vs level {self.level}”."
        )
        is_replaced = self.line.level is not None and self.sheet.level not in (
            None,
            self.line.level,
        )
        if is_replaced and note not in self.notes:
            self.notes.append(note)
        return self.level

    def how_to_give(self) -> str:
        if self.sheet.name:
            return f"{self.sheet.name}'s sheet has none: add it with /char set."
        return "Type it, or make a character once with /char new."
