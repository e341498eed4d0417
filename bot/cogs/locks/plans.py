"""Reading a finesse attempt, and refusing it without giving a prepared name away."""

from dataclasses import dataclass, replace
from functools import partial

from bot.cogs.characters import actors
from bot.core.actor import Actor
from bot.core.context import Context
from bot.storage import things
from rules.game import locks
from rules.game.check import Check
from rules.game.finesse import Care, build_attempt, declared_care
from rules.game.line import Line
from rules.game.locks import Lock, Thing, Trap, knows_how_it_stands
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.names import matching, name_key
from rules.text.phrasing import listed
from rules.words.check_line import parse_line
from rules.words.thing_names import Known, Mention, alike, find_thing, mention_in


@dataclass(frozen=True, slots=True)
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
    in_vain: bool = False  # the thing cannot be tried, for a reason that this rogue must not learn

    @property
    def part(self) -> Lock | Trap | None:
        """Give the lock or trap that is tried."""
        return self.thing.part(self.task) if self.thing else None

    @property
    def level(self) -> int:
        """Give the level that a lock remembers. Someone who gave none counts as level 1."""
        return 1 if self.check.level is None else self.check.level


def plan_alone(context: Context, task: str, line: Line) -> Plan:
    """Plan an attempt that nothing will remember."""
    actor, care = actors.actor_for(context, line), declared_care(line, context.rules)
    build = partial(build_attempt, task, line, care=care, rules=context.rules)
    actor, check = actors.with_check(context, actor, line, build)
    # A roll that only the house rules hide was not meant as a secret, unless a GM made it.
    is_announced = not check.secrecy or not (line.secrecy or context.is_gm)
    return Plan(task, actor, care, check, is_announced, check.notes)


def plan_on_thing(context: Context, task: str, words: str) -> Plan:
    """Plan a try at a lock or a trap."""
    known = things.known(context.db, context.game)
    public = [thing for thing in known if thing.public_key]
    # A try that comes to nothing costs a player nothing, so it must be answered as if the GM had
    # prepared no names at all. So must a trial, whose target is shown on a button.
    unprepared = partial(_plan, context, task, words, public, [it.public_key for it in public])
    if context.is_trial:
        return unprepared()
    names = [key for it in known for key in (it.key, it.public_key) if key]
    try:
        plan = _plan(context, task, words, known, names)
    except Refusal:
        if known:
            unprepared()  # raises the refusal that owes nothing to them, if there is one
        raise
    return unprepared() if plan.check.automatic is False else plan


def _plan(context: Context, task: str, words: str, known: list[Known], names: list[str]) -> Plan:
    line = parse_line(
        words, context.rules, "pick", characters=actors.usable_names(context), things=names
    )
    mention = mention_in(line.name)
    line = replace(line, label=" · ".join(filter(None, (mention.manner, line.label))))
    plan = plan_alone(context, task, line)
    if not mention.name or plan.check.automatic is False or context.is_trial:
        return replace(plan, called=mention.name)
    found = find_thing(mention, line, known)
    thing = things.find(context.db, context.game, found.key) if found else None
    plan = _with_thing(context, plan, mention, thing or Thing(mention.name), known)
    plan = _if_allowed(context, plan, line)
    part = plan.part
    if isinstance(part, Lock) and plan.thing and line.oil:
        plan = replace(plan, thing=replace(plan.thing, lock=replace(part, oiled=True)))
    if line.dice or line.harder or line.niche:
        plan = replace(
            plan, player_notes=(*plan.player_notes, "A difficulty that the GM has set beats yours.")
        )
    if part and part.difficulty:
        check = build_attempt(
            task, line, plan.actor.sheet, plan.care, context.rules, part.difficulty
        )
        plan = replace(plan, check=check)
    return plan


def _with_thing(
    context: Context, plan: Plan, mention: Mention, thing: Thing, known: list[Known]
) -> Plan:
    notes = []
    if not (thing.lock or thing.trap):
        notes.append(f"“{thing.name}” is new: nothing by that name was prepared.")
        if others := alike(thing.name, (it.key for it in known)):
            notes.append(f"It could have meant {listed(others, 'or', most=5)}.")
    elif not thing.part(plan.task):
        notes.append(f"“{thing.name}” had no {plan.task} prepared, so this one is new.")
    elif name_key(mention.name) != thing.key:
        notes.append(f"You know it as “{thing.name}”.")
    if not thing.part(plan.task):
        check_room(context)
        thing = thing.with_part(plan.task, Lock() if plan.task == "lock" else Trap())
    heard = matching(mention.name, [thing.public_name], name_key)
    called = heard[0] if heard else mention.name
    if plan.is_announced and (not thing.public_name or name_key(called) == thing.key):
        thing = replace(thing, public_name=called)
    return replace(plan, thing=thing, called=called, gm_notes=tuple(notes))


def check_room(context: Context) -> None:
    """Refuse one more lock or trap than a game can hold."""
    if things.count_parts(context.db, context.game) >= limits.LOCKS_AND_TRAPS:
        raise Refusal(
            f"A game can hold {limits.LOCKS_AND_TRAPS:,} locks and traps. The GM can remove old "
            "ones."
        )


def _if_allowed(context: Context, plan: Plan, line: Line) -> Plan:
    """Refuse a try that the thing does not allow, unless the refusal would give a secret away."""
    try:
        _check_allowed(context, plan, line)
    except Refusal as refusal:
        if context.is_gm or not plan.part or knows_how_it_stands(plan.part, plan.actor.rogue):
            raise
        note = f"This try changes nothing, though its player cannot tell. {refusal.message}"
        return replace(plan, gm_notes=(note, *plan.gm_notes), in_vain=True)
    return plan


def _check_allowed(context: Context, plan: Plan, line: Line) -> None:
    part, rogue = plan.part, plan.actor.rogue
    if isinstance(part, Trap):
        locks.check_disarmable(part)
    elif part:
        last_picked = things.last_picked(context.db, context.game, rogue, part.kind)
        locks.check_pickable(part, rogue, plan.level, last_picked)
        if context.rules.finesse.stiff_needs_oil and not line.oil:
            locks.check_oiled(part, line.plus("oil"))
