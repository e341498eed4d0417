"""/pick, /disarm, /attempt and /fail."""

import re
from dataclasses import replace
from functools import partial

from bot.cogs.characters import actors
from bot.cogs.characters.actors import Actor
from bot.cogs.checks import commands
from bot.cogs.checks import view as render_checks
from bot.cogs.dungeon import clock
from bot.cogs.locks import view as render
from bot.cogs.locks.gm_view import part_line
from bot.cogs.locks.plans import Plan, level_of, plan_alone, plan_on_thing
from bot.cogs.secrets import rulings
from bot.cogs.secrets.publishing import Account, GmPart, Roll, Sight, publish
from bot.core.context import Context
from bot.core.markup import lines, typed
from bot.core.reply import Reply
from bot.core.request import Request
from bot.storage import log, things
from bot.storage.records import Entry, Secret, Verdict
from rules.dice.parser import parse_single
from rules.dice.roller import Roller
from rules.game.check import Outcome, roll_check
from rules.game.finesse import Care, declared_care, named_task, roll_failure
from rules.game.house_rules import HouseRules
from rules.game.locks import Lock, Ruling, Trap, Try
from rules.text.errors import Refusal, inside_line
from rules.words.parser import parse_line

_POCKETS = re.compile(
    r"(?<![\w\"])(?:pick )?pocket(?:s\b|(?= *$| (?:vs|of|as|dex)\b))", re.IGNORECASE
)


def pick(context: Context, request: Request) -> Reply:
    """Try a lock. "/pick pockets" is the plain check."""
    words = request.words
    if _POCKETS.search(words.partition("#")[0]) and '"' not in words:
        with inside_line(command="check"):
            return commands.roll_line(
                context, _POCKETS.sub("pick pockets", words, count=1), "check"
            )
    return _roll(context, "pick", plan_on_thing(context, "lock", words))


def disarm(context: Context, request: Request) -> Reply:
    """Try a trap."""
    return _roll(context, "disarm", plan_on_thing(context, "trap", request.words))


