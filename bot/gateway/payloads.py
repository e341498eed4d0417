"""A Message or a Form as discord.py's arguments, within Discord's limits."""

import io
from typing import Any

import discord

from bot.core.layout import rows_of
from bot.core.markup import to_discord, to_plain
from bot.core.reply import Button, Control, Field, File, Form, Menu, Message
from rules.text.phrasing import clipped

_DESCRIPTION = 4096
_LABEL = 40  # half of what Discord allows, since an emoji counts twice
_PREFIX = "ru|"
_COLOURS = {
    "plain": 0x7F93FF,
    "success": 0x3BA55D,
    "failure": 0xED4245,
    "secret": 0x9B59B6,
    "warning": 0xF0B232,
}


def custom_id(button: Button) -> str:
    return f"{_PREFIX}{button.action}|{button.argument}"


def action_in(data: Any) -> tuple[str, str]:
    """Unpack the action and the argument of a press. A menu's are in its chosen option."""
    packed = str((data.get("values") or [data.get("custom_id")])[0])
    action, _, argument = packed.removeprefix(_PREFIX).partition("|")
    return action, argument


def discord_length(text: str) -> int:
    """Count as Discord does, with most emoji as two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def _fitted(message: Message, echo: bool) -> tuple[str, list[File]]:
    """Give text that fits an embed and, if it had to be cut, the whole of it as a file."""
    text = to_discord(message.text, echo)
    if discord_length(text) <= _DESCRIPTION:
        return text, []
    more = "\n📎 The rest is in the attachment."
    text = to_discord(message.brief or message.text, echo)[:_DESCRIPTION]
    while discord_length(text + more) > _DESCRIPTION:
        # Whole lines where possible, so that no cut falls inside some formatting.
        text = text.rpartition("\n")[0] or text[: len(text) // 2]
    return text + more, [File("details.txt", to_plain(message.text).encode())]


def message_arguments(message: Message, echo: bool, editing: bool = False) -> dict[str, Any]:
    """Give the arguments that send a message, or that edit another into it."""
    text, overflow = _fitted(message, echo)
    embed = discord.Embed(description=text, colour=_COLOURS[message.tone])
    files = []
    for file in (*message.files, *overflow):
        alt = clipped(file.alt, 1024) or None
        files.append(discord.File(io.BytesIO(file.content), file.name, description=alt))
        if file.alt:
            embed.set_image(url=f"attachment://{file.name}")
    arguments: dict[str, Any] = {"embed": embed}
    if editing or files:
        arguments["attachments" if editing else "files"] = files
    if editing or message.controls:
        arguments["view"] = _view(message.controls)
    if pinged := [discord.Object(person) for person in message.ping if person.isdecimal()]:
        arguments["content"] = " ".join(f"<@{person.id}>" for person in pinged)
        arguments["allowed_mentions"] = discord.AllowedMentions(
            everyone=False, roles=False, users=pinged
        )
    return arguments


def _view(controls: tuple[Control, ...]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for place, row in enumerate(rows_of(controls)):
        if isinstance(row, Menu):
            view.add_item(_menu(row, place))
        else:
            for button in row.buttons:
                view.add_item(_button(button, place))
    # Presses arrive through on_interaction, so discord.py need not remember any view.
    view.stop()
    return view


def _button(button: Button, row: int) -> discord.ui.Button[Any]:
    label, style = clipped(button.label, _LABEL), discord.ButtonStyle[button.style]
    return discord.ui.Button(label=label, style=style, custom_id=custom_id(button), row=row)


def _menu(menu: Menu, row: int) -> discord.ui.Select[Any]:
    options = [
        discord.SelectOption(label=clipped(it.label, _LABEL), value=custom_id(it))
        for it in menu.buttons
    ]
    return discord.ui.Select(
        custom_id=f"menu {row}", placeholder=menu.placeholder, options=options, row=row
    )


def modal(form: Form) -> discord.ui.Modal:
    shown = discord.ui.Modal(title=form.title, custom_id=custom_id(form.submit))
    for place, field in enumerate(form.fields):
        shown.add_item(discord.ui.Label(text=field.label, component=_input(field, str(place))))
    shown.stop()
    return shown


def _input(field: Field, name: str) -> discord.ui.Item[Any]:
    if field.choices:
        options = [
            discord.SelectOption(label=it, default=it == field.value) for it in field.choices
        ]
        return discord.ui.Select(custom_id=name, options=options)
    style = discord.TextStyle.paragraph if field.most > 100 else discord.TextStyle.short
    return discord.ui.TextInput(
        custom_id=name,
        default=field.value or None,
        required=False,
        max_length=field.most,
        style=style,
    )


def answers_in(data: Any) -> tuple[str, ...]:
    """Read a submitted modal's answers, in their order. A box has a value, and a menu values."""
    rows = data.get("components", ())
    inputs = [it for row in rows for it in row.get("components") or [row["component"]]]
    inputs.sort(key=lambda it: it["custom_id"])
    return tuple(it.get("value") or "".join(it.get("values", ())) for it in inputs)
