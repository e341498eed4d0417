"""Finding the people in a game, and the games that know a person."""

from sqlalchemy import select, union

from bot.storage.connection import Db
from bot.storage.schema import (
    characters,
    games,
    gms,
    log,
    macros,
    secrets,
)
from bot.storage.schema import journal as journal_table

RECENT_ENTRIES = 5_000


def games_of(db: Db, player: str, server: str | None) -> list[tuple[str, str, str]]:
    """List (server, game, name) for a server's games, or for every game that knows a person."""
    query = select(games.c.server, games.c.id, games.c.name).order_by(games.c.server, games.c.name)
    if server:
        return list(db.execute(query.where(games.c.server == server)).all())
    tables = (gms, characters, macros, log, secrets, journal_table)
    theirs = union(*(select(table.c.game).where(table.c.player == player) for table in tables))
    return list(db.execute(query.where(games.c.id.in_(theirs), games.c.server.is_not(None))).all())


def players_of(db: Db, game: str) -> list[str]:
    """List who has a character or a macro in a game, or has rolled in it lately."""
    latest = select(log.c.player).filter_by(game=game).order_by(log.c.number.desc())
    sources = (
        select(latest.limit(RECENT_ENTRIES).subquery()),
        *(select(table.c.player).filter_by(game=game) for table in (characters, macros)),
    )
    return sorted(player for player in db.scalars(union(*sources)) if player)
