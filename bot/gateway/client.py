"""The discord.py bot."""

import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs import load_features
from bot.core.engine import Engine
from bot.gateway import command_links
from bot.gateway.dispatcher import Dispatcher
from bot.gateway.events import Events
from bot.gateway.slash import feature_cogs
from bot.storage import housekeeping
from rules.text.errors import Refusal

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_UNHEARD = ("socket_event_type", "app_command_completion")  # which come with every command
_log = logging.getLogger("rollunder")


class Rollunder(commands.Bot):
    def __init__(self, engine: Engine, **sharding: Any) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            max_messages=None,
            **sharding,
        )
        self.dispatcher = Dispatcher(self, engine)
        self.tree.error(self.dispatcher.apologise)

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        # Commands arrive through the tree, and a listener would cost each of them another task.
        is_command = event == "interaction" and args[0].type not in _PRESSES
        if not is_command and event not in _UNHEARD:
            super().dispatch(event, *args, **kwargs)

    async def setup_hook(self) -> None:
        load_features()
        if not (self.application and self.application.user_integration_config):
            _log.info("User installs are off for this application, so I must be added to servers.")
            self.tree.allowed_installs = app_commands.AppInstallationType(guild=True)
            self.tree.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True)
        for cog in (*feature_cogs(self.dispatcher), Events(self.dispatcher, self)):
            await self.add_cog(cog)
        registered = await self.tree.fetch_commands()
        if 0 in (getattr(self, "shard_ids", None) or [0]):
            registered = await self._sync_if_changed(registered)
        command_links.remember(registered)

    def _digest(self, registered: list[app_commands.AppCommand]) -> str:
        """Sum up our commands and Discord's copy of them, which another program can change."""
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        theirs = [it.to_dict() for it in sorted(registered, key=lambda it: it.name)]
        essentials = [(it["name"], it["description"], it.get("options")) for it in theirs]
        return hashlib.sha256(json.dumps([ours, essentials], sort_keys=True).encode()).hexdigest()

    async def _sync_if_changed(
        self, registered: list[app_commands.AppCommand]
    ) -> list[app_commands.AppCommand]:
        """Tell Discord the commands only when they differ, since it limits how often."""
        key = f"commands of {self.application_id}"
        known = await self.dispatcher.runner.write(lambda db: housekeeping.fact(db, key))
        if known == self._digest(registered):
            return registered
        try:
            registered = await self.tree.sync()
        except discord.HTTPException as error:
            if error.status != 400:
                raise
            raise Refusal(f"Discord would not take my commands: {error.text}") from None
        digest = self._digest(registered)
        await self.dispatcher.runner.write(lambda db: housekeeping.set_fact(db, key, digest))
        return registered

    async def close(self) -> None:
        await self.dispatcher.drain()
        await super().close()
        self.dispatcher.runner.close()


class ShardedRollunder(Rollunder, commands.AutoShardedBot):
    """The bot, on some of Discord's shards."""
