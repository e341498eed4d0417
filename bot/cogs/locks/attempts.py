"""/pick, /disarm, /attempt and /fail."""

from dataclasses import replace
from functools import partial

from bot.cogs.characters import actors
from bot.cogs.checks.view import outlook, result_of
from bot.cogs.dungeon import time
from bot.cogs.locks import gm_view, springing, view
from bot.cogs.locks.new_names import show_first
from bot.cogs.locks.plans import Plan, plan_alone
from bot.cogs.locks.thing_plans import as_if_unprepared, plan_on_thing
from bot.cogs.secrets.effects import take_effect
from bot.cogs.secrets.petitions import NeedsTheGm, ask
from bot.cogs.secrets.publishing import publish
from bot.cogs.secrets.rolls import GmPart, Roll
from bot.core import wording
from bot.core.access import ANYONE, GM, IN_A_GAME
from bot.core.actor import Actor
from bot.core.context import Context
from bot.core.declarations import command, completer
from bot.core.prompts import run_as_typed
from bot.core.reply import CALLER, TABLE, Message, Reply
from bot.core.topics import REFEREEING, THIEVERY
from bot.storage import log, things
from bot.storage.records import Secret
from rules.game.check import Outcome, roll_check
from rules.game.finesse import (
    Verdict,
    care_rows,
    declared_care,
    failed_on_the_table,
    judge_attempt,
    named_task,
)
from rules.game.line import Line
from rules.game.locks import EVERYONE, NOBODY, Trap, Try, after_ruling
from rules.text import limits
from rules.text.errors import Offer, Refusal
from rules.words.check_line import AttemptLine, FailureLine, TryLine
from rules.words.roll_kinds import as_pick_pockets


def _thing_words(context: Context, typed: str) -> list[str]:
    tried, last_word = [], typed.rpartition(" ")[2]
    if context.game_if_any and (last_word or not typed):
        tried = things.public_names(context.db, context.game, last_word, limits.CHOICES)
    rows = [care.row for care in care_rows(context.rules)]
    return [*tried, *rows, *completer(TryLine)(context, typed)]


@command(
    "pick",
    "Pick a lock",
    THIEVERY,
    who=ANYONE,
    takes="What, and how long: iron chest 20 min",
    examples=["iron chest dex 15 thief 4 20 min"],
    patterns=["iron chest, {lock}, {care}"],
    complete=_thing_words,
)
def pick(context: Context, words: str) -> Reply:
    """Try a lock. "/pick pockets" is the plain check, which needs no game."""
    if pockets := as_pick_pockets(words):
        return run_as_typed(context, "check", pockets)
    return _try_thing(context, "pick", "lock", words)


@command(
    "disarm",
    "Disarm a trap",
    THIEVERY,
    who=IN_A_GAME,
    takes="What, and how long: the chest carefully",
    examples=["the altar dex 15 thief 4 carefully"],
    patterns=["the altar, {trap}, {care}"],
    complete=_thing_words,
)
def disarm(context: Context, words: str) -> Reply:
    return _try_thing(context, "disarm", "trap", words)


@command(
    "attempt",
    "Make a disguise, brew poison and the like",
    THIEVERY,
    who=IN_A_GAME,
    takes="What, and how long: disguise patient",
    examples=["disguise cha 13 patient"],
    patterns=["{attempt}, {care}"],
)
def attempt(context: Context, line: AttemptLine) -> Reply:
    return _attempt(context, line.as_line())


def _attempt(context: Context, line: Line) -> Reply:
    task = named_task(line, context.rules)
    if task in ("lock", "trap") and line.label and "#" not in line.text:
        other = "pick" if task == "lock" else "disarm"
        without_task = line.without("finesse" if line.finesse else "task")
        as_a_name = Offer(without_task, f"Use /{other}", command=other)
        as_a_label = Offer(f"{line.text} #", "It is only a label")
        raise Refusal(f"Does “{line.label}” name the {task}?", as_a_name, as_a_label)
    return _roll(context, "attempt", plan_alone(context, task, line))


@command(
    "fail",
    "Roll the failure table alone",
    REFEREEING,
    who=GM,
    takes="A task and the care taken: lock careful",
    examples=["lock careful"],
)
def fail(context: Context, line: FailureLine) -> Reply:
    """Roll the failure table for a check that was made with real dice."""
    return _fail(context, line.as_line())


def _fail(context: Context, line: Line) -> Reply:
    rules = context.rules
    if line.modifiers or line.dice or any("rolled" in it.value.lower() for it in line.prose):
        raise Refusal("The failure table takes only a task and the time or care taken.")
    task = named_task(line, rules)
    actor = actors.actor_for(context, line) if line.character else Actor("A failure", line.person)
    verdict = failed_on_the_table(task, declared_care(line, rules), rules, context.dice)
    asides = []
    if line.prose and task in ("lock", "trap"):
        asides.append(wording.notes([f"/fail changes no named {task}. /{task} set does."]))
    gm_part = GmPart(verdict, tuple(asides), gm_view.entries(verdict))
    describe = partial(view.failure_alone, verdict, line.label)
    published = publish(context, Roll((actor,), describe, "gm only", gm_part=gm_part))
    result = dict.fromkeys(("target", "dice", "total", "chance", "state"))
    return Reply(published.messages, result | {"success": False, "failure": verdict.rolled})


