"""What every cog shares: the dispatcher, and decorators that read the command table."""

from collections.abc import Callable
from typing import Any

from discord import Attachment, Interaction, app_commands
from discord.ext import commands

from bot.catalog import COMMANDS, GROUPS
from bot.gateway.dispatcher import Dispatcher

_CHOICES, _CHOICE_LENGTH = 25, 100


class Cog(commands.Cog):
    """Slash commands that hand their arguments to an action."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher

    async def run(
        self,
        interaction: Interaction,
        words: str = "",
        file: Attachment | None = None,
        can_post: bool = True,
    ) -> None:
        """Run the action of the command that was invoked, and send its reply."""
        assert interaction.command
        await self.dispatcher.command(
            interaction, interaction.command.qualified_name, words, file, can_post
        )


def group(name: str) -> app_commands.Group:
    """Make a group of subcommands."""
    return app_commands.Group(name=name, description=GROUPS[name])


def slash(name: str, parent: app_commands.Group | None = None) -> Callable[[Any], Any]:
    """Make a method a slash command, described as the command table describes it."""
    listed = COMMANDS[f"{parent.name} {name}" if parent else name]

    def decorate(method: Any) -> Any:
        option = listed.option.split()[-1]
        if listed.takes:
            method = app_commands.describe(**{option: listed.takes})(method)
        if listed.takes and option == "words" and listed.completes:
            method = app_commands.autocomplete(words=_complete)(method)
        return (parent or app_commands).command(name=name, description=listed.about)(method)

    return decorate


async def _complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    command = interaction.command
    assert isinstance(command, app_commands.Command)
    assert isinstance(command.binding, Cog)
    lines = await command.binding.dispatcher.suggest(interaction, command.qualified_name, typed)
    # A choice replaces the whole field, so a line that does not fit is left out, never cut.
    fitting = [line for line in lines if len(line.encode("utf-16-le")) <= 2 * _CHOICE_LENGTH]
    return [app_commands.Choice(name=line, value=line) for line in fitting[:_CHOICES]]
