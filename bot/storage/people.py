"""Everything stored about one person: finding it, and erasing it."""

import json
from dataclasses import replace

from sqlalchemy import select, union

from bot.records import Secret
from bot.storage import secrets as secret_rows
from bot.storage.database import Db
from bot.storage.games import remove_gm
from bot.storage.tables import (
    cards,
    characters,
    games,
    gms,
    log,
    macros,
    picked_kinds,
    secrets,
    things,
)

NOBODY = "Someone"


def games_of(db: Db, player: str, server: str | None) -> list[tuple[str, str, str]]:
    """List (server, game, name) for a server's games, or for every game that knows a person."""
    query = select(games.c.server, games.c.id, games.c.name).order_by(games.c.server, games.c.name)
    if server:
        return list(db.execute(query.where(games.c.server == server)).all())
    tables = (gms, characters, macros, log, secrets)
    theirs = union(*(select(table.c.game).where(table.c.player == player) for table in tables))
    return list(db.execute(query.where(games.c.id.in_(theirs), games.c.server.is_not(None))).all())


def erase(db: Db, game: str | None, player: str) -> None:
    """Take a person out of a game. Its locks, and the numbers in its log, stay as they are."""
    db.execute(
        cards.delete().where(
            cards.c.game == game,
            cards.c.state.contains(json.dumps(player, ensure_ascii=False), autoescape=True),
        )
    )
    theirs = (log.c.game == game) & (log.c.player == player)
    if game is None:
        db.execute(log.delete().where(theirs))
        return
    db.execute(log.delete().where(theirs, log.c.dice == ""))
    blank = {"summary": "", "subject": "", "label": "", "working": "", "d20s": None}
    db.execute(log.update().where(theirs).values(player=None, who=NOBODY, **blank))
    rogues = {player, *db.scalars(select(characters.c.id).filter_by(game=game, player=player))}
    _forget_rogues(db, game, rogues)
    _erase_secrets(db, game, player)
    remove_gm(db, game, player)
    for table in (characters, macros):
        db.execute(table.delete().filter_by(game=game, player=player))


def _forget_rogues(db: Db, game: str, rogues: set[str]) -> None:
    db.execute(
        picked_kinds.delete().where(picked_kinds.c.game == game, picked_kinds.c.rogue.in_(rogues))
    )
    for key, lock in db.execute(select(things.c.key, things.c.lock).filter_by(game=game)).all():
        if lock and rogues & set(lock.stumped):
            stumped = {
                rogue: failed for rogue, failed in lock.stumped.items() if rogue not in rogues
            }
            update = things.update().filter_by(game=game, key=key)
            db.execute(update.values(lock=replace(lock, stumped=stumped)))


def _erase_secrets(db: Db, game: str, player: str) -> None:
    """Delete a person's hidden results, but for attempts that the GM has yet to settle."""
    waiting = select(secrets.c.secret).filter_by(game=game, player=player, waiting=True)
    secret: Secret
    for secret in db.scalars(waiting).all():
        if verdict := secret.verdict:
            verdict = replace(
                verdict, attempt=verdict.attempt and replace(verdict.attempt, rogue=NOBODY)
            )
            title = f"{NOBODY}'s attempt"
            secret_rows.save(
                db, replace(secret, player=None, title=title, roll="", verdict=verdict)
            )
    db.execute(secrets.delete().filter_by(game=game, player=player))
