"""Reading a finesse attempt, and refusing it without giving a prepared name away."""

from dataclasses import replace
from functools import partial

from bot.cogs.characters import actors
from bot.cogs.dungeon import time
from bot.cogs.locks import finding
from bot.cogs.locks.finding import Found
from bot.cogs.secrets.petitions import NeedsTheGm
from bot.core.actor import Actor
from bot.core.context import Context
from bot.core.markup import typed
from bot.core.scope import scope_of
from bot.storage import things
from rules.game import locks
from rules.game.check import Check
from rules.game.finesse import Care, build_attempt, declared_care
from rules.game.line import Line
from rules.game.locks import Lock, Thing, Trap
from rules.text.errors import Refusal, inside_line
from rules.text.names import name_key
from rules.text.values import frozen
from rules.words.check_line import TryLine, line_of
from rules.words.thing_names import (
    Known,
    Mention,
    another_one,
    mention_in,
    split_another,
)


@frozen
class Plan:
    """An attempt that is allowed, and not yet rolled."""

    task: str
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
        """Give the lock or trap that is tried."""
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
    return Plan(
        task, actor, care, check, is_announced, check.notes, level=1 if level is None else level
    )


def _level_for(context: Context, task: str, line: Line, actor: Actor, care: Care) -> int | None:
    try:
        return build_attempt(task, line, actor.sheet, care, context.rules).level
    except Refusal:
        return actor.sheet.level if actor.sheet else None


def as_if_unprepared(context: Context, task: str, words: str) -> Plan:
    """Read a try with only the names that the table knows. All that a free answer may show."""
    known = things.known(context.db, context.game)
    words, is_another = split_another(words)
    with inside_line(before="another" if is_another else ""):
        return _read(context, task, words, [key for it in known for key in it.players_keys])[0]


def plan_on_thing(context: Context, task: str, words: str) -> Plan:
    """Plan a try at a lock or a trap, or raise what the GM must say first."""
    # A try that comes to nothing costs a player nothing, so it must be answered as if the GM had
    # prepared no names at all. So must a trial, whose target is shown on a button.
    if context.is_trial:
        return as_if_unprepared(context, task, words)
    known = things.known(context.db, context.game)
    rest, is_another = split_another(words)
    spelled = f" {name_key(rest)} "
    names = [key for it in known for key in it.players_keys]
    names += (it.key for it in known if f" {it.key} " in spelled)
    try:
        with inside_line(before="another" if is_another else ""):
            plan, line, mention = _read(context, task, rest, names)
            if not mention.name or plan.check.automatic is False:
                return as_if_unprepared(context, task, words)
        found = finding.find(context, mention, line, known, is_another)
        return _on_thing(context, plan, line, found, known)
    except Refusal:
        as_if_unprepared(context, task, words)  # raises any refusal that owes nothing to them
        raise


def _read(context: Context, task: str, words: str, names: list[str]) -> tuple[Plan, Line, Mention]:
    line = line_of(TryLine, words, scope_of(context)._replace(things=lambda: names))
    mention = mention_in(line.name)
    line = replace(line, label=" · ".join(filter(None, (mention.manner, line.label))))
    return replace(plan_alone(context, task, line), called=mention.name), line, mention


def _on_thing(context: Context, plan: Plan, line: Line, found: Found, known: list[Known]) -> Plan:
    thing, notes = found.thing, _remarks(plan.task, found)
    if not (part := thing.part(plan.task)):
        finding.check_room(context)
        part = Lock() if plan.task == "lock" else Trap(is_absent=thing.is_prepared)
    try:
        _check_allowed(context, plan, line, part)
    except Refusal as refusal:
        if _is_anothers_secret(context, plan, found, part):
            return _on_a_twin(context, plan, line, found, known, refusal)
        part, why = _turned_away(context, plan, line, found, refusal, known)
        plan = replace(plan, turned_away=why)
    else:
        plan = _with_final_check(context, plan, line, part)
        time.check_allowed(context, plan.care.seconds)
        part = replace(part, oiled=True) if isinstance(part, Lock) and line.oil else part
    thing = finding.name_it(context, found, plan.is_announced).with_part(plan.task, part)
    return replace(plan, thing=thing, called=found.called, gm_notes=notes)


