"""Who can read a channel."""

import asyncio
from collections.abc import Sequence

import discord
from discord.abc import GuildChannel


def everyone_can_read(channel: GuildChannel) -> bool:
    """Return whether a channel may be public. One hidden from the bot only looks private."""
    is_hidden = not channel.permissions_for(channel.guild.me).view_channel
    return is_hidden or channel.permissions_for(channel.guild.default_role).view_channel


async def first_reader(channel: GuildChannel, players: Sequence[str]) -> str | None:
    """Return a player who can read a private channel, if any can. Raises if Discord cannot say."""
    suspects = _who_might_read(channel, [int(it) for it in players if it.isdecimal()])
    answers = await asyncio.gather(*(_can_read(channel, it) for it in suspects))
    return next((str(it) for it, can in zip(suspects, answers, strict=True) if can), None)


def _who_might_read(channel: GuildChannel, players: list[int]) -> list[int]:
    """Rule out whom we can without asking: Discord keeps us told of roles and overwrites."""
    guild = channel.guild
    roles = (it for it in guild.roles if not it.is_bot_managed())
    if any(channel.permissions_for(role).view_channel for role in roles):
        return players
    let_in = {who.id for who, it in channel.overwrites.items() if it.view_channel}
    return [it for it in players if it in let_in or it == guild.owner_id]


async def _can_read(channel: GuildChannel, player: int) -> bool:
    # A person's roles change with no event that reaches this bot, so they are fetched each time.
    try:
        member = await channel.guild.fetch_member(player)
    except discord.NotFound:
        return False
    return channel.permissions_for(member).view_channel
