"""/privacy. In a server it covers that server; in a DM, every server."""

import json
from dataclasses import asdict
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
from bot.storage.records import Entry

group("privacy", "What the bot holds about you")


def _scope(context: Context) -> str:
    return "in this server" if context.place.server else "in every server"


@command("privacy policy", "Read what is stored, and who sees it", RECORDS, who=ANYONE)
def policy(context: Context) -> Reply:
    text = lines(
        "🗂️ **What I store:** your Discord id and shown name; your characters, macros, rolls and "
        "whispers; and each game's GMs, rules and state. I cannot read your other messages.",
        "**Who sees it:** a game's players see its public rolls, and its GMs the rest. Whoever "
        "hosts this bot can read its database. Nothing is sent to anyone but Discord.",
        f"**For how long:** until you use {code('/privacy erase')}, the game is deleted, or "
        "30 days after I am removed from the server. The host's backups last until deleted.",
        f"{code('/privacy export')} gives you a copy.",
    )
    return Reply((Message(CALLER, text),))


@command("privacy export", "Get what the bot holds about you", RECORDS, who=ANYONE)
def export(context: Context) -> Reply:
    db, player = context.db, context.person.id
    found = people.games_of(db, player, context.place.server)
    about = [
        {
            "server": server,
            "game": name,
            "is_gm": player in games.gm_ids(db, game),
            "characters": [
                asdict(it.sheet) | {"player_name": it.player_name}
                for it in characters.listing(db, game, player)
            ],
            "macros": games.macros_of(db, game, player),
        }
        for server, game, name in found
    ]
    # A game in which they have nothing is not theirs to know of.
    about = [it for it in about if it["is_gm"] or it["characters"] or it["macros"]]
    content = json.dumps({"id": player, "games": about}, indent=2, ensure_ascii=False)
    file = File("about-you.json", content.encode())
    scope = [game for _, game, _ in found] + ([] if context.place.server else [None])
    views = tuple(log.View(game, player, own_only=True) for game in scope)
    text = (
        f"🗂️ What I hold about you {_scope(context)}. Your rolls follow, but for those hidden "
        "from you."
    )
    later = partial(export_part, context.database.url, views)
    return Reply((Message(CALLER, text, files=(file,)),), later=later)


@command("privacy erase", "Erase what the bot holds about you", RECORDS, who=ANYONE)
def erase(context: Context) -> Reply:
    if not context.request.confirmed:
        question = lines(
            f"Erase your characters, macros, whispers and GM roles **{_scope(context)}**, for "
            "good?",
            "Your rolls stay in the log as bare numbers, without your name or your words.",
            "To erase yourself from every server, use this command in a DM with me."
            if context.place.server
            else "",
        )
        return ask_first(context, question, "Erase")
    context.recent_lines.forget(context.person.id)
    notices: list[Message] = []
    for server, game, _ in people.games_of(context.db, context.person.id, context.place.server):
        servers.lock(context.db, server)
        notices += _step_down(context, server, game)
        people.erase(context.db, game, context.person.id, without_words)
    if not context.place.server:
        people.erase(context.db, None, context.person.id, without_words)
    text = f"🗂️ You are erased {_scope(context)}. Messages already sent are Discord's to delete."
    return Reply((Message(CALLER, text), *notices))


def _step_down(context: Context, server: str, game: str) -> list[Message]:
    """Log and tell the other GMs that one has gone, without storing who."""
    sitting = games.gm_ids(context.db, game)
    if context.person.id not in sitting:
        return []
    event = "stopped being a GM by erasing their data"
    if games.gm_channel(context.db, game):
        event += ", which sent hidden results back to DMs"
    log.add(context.db, game, Entry(None, people.NOBODY, "gm", event), context.now)
    others = tuple(gm for gm in sitting if gm != context.person.id)
    notice = Message(GMs(server, others), f"👑 {people.NOBODY} {event}.", "warning")
    return [notice] if others else []
