"""Planning a try at a named lock or trap, without giving away what the GM has prepared.

A try that comes to nothing costs a player nothing, so it is answered as if no name had been
prepared. So is a trial, whose target is shown on a button.
"""

from dataclasses import replace

from bot.cogs.dungeon import time
from bot.cogs.locks import finding, gm_view, view
from bot.cogs.locks.plans import Plan, plan_alone
from bot.cogs.locks.preparing import check_room
from bot.cogs.secrets.petitions import NeedsTheGm
from bot.core.context import Context
from bot.core.scope import scope_of
from bot.storage import things
from rules.game import locks
from rules.game.finesse import build_attempt
from rules.game.locks import EVERYONE, Lock, Trap
from rules.text.errors import Offer, Refusal, inside_line
from rules.text.names import name_key
from rules.words.check_line import TryLine, line_of
from rules.words.thing_names import Known, mention_in, split_another
from rules.words.which_thing import ask_the_gm


def as_if_unprepared(context: Context, task: str, words: str) -> Plan:
    """Read a try with only the names that the table knows."""
    known = things.known(context.db, context.game)
    return _read(context, task, words, [key for thing in known for key in thing.players_keys])


def plan_on_thing(context: Context, task: str, words: str) -> Plan:
    """Plan a try at a lock or a trap, or raise what the GM must say first."""
    if context.is_trial:
        return as_if_unprepared(context, task, words)
    known = things.known(context.db, context.game)
    rest, is_another = split_another(words)
    spelled = f" {name_key(rest)} "
    names = [key for thing in known for key in thing.players_keys]
    names += (thing.key for thing in known if f" {thing.key} " in spelled)
    try:
        plan = _read(context, task, words, names)
        if plan.called and plan.check.automatic is not False:
            return _on_thing(context, plan, known, is_another)
    except Refusal as refusal:
        raise _refusal_if_unprepared(context, task, words) or refusal from None
    return as_if_unprepared(context, task, words)


def _refusal_if_unprepared(context: Context, task: str, words: str) -> Refusal | None:
    try:
        as_if_unprepared(context, task, words)
    except Refusal as refusal:
        return refusal
    return None


def _read(context: Context, task: str, words: str, names: list[str]) -> Plan:
    rest, is_another = split_another(words)
    with inside_line(before="another" if is_another else ""):
        line = line_of(TryLine, rest, scope_of(context)._replace(things=lambda: names))
        mention = mention_in(line.name)
        line = replace(line, label=" · ".join(filter(None, (mention.manner, line.label))))
        return replace(plan_alone(context, task, line), called=mention.name)


def _on_thing(context: Context, plan: Plan, known: list[Known], is_another: bool) -> Plan:
    thing, found = finding.find(context, plan.line, known, is_another)
    if not (part := thing.part(plan.task)):
        check_room(context)
        part = Lock() if plan.task == "lock" else Trap(is_absent=thing.is_prepared)
    obstacle = _obstacle(context, plan, part)
    was_told = plan.actor.rogue in locks.told_in_private(part)
    is_common_knowledge = found.is_familiar and part.known_to is EVERYONE
    if not obstacle:
        plan = _with_final_check(context, plan, part)
        time.check_allowed(context, plan.care.seconds)
        if isinstance(part, Lock) and plan.line.oil:
            part = replace(part, oiled=True)
    elif found.by_gm:
        # By choosing it, the GM has agreed to tell the player what is in the way.
        if part.waiting:
            raise Refusal(f"An earlier try at “{thing.name}” is in /gm inbox. Settle it first.")
        plan = replace(plan, turned_away=obstacle.message)
        part = locks.told_to(part, plan.actor.rogue, plan.is_announced)
    elif context.is_gm or was_told or is_common_knowledge:
        raise view.cannot_be_tried(plan.line, found.called, part, obstacle)
    elif thing.is_prepared or thing.public_name:
        choices = ask_the_gm(found.called, known, first=thing.key)
        raise finding.question(context, found.called, choices, gm_view.would_tell(thing, obstacle))
    else:
        # It exists only by another rogue's secret try, so go on as if that had never been made.
        others = [other for other in known if other.key != thing.key]
        plan = _on_thing(context, plan, others, is_another)
        return replace(plan, gm_notes=(gm_view.twin_note(thing, obstacle),), has_a_twin=True)
    notes = gm_view.how_it_was_read(plan.task, thing, found.called)
    thing = finding.name_it(context, thing, found, plan.is_announced).with_part(plan.task, part)
    return replace(plan, thing=thing, called=found.called, gm_notes=notes)


def _obstacle(context: Context, plan: Plan, part: Lock | Trap) -> Refusal | None:
    """Return why a part cannot be tried. The player may not be allowed to hear it."""
    if isinstance(part, Trap):
        return locks.obstacle_to_disarming(part)
    rogue, line = plan.actor.rogue, plan.line
    last_picked = things.last_picked(context.db, context.game, rogue, part.kind)
    if obstacle := locks.obstacle_to_picking(part, rogue, plan.level, last_picked):
        return obstacle
    is_dry = part.state == "stiff" and not (part.oiled or line.oil)
    if is_dry and context.rules.finesse.stiff_needs_oil:
        oil_it = Offer(line.plus("oil"), "Oil it")
        return Refusal("That lock is stiff, and needs oil first.", oil_it)
    return None


def _with_final_check(context: Context, plan: Plan, part: Lock | Trap) -> Plan:
    """Apply the GM's difficulty, and their word on whether the try is routine."""
    line = plan.line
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
