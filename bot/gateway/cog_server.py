"""House rules and games."""

from discord import Attachment, Interaction

from bot.gateway.slash import Cog, group, slash


class Server(Cog):
    rules = group("rules")
    game = group("game")

    @slash("show", rules)
    async def rules_show(self, interaction: Interaction) -> None:
        await self.run(interaction)

    @slash("set", rules)
    async def rules_set(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("import", rules)
    async def rules_import(self, interaction: Interaction, file: Attachment) -> None:
        await self.run(interaction, file=file)

    @slash("export", rules)
    async def rules_export(self, interaction: Interaction) -> None:
        await self.run(interaction)

    @slash("undo", rules)
    async def rules_undo(self, interaction: Interaction) -> None:
        await self.run(interaction)

    @slash("reset", rules)
    async def rules_reset(self, interaction: Interaction) -> None:
        await self.run(interaction)

    @slash("new", game)
    async def game_new(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("bind", game)
    async def game_bind(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("list", game)
    async def game_list(self, interaction: Interaction) -> None:
        await self.run(interaction)

    @slash("delete", game)
    async def game_delete(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)