def _is_anothers_secret(context: Context, plan: Plan, found: Found, part: Lock | Trap) -> bool:
    """Say whether a thing exists only because someone else has tried it in secret."""
    is_unheard_of = not (found.thing.is_prepared or found.thing.public_name or found.by_gm)
    return is_unheard_of and not context.is_gm and plan.actor.rogue not in (part.known_to or ())


def _on_a_twin(
    context: Context, plan: Plan, line: Line, found: Found, known: list[Known], refusal: Refusal
) -> Plan:
    """Go on as if that secret try had never been made, and tell the GM of it."""
    others = [it for it in known if it.key != found.thing.key]
    twin = finding.find(context, mention_in(line.name), line, others, is_another=False)
    plan = _on_thing(context, plan, line, twin, others)
    note = (
        f"Someone has tried “{found.thing.name}” in secret. If this is the same: {refusal.message}"
    )
    return replace(plan, gm_notes=(note,), has_a_twin=True)


def _remarks(task: str, found: Found) -> tuple[str, ...]:
    thing = found.thing
    if not (thing.lock or thing.trap):
        return (f"“{thing.name}” is new: nothing by that name was prepared.",)
    notes = [f"You know it as “{thing.name}”."] if name_key(found.called) != thing.key else []
    if not thing.part(task) and not (task == "trap" and thing.is_prepared):
        notes.append(f"“{thing.name}” had no {task} prepared, so this one is new.")
    return tuple(notes)


def _check_allowed(context: Context, plan: Plan, line: Line, part: Lock | Trap) -> None:
    if isinstance(part, Trap):
        locks.check_disarmable(part)
        return
    last_picked = things.last_picked(context.db, context.game, plan.actor.rogue, part.kind)
    locks.check_pickable(part, plan.actor.rogue, plan.level, last_picked)
    if context.rules.finesse.stiff_needs_oil and not line.oil:
        locks.check_oiled(part, line.plus("oil"))


def _turned_away(
    context: Context, plan: Plan, line: Line, found: Found, refusal: Refusal, known: list[Known]
) -> tuple[Lock | Trap, str]:
    """Refuse a rogue who may know why, or else ask the GM. Give what their answer tells."""
    part, rogue = found.thing.part(plan.task), plan.actor.rogue
    assert part
    may_know = found.is_familiar if part.known_to is None else rogue in part.known_to
    if found.by_gm and part.waiting:
        raise Refusal(f"An earlier try at “{found.thing.name}” is in /gm inbox. Settle it first.")
    if found.by_gm:
        told = part.known_to and (*part.known_to, rogue)
        return replace(
            part, known_to=None if plan.is_announced else told or (rogue,)
        ), refusal.message
    if may_know or context.is_gm:
        offers = refusal.offers or (() if part.waiting else (another_one(line),))
        raise Refusal(f"“{found.called}”: {refusal.message}", *offers)
    why = f"If it is **{typed(found.thing.name)}**, they are told: {typed(refusal.message)}"
    raise finding.which_one(context, found.called, known, why=why, first=found.thing.key)


def _with_final_check(context: Context, plan: Plan, line: Line, part: Lock | Trap) -> Plan:
    """Apply the GM's difficulty, and their word on whether the try is routine."""
    if line.dice or line.harder:
        notes = (*plan.player_notes, "A difficulty that the GM has set beats yours.")
        plan = replace(plan, player_notes=notes)
    if plan.check.automatic:
        said = "routine" if context.is_gm else context.request.gm_said.get("routine")
        if not said:
            answers = {"routine": "Allow", "roll": "Roll it"}
            raise NeedsTheGm("routine", "Is this routine, so that it needs no roll?", answers)
        if said == "routine":
            return plan
        line = replace(line, niche=None, notes=(*line.notes, "The GM says that it is not routine."))
    elif not part.difficulty:
        return plan
    sheet = plan.actor.sheet
    check = build_attempt(plan.task, line, sheet, plan.care, context.rules, part.difficulty)
    return replace(plan, check=check)
