"""A finesse attempt that has been read and allowed, and is not yet rolled."""

from dataclasses import replace
from functools import partial

from bot.cogs.characters import actors
from bot.core.actor import Actor
from bot.core.context import Context
from rules.game.check import Check
from rules.game.finesse import Care, build_attempt, declared_care
from rules.game.line import Line
from rules.game.locks import Lock, Thing, Trap
from rules.text.errors import Refusal
from rules.text.values import frozen


@frozen
class Plan:
    task: str
    line: Line
    actor: Actor
    care: Care
    check: Check
    is_announced: bool  # whether the table hears what is tried, even if not how it goes
    player_notes: tuple[str, ...]  # the check's notes, without any that a prepared thing caused
    thing: Thing | None = None  # with the lock or trap that is tried
    called: str = ""  # the thing, in words that the player already knows
    gm_notes: tuple[str, ...] = ()
    turned_away: str = ""  # why it cannot be tried, which the GM has chosen to tell
    has_a_twin: bool = False  # another rogue has tried something of its name in secret
    level: int = 1  # that a lock remembers

    @property
    def part(self) -> Lock | Trap | None:
        return self.thing.part(self.task) if self.thing else None


def plan_alone(context: Context, task: str, line: Line) -> Plan:
    """Plan an attempt that nothing will remember."""
    actor, care = actors.actor_for(context, line), declared_care(line, context.rules)
    build = partial(build_attempt, task, line, care=care, rules=context.rules)
    actor, check = actors.with_check(context, actor, line, build)
    # A roll that only the house rules hide was not meant as a secret, unless a GM made it.
    is_announced = not check.secrecy or not (line.secrecy or context.is_gm)
    # A stump goes by the sheet's level, which typing cannot raise.
    own = replace(line, level=None, classes={}) if actor.sheet else line
    level = check.level if own == line else _level_for(context, task, own, actor, care)
    level = 1 if level is None else level
    return Plan(task, line, actor, care, check, is_announced, check.notes, level=level)


def _level_for(context: Context, task: str, line: Line, actor: Actor, care: Care) -> int | None:
    try:
        return build_attempt(task, line, actor.sheet, care, context.rules).level
    except Refusal:
        return actor.sheet.level if actor.sheet else None
