"""Answering one interaction. Only this knows about ephemeral flags and Discord's deadline."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Literal

import aiohttp
import discord

from bot.core.reply import CALLER, Caller, Message, Reply, Table
from bot.gateway import payloads
from bot.gateway.messenger import (
    FAILURES,
    Delivery,
    Messenger,
    error_code,
    everyone_can_read,
    report,
    send_with,
)
from bot.gateway.requests import can_post_here

PATIENCE = 1.5  # seconds, of the 3 that Discord allows
_SLOW_UPLOAD = 256 * 1024  # bytes, which on a home line could miss the deadline
_ALREADY_ANSWERED = 40060
_TOO_LATE = (10062, 10015, 50027)
_REJECTED = Message(
    CALLER,
    "That was done, but Discord would not take my answer. Any roll is in /log show.",
    "warning",
)


class Responder:
    """An interaction's answer, deferred in private if it is slow in coming."""

    def __init__(self, interaction: discord.Interaction, messenger: Messenger) -> None:
        self._interaction, self._messenger = interaction, messenger
        self._here = str(interaction.channel_id)
        self._state: Literal["fresh", "thinking", "answered", "lost"] = "fresh"
        self._began_in_private = False
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self._start_deferring)

    def is_lost(self) -> bool:
        return self._state == "lost"

    def _start_deferring(self) -> None:
        self._deferring = self._deferring or asyncio.create_task(self._defer())

    async def defer_now(self) -> None:
        """Find out, by deferring, whether Discord will still take an answer."""
        self._start_deferring()
        await self.stop_waiting()

    async def _defer(self) -> None:
        # A command's defer is private, since the answer may be a refusal. A button's is unseen.
        is_command = self._interaction.type == discord.InteractionType.application_command
        defer = partial(self._interaction.response.defer, ephemeral=is_command, thinking=is_command)
        try:
            await self._send_with_retry(defer)
            self._state = "thinking" if is_command else "answered"
        except FAILURES as error:
            report("a defer", error)
            self._state = "lost"

    async def _send_with_retry(self, send: Callable[[], Awaitable[object]]) -> None:
        """Send, and retry after a dropped connection if that cannot post the message twice."""
        try:
            try:
                await send()
            except aiohttp.ClientConnectionError:
                if self._state == "answered":
                    raise
                await send()
        except discord.HTTPException as error:
            if error.code != _ALREADY_ANSWERED:  # which means that an earlier try got there
                raise

    async def stop_waiting(self) -> None:
        """Defer no more, and let a defer that has begun finish."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def deliver(self, reply: Reply) -> None:
        """Send the part of a reply that answers the interaction."""
        sizes = (len(file.content) for message in reply.messages for file in message.files)
        if self._state == "fresh" and sum(sizes) > _SLOW_UPLOAD:
            await self.defer_now()
        if reply.form or reply.messages:
            await self.stop_waiting()
        if reply.form and self._state == "fresh":
            await self._interaction.response.send_modal(payloads.modal(reply.form))
        elif reply.form:
            await self._answer(Message(CALLER, "That took too long. Press it again.", "warning"))
        for message in reply.messages:
            if not message.is_mail(self._here):
                await self.send(message)

    async def send(self, message: Message) -> Delivery:
        """Send a message or, if it is refused, its fallback. A failure never widens an audience."""
        if message.is_mail(self._here):
            delivery = await self._messenger.send(message)
        elif await self._posted_apart(message) or await self._answer(message):
            delivery = Delivery.SENT
        elif isinstance(message.to, Table):
            # The roll stands, so the table should hear of it even if the answer was too late.
            delivery = await self._messenger.send(replace(message, to=Table(self._here)))
        else:
            delivery = Delivery.REFUSED
        if delivery is Delivery.REFUSED and message.fallback:
            await self.send(message.fallback)
        return delivery

    async def _posted_apart(self, message: Message) -> bool:
        """Post what follows a private answer by itself. As a follow-up, it would point at that."""
        if not (self._began_in_private and isinstance(message.to, Table)) or message.replaces:
            return False
        posted = replace(message, to=Table(self._here))
        return (
            can_post_here(self._interaction) and await self._messenger.send(posted) is Delivery.SENT
        )

    async def _answer(self, message: Message) -> bool:
        if self._state == "lost":
            return False
        try:
            await self._send_with_retry(partial(self._respond, message))
        except FAILURES as error:
            report("an answer", error)
            if error_code(error) not in _TOO_LATE and message is not _REJECTED:
                await self._answer(_REJECTED)
            # Else a later public message could be the first answer, under the secret words.
            if self._state != "answered":
                self._state = "lost"
            return False
        if self._state != "answered" and self._interaction.message is None:
            self._began_in_private = isinstance(message.to, Caller)
        self._state = "answered"
        return True

    async def _respond(self, message: Message) -> None:
        interaction, private = self._interaction, isinstance(message.to, Caller)
        if message.replaces and self._may_replace(private):
            is_fresh = self._state == "fresh"
            edit = (
                interaction.response.edit_message
                if is_fresh
                else interaction.edit_original_response
            )
            # A layout can never be edited back into plain text.
            is_layout = bool(interaction.message and interaction.message.flags.components_v2)
            await send_with(edit, message, editing=True, as_layout=is_layout)
        elif self._state == "fresh":
            await send_with(interaction.response.send_message, message, ephemeral=private)
        elif self._state == "thinking" and private:
            await send_with(interaction.edit_original_response, message, editing=True)
        else:
            if self._state == "thinking":
                # The first follow-up would take the defer's place, and so be private too.
                await interaction.edit_original_response(content="🎲")
            await send_with(interaction.followup.send, message, ephemeral=private)

    def _may_replace(self, private: bool) -> bool:
        """Never let private text take the place of a message that everyone can read."""
        pressed, channel = self._interaction.message, self._interaction.channel
        if not pressed:
            return False
        if not private or pressed.flags.ephemeral or not self._interaction.guild_id:
            return True
        return isinstance(channel, discord.abc.GuildChannel) and not everyone_can_read(channel)
