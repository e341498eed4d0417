"""/gm claim, add, remove, role and channel. Each change is announced and logged."""

from dataclasses import replace

from bot.cogs.secrets import gm_mail
from bot.core import markup
from bot.core.access import GM, MANAGER, only_if
from bot.core.context import Context
from bot.core.declarations import command, group
from bot.core.markup import dotted, lines
from bot.core.reply import CALLER, TABLE, Button, Message, Reply, say
from bot.core.topics import REFEREEING
from bot.storage import characters, games, servers
from bot.storage.records import Entry
from rules.text import limits
from rules.text.errors import Refusal

group("gm", "Who runs this game, and their hidden results")


def _may_claim(context: Context) -> bool:
    return context.server.gm_role in context.person.roles or context.person.manager


_CLAIMANTS = only_if(
    _may_claim, "That takes the Manage Server permission or the GM role. A GM can also /gm add you."
)
_CHOOSERS = only_if(
    lambda context: _may_claim(context) or context.is_gm,
    "Only a GM, or someone with the Manage Server permission, can choose GMs.",
)


def _announced(context: Context, deed: str, text: str, *buttons: Button) -> Reply:
    """Log a change and tell the GMs from before it, who may not be able to read this channel."""
    context.note(Entry(context.person.id, context.person.name, "gm", deed))
    told = dotted(
        f"👑 {markup.person(context.person.id)} {deed}", markup.channel(context.place.channel)
    )
    return Reply(
        (Message(TABLE, text, controls=buttons), *gm_mail.by_dm(context, context.gms, told))
    )


def _add_gm(context: Context, person: str) -> None:
    if len(context.gms) >= limits.GMS:
        raise Refusal(f"A game can have {limits.GMS} GMs. /gm remove makes room.")
    games.add_gm(context.db, context.game, person)


@command("gm claim", "Become this game's GM", REFEREEING, who=_CLAIMANTS)
def claim(context: Context) -> Reply:
    if context.is_gm:
        return say(CALLER, "You are already a GM of this game.")
    _add_gm(context, context.person.id)
    gm = markup.person(context.person.id)
    text = f"👑 {gm} is now a GM of this game, and sees its hidden results."
    return _announced(context, "became a GM", text)


@command("gm add", "Make someone a GM", REFEREEING, who=_CHOOSERS, takes="Who")
def add(context: Context, person: str) -> Reply:
    gm = markup.person(person)
    if person in context.gms:
        return say(CALLER, f"{gm} is already a GM of this game.")
    _add_gm(context, person)
    text = f"👑 {markup.person(context.person.id)} made {gm} a GM of this game."
    return _announced(context, f"made {gm} a GM", text)


@command("gm remove", "Stop someone being a GM", REFEREEING, who=_CHOOSERS, takes="Who")
def remove(context: Context, person: str) -> Reply:
    if person not in context.gms:
        raise Refusal("That person is not a GM of this game.")
    deed = f"removed {markup.person(person)} as a GM"
    text = f"👑 {markup.person(person)} is no longer a GM of this game."
    if games.gm_channel(context.db, context.game):
        deed += ", which sent hidden results back to DMs"
        text += "\nHidden results go by DM again, until a GM repeats /gm channel."
    games.remove_gm(context.db, context.game, person)
    if characters.plays_an_npc(context.db, context.game, person):
        characters.activate_first(context.db, context.game, person, npcs_too=False)
    return _announced(context, deed, text)


@command("gm role", "Let a role claim to be GM", REFEREEING, who=MANAGER, takes="Which role")
def set_role(context: Context, role: str | None) -> Reply:
    if role in (context.server.id, "everyone"):  # in Discord, @everyone has the server's id
        raise Refusal("Name one role, other than @everyone: its holders can see every secret.")
    servers.save(context.db, replace(context.server, gm_role=role))
    if not role:
        return _announced(context, "took away the GM role", "👑 No role can claim to be GM now.")
    text = f"👑 Anyone with <@&{role}> can now use /gm claim."
    no_role = set_role.button("Use no role", "none")
    return _announced(context, f"let <@&{role}> claim to be GM", text, no_role)


@command(
    "gm channel",
    "Send hidden results to a channel, not by DM",
    REFEREEING,
    who=GM,
    takes="A channel that only GMs can read",
)
def set_channel(context: Context, channel: str | None) -> Reply:
    if not context.request.can_post:
        raise Refusal(
            "I cannot post there, so nothing has changed. In that channel's permissions, add me "
            "with View Channel and Send Messages, then repeat this."
        )
    games.set_gm_channel(context.db, context.game, channel)
    if not channel:
        text = "🔒 Hidden results now go to each GM by DM."
        return _announced(context, "sent hidden results back to DMs", text)
    text = lines(
        f"🔒 Hidden results now go to {markup.channel(channel)}. Keep it to the GMs and me.",
        "Whenever a player can read it, it gets only a GM button.",
    )
    by_dm = set_channel.button("Use DMs", "none")
    return _announced(context, f"sent hidden results to {markup.channel(channel)}", text, by_dm)
