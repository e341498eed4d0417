"""/gm claim, add, remove, role and channel. Each change is announced and logged."""

import re
from dataclasses import replace

from bot.cogs.secrets import gm_mail
from bot.core.context import Context
from bot.core.markup import channel as channel_mention
from bot.core.markup import dotted, lines, person
from bot.core.reply import CALLER, TABLE, Button, Message, Reply, say
from bot.core.request import Request
from bot.storage import characters, games, servers
from bot.storage.records import Entry
from rules.text.errors import Refusal
from rules.text.tokens import MENTION

CHANNEL_RESET = ", which sent hidden results back to DMs"


def _may_claim(context: Context) -> bool:
    return context.server.gm_role in context.person.roles or context.person.manager


def _chosen_person(context: Context, request: Request) -> str:
    if not (_may_claim(context) or context.is_gm):
        raise Refusal("Only a GM, or someone with the Manage Server permission, can choose GMs.")
    if mention := re.fullmatch(MENTION, request.words.strip()):
        return mention["mention"]
    raise Refusal("Name one person, with @.")


def announce(context: Context, deed: str, sitting: tuple[str, ...]) -> tuple[Message, ...]:
    """Log a change and tell the sitting GMs, who may not be able to read this channel."""
    context.note(Entry(context.person.id, context.person.name, "gm", deed))
    where = channel_mention(context.place.channel) if context.place.server else ""
    text = dotted(f"👑 {person(context.person.id)} {deed}", where)
    return gm_mail.by_dm(context, sitting, text)


def _changed(
    context: Context, deed: str, sitting: tuple[str, ...], text: str, *buttons: Button
) -> Reply:
    return Reply((Message(TABLE, text, buttons=buttons), *announce(context, deed, sitting)))


def claim(context: Context, request: Request) -> Reply:
    """Make the caller a GM."""
    if not _may_claim(context):
        raise Refusal(
            "That takes the Manage Server permission or the GM role. A GM can also /gm add you."
        )
    sitting = context.gms
    if not games.add_gm(context.db, context.game, context.person.id):
        return say(CALLER, "You are already a GM of this game.")
    text = f"👑 {person(context.person.id)} is now a GM of this game, and sees its hidden results."
    return _changed(context, "became a GM", sitting, text)


def add(context: Context, request: Request) -> Reply:
    """Make someone a GM."""
    player, sitting = _chosen_person(context, request), context.gms
    if not games.add_gm(context.db, context.game, player):
        return say(CALLER, f"{person(player)} is already a GM of this game.")
    text = f"👑 {person(context.person.id)} made {person(player)} a GM of this game."
    return _changed(context, f"made {person(player)} a GM", sitting, text)


def remove(context: Context, request: Request) -> Reply:
    """Stop someone being a GM."""
    player, sitting = _chosen_person(context, request), context.gms
    had_channel = games.gm_channel(context.db, context.game)
    if not games.remove_gm(context.db, context.game, player):
        raise Refusal("That person is not a GM of this game.")
    active = characters.active(context.db, context.game, player)
    if active and active.is_npc:
        characters.activate_first(context.db, context.game, player, npcs_too=False)
    deed = f"removed {person(player)} as a GM" + (CHANNEL_RESET if had_channel else "")
    note = "Hidden results go by DM again, until a GM repeats /gm channel." if had_channel else ""
    text = lines(f"👑 {person(player)} is no longer a GM of this game.", note)
    return _changed(context, deed, sitting, text)


def role(context: Context, request: Request) -> Reply:
    """Name the role whose holders may claim to be GM, or with "none" forget it."""
    server = context.require_manager()
    if request.words.strip().lower() == "none":
        servers.save(context.db, replace(server, gm_role=None))
        return _changed(
            context, "took away the GM role", context.gms, "👑 No role can claim to be GM now."
        )
    named = re.fullmatch(r"<@&?([^\s<>@&:]+)>", request.words.strip())
    if not named or named[1] in (server.id, "everyone"):
        raise Refusal("Name one role, other than @everyone: its holders can see every secret.")
    servers.save(context.db, replace(server, gm_role=named[1]))
    return _changed(
        context,
        f"let <@&{named[1]}> claim to be GM",
        context.gms,
        f"👑 Anyone with <@&{named[1]}> can now use /gm claim.",
        Button("Use no role", "gm role", "none"),
    )


def channel(context: Context, request: Request) -> Reply:
    """Send hidden results to a channel, or with "none" by DM."""
    game = context.require_gm()
    if request.words.strip().lower() == "none":
        games.set_gm_channel(context.db, game, None)
        text = "🔒 Hidden results now go to each GM by DM."
        return _changed(context, "sent hidden results back to DMs", context.gms, text)
    named = re.fullmatch(r"<?#([\w-]{1,32})>?", request.words.strip())
    if not named:
        raise Refusal("Name one channel, with #.")
    if not request.can_post:
        raise Refusal(
            "I cannot post there, so nothing has changed. In that channel's permissions, add me "
            "with View Channel, Send Messages and Embed Links, then repeat this."
        )
    games.set_gm_channel(context.db, game, named[1])
    text = lines(
        f"🔒 Hidden results now go to {channel_mention(named[1])}. Keep it to the GMs and me.",
        "Whenever a player can read it, it gets only a GM button.",
    )
    deed = f"sent hidden results to {channel_mention(named[1])}"
    return _changed(context, deed, context.gms, text, Button("Use DMs", "gm channel", "none"))