def _try_thing(context: Context, name: str, task: str, words: str) -> Reply:
    show_first(context, task, words)
    try:
        plan = plan_on_thing(context, task, words)
    except NeedsTheGm as question:
        return _wait(context, question, as_if_unprepared(context, task, words))
    if not (plan.turned_away and plan.thing and plan.part):
        return _roll(context, name, plan)
    things.save(context.db, context.game, plan.thing)
    message = Message(TABLE if plan.is_announced else CALLER, view.turned_away(plan))
    return Reply((message,), {"state": plan.part.state})


def _wait(context: Context, question: NeedsTheGm, plan: Plan) -> Reply:
    reply = ask(context, question, plan.actor, view.title(plan), plan.is_announced)
    return replace(reply, result={**reply.result, "failure": None, "state": None})


def _roll(context: Context, name: str, plan: Plan) -> Reply:
    try:
        time.check_allowed(context, 0 if plan.check.automatic is False else plan.care.seconds)
    except NeedsTheGm as question:
        return _wait(context, question, plan)
    outcome, secrecy = roll_check(plan.check, context.dice), plan.check.secrecy
    describe = partial(view.account, plan, name, outcome, context.rules.show_odds)
    notice = view.announcement(plan) if plan.is_announced else ""
    roll = Roll((plan.actor,), describe, secrecy, notice=notice)
    result = result_of(outcome) | {"failure": None, "state": None}
    if plan.check.automatic is False:
        # Nothing was tried, so nothing has changed and no time has passed.
        return Reply(publish(context, roll).messages, result, outlook=outlook(plan.check))

    verdict, awaits_gm = _judge(context, plan, outcome), bool(secrecy) or not outcome.success
    roll = replace(roll, news=view.FOR_THE_GM if awaits_gm and not secrecy else "")
    if awaits_gm or plan.thing:
        roll = replace(roll, gm_part=_gm_part(context, plan, verdict, awaits_gm))
    published = time.publish_timed(context, roll, plan.care.seconds)
    if published.secret:
        result["state"] = _remember(context, plan, published.secret, awaits_gm)
    if not outcome.success:
        result["failure"] = verdict.rolled
    return Reply(published.messages, result, outlook=outlook(plan.check))


def _judge(context: Context, plan: Plan, outcome: Outcome) -> Verdict:
    verdict = judge_attempt(plan.task, plan.care, plan.part, outcome, context.rules, context.dice)
    tried = Try(plan.actor.rogue, plan.level, log.next_moment(context.db, context.game))
    save_lessens_it = isinstance(plan.part, Trap) and plan.part.save_effect
    can_save = save_lessens_it and plan.actor.character
    thing = plan.thing.key if plan.thing else None
    return replace(verdict, thing=thing, attempt=tried, save="due" if can_save else None)


def _gm_part(context: Context, plan: Plan, verdict: Verdict, awaits_gm: bool) -> GmPart:
    warning, part = gm_view.trap_warning(plan, context.rules), plan.part
    victim = springing.victim_id(plan.actor)
    buttons = [springing.spring_button(victim)] if warning else []
    if isinstance(part, Trap) and part.save and awaits_gm:
        buttons.append(("Call its save", springing.call_the_save.name, victim))
    return GmPart(
        verdict,
        asides=tuple(filter(None, (warning, gm_view.remarks(plan)))),
        entries=gm_view.entries(verdict),
        needs_settling=awaits_gm or bool(warning),
        is_news=verdict.was_no_trap or plan.has_a_twin,
        buttons=tuple(buttons),
        things=(plan.thing.key,) if plan.thing and buttons else (),
        is_expected=awaits_gm,
    )


def _remember(context: Context, plan: Plan, secret: Secret, awaits_gm: bool) -> str | None:
    """Mark the lock or trap as waiting, or settle it now. Return the state that it will have."""
    thing, part, verdict = plan.thing, plan.part, secret.verdict
    if not (thing and part and verdict and verdict.attempt):
        return None
    in_the_know = NOBODY if context.is_gm else (plan.actor.rogue,)
    known_to = EVERYONE if plan.is_announced else in_the_know
    waiting = replace(part, waiting=secret.id, known_to=known_to)
    things.save(context.db, context.game, thing.with_part(plan.task, waiting))
    if not awaits_gm:
        take_effect(context, secret)
    return after_ruling(part, verdict.ruling, verdict.attempt).state
