"""The bot's own bookkeeping: repeats, facts, and data whose time is up."""

from collections.abc import Callable, Collection

from sqlalchemy import Column, Table, select

from bot.storage.database import Db, scrub_after_commit
from bot.storage.queries import insert_new, put
from bot.storage.schema import (
    cards,
    characters,
    facts,
    games,
    handled,
    log,
    outbox,
    secrets,
    servers,
)

DAY = 24 * 60 * 60
DAYS_KEPT_AFTER_REMOVAL = 30
_BATCH = 1_000
_REPEATS_WITHIN = 20 * 60  # an interaction can be answered for 15 minutes


def first_time(db: Db, request: str, now: int) -> bool:
    """Record a request. Say whether it is new."""
    return insert_new(db, handled, id=request, at=now)


def fact(db: Db, key: str) -> str | None:
    return db.scalar(select(facts.c.value).where(facts.c.key == key))


def set_fact(db: Db, key: str, value: str) -> None:
    put(db, facts, key=key, value=value)


def record_removal(db: Db, server: str, now: int) -> None:
    """Record that the bot was removed from a server, which starts its days of grace."""
    db.execute(servers.update().filter_by(id=server).values(removed_at=now, has_bot=False))


def record_presence(db: Db, server: str) -> None:
    db.execute(servers.update().filter_by(id=server).values(removed_at=None, has_bot=True))


def reconcile(db: Db, present: Collection[str], is_ours: Callable[[str], bool], now: int) -> None:
    """Catch up with removals and returns that happened while the bot was not running."""
    for server, had_bot in db.execute(select(servers.c.id, servers.c.has_bot)).all():
        if server in present and not had_bot:
            record_presence(db, server)
        elif had_bot and server not in present and is_ours(server):
            record_removal(db, server, now)


def sweep(db: Db, now: int) -> bool:
    """Delete a little of what has expired. Say whether there is more."""
    db.execute(servers.delete().where(servers.c.removed_at <= now - DAYS_KEPT_AFTER_REMOVAL * DAY))
    db.execute(cards.delete().where(cards.c.expires < now))
    db.execute(outbox.delete().where(outbox.c.at < now - DAY))
    old = select(handled.c.id).where(handled.c.at < now - _REPEATS_WITHIN).limit(_BATCH)
    if db.execute(handled.delete().where(handled.c.id.in_(old))).rowcount == _BATCH:
        return True
    game = db.scalar(select(games.c.id).where(games.c.server.is_(None)).limit(1))
    if game is None:
        return False
    large = ((log, log.c.number), (secrets, secrets.c.number), (characters, characters.c.id))
    if not any(_delete_some(db, table, key, game) for table, key in large):
        db.execute(games.delete().where(games.c.id == game))
        scrub_after_commit(db)
    return True


def _delete_some(db: Db, table: Table, key: Column[object], game: str) -> bool:
    some = select(key).where(table.c.game == game).limit(_BATCH)
    return db.execute(table.delete().where(key.in_(some))).rowcount > 0
