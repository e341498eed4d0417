"""A Message or a Form as discord.py's arguments, within Discord's limits."""

import io
from typing import Any

import discord

from bot.core.markup import to_discord, to_plain
from bot.core.reply import Button, File, Form, Message
from rules.text.phrasing import clipped

_DESCRIPTION = 4096
_PREFIX = "ru|"
_COLOURS = {
    "plain": 0x7F93FF,
    "success": 0x3BA55D,
    "failure": 0xED4245,
    "secret": 0x9B59B6,
    "warning": 0xF0B232,
}


def custom_id(action: str, argument: str) -> str:
    """Pack an action into the id that Discord sends back."""
    return f"{_PREFIX}{action}|{argument}"


def action_in(packed: str) -> tuple[str, str]:
    """Unpack such an id."""
    action, _, argument = packed.removeprefix(_PREFIX).partition("|")
    return action, argument


def _length(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def _fitted(message: Message, echo: bool) -> tuple[str, list[File]]:
    """Give text that fits an embed and, if it had to be cut, the whole of it as a file."""
    text = to_discord(message.text, echo)
    if _length(text) <= _DESCRIPTION:
        return text, []
    more = "\n📎 The rest is in the attachment."
    text = to_discord(message.brief or message.text, echo)[:_DESCRIPTION]
    while _length(text + more) > _DESCRIPTION:
        # Whole lines where possible, so that no cut falls inside some formatting.
        text = text.rpartition("\n")[0] or text[: len(text) // 2]
    return text + more, [File("details.txt", to_plain(message.text).encode())]


def message_arguments(message: Message, echo: bool, editing: bool = False) -> dict[str, Any]:
    """Give the arguments that send a message, or that edit another into it."""
    text, overflow = _fitted(message, echo)
    embed = discord.Embed(description=text, colour=_COLOURS[message.tone])
    files = []
    for file in (*message.files, *overflow):
        files.append(
            discord.File(
                io.BytesIO(file.content), file.name, description=clipped(file.alt, 1024) or None
            )
        )
        if file.alt:
            embed.set_image(url=f"attachment://{file.name}")
    arguments: dict[str, Any] = {"embed": embed}
    if editing or files:
        arguments["attachments" if editing else "files"] = files
    if editing or message.buttons:
        arguments["view"] = _view(message.buttons)
    if pinged := [discord.Object(person) for person in message.ping if person.isdecimal()]:
        arguments["content"] = " ".join(f"<@{person.id}>" for person in pinged)
        arguments["allowed_mentions"] = discord.AllowedMentions(
            everyone=False, roles=False, users=pinged
        )
    return arguments


def _view(buttons: tuple[Button, ...]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in buttons[:25]:
        packed = custom_id(button.action, button.argument)
        style = discord.ButtonStyle[button.style]
        view.add_item(
            discord.ui.Button(label=clipped(button.label, 40), style=style, custom_id=packed)
        )
    # Presses arrive through on_interaction, so discord.py need not remember any view.
    view.stop()
    return view


def modal(form: Form) -> discord.ui.Modal:
    """Give a form as a modal."""
    shown = discord.ui.Modal(title=form.title, custom_id=custom_id(form.action, form.argument))
    for place, field in enumerate(form.fields):
        style = discord.TextStyle.paragraph if field.most > 100 else discord.TextStyle.short
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=str(place),
            default=field.value or None,
            required=False,
            max_length=field.most,
            style=style,
        )
        shown.add_item(discord.ui.Label(text=field.label, component=box))
    shown.stop()
    return shown


def answers_in(data: Any) -> tuple[str, ...]:
    """Read a submitted modal's boxes, in their order."""
    boxes = [
        box
        for row in data.get("components", ())
        for box in row.get("components") or [row["component"]]
    ]
    return tuple(box.get("value") or "" for box in sorted(boxes, key=lambda box: box["custom_id"]))
