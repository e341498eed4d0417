"""Where every interaction arrives: it becomes a Request, runs off the loop, and is answered."""

import asyncio
import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import replace
from typing import TypeVar
from weakref import WeakValueDictionary

import discord
from cachetools import TTLCache

from bot.actions.routes import OPENS_A_FORM
from bot.core.engine import Engine
from bot.core.refusals import apology, refused
from bot.core.reply import CALLER, Message, Reply
from bot.core.request import Person, Place, Request, check_upload_size
from bot.core.workers import Workers
from bot.gateway import payloads, throttle
from bot.gateway.messenger import FAILURES, Messenger, invite_link
from bot.gateway.outbox import Outbox
from bot.gateway.responder import Responder
from bot.storage.database import Db
from rules.text.errors import Refusal
from rules.text.tidying import visible

T = TypeVar("T")
_NOT_A_MENTION = re.compile(r"<(?=@(?![!&]?[0-9]{1,20}>))")
_DRAIN_SECONDS = 8


def request_from(interaction: discord.Interaction, action: str, words: str) -> Request:
    """Describe an interaction without any of discord.py's types."""
    user, channel = interaction.user, interaction.channel
    only_user_installed = (
        interaction.is_user_integration() and not interaction.is_guild_integration()
    )
    server = None if only_user_installed else interaction.guild_id
    parent = channel.parent_id if isinstance(channel, discord.Thread) else None
    home = channel.parent if isinstance(channel, discord.Thread) else channel
    category = getattr(home, "category_id", None)
    roles = (
        frozenset(str(role.id) for role in user.roles if role)
        if isinstance(user, discord.Member)
        else frozenset()
    )
    permissions = interaction.permissions
    return Request(
        id=str(interaction.id),
        person=Person(
            str(user.id),
            visible(user.display_name),
            permissions.manage_guild or permissions.administrator,
            roles,
        ),
        place=Place(
            _text(server),
            str(interaction.channel_id),
            _text(parent),
            _text(category),
            knows_category=bool(home or not parent),
            has_bot=not server or interaction.client.get_guild(server) is not None,
        ),
        action=action,
        words=_NOT_A_MENTION.sub("", words),
        keeps_mail=True,
    )


def _text(snowflake: int | None) -> str | None:
    return None if snowflake is None else str(snowflake)


class Dispatcher:
    """Runs requests on one writer thread, and reads on another."""

    def __init__(self, client: discord.Client, engine: Engine) -> None:
        self.engine = engine
        self.messenger = Messenger(client)
        self.outbox = Outbox(self.write)
        self._told_to_finish: TTLCache[tuple[str | None, str], bool] = TTLCache(10_000, ttl=3600)
        self._writer = ThreadPoolExecutor(1, "writer")
        self._readers = ThreadPoolExecutor(2, "reader")
        self._workers = Workers()
        self._throttle = throttle.Throttle()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._busy: set[asyncio.Task[object]] = set()
        self._closing = False
        self.is_catching_up = False  # after a lost connection, Discord replays what was missed

    async def command(
        self,
        interaction: discord.Interaction,
        name: str,
        words: str,
        file: discord.Attachment | None,
        can_post: bool,
    ) -> None:
        """Answer a slash command."""
        request = request_from(interaction, name, words)
        await self._handle(
            interaction, request if can_post else replace(request, can_post=False), file
        )

    async def press(self, interaction: discord.Interaction) -> None:
        """Answer a button or a submitted form."""
        data = dict(interaction.data or {})
        request = request_from(interaction, *payloads.action_in(str(data.get("custom_id"))))
        await self._handle(interaction, replace(request, answers=payloads.answers_in(data)), None)

    async def suggest(self, interaction: discord.Interaction, name: str, typed: str) -> list[str]:
        """Finish a line that is being typed."""
        return await self._read(self.engine.suggest, request_from(interaction, name, typed))

    async def apologise(self, interaction: discord.Interaction, error: BaseException) -> None:
        """Answer an interaction that failed before it could be read."""
        if isinstance(error, discord.app_commands.TransformerError):
            reply = refused(
                Refusal("I cannot see that. Add me to this server with my invite link.")
            )
        else:
            reply = apology(error, "a command")
        await Responder(interaction, self.messenger).deliver(reply)

    async def write(self, change: Callable[[Db], T]) -> T:
        """Run a transaction of the bot's own, in its turn."""

        def transaction() -> T:
            with self.engine.database.writing() as db:
                return change(db)

        return await asyncio.get_running_loop().run_in_executor(self._writer, transaction)

    async def _read(self, work: Callable[[Request], T], request: Request) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._readers, work, request)

    async def _handle(
        self, interaction: discord.Interaction, request: Request, file: discord.Attachment | None
    ) -> None:
        responder, task = Responder(interaction, self.messenger), asyncio.current_task()
        assert task
        self._busy.add(task)
        # Presses on one message take turns, or a slow edit could undo a later one.
        pressed = interaction.message if request.action not in OPENS_A_FORM else None
        try:
            async with (
                self._turns.setdefault(pressed.id, asyncio.Lock()) if pressed else nullcontext()
            ):
                reply = await self._reply(responder, request, interaction.user.id, file)
                mail = [it for it in reply.messages if it.is_mail(request.place.channel)]
                self.outbox.claim(mail)
                await responder.deliver(reply)
            # A DM can be slow, so it waits for no turn and holds up none.
            await self.outbox.send(mail, responder.send)
            while reply.later:
                reply = await self._workers.finish(reply.later)
                await responder.deliver(reply)
            if not request.place.has_bot:
                await self._ask_to_finish_installing(responder, request, interaction.application_id)
        except Exception as error:
            await responder.deliver(apology(error, request.action))
        finally:
            await responder.stop_waiting()
            self._busy.discard(task)

    async def _reply(
        self, responder: Responder, request: Request, user: int, file: discord.Attachment | None
    ) -> Reply:
        try:
            if self._closing:
                raise Refusal("I am restarting. Try again in a moment.")
            if not self._throttle.allows(user, time.monotonic()):
                raise Refusal(
                    f"You can use {throttle.MOST} commands in {throttle.SECONDS} seconds. Wait a "
                    "moment."
                )
            if self.is_catching_up and request.action not in OPENS_A_FORM:
                # Only Discord knows whether it is too late, and the person may have typed it again.
                await responder.defer_now()
            if file:
                content = await _download(file)
                request = await self._read(lambda it: self.engine.with_upload(it, content), request)
        except Refusal as refusal:
            return refused(refusal)
        reply = await self._run(responder, request)
        if server := reply.needs_member_of:
            try:
                if not await self.messenger.is_member(server, request.person.id):
                    return refused(Refusal("You are no longer in that game's server."))
            except FAILURES:
                return refused(Refusal("Discord did not answer me. Press it again."))
            person = replace(request.person, member_of=server)
            reply = await self._run(responder, replace(request, person=person))
        return reply

    async def _run(self, responder: Responder, request: Request) -> Reply:
        if request.action in OPENS_A_FORM:
            return await self._read(self.engine.run, request)

        def unless_too_late() -> Reply:
            return Reply() if responder.is_lost else self.engine.run(request)

        return await asyncio.get_running_loop().run_in_executor(self._writer, unless_too_late)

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

    def close(self) -> None:
        """Stop the threads and the processes."""
        self._workers.close()
        for pool in (self._writer, self._readers):
            pool.shutdown(cancel_futures=True)


async def _download(file: discord.Attachment) -> bytes:
    check_upload_size(file.size)
    try:
        return await file.read()
    except FAILURES:
        raise Refusal("I could not fetch that file from Discord. Attach it again.") from None
