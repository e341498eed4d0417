"""/pick, /disarm, /attempt and /fail."""

import re
from dataclasses import replace

from bot.actions import cast, checks, clock, publishing, rulings
from bot.actions.context import Context
from bot.actions.planning import Plan, level_of, plan_alone, plan_on_thing
from bot.markup import lines, typed
from bot.records import Entry, Secret, Verdict
from bot.render import attempts as render
from bot.render import checks as render_checks
from bot.render.secrets import gm_button
from bot.render.things import part_line
from bot.reply import CALLER, TABLE, Message, Reply
from bot.request import Request
from bot.storage import secrets, things
from rules.check import Outcome, roll_check
from rules.dice.parser import parse_single
from rules.dice.roller import Roller
from rules.errors import Refusal, inside_line
from rules.finesse import Care, declared_care, named_task, roll_failure
from rules.house.schema import HouseRules
from rules.locks import Lock, Ruling, Trap, Try
from rules.words.parser import parse_line

_POCKETS = re.compile(
    r"(?<![\w\"])(?:pick )?pocket(?:s\b|(?= *$| (?:vs|of|as|dex)\b))", re.IGNORECASE
)


def pick(context: Context, request: Request) -> Reply:
    """Try a lock. "/pick pockets" is the plain check."""
    words = request.words
    if _POCKETS.search(words.partition("#")[0]) and '"' not in words:
        with inside_line(command="check"):
            return checks.roll_line(context, _POCKETS.sub("pick pockets", words, count=1), "check")
    return _roll(context, "pick", plan_on_thing(context, "lock", words))


def disarm(context: Context, request: Request) -> Reply:
    """Try a trap."""
    return _roll(context, "disarm", plan_on_thing(context, "trap", request.words))


def attempt(context: Context, request: Request) -> Reply:
    """Try any finesse task."""
    line = parse_line(
        request.words, context.rules, "attempt", characters=cast.usable_names(context)
    )
    task = named_task(line, context.rules)
    if context.game and task in ("lock", "trap") and line.label and "#" not in line.text:
        command = "pick" if task == "lock" else "disarm"
        raise Refusal(
            f"To name a {task}, use /{command}. To keep “{line.label}” as a label, put # before it."
        )
    return _roll(context, "attempt", plan_alone(context, task, line))


def fail(context: Context, request: Request) -> Reply:
    """Roll the failure table alone, for a check that was made at the table."""
    context.require_gm()
    line = parse_line(request.words, context.rules, "fail", characters=cast.usable_names(context))
    if line.modifiers or line.dice:
        raise Refusal("The failure table takes only a task and the time or care taken.")
    task, care = named_task(line, context.rules), declared_care(line, context.rules)
    actor = cast.actor_for(context, line) if line.character else None
    verdict = _failure(context, task, care)
    title = typed(f"{actor.name if actor else 'A failure'}: {task}, {care}")
    alone = (
        f"/fail changes no named {task}. /{task} set does."
        if line.prose and task in ("lock", "trap")
        else ""
    )
    secret = replace(
        publishing.new_secret(context, actor.player if actor else line.person, title),
        roll=lines(title, render_checks.label(line.label)),
        roll_was_hidden=False,
        asides=(render_checks.notes([alone]),) if alone else (),
        verdict=verdict,
    )
    result = dict.fromkeys(("target", "dice", "total", "chance", "state"))
    return Reply(
        publishing.keep_for_caller(context, secret),
        result | {"success": False, "failure": verdict.rolled},
    )


def _failure(context: Context, task: str, care: Care) -> Verdict:
    table = roll_failure(care, context.rules, context.dice)
    summary = f"{table.symbol}, {table.face} on the {care.row} row"
    entry = Entry(
        None, "Failure table", "fail", summary, "gm", task, dice="1d6", total=str(table.face)
    )
    context.log(entry)
    return replace(_verdict(context, task, care, table.symbol), table=table)


def _verdict(context: Context, task: str, care: Care, ruling: Ruling) -> Verdict:
    return Verdict(task, care, ruling, ruling, context.rules.finesse.tasks[task].outcomes)


