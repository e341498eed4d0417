"""What arrives without a slash command: presses, removals, and the passing of time."""

import logging
from collections.abc import Callable

import discord
from discord.ext import commands, tasks

from bot.cogs.start.commands import welcome
from bot.core.reply import Table
from bot.gateway.dispatcher import Dispatcher
from bot.gateway.messenger import can_post_in
from bot.gateway.outbox import FIRST_PAUSE
from bot.storage import housekeeping
from bot.storage.connection import Db
from bot.storage.trouble import StorageTrouble
from rules.text.errors import Refusal

_log = logging.getLogger("rollunder")


class Events(commands.Cog):
    def __init__(self, dispatcher: Dispatcher, client: discord.Client) -> None:
        self.dispatcher = dispatcher
        self._client = client

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Answer a button or a form, which are all that the client passes on."""
        await self.dispatcher.press(interaction)

    @commands.Cog.listener()
    async def on_disconnect(self) -> None:
        self.dispatcher.is_catching_up = True

    @commands.Cog.listener("on_resumed")
    @commands.Cog.listener("on_connect")
    async def on_caught_up(self) -> None:
        self.dispatcher.is_catching_up = False

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        _log.info("Ready, in %d servers.", len(self._client.guilds))
        if not self._tidy.is_running():
            self._tidy.start()
            self._send_what_is_due.start()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        now = self.dispatcher.engine.now
        await self._write(lambda db: housekeeping.record_removal(db, str(guild.id), now()))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._write(lambda db: housekeeping.record_presence(db, str(guild.id)))
        channels = (it for it in (guild.system_channel, *guild.text_channels) if it)
        # What is posted in an announcement channel is meant for a whole community.
        if channel := next((it for it in channels if can_post_in(it) and not it.is_news()), None):
            await self.dispatcher.messenger.send(welcome(Table(str(channel.id))))

    async def cog_unload(self) -> None:
        self._tidy.cancel()
        self._send_what_is_due.cancel()
        self.dispatcher.outbox.close()

    @tasks.loop(seconds=FIRST_PAUSE)
    async def _send_what_is_due(self) -> None:
        if self.dispatcher.outbox.needs_a_look:
            await self.dispatcher.outbox.retry_what_is_due(self._is_ours)

    @tasks.loop(minutes=10)
    async def _tidy(self) -> None:
        if not self._client.is_ready():
            return
        self.dispatcher.outbox.needs_a_look = True  # another shard may have left something
        present = {str(guild.id) for guild in self._client.guilds}
        now = self.dispatcher.engine.now()
        await self._write(lambda db: housekeeping.reconcile(db, present, self._is_ours, now))
        while await self._write(lambda db: housekeeping.sweep(db, now)):
            pass

    def _is_ours(self, server: str) -> bool:
        """Say whether a server would be on one of this process's shards."""
        shards = getattr(self._client, "shard_ids", None)
        if not server.isdecimal():
            return False
        return shards is None or (int(server) >> 22) % (self._client.shard_count or 1) in shards

    async def _write(self, change: Callable[[Db], bool | None]) -> bool:
        try:
            return bool(await self.dispatcher.runner.write(change))
        except (StorageTrouble, Refusal) as trouble:
            _log.error("%s", trouble.message)  # the next tidying catches up
            return False
