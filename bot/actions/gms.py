"""/gm claim, add, remove, role and channel. Each change is announced."""

import re
from dataclasses import replace

from bot.actions.context import Context
from bot.markup import channel as channel_mention
from bot.markup import lines, person
from bot.reply import CALLER, TABLE, Button, Reply, say
from bot.request import Request
from bot.storage import games, servers
from rules.errors import Refusal
from rules.words.tokens import MENTION


def _may_claim(context: Context) -> bool:
    return context.server.gm_role in context.person.roles or context.person.manager


def _chosen_person(context: Context, request: Request) -> str:
    if not (_may_claim(context) or context.is_gm):
        raise Refusal("Only a GM, or someone with the Manage Server permission, can choose GMs.")
    if mention := re.fullmatch(MENTION, request.words.strip()):
        return mention["mention"]
    raise Refusal("Name one person, with @.")


def claim(context: Context, request: Request) -> Reply:
    """Make the caller a GM."""
    if not _may_claim(context):
        raise Refusal(
            "That takes the Manage Server permission or the GM role. A GM can also /gm add you."
        )
    if not games.add_gm(context.db, context.game, context.person.id):
        return say(CALLER, "You are already a GM of this game.")
    return say(
        TABLE,
        f"👑 {person(context.person.id)} is now a GM of this game, and sees its hidden results.",
    )


def add(context: Context, request: Request) -> Reply:
    """Make someone a GM."""
    player = _chosen_person(context, request)
    if not games.add_gm(context.db, context.game, player):
        return say(CALLER, f"{person(player)} is already a GM of this game.")
    return say(TABLE, f"👑 {person(context.person.id)} made {person(player)} a GM of this game.")


def remove(context: Context, request: Request) -> Reply:
    """Stop someone being a GM."""
    player = _chosen_person(context, request)
    had_channel = games.gm_channel(context.db, context.game)
    if not games.remove_gm(context.db, context.game, player):
        raise Refusal("That person is not a GM of this game.")
    note = "Hidden results go by DM again, until a GM repeats /gm channel." if had_channel else ""
    return say(TABLE, lines(f"👑 {person(player)} is no longer a GM of this game.", note))


def role(context: Context, request: Request) -> Reply:
    """Name the role whose holders may claim to be GM, or with "none" forget it."""
    server = context.require_manager()
    if request.words.strip().lower() == "none":
        servers.save(context.db, replace(server, gm_role=None))
        return say(TABLE, "👑 No role can claim to be GM now.")
    named = re.fullmatch(r"<@&?([^\s<>@&:]+)>", request.words.strip())
    if not named or named[1] in (server.id, "everyone"):
        raise Refusal("Name one role, other than @everyone: its holders can see every secret.")
    servers.save(context.db, replace(server, gm_role=named[1]))
    return say(
        TABLE,
        f"👑 Anyone with <@&{named[1]}> can now use /gm claim.",
        Button("Use no role", "gm role", "none"),
    )


def channel(context: Context, request: Request) -> Reply:
    """Send hidden results to a channel, or with "none" by DM."""
    game = context.require_gm()
    if request.words.strip().lower() == "none":
        games.set_gm_channel(context.db, game, None)
        return say(TABLE, "🔒 Hidden results now go to each GM by DM.")
    named = re.fullmatch(r"<?#([\w-]{1,32})>?", request.words.strip())
    if not named:
        raise Refusal("Name one channel, with #.")
    games.set_gm_channel(context.db, game, named[1])
    text = lines(
        f"🔒 Hidden results now go to {channel_mention(named[1])}. Keep it to the GMs and me.",
        "Whenever @everyone or the roller can read it, it gets only a GM button.",
    )
    return say(TABLE, text, Button("Use DMs", "gm channel", "none"))
