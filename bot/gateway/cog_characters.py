"""Characters."""

from discord import Attachment, Interaction

from bot.gateway.slash import Cog, group, slash


class Characters(Cog):
    char = group("char")

    @slash("new", char)
    async def char_new(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("roll", char)
    async def char_roll(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("set", char)
    async def char_set(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("show", char)
    async def char_show(self, interaction: Interaction, words: str = "") -> None:
        await self.run(interaction, words)

    @slash("list", char)
    async def char_list(self, interaction: Interaction) -> None:
        await self.run(interaction)

    @slash("use", char)
    async def char_use(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("levelup", char)
    async def char_levelup(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("delete", char)
    async def char_delete(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("import", char)
    async def char_import(self, interaction: Interaction, file: Attachment) -> None:
        await self.run(interaction, file=file)

    @slash("export", char)
    async def char_export(self, interaction: Interaction) -> None:
        await self.run(interaction)
