"""Answering one interaction. Only this knows about ephemeral flags and Discord's deadline."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any, Literal

import aiohttp
import discord

from bot.core.reply import CALLER, Caller, Message, Reply, Table
from bot.gateway import payloads
from bot.gateway.calls import (
    DEADLINE,
    FAILURES,
    Delivery,
    answer,
    error_code,
    report,
    seconds_for,
    send_with,
    upload_size,
)
from bot.gateway.messenger import Messenger
from bot.gateway.readers import everyone_can_read
from bot.gateway.requests import can_post_here

PATIENCE = 1.5  # seconds, of the 3 that Discord allows
_EDIT_SECONDS = 3  # short, since later presses on the message are waiting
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
        self.here = str(interaction.channel_id)
        self.deliveries: list[tuple[Message, Delivery]] = []
        self._state: Literal["fresh", "thinking", "answered", "lost"] = "fresh"
        pressed = interaction.message
        # An answer points at the pressed message, and a follow-up at the first answer.
        self._would_point_at_private = bool(pressed and pressed.flags.ephemeral)
        self._menu_is_stuck = bool(pressed) and "values" in (interaction.data or {})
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
            await _call(defer, _EDIT_SECONDS)
        except FAILURES as error:
            report("a defer", error)
            self._state = "lost"
        else:
            self._state = "thinking" if is_command else "answered"
            self._would_point_at_private |= is_command

    async def stop_waiting(self) -> None:
        """Defer no more, and let a defer that has begun finish."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def update_pressed(self, reply: Reply) -> Reply:
        """Edit the pressed message, if the reply replaces it. Return what is left to deliver."""
        update = next(filter(self._may_replace, reply.messages), None)
        if not update:
            return reply
        # A layout can never be edited back into plain text.
        pressed = self._interaction.message
        is_layout = bool(pressed and pressed.flags.components_v2)
        edit = partial(send_with, self._edit_pressed, update, editing=True, as_layout=is_layout)
        if not await self._try_to_edit(edit, seconds_for(update, _EDIT_SECONDS)):
            return reply
        self.deliveries.append((update, Delivery.SENT))
        return replace(reply, messages=tuple(it for it in reply.messages if it is not update))

    def _may_replace(self, message: Message) -> bool:
        """Let a message take the place only of one that has the same readers."""
        pressed, channel = self._interaction.message, self._interaction.channel
        if not (pressed and message.replaces) or message.is_mail(self.here):
            return False
        if isinstance(message.to, Table):
            return not pressed.flags.ephemeral
        if pressed.flags.ephemeral or not self._interaction.guild_id:
            return True
        return isinstance(channel, discord.abc.GuildChannel) and not everyone_can_read(channel)

    async def _try_to_edit(self, edit: Callable[[], Awaitable[object]], seconds: float) -> bool:
        await self.stop_waiting()
        self._menu_is_stuck = False
        if self._state == "lost":
            return False
        try:
            await _call(edit, seconds)
        except Exception as error:
            report("an edit", error)
            return False
        self._state = "answered"
        return True

    async def _edit_pressed(self, **changes: Any) -> None:
        if self._state == "fresh":
            await self._interaction.response.edit_message(**changes)
        else:
            await self._interaction.edit_original_response(**changes)

    async def deliver(self, reply: Reply) -> None:
        """Send the part of a reply that answers the interaction."""
        if self._state == "fresh" and sum(map(upload_size, reply.messages)) > _SLOW_UPLOAD:
            await self.defer_now()
        if reply.form or reply.messages:
            await self.stop_waiting()
        if reply.form and self._state == "fresh":
            form = payloads.modal(reply.form)
            await _call(partial(self._interaction.response.send_modal, form), DEADLINE)
        elif reply.form:
            await self._answer(Message(CALLER, "That took too long. Press it again.", "warning"))
        if reply.messages and self._menu_is_stuck:
            # A menu keeps its choice, and will not send it again, until its message is edited.
            await self._try_to_edit(self._edit_pressed, _EDIT_SECONDS)
        for message in reply.messages:
            if not message.is_mail(self.here):
                await self.send(message)
        if reply.messages:
            await self._acknowledge()  # in case they all go elsewhere

    async def send(self, message: Message) -> None:
        """Send a message or, if it is refused, its fallback. A failure never widens an audience."""
        if message.is_mail(self.here):
            delivery = await self._messenger.send(message)
        elif isinstance(message.to, Table):
            delivery = await self._to_the_table(message)
        else:
            delivery = Delivery.SENT if await self._answer(message) else Delivery.REFUSED
        self.deliveries.append((message, delivery))
        if delivery is Delivery.REFUSED and message.fallback:
            await self.send(message.fallback)

    async def _to_the_table(self, message: Message) -> Delivery:
        """Answer or post. Others would see an answer to a private message as one to nothing."""
        if self._would_point_at_private and can_post_here(self._interaction):
            await self._acknowledge()
            delivery = await self._post(message)
            if delivery is Delivery.SENT or (delivery is Delivery.TRY_LATER and message.mail_id):
                return delivery
            return Delivery.SENT if await self._answer(message) else delivery
        # The roll stands, so the table should hear of it even if the answer was too late.
        return Delivery.SENT if await self._answer(message) else await self._post(message)

    async def _post(self, message: Message) -> Delivery:
        return await self._messenger.send(replace(message, to=Table(self.here)))

    async def _acknowledge(self) -> None:
        """Stop Discord from showing that the interaction is waiting for its answer."""
        if self._state == "fresh":
            await self.defer_now()
        if self._state == "thinking":
            await self._answer(Message(CALLER, "🎲"))

    async def _answer(self, message: Message) -> bool:
        """Answer or follow up. Return whether that arrived."""
        private = isinstance(message.to, Caller)
        if self._state == "thinking" and not private:
            await self._acknowledge()  # or this would take the defer's place, and be private too
        if self._state == "lost":
            return False
        try:
            await _call(partial(self._respond, message, private), seconds_for(message))
        except Exception as error:
            report("an answer", error)
            if error_code(error) not in _TOO_LATE and message is not _REJECTED:
                await self._answer(_REJECTED)
            # Else a later public message could be the first answer, under the secret words.
            if self._state != "answered":
                self._state = "lost"
            return False
        self._would_point_at_private |= private and self._state == "fresh"
        self._state = "answered"
        return True

    async def _respond(self, message: Message, private: bool) -> None:
        interaction = self._interaction
        if self._state == "fresh":
            await send_with(partial(answer, interaction), message, ephemeral=private)
        elif self._state == "thinking":
            await send_with(interaction.edit_original_response, message, editing=True)
        else:
            await send_with(interaction.followup.send, message, ephemeral=private)


async def _call(request: Callable[[], Awaitable[object]], seconds: float) -> None:
    """Make a request, and again after a dropped connection: a repeat is better than a loss."""
    try:
        async with asyncio.timeout(seconds):
            try:
                await request()
            except aiohttp.ClientConnectionError:
                await request()
    except discord.HTTPException as error:
        if error.code != _ALREADY_ANSWERED:  # which means that an earlier try got there
            raise
