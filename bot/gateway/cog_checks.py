"""Checks, contests and finesse attempts."""

from discord import Interaction

from bot.gateway.slash import Cog, slash


class Checks(Cog):
    @slash("check")
    async def check(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("save")
    async def save(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("contest")
    async def contest(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("pick")
    async def pick(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("disarm")
    async def disarm(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("attempt")
    async def attempt(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)
