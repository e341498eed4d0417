"""/start: from nothing to a first roll, by taps."""

from dataclasses import replace

from bot.cogs.characters import actors, sheet_card
from bot.cogs.secrets import gm_mail
from bot.core.access import GM, IN_A_GAME
from bot.core.context import Context
from bot.core.declarations import button, command
from bot.core.markup import code, lines, small
from bot.core.prompts import run_as_typed
from bot.core.reply import CALLER, TABLE, Audience, Button, Field, Form, Menu, Message, Reply, Row
from bot.core.topics import SERVER
from rules.house.layers import preset_texts
from rules.text import limits
from rules.text.tidying import tidy

_NO_CLASS = "none of these"


def welcome(to: Audience) -> Message:
    text = lines(
        "🎲 **Welcome to rollunder.** It builds the target, shows its working and rolls.",
        "**GM:** take the chair, choose any other rules, and check the set-up.",
        "**Players:** roll a character or enter your own. Its sheet rolls at a tap.",
        small(f"{code('/help')} has the rest, and {code('/privacy policy')} says what is stored."),
    )
    presets = tuple(Button(name, "rules set", f"preset {name}") for name in preset_texts())
    for_gms = (
        Button("I am the GM", "gm claim", style="primary"),
        check.button("Check the set-up", ""),
    )
    for_players = (
        ask_to_roll.button("Roll a character", ""),
        ask_to_enter.button("Enter a character", ""),
        Button("Try a roll", "char show"),
    )
    return Message(
        to, text, controls=(Row(for_gms), Menu("Choose the rules", presets), Row(for_players))
    )


@command("start", "Set up a game, or join one, by tapping", SERVER, who=IN_A_GAME)
def start(context: Context) -> Reply:
    return Reply((welcome(TABLE),))


def _who_it_is(context: Context) -> tuple[Field, ...]:
    classes = (*list(context.rules.classes)[: limits.CHOICES - 1], _NO_CLASS)
    calling = [Field("Class", classes[0], choices=classes)] if classes[1:] else []
    return (Field("Name", "", limits.NAME_LENGTH), *calling)


def _as_a_line(context: Context) -> str:
    name, *others = map(tidy, context.request.answers)
    named = f'"{name.replace(chr(34), "")}"' if name else ""
    return ", ".join(it for it in (named, *others) if it and it != _NO_CLASS)


@button("start roll", who=IN_A_GAME, opens_form=True, style="primary")
def ask_to_roll(context: Context, _: str) -> Reply:
    return Reply(form=Form("Roll a character", rolled.button("Roll", ""), _who_it_is(context)))


@button("start rolled", who=IN_A_GAME)
def rolled(context: Context, _: str) -> Reply:
    reply = run_as_typed(context, "char roll", _as_a_line(context))
    sheet = sheet_card.message(actors.chosen(context, None), context.rules)
    return replace(reply, messages=(*reply.messages, sheet))


@button("start enter", who=IN_A_GAME, opens_form=True)
def ask_to_enter(context: Context, _: str) -> Reply:
    first = context.rules.attributes[0]
    numbers = Field(
        f"The rest, such as: level 2, {first[:12]} 12, hp 7", "", limits.LINE_LENGTH - 200
    )
    return Reply(
        form=Form("Enter a character", entered.button("Save", ""), (*_who_it_is(context), numbers))
    )


@button("start entered", who=IN_A_GAME)
def entered(context: Context, _: str) -> Reply:
    return run_as_typed(context, "char new", _as_a_line(context))


@button("start check", who=GM)
def check(context: Context, _: str) -> Reply:
    """Try each way in which the bot must reach people, and give the remedy for any that fails."""
    is_member, can_post = context.place.has_bot, context.request.can_post
    text = lines(
        "✅ I am a member of this server."
        if is_member
        else "❌ I am not a member of this server. A manager must use my invite link.",
        "✅ I can post in this channel."
        if can_post
        else "❌ I cannot post here, so Reveal would fail. Give me View Channel and Send Messages.",
        "📨 A test result is on its way to you, by DM or in the GM channel.",
    )
    refused = (
        "❌ I cannot DM you. In this server's Privacy Settings, allow direct messages, or use "
        f"{code('/gm channel')}."
    )
    test = gm_mail.test(
        context, "✅ Hidden results reach you here.", Message(CALLER, refused, "warning")
    )
    return Reply((Message(CALLER, text), *test))
