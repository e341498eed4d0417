"""/table."""

import re
from dataclasses import replace

from bot.actions import cast, hiding
from bot.actions.context import Context
from bot.records import Entry
from bot.render import checks
from bot.render.markup import dotted, lines, typed
from bot.reply import TABLE, Message, Reply
from bot.request import Request
from rules import limits
from rules.dice.roller import Roller
from rules.errors import Offer, Refusal
from rules.names import matching, name_key
from rules.tables import draw
from rules.text import closest, did_you_mean, signed, tidy
from rules.words.roll_line import split_secrecy

_MODIFIER = re.compile(r"(?:(?<![\w])|(?=\+))([+-]) ?([0-9]{1,9})\b|(?<=[^\W\d])(-)([0-9]{1,9})$")


def usable(context: Context) -> list[str]:
    """List the tables that the caller may roll on, or even know of."""
    return [name for name, table in context.rules.tables.items() if table.public or context.is_gm]


def table(context: Context, request: Request) -> Reply:
    """Roll on a random table."""
    words, secrecy = split_secrecy(tidy(request.words))
    words, _, label = (part.strip() for part in words.partition("#"))
    name, modifier = _named(context, words)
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
    hiding.log_roll(context, entry, secrecy if is_public else "blind")
    sum_ = f" ({drawn.roll} {signed(modifier)})" if modifier else ""
    roll = dotted(typed(name.capitalize()), f"🎲 **{total}**{sum_} on {typed(drawn.dice)}")
    answer = f"📜 **{typed(drawn.text)}**"
    result = {"total": total, "text": drawn.text}
    if not is_public or (secrecy and context.is_gm):
        secret = hiding.new_secret(context, None, "From the GM")
        secret = replace(secret, roll=answer, asides=(lines(roll, checks.label(label)),))
        return Reply(hiding.keep_for_caller(context, secret), result)
    message = Message(TABLE, lines(answer, checks.label(label), roll))
    unseen = lines(f"🙈 **Rolled blind** · {typed(words)}", checks.label(label))
    return Reply(
        hiding.publish(context, actor, hiding.Shown(typed(name), message, unseen), secrecy), result
    )


def _named(context: Context, words: str) -> tuple[str, int]:
    names = usable(context)
    exact = [name for name in names if name.casefold() == words.casefold()]
    if exact:
        return exact[0], 0
    modifier = sum(int("".join(found)) for found in _MODIFIER.findall(words))
    wanted = _MODIFIER.sub("", words).strip(" ,.")
    found = matching(wanted, names, name_key)
    if len(found) != 1:
        guess = closest(wanted, found or names)
        offers = [Offer(words.replace(wanted, guess, 1), guess)] if guess and wanted else []
        raise Refusal(
            f"“{wanted}” names no one table that you can roll on. {did_you_mean(wanted, found or names)}",
            *offers,
        )
    return found[0], limits.within(modifier, limits.MODIFIER, "A modifier")
