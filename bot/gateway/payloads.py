"""A Message or a Form as discord.py's arguments, within Discord's limits."""

import io
from collections.abc import Sequence
from typing import Any

import discord

from bot.core.layout import rows_of
from bot.core.markup import to_discord, to_plain
from bot.core.reply import Beside, Button, Control, Field, File, Form, Menu, Message, Row
from bot.gateway.command_links import linked
from rules.text.phrasing import clipped

_PLAIN_TEXT, _LAYOUT_TEXT = 2_000, 3_800  # the second leaves room for labels
_MOST_PINGS = 40
_LABEL = 40  # half of what Discord allows, since an emoji counts twice
_FORM_LABEL, _FORM_HINT = 45, 100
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


def _rendered(markup: str, echo: bool) -> str:
    return linked(to_discord(markup, echo))


def _fitted(message: Message, text: str, echo: bool, most: int) -> tuple[str, list[File]]:
    """Give text that fits and, if it had to be cut, the whole of it as a file."""
    if discord_length(text) <= most:
        return text, []
    more = "\n📎 The rest is in the attachment."
    text = _rendered(message.brief or message.text, echo)[:most]
    while discord_length(text + more) > most:
        # Whole lines where possible, so that no cut falls inside some formatting.
        text = text.rpartition("\n")[0] or text[: len(text) // 2]
    return text + more, [File("details.txt", to_plain(message.text).encode())]


def message_arguments(
    message: Message, echo: bool, editing: bool = False, as_layout: bool = False
) -> dict[str, Any]:
    """Give the arguments that send a message, or that edit another into it.

    It is plain text, which notifications show. One that is too long for that, or has buttons
    beside its lines, is a layout (Components V2), and so is an edit of one. There are no embeds,
    since people who turn link previews off cannot see them.
    """
    text = _rendered(message.text, echo)
    has_extras = message.ping or message.controls or message.files or editing or as_layout
    if not has_extras and discord_length(text) < _PLAIN_TEXT:
        return {"content": text}
    pinged = [discord.Object(person) for person in message.ping if person.isdecimal()]
    calls = " ".join(f"<@{it.id}>" for it in pinged[:_MOST_PINGS] if f"<@{it.id}>" not in text)
    room = _PLAIN_TEXT - len(calls) - 1
    wants_layout = discord_length(text) > room or any(
        isinstance(it, Beside) for it in message.controls
    )
    as_layout = as_layout or (wants_layout and not pinged)
    text, overflow = _fitted(message, text, echo, _LAYOUT_TEXT if as_layout else room)
    files = (*message.files, *overflow)

    arguments: dict[str, Any] = {"content": None, "embed": None} if editing else {}
    if as_layout:
        arguments["view"] = _layout(message, text, echo, files)
    else:
        arguments["content"] = f"{text}\n{calls}" if calls else text
        if editing or message.controls:
            arguments["view"] = _view(message.controls)
    if editing or files:
        arguments["attachments" if editing else "files"] = [
            discord.File(io.BytesIO(it.content), it.name, description=clipped(it.alt, 1024) or None)
            for it in files
        ]
    if pinged:
        arguments["allowed_mentions"] = discord.AllowedMentions(
            everyone=False, roles=False, users=pinged[:_MOST_PINGS]
        )
    return arguments


def _items(row: Row | Menu, place: int) -> list[discord.ui.Item[Any]]:
    return [_menu(row, place)] if isinstance(row, Menu) else list(map(_button, row.buttons))


def _view(controls: tuple[Control, ...]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for place, row in enumerate(rows_of(controls)):
        for item in _items(row, place):
            item.row = place
            view.add_item(item)
    # Presses arrive through on_interaction, so discord.py need not remember any view.
    view.stop()
    return view


def _layout(
    message: Message, text: str, echo: bool, files: Sequence[File]
) -> discord.ui.LayoutView:
    box: discord.ui.Container[Any] = discord.ui.Container(accent_colour=_COLOURS[message.tone])
    below: list[Control] = []
    for control in message.controls:
        passage = _rendered(control.passage, echo) if isinstance(control, Beside) else ""
        if not (isinstance(control, Beside) and passage in text):
            below.append(control)
            continue
        before, _, text = text.partition(passage)
        if before.strip():
            box.add_item(discord.ui.TextDisplay(before.strip()))
        box.add_item(discord.ui.Section(passage, accessory=_button(control.button)))
    if text.strip():
        box.add_item(discord.ui.TextDisplay(text.strip()))
    for file in files:
        address = f"attachment://{file.name}"
        picture = (
            discord.ui.MediaGallery[Any](discord.MediaGalleryItem(address)) if file.alt else None
        )
        box.add_item(picture or discord.ui.File(address))
    for place, row in enumerate(rows_of(below)):
        box.add_item(discord.ui.ActionRow(*_items(row, place)))
    view = discord.ui.LayoutView(timeout=None)
    view.add_item(box)
    view.stop()
    return view


def _button(button: Button) -> discord.ui.Button[Any]:
    label, style = clipped(button.label, _LABEL), discord.ButtonStyle[button.style]
    return discord.ui.Button(label=label, style=style, custom_id=custom_id(button))


def _menu(menu: Menu, row: int) -> discord.ui.Select[Any]:
    options = [
        discord.SelectOption(label=clipped(it.label, _LABEL), value=custom_id(it))
        for it in menu.buttons
    ]
    return discord.ui.Select(custom_id=f"menu {row}", placeholder=menu.placeholder, options=options)


def modal(form: Form) -> discord.ui.Modal:
    title = clipped(form.title, _FORM_LABEL)
    shown = discord.ui.Modal(title=title, custom_id=custom_id(form.submit))
    for place, field in enumerate(form.fields):
        label = clipped(field.label, _FORM_LABEL)
        whole = None if label == field.label else clipped(field.label, _FORM_HINT)
        box = _input(field, str(place))
        shown.add_item(discord.ui.Label(text=label, description=whole, component=box))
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
