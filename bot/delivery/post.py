"""Messages that go outside an interaction: by DM, or to a channel."""

import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any

import aiohttp
import discord

from bot.delivery.payloads import message_arguments
from bot.reply import GMs, Message

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
_FILTERED = (200000, 240000)
_CLOSED = (50007, 50278, 40003, 50001, 50013, 10003, 10013)
# Many refused requests get the host's address banned, so a closed door is left alone for a while.
_LEFT_ALONE = 60
_log = logging.getLogger("rollunder")


def error_code(error: BaseException) -> int:
    """Give Discord's code for an error, or 0."""
    return error.code if isinstance(error, discord.HTTPException) else 0


async def send_with(
    send: Callable[..., Awaitable[object]], message: Message, editing: bool = False, **more: Any
) -> None:
    """Send a message and, if a server's filter blocks it, again without people's own words."""
    try:
        await send(**message_arguments(message, True, editing), **more)
    except discord.HTTPException as error:
        if error.code not in _FILTERED:
            raise
        await send(**message_arguments(message, False, editing), **more)


def report(what: str, error: BaseException) -> None:
    """Log a failure to deliver, without the message or the address, which holds a token."""
    _log.warning("Could not deliver %s: %s, code %s", what, type(error).__name__, error_code(error))


class Post:
    """Sends what no interaction can. Each method says whether it got through."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._closed_until: dict[str, float] = {}

    async def to_person(self, person: str, message: Message) -> bool:
        """Send a DM."""

        async def send(**arguments: Any) -> None:
            await (await self._client.create_dm(discord.Object(person))).send(**arguments)

        return person.isdecimal() and await self._try(person, "a DM", send, message)

    async def to_channel(self, channel: str, message: Message) -> bool:
        """Post in a channel."""
        send = self._client.get_partial_messageable(int(channel)).send
        return await self._try(channel, "to a channel", send, message)

    async def to_gms(self, gms: GMs, message: Message, interaction: discord.Interaction) -> None:
        """Send a hidden result. Whatever fails, it waits in the inbox and goes nowhere else."""
        if not gms.channel:
            for gm in gms.ids:
                await self.to_person(gm, message)
        elif await self._is_private(gms.channel, gms.players, interaction):
            await self.to_channel(gms.channel, message)
        elif message.fallback:
            await self.to_channel(gms.channel, message.fallback)

    async def _is_private(
        self, channel_id: str, players: tuple[str, ...], interaction: discord.Interaction
    ) -> bool:
        channel = self._client.get_channel(int(channel_id))
        if not isinstance(channel, discord.abc.GuildChannel) or everyone_can_read(channel):
            return False
        if not players and channel.id == interaction.channel_id:
            return False  # this may be where everyone plays
        for player in players:
            member = interaction.user
            if str(member.id) != player or not isinstance(member, discord.Member):
                try:
                    member = await channel.guild.fetch_member(int(player))
                except discord.NotFound:
                    continue
                except (*FAILURES, ValueError):
                    return False
            if channel.permissions_for(member).view_channel:
                return False
        return True

    async def _try(
        self, door: str, what: str, send: Callable[..., Awaitable[object]], message: Message
    ) -> bool:
        now = time.monotonic()
        if self._closed_until.get(door, 0) > now:
            return False
        try:
            await send_with(send, message)
        except FAILURES as error:
            report(what, error)
            if error_code(error) in _CLOSED:
                still_closed = {
                    key: until for key, until in self._closed_until.items() if until > now
                }
                self._closed_until = still_closed | {door: now + _LEFT_ALONE}
            return False
        return True


def everyone_can_read(channel: discord.abc.GuildChannel) -> bool:
    """Say whether @everyone can read a channel."""
    return channel.permissions_for(channel.guild.default_role).view_channel
