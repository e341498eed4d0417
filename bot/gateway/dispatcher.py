"""Where every interaction arrives: it becomes a Request, runs off the loop, and is answered."""

import asyncio
from contextlib import AsyncExitStack, suppress
from dataclasses import replace

import discord
from cachetools import FIFOCache, TTLCache

from bot.cogs.log.undo import take_back
from bot.core.context import MembershipUnknown
from bot.core.declarations import opens_form
from bot.core.engine import Engine
from bot.core.refusals import failure, refused
from bot.core.reply import CALLER, Message, Reply
from bot.core.request import Request
from bot.core.uploads import check_upload_size
from bot.gateway import payloads, throttle
from bot.gateway.calls import FAILURES
from bot.gateway.messenger import Messenger, invite_link
from bot.gateway.outbox import Outbox, Outcome
from bot.gateway.requests import can_post_here, request_from
from bot.gateway.responder import Responder
from bot.queues.locks import Locks
from bot.queues.runner import Runner
from bot.storage.trouble import CommitInDoubt, StorageTrouble
from rules.text.errors import Refusal

_DRAIN_SECONDS = 5
_CUT_SHORT = "I am restarting, and could not finish that. Look in /log show before trying again."
_SUGGEST_SECONDS = 2  # of the 3 that Discord allows
_DOWNLOAD_SECONDS = 15


