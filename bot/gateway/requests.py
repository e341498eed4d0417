"""Describing an interaction without any of discord.py's types."""

import re

import discord

from bot.core.request import Person, Place, Request
from rules.text.tidying import visible

_NOT_A_MENTION = re.compile(r"<(?=@(?![!&]?[0-9]{1,20}>))")


def request_from(interaction: discord.Interaction, action: str, words: str) -> Request:
    return Request(
        id=str(interaction.id),
        person=_person(interaction),
        place=_place(interaction),
        action=action,
        words=_NOT_A_MENTION.sub("", words),
        keeps_mail=True,
    )


def _person(interaction: discord.Interaction) -> Person:
    user, permissions = interaction.user, interaction.permissions
    roles = user.roles if isinstance(user, discord.Member) else ()
    return Person(
        id=str(user.id),
        name=visible(user.display_name),
        manager=permissions.manage_guild or permissions.administrator,
        roles=frozenset(str(role.id) for role in roles if role),
    )


def _place(interaction: discord.Interaction) -> Place:
    only_user_installed = (
        interaction.is_user_integration() and not interaction.is_guild_integration()
    )
    server = None if only_user_installed else interaction.guild_id
    thread = interaction.channel if isinstance(interaction.channel, discord.Thread) else None
    home = thread.parent if thread else interaction.channel
    return Place(
        server=_text(server),
        channel=str(interaction.channel_id),
        parent=_text(thread.parent_id if thread else None),
        category=_text(getattr(home, "category_id", None)),
        knows_category=bool(home or not thread),
        has_bot=not server or interaction.client.get_guild(server) is not None,
    )


def _text(snowflake: int | None) -> str | None:
    return None if snowflake is None else str(snowflake)
