"""Locks, traps, the clock, tables and initiative."""

from discord import Interaction

from bot.gateway.slash import Cog, group, slash


class Dungeon(Cog):
    lock = group("lock")
    trap = group("trap")
    turn = group("turn")

    @slash("table")
    async def table(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("init")
    async def init(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("add", lock)
    async def lock_add(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("set", lock)
    async def lock_set(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("list", lock)
    async def lock_list(self, interaction: Interaction) -> None:
        await self.run(interaction)

    @slash("remove", lock)
    async def lock_remove(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("add", trap)
    async def trap_add(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("set", trap)
    async def trap_set(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("list", trap)
    async def trap_list(self, interaction: Interaction) -> None:
        await self.run(interaction)

    @slash("remove", trap)
    async def trap_remove(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("next", turn)
    async def turn_next(self, interaction: Interaction, words: str = "") -> None:
        await self.run(interaction, words)

    @slash("light", turn)
    async def turn_light(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("rest", turn)
    async def turn_rest(self, interaction: Interaction) -> None:
        await self.run(interaction)

    @slash("show", turn)
    async def turn_show(self, interaction: Interaction) -> None:
        await self.run(interaction)

    @slash("reset", turn)
    async def turn_reset(self, interaction: Interaction) -> None:
        await self.run(interaction)
