"""Making a discord.py Cog of each feature's declared commands."""

from collections import defaultdict
from typing import Any, TypeAlias

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.core.access import ANYONE
from bot.core.declarations import COMMANDS, GROUPS, Command
from bot.gateway.dispatcher import Dispatcher
from bot.gateway.messenger import can_post_in
from bot.gateway.payloads import discord_length
from rules.text import limits
from rules.text.tidying import tidy

_CHOICES, _CHOICE_LENGTH = 25, 100
_Words: TypeAlias = app_commands.Range[str, None, limits.LINE_LENGTH]


class FeatureCog(commands.Cog):
    """discord.py reads a command's option from its callback, so there is one for each kind."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher

    async def nothing(self, interaction: Interaction) -> None:
        await self._dispatcher.command(interaction)

    async def words(self, interaction: Interaction, words: _Words) -> None:
        await self._dispatcher.command(interaction, words)

    async def optional_words(self, interaction: Interaction, words: _Words = "") -> None:
        await self._dispatcher.command(interaction, words)

    async def file(self, interaction: Interaction, file: discord.Attachment) -> None:
        await self._dispatcher.command(interaction, file=file)

    async def person(self, interaction: Interaction, person: discord.User) -> None:
        await self._dispatcher.command(interaction, person.mention)

    async def role(self, interaction: Interaction, role: discord.Role) -> None:
        await self._dispatcher.command(interaction, f"<@&{role.id}>")

    async def channel(self, interaction: Interaction, channel: discord.TextChannel) -> None:
        await self._dispatcher.command(interaction, channel.mention, can_post=can_post_in(channel))

    async def complete(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        lines = await self._dispatcher.suggest(interaction, typed)
        if lines == [tidy(typed)]:
            # A phone sends only what is before the cursor, so the echo could cut the rest off.
            return []
        # A choice replaces the whole field, so a line that does not fit is left out, never cut.
        fitting = [line for line in lines if discord_length(line) <= _CHOICE_LENGTH]
        return [app_commands.Choice(name=line, value=line) for line in fitting[:_CHOICES]]


def feature_cogs(dispatcher: Dispatcher) -> list[commands.Cog]:
    """Make the cogs. A group that two features share goes with the first."""
    members: dict[str, dict[str, Any]] = defaultdict(dict)
    groups = {name: app_commands.Group(name=name, description=it) for name, it in GROUPS.items()}
    homes: dict[str, str] = {}
    for declared in COMMANDS.values():
        top, _, verb = declared.name.partition(" ")
        slash = _slash_command(declared, verb or top)
        if verb:
            groups[top].add_command(slash)
        _bot, _cogs, feature, *_ = declared.handler.__module__.split(".")
        members[homes.setdefault(top, feature)][f"_{top}"] = groups[top] if verb else slash
    anywhere = {it.name.partition(" ")[0] for it in COMMANDS.values() if it.who is ANYONE}
    for attributes in members.values():
        for in_games in (it for it in attributes.values() if it.name not in anywhere):
            in_games.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=False, private_channel=False
            )
            in_games.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
    return [
        commands.CogMeta(feature.capitalize(), (FeatureCog,), attributes)(dispatcher)
        for feature, attributes in members.items()
    ]


def _slash_command(declared: Command, name: str) -> app_commands.Command[Any, ..., None]:
    kind = declared.option or "nothing"
    if declared.option and declared.is_optional:
        kind = f"optional_{kind}"
    slash: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=name, description=declared.about, callback=getattr(FeatureCog, kind)
    )
    if declared.option:
        app_commands.describe(**{declared.option: declared.takes})(slash)
    if declared.complete:
        slash.autocomplete("words")(FeatureCog.complete)
    return slash
