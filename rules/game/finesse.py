"""Careful work: the declared time, the check, and the failure table."""

from dataclasses import replace
from typing import Literal

from rules.dice.parser import parse_single
from rules.dice.roller import Roller
from rules.dice.source import DiceSource
from rules.game.check import Check, Outcome
from rules.game.house_rules import HouseRules
from rules.game.ladder import CheckDice, dice_named, house_dice
from rules.game.line import Line
from rules.game.locks import Lock, Ruling, Trap, Try
from rules.game.rule_values import SYMBOLS, Symbol
from rules.game.sheet import Sheet
from rules.game.target import Setting, build_check
from rules.text import limits
from rules.text.durations import spoken
from rules.text.errors import Offer, Refusal
from rules.text.phrasing import listed
from rules.text.values import frozen

NO_TRAP = "There is no trap."


@frozen
class Care:
    """The row that the player chose, and how long they take."""

    row: str
    seconds: int

    def __str__(self) -> str:
        return f"{self.row}, {spoken(self.seconds)}"


@frozen
class TableRoll:
    """A d6 on one row of the failure table."""

    row: tuple[Symbol, ...]
    face: int

    @property
    def symbol(self) -> Symbol:
        return self.row[self.face - 1]


def care_rows(rules: HouseRules) -> list[Care]:
    """List the rows from fastest to slowest."""
    rows = (Care(name, row.time) for name, row in rules.finesse.table.items())
    return sorted(rows, key=lambda care: care.seconds)


def declared_care(line: Line, rules: HouseRules) -> Care:
    """Return the care that a line declares, or refuse it and offer the rows."""
    rows = care_rows(rules)
    if line.seconds is None:
        if line.care:
            return Care(line.care, rules.finesse.table[line.care].time)
        raise Refusal(
            "How long do you take? Nothing is rolled until you say.\n"
            + "\n".join(f"{care.row.capitalize()}: {spoken(care.seconds)}" for care in rows),
            *(Offer(line.plus(care.row), care.row.capitalize(), quiet=True) for care in rows),
        )
    if not 0 < line.seconds <= limits.LONGEST_ATTEMPT:
        raise Refusal("An attempt can take from 1 second to 24 hours.")
    reached = [care for care in rows if care.seconds <= line.seconds] or rows[:1]
    if line.care not in (None, reached[-1].row):
        raise Refusal(
            f"{spoken(line.seconds)} is {reached[-1].row}, not {line.care}. Which is it?",
            Offer(line.without("care"), spoken(line.seconds)),
            Offer(line.without("seconds"), str(line.care).capitalize()),
        )
    return Care(reached[-1].row, line.seconds)


def named_task(line: Line, rules: HouseRules) -> str:
    """Return the finesse task that a line names, by its own name or by its check's."""
    tasks = rules.finesse.tasks
    by_check = [name for name in tasks if line.task and rules.checked_task(name) == line.task]
    if line.finesse and line.task and line.finesse not in by_check:
        raise Refusal(f"Is it {line.finesse} or {line.task}? Name one.")
    if line.finesse or by_check:
        return line.finesse or by_check[0]
    plain = [Offer(line.text, "Make it a check", command="check")] if line.task else []
    choices = (Offer(line.plus(name), name.capitalize(), quiet=True) for name in list(tasks)[:20])
    raise Refusal(f"Say what is attempted: {listed(tasks, 'or', most=20)}.", *(plain or choices))


def attempt_setting(task: str, care: Care, rules: HouseRules) -> Setting:
    """Return what the house rules bring to a finesse task's check."""
    ease_after = rules.finesse.ease_after
    word = rules.finesse.tasks[task].dice or rules.finesse.dice
    return Setting(
        dice=dice_named(word, rules) or house_dice(word, rules),
        timed=True,
        eased=ease_after is not None and care.seconds >= ease_after,
        blind=rules.finesse.player_sees == "nothing",
    )


