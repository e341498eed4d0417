"""A simulated Discord server, with a GM and two players."""

import re

import discord

from bot.core.engine import Engine
from bot.gateway.client import Rollunder
from rules.house.files import RuleFiles


def text_of(*messages):
    """Give the messages' words, with each tappable command as its name."""
    parts = (
        it.content or "\n".join(c.content for c in walk(it) if hasattr(c, "content"))
        for it in messages
    )
    return re.sub(r"<(/[a-z ]+):[0-9]+>", r"\1", "\n".join(parts))


def walk(parent):
    """Yield every component of a message, however deep."""
    parent = getattr(parent, "message", parent)
    inner = (*getattr(parent, "components", ()), *getattr(parent, "children", ()))
    for child in filter(None, (*inner, getattr(parent, "accessory", None))):
        yield child
        yield from walk(child)


def option(message, label):
    """Give the menu and the value of an option."""
    for menu in walk(message):
        for it in getattr(menu, "options", ()):
            if it.label == label:
                return {"values": [it.value], "custom_id": menu.custom_id}
    raise AssertionError(f"no option {label}")


def said(result):
    return text_of(result.response, *result.followups)


class Server:
    def __init__(self, env, database, dice, users=None):
        self.env, self.database, self.dice = env, database, dice
        self.users = users or [env.create_user(name) for name in ("gm", "pete", "joe")]
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.managers = self.guild.create_role(
            "Managers", permissions=discord.Permissions(manage_guild=True)
        )
        self.gm = self.guild.add_member(self.users[0], roles=[self.managers])
        self.pete, self.joe = (self.guild.add_member(user) for user in self.users[1:])

    def another(self):
        return Server(self.env, self.database, self.dice, self.users)

    async def type(self, member, name, words=None, *faces, channel=None, **options):
        self.dice.load(*faces)
        options |= {} if words is None else {"words": words}
        return await member.slash(channel or self.channel, name, **options)

    async def restart(self):
        await self.env.restart_bot(new_bot(self.database, self.dice))

    def dms(self, member):
        return member.user.dm_channel.history()

    def seen_by(self, member):
        channels = (self.channel.history(viewer=member), self.dms(member))
        return "\n".join(text_of(*messages) for messages in channels)


def new_bot(database, dice):
    return Rollunder(Engine(database, RuleFiles(), dice))
