"""Making the commands that a message names tappable."""

import re
from collections.abc import Iterable

from discord import app_commands

from bot.core.declarations import COMMANDS

# A line to type is left alone if it has more than the command, since a tap cannot fill it in.
_NAMED = re.compile(
    r"`/(?P<alone>[a-z]+(?: [a-z]+)?)`|`[^`]*`|(?<![^\s(])/(?P<top>[a-z]+)(?P<verb> [a-z]+)?"
)
_ids: dict[str, int] = {}


def remember(commands: Iterable[app_commands.AppCommand]) -> None:
    _ids.update({command.name: command.id for command in commands})


def linked(text: str) -> str:
    return _NAMED.sub(_link, text) if _ids and "/" in text else text


def _link(found: re.Match[str]) -> str:
    name, rest = found["alone"] or f"{found['top']}{found['verb'] or ''}", ""
    if found["top"] and name not in COMMANDS:
        name, rest = found["top"], found["verb"] or ""
    command_id = _ids.get(name.partition(" ")[0]) if name in COMMANDS else None
    return f"</{name}:{command_id}>{rest}" if command_id else found[0]
