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
    # Member.roles needs the server's cache, which a bot that is no member of it lacks.
    roles = getattr(user, "_roles", ())
    return Person(
        id=str(user.id),
        name=visible(user.display_name),
        manager=permissions.manage_guild or permissions.administrator,
        roles=frozenset(map(str, roles)),
    )


def _place(interaction: discord.Interaction) -> Place:
    is_member = interaction.client.get_guild(interaction.guild_id or 0) is not None
    # Anyone can press a button that another person's own install has posted.
    is_press = interaction.type != discord.InteractionType.application_command
    is_own_install = interaction.is_user_integration() and not interaction.is_guild_integration()
    server = None if is_own_install and not (is_member and is_press) else interaction.guild_id
    thread = interaction.channel if isinstance(interaction.channel, discord.Thread) else None
    home = thread.parent if thread else interaction.channel
    return Place(
        server=_text(server),
        channel=str(interaction.channel_id),
        parent=_text(thread.parent_id if thread else None),
        category=_text(getattr(home, "category_id", None)),
        knows_category=bool(home or not thread),
        has_bot=not server or is_member,
    )


def can_post_here(interaction: discord.Interaction) -> bool:
    """Say whether the bot can post in an interaction's channel, which answering does not need."""
    allowed, is_thread = (
        interaction.app_permissions,
        isinstance(interaction.channel, discord.Thread),
    )
    can_send = allowed.send_messages_in_threads if is_thread else allowed.send_messages
    return (
        bool(interaction.client.get_guild(interaction.guild_id or 0))
        and allowed.view_channel
        and can_send
    )


def _text(snowflake: int | None) -> str | None:
    return None if snowflake is None else str(snowflake)
