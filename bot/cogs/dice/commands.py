"""/roll, /damage and /macro."""

from collections.abc import Sequence
from functools import partial

from bot.cogs.characters import actors
from bot.cogs.dice import view
from bot.cogs.dice.macros import macro_names, usable_macros
from bot.cogs.secrets.publishing import publish
from bot.cogs.secrets.rolls import Roll
from bot.core import wording
from bot.core.access import ANYONE
from bot.core.context import Context
from bot.core.declarations import button, command
from bot.core.markup import typed
from bot.core.prompts import repeat_button, run_as_typed
from bot.core.reply import Button, Reply
from bot.core.scope import scope_of
from bot.core.topics import DICE
from rules.dice.parser import without_labels
from rules.dice.roller import Roller
from rules.dice.tree import Statement
from rules.words.blows import blow_of
from rules.words.damage_line import DamageLine
from rules.words.roll_line import read_roll
from rules.words.shared import Shared

_LONGEST_IN_A_BUTTON = 80


@command(
    "roll",
    "Roll any dice",
    DICE,
    who=ANYONE,
    takes="For example: 2d6+1, or 6x 3d6, or 2-in-6, or a macro's name",
    examples=["6x 3d6", "4d6d1", "2-in-6", "d20+3 to hit; d8"],
    complete=macro_names,
)
def roll(context: Context, words: str) -> Reply:
    macros = partial(usable_macros, context)
    line = read_roll(words, scope_of(context), macros)
    buttons = () if line.shared.secrecy else (_again_button(context, line.notation),)
    return _rolled(context, "roll", line.macro, line.statements, line.shared, buttons)


@button("again", who=ANYONE)
def again(context: Context, words: str) -> Reply:
    return run_as_typed(context, "roll", words)


def _again_button(context: Context, words: str) -> Button:
    """A short roll rides in its button, and so never expires."""
    if len(words) <= _LONGEST_IN_A_BUTTON and words.isascii():
        return again.button("Roll again", words)
    return repeat_button(context, "Roll again", "roll", words)


def _would_deal(context: Context, line: DamageLine) -> str:
    actor = actors.roller(context, line)
    blow = blow_of(line, actor.sheet, context.rules)
    return f"Roll **{typed(blow.statement.text)}** for {typed(actor.name)}'s {typed(blow.subject)}"


@command(
    "damage",
    "Roll a weapon's damage",
    DICE,
    who=ANYONE,
    takes="For example: sword +1, or dagger backstab",
    examples=["", "dagger backstab"],
    preview=_would_deal,
)
def damage(context: Context, line: DamageLine) -> Reply:
    blow = blow_of(line, actors.roller(context, line).sheet, context.rules)
    remarks = wording.notes(blow.notes)
    return _rolled(context, "damage", blow.subject, [blow.statement], line, (), remarks)


def _rolled(
    context: Context,
    command: str,
    subject: str,
    statements: Sequence[Statement],
    shared: Shared | DamageLine,
    buttons: tuple[Button, ...],
    notes: str = "",
) -> Reply:
    actor = actors.roller(context, shared)
    results = Roller(context.dice).roll_all(statements)
    describe = partial(view.account, actor, command, subject, results, notes)
    published = publish(context, Roll((actor,), describe, shared.secrecy, buttons=buttons))
    outlook = without_labels("; ".join(it.text for it in statements)).replace(" ", "")
    if any(it.repeats > 1 for it in statements):
        outlook = f"{len(results)} rolls"
    return Reply(published.messages, {"totals": [it.total for it in results]}, outlook=outlook)
