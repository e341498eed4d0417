"""/privacy. In a server it covers that server; in a DM, every server."""

import json
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict, replace
from functools import partial

from bot.cogs.log.commands import export_part
from bot.core.access import ANYONE
from bot.core.context import Context
from bot.core.declarations import command, group
from bot.core.markup import code, lines, without_words
from bot.core.prompts import ask_first
from bot.core.reply import CALLER, File, GMs, Message, Reply
from bot.core.topics import RECORDS
from bot.storage import characters, games, log, people, servers
from bot.storage.connection import Db
from bot.storage.database import Database
from bot.storage.erasure import Erasure
from bot.storage.leaving import NOBODY
from bot.storage.records import Entry

_GAMES_A_STEP = 10

group("privacy", "What the bot holds about you")


def _scope(server: str | None) -> str:
    return "in this server" if server else "in every server"


@command("privacy policy", "Read what is stored, and who sees it", RECORDS, who=ANYONE)
def policy(context: Context) -> Reply:
    text = lines(
        "🗂️ **What I store:** your Discord id and shown name; your characters, macros, rolls and "
        "whispers; and each game's GMs, rules and state. I cannot read your other messages.",
        "**Who sees it:** a game's players see its public rolls, and its GMs the rest. Whoever "
        "hosts this bot can read its database. Nothing is sent to anyone but Discord.",
        f"**For how long:** until you use {code('/privacy erase')}, the game is deleted, or "
        "30 days after I am removed from the server. A copy made for an upgrade lasts 30 days, "
        "and the host's backups until deleted.",
        f"{code('/privacy export')} gives you a copy.",
    )
    return Reply((Message(CALLER, text),))


@command("privacy export", "Get what the bot holds about you", RECORDS, who=ANYONE)
def export(context: Context) -> Reply:
    url, player, server = context.database.url, context.person.id, context.place.server
    return Reply(later=partial(_exported, url, player, server))


def _exported(url: str, player: str, server: str | None) -> Reply:
    with closing(Database(url)) as database, database.reading() as db:
        found = people.games_of(db, player, server)
        about = [_about(db, player, *game) for game in found]
    # A game in which they have nothing is not theirs to know of.
    about = [it for it in about if it["is_gm"] or it["characters"] or it["macros"]]
    content = json.dumps({"id": player, "games": about}, indent=2, ensure_ascii=False)
    file = File("about-you.json", content.encode())
    scope = [game for _, game, _ in found] + ([] if server else [None])
    views = tuple(log.View(game, player, own_only=True) for game in scope)
    text = (
        f"🗂️ What I hold about you {_scope(server)}. Your rolls follow, but for those hidden "
        "from you."
    )
    return Reply((Message(CALLER, text, files=(file,)),), later=partial(export_part, url, views))


def _about(db: Db, player: str, server: str, game: str, name: str) -> dict[str, object]:
    own = characters.listing(db, game, player)
    return {
        "server": server,
        "game": name,
        "is_gm": player in games.gm_ids(db, game),
        "characters": [asdict(it.sheet) | {"player_name": it.player_name} for it in own],
        "macros": games.macros_of(db, game, player),
    }


@command("privacy erase", "Erase what the bot holds about you", RECORDS, who=ANYONE)
def erase(context: Context) -> Reply:
    if not context.request.confirmed:
        question = lines(
            "Erase your characters, macros, whispers and GM roles "
            f"**{_scope(context.place.server)}**, for good?",
            "Your rolls stay in the log as bare numbers, without your name or your words.",
            "To erase yourself from every server, use this command in a DM with me."
            if context.place.server
            else "",
        )
        return ask_first(context, question, "Erase")
    player, here = context.person.id, context.place.server
    context.recent_lines.forget(player)
    found = people.games_of(context.db, player, here)
    erasures = [Erasure(server, game, player, without_words) for server, game, _ in found]
    erasures += [] if here else [Erasure(None, None, player, without_words)]
    begun = Message(CALLER, "🗂️ Erasing. If I do not say that it is done, use this command again.")
    erasing = partial(_erase_some, erasures, here)
    leaving = _leave_some(found, player, context.now, erasing, context.db)
    return replace(leaving, messages=(begun, *leaving.messages))


def _leave_some(
    found: list[tuple[str, str, str]], player: str, now: int, then: Callable[[Db], Reply], db: Db
) -> Reply:
    """Stop being a GM of the next few games."""
    some, left = found[:_GAMES_A_STEP], found[_GAMES_A_STEP:]
    notices = [it for server, game, _ in some for it in _step_down(db, server, game, player, now)]
    next_step = partial(_leave_some, left, player, now, then) if left else then
    return Reply(tuple(notices), next_step=next_step)


def _erase_some(erasures: list[Erasure], server: str | None, db: Db) -> Reply:
    left = erasures if erasures[0].advance(db) else erasures[1:]
    if left:
        return Reply(next_step=partial(_erase_some, left, server))
    text = f"🗂️ You are erased {_scope(server)}. Messages already sent are Discord's to delete."
    return Reply((Message(CALLER, text),))


def _step_down(db: Db, server: str, game: str, player: str, now: int) -> list[Message]:
    """Stop being a GM. The log and the other GMs are told, but not who it was."""
    servers.lock(db, server)
    sitting = games.gm_ids(db, game)
    if player not in sitting:
        return []
    event = "stopped being a GM by erasing their data"
    if games.gm_channel(db, game):
        event += ", which sent hidden results back to DMs"
    games.remove_gm(db, game, player)
    log.add(db, game, [Entry(None, NOBODY, "gm", event)], now)
    others = tuple(gm for gm in sitting if gm != player)
    notice = Message(GMs(server, others), f"👑 {NOBODY} {event}.", "warning")
    return [notice] if others else []
