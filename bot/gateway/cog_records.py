"""The log, privacy and help."""

from discord import Interaction

from bot.gateway.slash import Cog, group, slash


class Records(Cog):
    log = group("log")
    privacy = group("privacy")

    @slash("help")
    async def help(self, interaction: Interaction, words: str = "") -> None:
        await self.run(interaction, words)

    @slash("luck")
    async def luck(self, interaction: Interaction) -> None:
        await self.run(interaction)

    @slash("show", log)
    async def log_show(self, interaction: Interaction) -> None:
        await self.run(interaction)

    @slash("export", log)
    async def log_export(self, interaction: Interaction) -> None:
        await self.run(interaction)

    @slash("export", privacy)
    async def privacy_export(self, interaction: Interaction) -> None:
        await self.run(interaction)

    @slash("erase", privacy)
    async def privacy_erase(self, interaction: Interaction) -> None:
        await self.run(interaction)
