"""Dice, macros and odds."""

from discord import Interaction

from bot.gateway.slash import Cog, group, slash


class Dice(Cog):
    macro = group("macro")

    @slash("roll")
    async def roll(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("damage")
    async def damage(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("odds")
    async def odds(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("save", macro)
    async def macro_save(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("list", macro)
    async def macro_list(self, interaction: Interaction) -> None:
        await self.run(interaction)

    @slash("delete", macro)
    async def macro_delete(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)
