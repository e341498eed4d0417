"""/game, for servers with several campaigns."""

from dataclasses import replace

from bot.cogs.secrets import gm_mail
from bot.core.access import MANAGER
from bot.core.context import Context
from bot.core.declarations import command, group
from bot.core.markup import channel, code, dotted, lines, person, typed
from bot.core.prompts import ask_first
from bot.core.reply import CALLER, TABLE, Message, Reply, say
from bot.core.topics import SERVER
from bot.storage import games, log, servers
from bot.storage.records import Entry
from rules.text import limits
from rules.text.errors import Offer, Refusal
from rules.text.names import matching, name_key
from rules.text.phrasing import closest, did_you_mean, listed
from rules.text.tidying import unquoted
from rules.words.mentions import game_and_place_in

group("game", "Several campaigns in one server")


def _game_names(context: Context, typed: str) -> list[str]:
    return list(games.names(context.db, context.server.id).values())


def _named(context: Context, name: str) -> tuple[str, str]:
    names = games.names(context.db, context.server.id)
    found = matching(name, names.items(), lambda game: name_key(game[1]))
    # The first release allowed names that differ only by accents.
    found = [game for game in found if game[1].casefold() == name.casefold()] or found
    if len(found) > 1:
        raise Refusal(f"Which one: {listed((name for _, name in found), 'or', most=8)}?")
    if not found:
        guess = closest(name, names.values())
        mended = [Offer(context.request.words.replace(name, guess, 1), guess)] if guess else []
        raise Refusal(f"There is no game “{name}”. {did_you_mean(name, names.values())}", *mended)
    return found[0]


@command(
    "game new",
    "Start another campaign",
    SERVER,
    who=MANAGER,
    takes="Its name",
    examples=["Sunken Keep"],
)
def new(context: Context, words: str) -> Reply:
    server = context.server
    name, names = limits.short_name(unquoted(words)), games.names(context.db, server.id)
    if not name_key(name) or game_and_place_in(name) != (name, "here"):
        raise Refusal("Give the game a name in plain words.")
    if name_key(name) in map(name_key, names.values()):
        raise Refusal(f"There is already a game called {name}.")
    if len(names) >= limits.GAMES:
        raise Refusal(f"A server can have {limits.GAMES} games.")
    games.create(context.db, context.new_id(), server.id, name)
    return say(
        CALLER, f"🗺️ **{typed(name)}** is ready. In its channel, type {code(f'/game bind {name}')}."
    )


@command(
    "game bind",
    "Give this channel to a game",
    SERVER,
    who=MANAGER,
    takes="The game's name, then category or a #channel if not this one",
    examples=["default"],
    complete=_game_names,
)
def bind(context: Context, words: str) -> Reply:
    name, where = game_and_place_in(words)
    game, name = _named(context, name)
    place = context.place
    target = {"here": place.parent or place.channel, "category": place.category}.get(where, where)
    if not target:
        raise Refusal("This channel is in no category.")
    bindings = context.server.bindings | {target: game}
    if len(bindings) > max(limits.BINDINGS, len(context.server.bindings)):
        raise Refusal(f"A server can bind {limits.BINDINGS:,} channels. Bind categories instead.")
    servers.save(context.db, replace(context.server, bindings=bindings))
    no_gm = (
        ""
        if games.gm_ids(context.db, game)
        else f"It has no GM yet: type {code('/gm claim')} there."
    )
    text = lines(f"🗺️ {channel(target)} now belongs to **{typed(name)}**.", no_gm)
    return Reply((Message(TABLE, text), *_tell_the_other_games(context, game, target)))


def _tell_the_other_games(context: Context, game: str, place: str) -> tuple[Message, ...]:
    """Tell the GMs who may have lost a channel, since its hidden results now go to others."""
    deed = f"gave {channel(place)} to another game"
    # Which game had it can depend on its category, which is known only for this channel.
    server = context.server
    before = (
        [server.bindings[place]] if place in server.bindings else games.names(context.db, server.id)
    )
    gms: dict[str, None] = {}
    entry = Entry(context.person.id, context.person.name, "gm", deed)
    for other in (it for it in before if it != game):
        log.add(context.db, other, [entry], context.now)
        gms |= dict.fromkeys(games.gm_ids(context.db, other))
    return gm_mail.by_dm(context, gms, f"🗺️ {person(context.person.id)} {deed}.")


@command("game list", "List this server's games", SERVER, who=MANAGER)
def list_(context: Context) -> Reply:
    server = context.server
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


@command(
    "game delete",
    "Delete a game and all that is in it",
    SERVER,
    who=MANAGER,
    takes="Its name",
    examples=["Sunken Keep"],
    complete=_game_names,
)
def delete(context: Context, words: str) -> Reply:
    game, name = _named(context, unquoted(words))
    server = context.server
    if game == server.default_game:
        raise Refusal("The default game cannot be deleted.")
    if not context.request.confirmed:
        question = f"Delete **{typed(name)}** for good, with its characters, locks, traps and log?"
        return ask_first(context, question, "Delete", name)
    told = f"🗺️ {person(context.person.id)} deleted your game **{typed(name)}**."
    notices = gm_mail.by_dm(context, games.gm_ids(context.db, game), told)
    games.delete(context.db, game)
    bindings = {place: owner for place, owner in server.bindings.items() if owner != game}
    servers.save(context.db, replace(server, bindings=bindings))
    return Reply((Message(TABLE, f"🗺️ **{typed(name)}** is deleted."), *notices))