def _roll(context: Context, command: str, plan: Plan) -> Reply:
    outcome = roll_check(plan.check, context.dice)
    deed = render.Deed(plan.actor.name, plan.check.caption, plan.called, plan.care)
    text = render.seen(deed, outcome, context.rules.show_odds)
    entry = checks.entry_for(plan.actor, command, outcome)
    entry = replace(
        entry, subject=", ".join(filter(None, (entry.subject, plan.called, plan.care.row)))
    )
    moment = publishing.log_roll(context, entry, plan.check.secrecy)
    result = checks.result_of(outcome) | {"failure": None, "state": None}
    if plan.check.automatic is False:
        # Nothing was tried, so nothing has changed and no time has passed.
        return Reply((Message(CALLER if plan.check.secrecy else TABLE, text, "failure"),), result)

    verdict = _judge(context, plan, outcome, moment)
    is_hidden = bool(plan.check.secrecy) or not outcome.success
    spent = clock.spend(context, plan.care.seconds)
    warnings = [*spent.monsters, *_trap_warning(plan, context.rules)]
    secret = replace(
        publishing.new_secret(context, plan.actor.player, deed.title),
        roll=text,
        roll_was_hidden=bool(plan.check.secrecy),
        asides=(*warnings, *_notes(plan), *spent.rolls),
        verdict=verdict,
        settled=None if is_hidden or warnings else "noted",
    )
    if plan.thing:
        result["state"] = _remember(context, plan, secret, is_hidden)
    result["failure"] = None if outcome.success else verdict.rolled
    has_button = is_hidden or bool(plan.thing) or spent.is_counted
    messages = _for_players(
        context,
        plan,
        deed,
        Message(TABLE, text, render_checks.tone(outcome.success)),
        spent.news,
        has_button,
    )
    if is_hidden or secret.asides:
        messages += (publishing.keep(context, secret),)
    elif has_button:
        secrets.add(context.db, secret)
    return Reply(messages, result)


def _judge(context: Context, plan: Plan, outcome: Outcome, moment: int) -> Verdict:
    part = plan.part
    if outcome.success or (isinstance(part, Lock) and part.state == "stiff"):
        verdict = _verdict(context, plan.task, plan.care, "success" if outcome.success else "X")
    else:
        verdict = _failure(context, plan.task, plan.care)
    if plan.thing:
        verdict = replace(
            verdict, thing=plan.thing.key, attempt=Try(plan.actor.rogue, level_of(plan), moment)
        )
    # Damage is rolled for any hidden result, since the GM may yet rule that the trap springs.
    if isinstance(part, Trap) and part.damage and (plan.check.secrecy or not outcome.success):
        damage = Roller(context.dice).roll(parse_single(part.damage)).total
        context.log(Entry(None, "Trap", "damage", "", "gm", dice=part.damage, total=str(damage)))
        verdict = replace(verdict, damage=damage, damage_dice=part.damage)
    return verdict


def _trap_warning(plan: Plan, rules: HouseRules) -> list[str]:
    thing = plan.thing
    if plan.task == "lock" and thing and thing.trap and thing.trap.state == "armed":
        return [
            f"⚠️ **There is an armed trap under this lock.** {part_line(thing, thing.trap, rules)}"
        ]
    return []


def _notes(plan: Plan) -> list[str]:
    note = [f"📝 {typed(plan.part.note)}"] if plan.part and plan.part.note else []
    return [*note, *(render_checks.notes([text]) for text in plan.gm_notes)]


def _remember(context: Context, plan: Plan, secret: Secret, is_hidden: bool) -> str:
    """Mark the lock or trap as waiting, or settle it now. Give the state that it will have."""
    assert plan.thing
    assert plan.part
    assert secret.verdict
    thing = plan.thing.with_part(plan.task, replace(plan.part, waiting=secret.id))
    things.save(context.db, context.game, thing)
    if not is_hidden:
        rulings.apply(context, secret)
    return rulings.after(plan.part, secret.verdict).state


def _for_players(
    context: Context, plan: Plan, deed: render.Deed, seen: Message, time: str, has_button: bool
) -> tuple[Message, ...]:
    secrecy = plan.check.secrecy
    if secrecy:
        notes = render_checks.notes(plan.player_notes)
        unseen = lines(render.unseen(deed), render_checks.label(plan.check.label), notes)
        own = Message(CALLER, unseen, "secret") if secrecy == "blind" else replace(seen, to=CALLER)
        notice = (
            render.unseen(deed)
            if plan.is_announced
            else publishing.made_a_roll(context, plan.actor, secrecy)
        )
        return own, publishing.public_notice(context, lines(notice, time))
    if seen.tone == "failure":
        told = "🔒 What comes of it is for the GM to tell."
        return (
            replace(
                publishing.public_notice(context, lines(seen.text, time, told)), tone="failure"
            ),
        )
    buttons = (gm_button(context.source),) if has_button else ()
    return (replace(seen, text=lines(seen.text, time), buttons=buttons),)
