"""The GM's own commands."""

from discord import Interaction, Role, TextChannel, User

from bot.gateway.messenger import can_post_in
from bot.gateway.slash import Cog, group, slash


class GM(Cog):
    gm = group("gm")

    @slash("call")
    async def call(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("fail")
    async def fail(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("whisper")
    async def whisper(self, interaction: Interaction, words: str) -> None:
        await self.run(interaction, words)

    @slash("claim", gm)
    async def gm_claim(self, interaction: Interaction) -> None:
        await self.run(interaction)

    @slash("add", gm)
    async def gm_add(self, interaction: Interaction, person: User) -> None:
        await self.run(interaction, person.mention)

    @slash("remove", gm)
    async def gm_remove(self, interaction: Interaction, person: User) -> None:
        await self.run(interaction, person.mention)

    @slash("role", gm)
    async def gm_role(self, interaction: Interaction, role: Role) -> None:
        await self.run(interaction, f"<@&{role.id}>")

    @slash("channel", gm)
    async def gm_channel(self, interaction: Interaction, channel: TextChannel) -> None:
        await self.run(interaction, channel.mention, can_post=can_post_in(channel))

    @slash("inbox", gm)
    async def gm_inbox(self, interaction: Interaction) -> None:
        await self.run(interaction)
