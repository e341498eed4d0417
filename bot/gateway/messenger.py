"""Messages that go outside an interaction: by DM, or to a channel."""

import zlib
from dataclasses import replace

import discord
from cachetools import TTLCache

from bot.core.markup import lines
from bot.core.reply import TABLE, GmChannel, GMs, Message, Player, Table
from bot.gateway import notices
from bot.gateway.calls import (
    Delivery,
    deadline,
    error_code,
    may_pass,
    report,
    seconds_for,
    send_with,
)
from bot.gateway.readers import everyone_can_read, first_reader
from bot.storage.housekeeping import DAY
from rules.text import limits

_UNREACHABLE_CODES = (50007, 50278, 50001, 50013, 10003, 10013)
_NO_SUCH_MEMBER = (10007, 10013, 10004)
_MOST_REMEMBERED = 10_000
# Interactions need none of these. They let Reveal and the GM channel post.
_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
)


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=_PERMISSIONS)


def can_post_in(channel: discord.abc.GuildChannel) -> bool:
    allowed = channel.permissions_for(channel.guild.me)
    return allowed.view_channel and allowed.send_messages


class Messenger:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        # Many refused requests get the host's address banned, so those who refuse get a rest.
        self._refusing: TTLCache[str, bool] = TTLCache(_MOST_REMEMBERED, ttl=60)
        # A GM who keeps DMs closed is reminded of it now and then, not at every roll.
        self._reported: TTLCache[tuple[str, ...], bool] = TTLCache(_MOST_REMEMBERED, ttl=3600)
        # While a message waits for one GM, the others are not sent it again.
        self._served: TTLCache[str, set[str]] = TTLCache(_MOST_REMEMBERED, ttl=DAY)

    async def send(self, message: Message) -> Delivery:
        """Send a message, under a deadline for each reader. It never raises."""
        match message.to:
            case Player(person):
                return await self._to_person(person, message)
            case GMs() as gms:
                return await self._to_gms(gms, message)
            case Table(str(channel)):
                return await self._to_channel(channel, message)
        return Delivery.REFUSED

    async def is_member(self, server: str, person: str) -> bool:
        """Ask Discord whether someone is still in a server. Raises FAILURES if it cannot say."""
        try:
            async with deadline(self._client):
                await self._client.http.get_member(server, person)
        except discord.NotFound as error:
            return error.code not in _NO_SUCH_MEMBER
        except discord.Forbidden:
            return False
        return True

    async def _to_person(self, person: str, message: Message, server: str = "") -> Delivery:
        """Send a DM. Given a server, send it only if the person is still a member."""
        if not person.isdecimal() or person in self._refusing:
            return Delivery.REFUSED
        try:
            async with deadline(self._client, seconds_for(message)):
                if server and not await self.is_member(server, person):
                    return Delivery.REFUSED
                channel = await self._client.create_dm(discord.Object(person))
                await send_with(channel.send, message, nonce=_nonce(message, person))
        except Exception as error:
            return self._failed("a DM", person, error)
        return Delivery.SENT

    async def _to_channel(self, channel: str, message: Message) -> Delivery:
        try:
            send = self._client.get_partial_messageable(int(channel)).send
            async with deadline(self._client, seconds_for(message)):
                await send_with(send, message, nonce=_nonce(message, channel))
        except Exception as error:
            return self._failed("a post", channel, error)
        return Delivery.SENT

    def _failed(self, what: str, recipient: str, error: BaseException) -> Delivery:
        report(what, error)
        if error_code(error) in _UNREACHABLE_CODES:
            self._refusing[recipient] = True
        return Delivery.TRY_LATER if may_pass(error) else Delivery.REFUSED

    async def _to_gms(self, gms: GMs, message: Message) -> Delivery:
        """Try the GM channel, then DMs. Whatever fails, nothing goes to a player."""
        if gms.channel:
            problem = await self._to_gm_channel(gms.channel, message)
            if not problem:
                return Delivery.SENT
            message = replace(message, text=lines(message.text, problem))
        served = self._served.pop(message.mail_id, set())
        waiting = (gm for gm in gms.ids if gm not in served)
        outcomes = {gm: await self._to_person(gm, message, gms.server) for gm in waiting}
        served.update(gm for gm, it in outcomes.items() if it is Delivery.SENT)
        if Delivery.TRY_LATER in outcomes.values():
            if message.mail_id:
                self._served[message.mail_id] = served
            return Delivery.TRY_LATER
        if served or not gms.ids:
            return Delivery.SENT
        if not message.fallback:
            return Delivery.REFUSED
        key = (gms.server, *gms.ids)
        if key in self._reported:
            return Delivery.SENT
        self._reported[key] = True
        return Delivery.REFUSED

    async def _to_gm_channel(self, wanted: GmChannel, message: Message) -> str | None:
        """Post a hidden result, or only its button if a player can read it. Give any problem."""
        channel = self._client.get_channel(int(wanted.id))
        if (
            not isinstance(channel, discord.abc.GuildChannel)
            or wanted.id in self._refusing
            or not can_post_in(channel)
        ):
            return notices.cannot_post(wanted.id)
        if len(wanted.players) > limits.READERS_CHECKED:
            return notices.too_many_to_check(wanted.id)
        try:
            reader = await self._player_who_can_read(channel, wanted)
        except Exception as error:
            report("to a GM channel", error)
            return notices.cannot_post(wanted.id)
        if reader:
            if not wanted.stand_in:
                return notices.can_be_read(wanted.id, reader)
            text = notices.behind_the_button(reader)
            message = Message(TABLE, text, "secret", (wanted.stand_in,))
        is_sent = await self._to_channel(wanted.id, message) is Delivery.SENT
        return None if is_sent else notices.cannot_post(wanted.id)

    async def _player_who_can_read(
        self, channel: discord.abc.GuildChannel, wanted: GmChannel
    ) -> str | None:
        if wanted.is_shared or everyone_can_read(channel):
            return notices.EVERYONE
        async with deadline(self._client):
            return await first_reader(channel, wanted.players)


def _nonce(message: Message, recipient: str) -> str | None:
    """Name a message, so that Discord drops a repeat of one that did get through."""
    if not message.mail_id:
        return None
    return f"{message.mail_id[-16:]}{zlib.crc32(f'{message.mail_id}{recipient}'.encode()):x}"
