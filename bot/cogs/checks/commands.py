"""/check and /save."""

from dataclasses import replace
from functools import partial

from bot.cogs.characters import actors
from bot.cogs.characters.actors import Actor
from bot.cogs.checks import view as render
from bot.cogs.secrets.publishing import Account, Roll, Sight, publish
from bot.core.context import Context
from bot.core.markup import typed
from bot.core.reply import Reply
from bot.core.request import Request
from bot.storage.records import Entry
from rules.game.check import Outcome, roll_check
from rules.game.target import CHECK, SAVE, build_check
from rules.words.parser import parse_line


def check(context: Context, request: Request) -> Reply:
    """Roll a check."""
    return roll_line(context, request.words, "check")


def save(context: Context, request: Request) -> Reply:
    """Roll a save."""
    return roll_line(context, request.words, "save")


def roll_line(context: Context, words: str, command: str) -> Reply:
    """Roll a check or a save for whoever its words name."""
    rules = context.rules
    line = parse_line(words, rules, command, characters=actors.usable_names(context))
    build = partial(build_check, line, rules=rules, setting=SAVE if command == "save" else CHECK)
    actor, built = actors.with_check(context, actors.actor_for(context, line), line, build)
    for task, careful in (("lock", "/pick"), ("trap", "/disarm")):
        if line.task and line.task == rules.checked_task(task):
            note = (
                f"This is the plain check. {careful} lets you take your time, with the failure "
                "table."
            )
            built = replace(built, notes=(*built.notes, note))
    outcome = roll_check(built, context.dice)
    describe = partial(account, actor, command, outcome, rules.show_odds)
    published = publish(context, Roll((actor,), describe, built.secrecy))
    return Reply(published.messages, result_of(outcome))


def account(actor: Actor, command: str, outcome: Outcome, show_odds: bool, sight: Sight) -> Account:
    """Tell a rolled check."""
    check, entry = outcome.check, entry_for(actor, command, outcome, sight)
    title, tone = typed(f"{entry.who}: {entry.subject}"), render.tone(outcome.success)
    if not sight.words:
        return Account(title, render.bare_result(title, outcome), (entry,), tone=tone)
    blind_text = render.unseen(title, check) if check.secrecy else ""
    return Account(title, render.result(title, outcome, show_odds), (entry,), blind_text, tone)


def entry_for(actor: Actor, command: str, outcome: Outcome, sight: Sight) -> Entry:
    """Describe a rolled check for the log."""
    check, total = outcome.check, outcome.total
    own = "" if outcome.faces else " (own dice)"
    roll = "" if total is None else f", {total} on {check.dice}{own}, needed {check.target}"
    return Entry(
        actor.player,
        sight.names[0],
        command,
        render.verdict(outcome).lower() + roll if sight.words else "",
        subject=check.caption if sight.words else check.subject,
        label=check.label if sight.words else "",
        working=render.working(check) if sight.words else "",
        dice=str(check.dice),
        total="" if total is None else str(total),
        target=check.target if sight.words else None,
        success=outcome.success,
        d20s=str(total) if outcome.faces and check.dice.sides == 20 else None,
    )


def result_of(outcome: Outcome) -> dict[str, object]:
    """Give the operator's view of a rolled check."""
    return {
        "target": outcome.check.target,
        "dice": str(outcome.check.dice),
        "total": outcome.total,
        "success": outcome.success,
        "chance": outcome.check.chance,
    }
