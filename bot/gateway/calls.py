"""Asking something of Discord: how long we wait, and what a failure means."""

import asyncio
import logging
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from enum import Enum, auto
from typing import Any

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.core.reply import Message
from bot.gateway.payloads import message_arguments

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)  # a timeout is an OSError
DEADLINE = 10  # seconds. discord.py would wait for 300
_SLOWEST_UPLOAD = 50_000  # bytes a second
_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_EPHEMERAL = discord.MessageFlags(ephemeral=True).value
_AUTOMOD_CODES = (200000, 240000)
_DMS_OPENED_TOO_FAST = 40003
_log = logging.getLogger("rollunder")


class Delivery(Enum):
    SENT = auto()
    REFUSED = auto()
    TRY_LATER = auto()


@asynccontextmanager
async def deadline(client: discord.Client, seconds: float = DEADLINE) -> AsyncIterator[None]:
    """Raise TimeoutError if the bot's own requests take too long."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        # A request that is cancelled during a global rate limit leaves all others paused for good.
        client.http._global_over.set()
        raise


def upload_size(message: Message) -> int:
    return sum(len(file.content) for file in message.files)


def seconds_for(message: Message, at_least: float = DEADLINE) -> float:
    return at_least + upload_size(message) / _SLOWEST_UPLOAD


async def send_with(
    send: Callable[..., Awaitable[object]],
    message: Message,
    editing: bool = False,
    as_layout: bool = False,
    **more: Any,
) -> None:
    """Send a message and, if a server's filter blocks it, again without people's own words."""
    try:
        await send(**message_arguments(message, True, editing, as_layout), **more)
    except discord.HTTPException as error:
        if error.code not in _AUTOMOD_CODES:
            raise
        await send(**message_arguments(message, False, editing, as_layout), **more)


async def answer(interaction: discord.Interaction, **arguments: Any) -> None:
    """Send an interaction its first answer.

    discord.py asks for each answer back and parses it, at a twentieth of a whole command's cost. So
    plain text, which most answers are, goes to its transport directly.
    """
    if arguments.keys() != {"content", "ephemeral"}:
        await interaction.response.send_message(**arguments)
        return
    kind, flags = (
        discord.InteractionResponseType.channel_message,
        _EPHEMERAL * arguments["ephemeral"],
    )
    message = {"content": arguments["content"], "flags": flags, "allowed_mentions": {"parse": []}}
    route = Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)
    payload = {"type": kind.value, "data": message}
    await async_context.get().request(route, interaction._session, payload=payload)
    interaction.response._response_type = kind


def error_code(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def may_pass(error: BaseException) -> bool:
    """Return whether the same request could succeed later."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429 or error.code == _DMS_OPENED_TOO_FAST
    return isinstance(error, FAILURES)


def report(what: str, error: BaseException) -> None:
    """Log a failure to deliver, without its text, which can hold a secret or a token."""
    kind = type(error).__name__
    if isinstance(error, FAILURES):
        _log.warning("Could not deliver %s: %s, code %s", what, kind, error_code(error))
    else:
        frames = "".join(traceback.format_tb(error.__traceback__))
        _log.error("Could not build %s: %s\n%s", what, kind, frames)
