"""/table."""

from dataclasses import replace

from bot.actions import cast, publishing
from bot.actions.context import Context
from bot.markup import dotted, lines, typed
from bot.records import Entry
from bot.render import checks
from bot.reply import TABLE, Message, Reply
from bot.request import Request
from rules.dice.roller import Roller
from rules.errors import inside_line
from rules.tables import draw
from rules.text import signed, tidy
from rules.words.roll_line import split_secrecy
from rules.words.table_line import read_table_line


def usable(context: Context) -> list[str]:
    """List the tables that the caller may roll on, or even know of."""
    return [name for name, table in context.rules.tables.items() if table.public or context.is_gm]


def table(context: Context, request: Request) -> Reply:
    """Roll on a random table."""
    words, secrecy = split_secrecy(tidy(request.words))
    with inside_line(before=secrecy or ""):
        name, modifier, label = read_table_line(words, usable(context))
    drawn = draw(name, context.rules.tables, Roller(context.dice), modifier)
    is_public = context.rules.tables[name].public
    actor, total = cast.caller(context), drawn.roll + modifier
    entry = Entry(
        actor.player,
        actor.name,
        "table",
        drawn.text,
        subject=name,
        label=label,
        dice=drawn.dice,
        total=str(total),
    )
    publishing.log_roll(context, entry, secrecy if is_public else "blind")
    sum_ = f" ({drawn.roll} {signed(modifier)})" if modifier else ""
    roll = dotted(typed(name.capitalize()), f"🎲 **{total}**{sum_} on {typed(drawn.dice)}")
    answer = f"📜 **{typed(drawn.text)}**"
    result = {"total": total, "text": drawn.text}
    if not is_public or (secrecy and context.is_gm):
        secret = publishing.new_secret(context, None, "From the GM")
        secret = replace(secret, roll=answer, asides=(lines(roll, checks.label(label)),))
        return Reply(publishing.keep_for_caller(context, secret), result)
    message = Message(TABLE, lines(answer, checks.label(label), roll))
    unseen = lines(f"🙈 **Rolled blind** · {typed(name)}", checks.label(label))
    return Reply(
        publishing.publish(context, actor, publishing.Shown(typed(name), message, unseen), secrecy),
        result,
    )
