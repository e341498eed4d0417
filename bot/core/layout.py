"""Fitting a message's buttons and menus into rows, and its rows into messages."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.core.reply import Beside, Button, Control, Menu, Message, Row

T = TypeVar("T")

ROWS, BUTTONS_IN_A_ROW, MENU_OPTIONS = 5, 5, 25


def rows_of(controls: Sequence[Control]) -> list[Row | Menu]:
    """Pack loose buttons into rows, and split a row or a menu that is too long."""
    groups: list[list[Button] | Row | Menu] = []
    for control in (it.button if isinstance(it, Beside) else it for it in controls):
        if not isinstance(control, Button):
            groups.append(control)
        elif groups and isinstance(groups[-1], list):
            groups[-1].append(control)
        else:
            groups.append([control])

    rows: list[Row | Menu] = []
    for group in groups:
        if isinstance(group, Menu):
            rows += (replace(group, buttons=it) for it in _chunks(group.buttons, MENU_OPTIONS))
        else:
            buttons = group if isinstance(group, list) else group.buttons
            rows += map(Row, _chunks(buttons, BUTTONS_IN_A_ROW))
    return rows


def fitted(message: Message) -> list[Message]:
    """Give a message, and after it as many more as its rows need."""
    if len(rows := rows_of(message.controls)) <= ROWS:
        return [message]
    first, *others = _chunks(rows, ROWS)
    more = (Message(message.to, "… and more:", message.tone, it) for it in others)
    return [replace(message, controls=first), *more]


def _chunks(items: Sequence[T], size: int) -> Iterator[tuple[T, ...]]:
    return (tuple(items[at : at + size]) for at in range(0, len(items), size))
