"""/roll, /damage and /macro."""

import re
from collections.abc import Sequence
from functools import partial

from bot.cogs.characters import actors
from bot.cogs.dice import view
from bot.cogs.dice.macros import macro_names, usable_macros
from bot.cogs.secrets.publishing import Roll, publish
from bot.core import wording
from bot.core.access import ANYONE
from bot.core.context import Context
from bot.core.declarations import button, command
from bot.core.prompts import repeat_button
from bot.core.reply import Button, Reply
from bot.core.topics import DICE
from rules.dice.parser import parse_dice
from rules.dice.roller import Roller
from rules.dice.tree import Statement
from rules.game.line import Secrecy
from rules.text.errors import Offer, Refusal, inside_line
from rules.text.phrasing import clipped, closest
from rules.text.tidying import ARTICLES, tidy
from rules.words.damage_line import SIZES, parse_blow
from rules.words.roll_line import expand_macro, is_notation, split_secrecy

_LONGEST_IN_A_BUTTON = 80


def read_roll(context: Context, words: str) -> tuple[str, str, Secrecy | None]:
    """Give a line's macro name if it has one, its notation, and its secrecy."""
    words, secrecy = split_secrecy(tidy(words))
    if is_notation(words):
        return "", words, secrecy
    macros = usable_macros(context)
    with inside_line(after=secrecy or ""):
        if expanded := expand_macro(words, macros):
            notation, own_secrecy = split_secrecy(expanded[1])
            return expanded[0], notation, secrecy or own_secrecy
        guess = closest(words, macros)
        if not guess and (dice := re.search(r"(?i)\b[0-9]*d ?[0-9%].*?(?= [a-z]{2}|$)", words)):
            others = f"{words[: dice.start()]}{words[dice.end() :]}".strip()
            guess = f"{dice[0].replace('d ', 'd')} {'' if others in ARTICLES else others}".strip()
        raise Refusal(
            f"“{clipped(words, 40)}” starts with neither dice nor the name of a macro. For a "
            "check, use /check."
            if words
            else "Say what to roll.",
            Offer(guess, guess) if guess else Offer("2d6+1"),
        )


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
    name, notation, secrecy = read_roll(context, words)
    # A correction must never turn a secret roll into a public one.
    with inside_line(before=secrecy or "", command="roll"):
        statements = parse_dice(notation)
    buttons = () if secrecy else (_again_button(context, notation),)
    return _rolled(context, "roll", name, statements, secrecy, buttons)


@button("again", who=ANYONE)
def again(context: Context, words: str) -> Reply:
    return roll.run(context, words)


def _again_button(context: Context, words: str) -> Button:
    """A short roll rides in its button, and so never expires."""
    if len(words) <= _LONGEST_IN_A_BUTTON and words.isascii():
        return again.button("Roll again", words)
    return repeat_button(context, "Roll again", "roll", words)


@command(
    "damage",
    "Roll a weapon's damage",
    DICE,
    who=ANYONE,
    takes="For example: sword +1, or dagger backstab",
    examples=["dagger backstab"],
    complete=lambda context, _: [*context.rules.weapons, "backstab", *SIZES],
)
def damage(context: Context, words: str) -> Reply:
    blow = parse_blow(words, context.rules)
    subject = ", ".join(filter(None, ("damage", blow.weapon, "backstab" * blow.backstab)))
    statement = blow.statement._replace(note=blow.label)
    return _rolled(
        context, "damage", subject, [statement], blow.secrecy, (), wording.notes(blow.notes)
    )


def _rolled(
    context: Context,
    command: str,
    subject: str,
    statements: Sequence[Statement],
    secrecy: Secrecy | None,
    buttons: tuple[Button, ...],
    notes: str = "",
) -> Reply:
    actor = actors.caller(context)
    results = Roller(context.dice).roll_all(statements)
    describe = partial(view.account, actor, command, subject, results, notes)
    published = publish(context, Roll((actor,), describe, secrecy, buttons=buttons))
    return Reply(published.messages, {"totals": [rolled.total for rolled in results]})