def attempt(context: Context, request: Request) -> Reply:
    """Try any finesse task."""
    line = parse_line(
        request.words, context.rules, "attempt", characters=actors.usable_names(context)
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
    line = parse_line(request.words, context.rules, "fail", characters=actors.usable_names(context))
    if line.modifiers or line.dice:
        raise Refusal("The failure table takes only a task and the time or care taken.")
    task, care = named_task(line, context.rules), declared_care(line, context.rules)
    actor = actors.actor_for(context, line) if line.character else None
    verdict = _failure(context, task, care)
    alone = (
        f"/fail changes no named {task}. /{task} set does."
        if line.prose and task in ("lock", "trap")
        else ""
    )

    def describe(sight: Sight) -> Account:
        title = typed(f"{sight.names[0] if actor else 'A failure'}: {task}, {care}")
        return Account(
            title, lines(title, render_checks.label(line.label if sight.words else "")), ()
        )

    gm_part = GmPart(verdict, (render_checks.notes([alone]),) if alone else (), _entries(verdict))
    roll = Roll((actor or Actor("", line.person),), describe, "gm only", gm_part=gm_part)
    result = dict.fromkeys(("target", "dice", "total", "chance", "state"))
    return Reply(
        publish(context, roll).messages, result | {"success": False, "failure": verdict.rolled}
    )


def _failure(context: Context, task: str, care: Care) -> Verdict:
    table = roll_failure(care, context.rules, context.dice)
    return replace(_verdict(context, task, care, table.symbol), table=table)


def _entries(verdict: Verdict | None) -> tuple[Entry, ...]:
    """Describe the dice behind a verdict for the log."""
    entries = []
    if verdict and (table := verdict.table):
        summary = f"{table.symbol}, {table.face} on the {verdict.care.row} row"
        face = str(table.face)
        entries.append(
            Entry(
                None, "Failure table", "fail", summary, subject=verdict.task, dice="1d6", total=face
            )
        )
    if verdict and verdict.damage is not None:
        total = str(verdict.damage)
        entries.append(Entry(None, "Trap", "damage", "", dice=verdict.damage_dice, total=total))
    return tuple(entries)


def _verdict(context: Context, task: str, care: Care, ruling: Ruling) -> Verdict:
    return Verdict(task, care, ruling, ruling, context.rules.finesse.tasks[task].outcomes)


def _roll(context: Context, command: str, plan: Plan) -> Reply:
    outcome, secrecy = roll_check(plan.check, context.dice), plan.check.secrecy
    describe = partial(_account, plan, command, outcome, context.rules.show_odds)
    deed = render.Deed(plan.actor.name, plan.check.caption, plan.called, plan.care)
    notice = render.unseen(deed) if plan.is_announced else ""
    roll = Roll((plan.actor,), describe, secrecy, notice=notice)
    result = commands.result_of(outcome) | {"failure": None, "state": None}
    if plan.check.automatic is False:
        # Nothing was tried, so nothing has changed and no time has passed.
        return Reply(publish(context, roll).messages, result)

    verdict = None if plan.in_vain else _judge(context, plan, outcome)
    spent = clock.spend(context, plan.care.seconds)
    awaits_gm = bool(secrecy) or not outcome.success
    warnings = [*spent.monsters, *_trap_warning(plan, context.rules)]
    gm_part = GmPart(
        verdict,
        asides=(*warnings, *_notes(plan), *spent.rolls),
        entries=(*_entries(verdict), *spent.entries),
        needs_settling=awaits_gm or bool(warnings) or plan.in_vain,
        is_expected=awaits_gm,
    )
    news = lines(spent.news, render.FOR_THE_GM if awaits_gm and not secrecy else "")
    has_gm_part = awaits_gm or plan.thing or spent.is_counted
    published = publish(context, replace(roll, news=news, gm_part=gm_part if has_gm_part else None))
    if published.secret and plan.thing:
        result["state"] = _remember(context, plan, published.secret, awaits_gm)
    if verdict and not outcome.success:
        result["failure"] = verdict.rolled
    return Reply(published.messages, result)


def _account(plan: Plan, command: str, outcome: Outcome, show_odds: bool, sight: Sight) -> Account:
    entry = commands.entry_for(plan.actor, command, outcome, sight)
    deed = render.Deed(entry.who, entry.subject, plan.called if sight.words else "", plan.care)
    entry = replace(
        entry, subject=", ".join(filter(None, (deed.subject, deed.thing, plan.care.row)))
    )
    tone = render_checks.tone(outcome.success)
    if not sight.words:
        text = render_checks.bare_result(deed.title, outcome, deed.time)
        return Account(deed.title, text, (entry,), render.unseen(deed), tone)
    label, notes = render_checks.label(plan.check.label), render_checks.notes(plan.player_notes)
    blind_text = lines(render.unseen(deed), label, notes)
    return Account(deed.title, render.seen(deed, outcome, show_odds), (entry,), blind_text, tone)


def _judge(context: Context, plan: Plan, outcome: Outcome) -> Verdict:
    part = plan.part
    if outcome.success or (isinstance(part, Lock) and part.state == "stiff"):
        verdict = _verdict(context, plan.task, plan.care, "success" if outcome.success else "X")
    else:
        verdict = _failure(context, plan.task, plan.care)
    if plan.thing:
        moment = log.next_moment(context.db, context.game)
        verdict = replace(
            verdict, thing=plan.thing.key, attempt=Try(plan.actor.rogue, level_of(plan), moment)
        )
    # Damage is rolled for any hidden result, since the GM may yet rule that the trap springs.
    if isinstance(part, Trap) and part.damage and (plan.check.secrecy or not outcome.success):
        damage = Roller(context.dice).roll(parse_single(part.damage)).total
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
    if not secret.verdict:
        things.save(context.db, context.game, plan.thing)
        return plan.part.state
    if plan.is_announced:
        known_to = None
    else:
        known_to = () if context.is_gm else (plan.actor.rogue,)
    waiting = replace(plan.part, waiting=secret.id, known_to=known_to)
    things.save(context.db, context.game, plan.thing.with_part(plan.task, waiting))
    if not is_hidden:
        rulings.apply(context, secret)
    return rulings.after(plan.part, secret.verdict).state