class Dispatcher:
    def __init__(self, client: discord.Client, engine: Engine) -> None:
        self.engine, self.runner = engine, Runner(engine)
        self.messenger = Messenger(client)
        self.outbox = Outbox(self.runner.write, self.messenger.send, engine.now)
        self._told_to_finish: TTLCache[tuple[str | None, str], bool] = TTLCache(10_000, ttl=3600)
        self._failed: FIFOCache[str, bool] = FIFOCache(10_000)  # by the interaction's id
        self._throttle = throttle.Throttle()
        self._press_locks = Locks()  # by message
        self._busy: set[asyncio.Task[object]] = set()
        self._closing = False
        self.is_catching_up = False  # after a lost connection, Discord replays what was missed

    async def command(
        self,
        interaction: discord.Interaction,
        words: str = "",
        file: discord.Attachment | None = None,
        can_post: bool = True,
    ) -> None:
        request = request_from(interaction, _command_name(interaction), words)
        if not can_post:
            request = replace(request, can_post=False)
        await self._handle(interaction, request, file)

    async def press(self, interaction: discord.Interaction) -> None:
        """Answer a button or a submitted form."""
        data = dict(interaction.data or {})
        request = request_from(interaction, *payloads.action_in(data))
        answers, can_post = payloads.answers_in(data), can_post_here(interaction)
        await self._handle(interaction, replace(request, answers=answers, can_post=can_post), None)

    async def suggest(self, interaction: discord.Interaction, typed: str) -> list[str]:
        request = request_from(interaction, _command_name(interaction), typed)
        with suppress(TimeoutError, Refusal, StorageTrouble):
            # Late suggestions are of no use, but the rules that they are waiting for will be.
            suggesting = asyncio.shield(self.runner.suggest(request))
            return await asyncio.wait_for(suggesting, _SUGGEST_SECONDS)
        return []

    async def apologise(self, interaction: discord.Interaction, error: BaseException) -> None:
        """Answer an interaction that failed before it could be read."""
        if isinstance(error, discord.app_commands.TransformerError):
            error = Refusal("I cannot see that. Add me to this server with my invite link.")
        await Responder(interaction, self.messenger).deliver(failure(error, "a command"))

    async def _handle(
        self, interaction: discord.Interaction, request: Request, file: discord.Attachment | None
    ) -> None:
        if request.id in self._failed or not self.outbox.locks.take_if_free(request.id):
            return  # a repeat, of a request that has been refused or is being answered
        responder, task = Responder(interaction, self.messenger), asyncio.current_task()
        assert task
        self._busy.add(task)
        replies: list[Reply] = []
        try:
            try:
                await self._answer(responder, interaction, request, file, replies)
            except asyncio.CancelledError:
                await responder.deliver(refused(Refusal(_CUT_SHORT)))
                raise
            except Exception as error:
                self._failed[request.id] = True
                self.outbox.needs_a_look |= isinstance(error, CommitInDoubt)
                await responder.deliver(failure(error, request.action))
            await self._send_mail(responder, replies)
        finally:
            self.outbox.locks.release(request.id)
            self._busy.discard(task)
            await responder.stop_waiting()

    async def _answer(
        self,
        responder: Responder,
        interaction: discord.Interaction,
        request: Request,
        file: discord.Attachment | None,
        replies: list[Reply],
    ) -> None:
        """Answer with each part of the reply, and add the part to `replies`."""
        if self._closing:
            raise Refusal("I am restarting. Try again in a moment.")
        self._throttle.count(request.person.id)
        if interaction.message and not opens_form(request.action):
            async with AsyncExitStack() as turns:
                # Presses on one message take turns, or a slow edit could undo a later one.
                await turns.enter_async_context(self._press_locks.hold(interaction.message.id))
                if request.action == take_back.name:
                    # What an undo may say depends on whether a message in flight arrives.
                    await turns.enter_async_context(self.outbox.locks.hold(request.words))
                replies.append(await self._reply(responder, request, file))
                unsent = await responder.update_pressed(replies[0])
        else:
            replies.append(unsent := await self._reply(responder, request, file))
        await responder.deliver(unsent)
        while rest := await self.runner.rest_of(request, replies[-1]):
            replies.append(rest)
            await responder.deliver(rest)
        if not request.place.has_bot:
            await self._ask_to_finish_installing(responder, request, interaction.application_id)

    async def _send_mail(self, responder: Responder, replies: list[Reply]) -> None:
        """Send DMs and posts, which can be slow, and are due even if the answer failed."""
        for reply in replies:
            for message in reply.messages:
                if message.is_mail(responder.here):
                    await responder.send(message)
        if replies:
            game, here = replies[0].game, responder.here
            await self.outbox.record(Outcome(game, *it, here) for it in responder.deliveries)

    async def _reply(
        self, responder: Responder, request: Request, file: discord.Attachment | None
    ) -> Reply:
        if self.is_catching_up and not opens_form(request.action):
            # Only Discord knows whether it is too late, and the person may have typed it again.
            await responder.defer_now()
        if file:
            request = await self.runner.attach(request, file.filename, await _download(file))
        try:
            return await self.runner.run(request, responder.is_lost)
        except MembershipUnknown as unknown:
            request = await self._as_member(request, unknown.server)
        return await self.runner.run(request, responder.is_lost)

    async def _as_member(self, request: Request, server: str) -> Request:
        try:
            is_member = await self.messenger.is_member(server, request.person.id)
        except FAILURES:
            raise Refusal("Discord did not answer me. Press it again.") from None
        if not is_member:
            raise Refusal("You are no longer in that game's server.")
        return replace(request, person=replace(request.person, member_of=server))

    async def _ask_to_finish_installing(
        self, responder: Responder, request: Request, application: int
    ) -> None:
        if (key := (request.place.server, request.person.id)) not in self._told_to_finish:
            self._told_to_finish[key] = True
            text = (
                "🔌 This server has my commands, but I am not a member, so I cannot send hidden "
                "results or post a Reveal. A manager can finish the install with this link: "
                + invite_link(application)
            )
            await responder.send(Message(CALLER, text, "warning"))

    async def drain(self) -> None:
        """Take no more work, and let what has begun be answered."""
        self._closing = True
        if self._busy:
            await asyncio.wait(self._busy, timeout=_DRAIN_SECONDS)
        for task in self._busy:
            task.cancel()  # each apologises, and any DM stays in the outbox
        if self._busy:
            await asyncio.wait(self._busy, timeout=1)


def _command_name(interaction: discord.Interaction) -> str:
    assert interaction.command
    return interaction.command.qualified_name


async def _download(file: discord.Attachment) -> bytes:
    check_upload_size(file.size)
    try:
        return await asyncio.wait_for(file.read(), _DOWNLOAD_SECONDS)
    except FAILURES:
        raise Refusal("I could not fetch that file from Discord. Attach it again.") from None
