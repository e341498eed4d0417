"""/game, for servers with several campaigns."""

import re
from dataclasses import replace

from bot.cogs.secrets import gm_mail
from bot.core.context import Context
from bot.core.markup import channel, code, dotted, lines, person, typed
from bot.core.prompts import ask_first
from bot.core.reply import CALLER, TABLE, Message, Reply, say
from bot.core.request import Request
from bot.storage import games, servers
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.names import matching, name_key
from rules.text.phrasing import did_you_mean, listed
from rules.text.tidying import unquoted

_WHERE = re.compile(r"\s*(?:<#(\w+)>|\b(?:(?:to )?(?:this |the )?category)$)", re.IGNORECASE)


def _named(context: Context, name: str) -> tuple[str, str]:
    names = games.names(context.db, context.require_manager().id)
    found = matching(name, names.items(), lambda game: name_key(game[1]))
    if len(found) > 1:
        raise Refusal(f"Which one: {listed((name for _, name in found), 'or', most=8)}?")
    if not found:
        raise Refusal(f"There is no game “{name}”. {did_you_mean(name, names.values())}")
    return found[0]


def new(context: Context, request: Request) -> Reply:
    """Start another game."""
    server = context.require_manager()
    name, names = limits.short_name(unquoted(request.words)), games.names(context.db, server.id)
    if not name_key(name) or _WHERE.search(name):
        raise Refusal("Give the game a name in plain words.")
    if name_key(name) in map(name_key, names.values()):
        raise Refusal(f"There is already a game called {name}.")
    if len(names) >= limits.GAMES:
        raise Refusal(f"A server can have {limits.GAMES} games.")
    games.create(context.db, context.new_id(), server.id, name)
    return say(
        CALLER, f"🗺️ **{typed(name)}** is ready. In its channel, type {code(f'/game bind {name}')}."
    )


def bind(context: Context, request: Request) -> Reply:
    """Give this channel, its category or a named channel to a game."""
    where = _WHERE.search(request.words)
    words = re.sub(
        r"(?i) (?:to )?(?:here|this channel|to)$", "", _WHERE.sub("", request.words, count=1)
    )
    game, name = _named(context, unquoted(words))
    place = context.place
    target = (where[1] or place.category) if where else place.parent or place.channel
    if not target:
        raise Refusal("This channel is in no category.")
    servers.save(
        context.db, replace(context.server, bindings=context.server.bindings | {target: game})
    )
    no_gm = (
        ""
        if games.gm_ids(context.db, game)
        else f"It has no GM yet: type {code('/gm claim')} there."
    )
    return say(TABLE, lines(f"🗺️ {channel(target)} now belongs to **{typed(name)}**.", no_gm))


def list_(context: Context, request: Request) -> Reply:
    """List the server's games, with their channels and GMs."""
    server = context.require_manager()
    rows = (
        dotted(
            f"🗺️ **{typed(name)}**",
            " ".join(channel(place) for place, owner in server.bindings.items() if owner == game),
            "every other channel" if game == server.default_game else "",
            "GM: " + (" ".join(map(person, games.gm_ids(context.db, game))) or "none yet"),
        )
        for game, name in games.names(context.db, server.id).items()
    )
    return say(CALLER, lines(*rows))


def delete(context: Context, request: Request) -> Reply:
    """Delete a game."""
    game, name = _named(context, unquoted(request.words))
    server = context.server
    if game == server.default_game:
        raise Refusal("The default game cannot be deleted.")
    if not request.confirmed:
        question = f"Delete **{typed(name)}** for good, with its characters, locks, traps and log?"
        return ask_first(context, request, question, "Delete", name)
    told = f"🗺️ {person(context.person.id)} deleted your game **{typed(name)}**."
    notices = gm_mail.by_dm(context, games.gm_ids(context.db, game), told)
    games.delete(context.db, game)
    bindings = {place: owner for place, owner in server.bindings.items() if owner != game}
    servers.save(context.db, replace(server, bindings=bindings))
    return Reply((Message(TABLE, f"🗺️ **{typed(name)}** is deleted."), *notices))
