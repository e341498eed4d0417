"""/check and /save."""

from dataclasses import replace

from bot.actions import cast, publishing
from bot.actions.cast import Actor
from bot.actions.context import Context
from bot.records import Entry
from bot.render import checks as render
from bot.reply import TABLE, Message, Reply
from bot.request import Request
from rules.check import Outcome, roll_check
from rules.target import CHECK, SAVE, build_check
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
    line = parse_line(words, rules, command, characters=cast.usable_names(context))
    actor = cast.actor_for(context, line)
    built = build_check(line, actor.sheet, rules, SAVE if command == "save" else CHECK)
    for task, careful in (("lock", "/pick"), ("trap", "/disarm")):
        if line.task and line.task == rules.checked_task(task):
            note = (
                f"This is the plain check. {careful} lets you take your time, with the failure "
                "table."
            )
            built = replace(built, notes=(*built.notes, note))
    outcome = roll_check(built, context.dice)
    publishing.log_roll(context, entry_for(actor, command, outcome), built.secrecy)
    title = render.title(actor.name, built)
    text = render.result(title, outcome, rules.show_odds)
    unseen = render.unseen(title, built) if built.secrecy else ""
    shown = publishing.Shown(title, Message(TABLE, text, render.tone(outcome.success)), unseen)
    return Reply(publishing.publish(context, actor, shown, built.secrecy), result_of(outcome))


def entry_for(actor: Actor, command: str, outcome: Outcome, call: str | None = None) -> Entry:
    """Describe a rolled check for the log."""
    built, total = outcome.check, outcome.total
    own = "" if outcome.faces else " (own dice)"
    roll = "" if total is None else f", {total} on {built.dice}{own}, needed {built.target}"
    return Entry(
        actor.player,
        actor.name,
        command,
        render.verdict(outcome).lower() + roll,
        subject=built.caption,
        label=built.label,
        working=render.working(built),
        dice=str(built.dice),
        total="" if total is None else str(total),
        target=built.target,
        success=outcome.success,
        d20s=str(total) if outcome.faces and built.dice.sides == 20 else None,
        call=call,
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