def build_attempt(
    task: str,
    line: Line,
    sheet: Sheet | None,
    care: Care,
    rules: HouseRules,
    difficulty: CheckDice | None = None,
) -> Check:
    """Build a finesse task's check. A difficulty that the GM has set beats a typed one."""
    setting = attempt_setting(task, care, rules)
    notes = list(line.notes)
    if difficulty:
        is_routine = line.niche == "routine"
        if line.harder or is_routine or line.dice not in (None, difficulty):
            notes.append("The typed difficulty is not counted: the GM has set this one's.")
        if line.rolled and build_attempt(task, line, sheet, care, rules).dice != difficulty:
            notes.append(f"“rolled {line.rolled}” not counted: the GM has set other dice for this.")
            line = replace(line, rolled=None)
        line = replace(line, dice=difficulty, harder=0, niche=None if is_routine else line.niche)
    if line.oil:
        notes.append(
            "Oil is used." if task == "lock" else "Oil not counted: it only loosens locks."
        )
    line = replace(line, task=rules.checked_task(task), notes=tuple(notes))
    return build_check(line, sheet, rules, setting)


def failure_chances(
    task: str, line: Line, sheet: Sheet | None, rules: HouseRules
) -> dict[str, dict[Symbol, float]]:
    """For each row, give the chance that an attempt ends in each symbol."""
    chances = {}
    for care in care_rows(rules):
        failure = 1 - build_attempt(task, line, sheet, care, rules).chance
        results = rules.finesse.table[care.row].results
        chances[care.row] = {symbol: failure * results.count(symbol) / 6 for symbol in SYMBOLS}
    return chances


@frozen
class Verdict:
    """The hidden part of a finesse attempt."""

    task: str
    care: Care
    rolled: Ruling
    ruling: Ruling  # differs from what was rolled once the GM has edited it
    outcomes: dict[Symbol, str]
    table: TableRoll | None = None  # absent for a success, and for a failure on a stiff lock
    thing: str | None = None
    attempt: Try | None = None
    damage: int | None = None
    damage_dice: str = ""
    damage_ruled: int | None = None  # the GM's own figure
    save: Literal["due", "called"] | None = None  # if that deals the damage, and settling does not
    was_no_trap: bool = False
    lifts_stumps: bool = True  # a routine success teaches nothing

    @property
    def damage_dealt(self) -> int | None:
        """Return the damage of a trap that springs. Half rounds down, to at least 1."""
        if self.damage_ruled is not None:
            return self.damage_ruled or None
        if self.damage is None or self.ruling not in ("0", "X"):
            return None
        return max(1, self.damage // 2 if self.ruling == "0" else self.damage)


def failed_on_the_table(task: str, care: Care, rules: HouseRules, source: DiceSource) -> Verdict:
    """Return the verdict on a failure, by a roll on the failure table."""
    table = TableRoll(rules.finesse.table[care.row].results, source.throw(1, 6)[0])
    outcomes = rules.finesse.tasks[task].outcomes
    return Verdict(task, care, table.symbol, table.symbol, outcomes, table)


def judge_attempt(
    task: str,
    care: Care,
    part: Lock | Trap | None,
    outcome: Outcome,
    rules: HouseRules,
    source: DiceSource,
) -> Verdict:
    """Return the hidden part of an attempt whose check has been rolled."""
    outcomes = rules.finesse.tasks[task].outcomes
    if outcome.success:
        was_rolled = outcome.total is not None
        verdict = Verdict(task, care, "success", "success", outcomes, lifts_stumps=was_rolled)
    elif isinstance(part, Lock) and part.state == "stiff":
        verdict = Verdict(task, care, "X", "X", outcomes)
    else:
        verdict = failed_on_the_table(task, care, rules, source)
    if isinstance(part, Trap) and part.is_absent:
        return replace(verdict, outcomes=dict.fromkeys(SYMBOLS, NO_TRAP), was_no_trap=True)
    # Damage is rolled for any hidden result, since the GM may yet rule that the trap springs.
    if isinstance(part, Trap) and part.damage and (outcome.check.secrecy or not outcome.success):
        damage = Roller(source).roll(parse_single(part.damage)).total
        return replace(verdict, damage=damage, damage_dice=part.damage)
    return verdict
