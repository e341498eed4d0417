"""The bot's own bookkeeping: repeats, facts, and data whose time is up."""

from collections.abc import Callable, Collection

from sqlalchemy import Column, Table, select

from bot.storage.database import Db
from bot.storage.queries import insert_new, put
from bot.storage.tables import cards, characters, facts, games, handled, log, secrets, servers

DAY = 24 * 60 * 60
DAYS_KEPT_AFTER_REMOVAL = 30
_BATCH = 1_000
_REPEATS_WITHIN = 20 * 60  # an interaction can be answered for 15 minutes


def first_time(db: Db, request: str, now: int) -> bool:
    """Record a request. Say whether it is new."""
    return insert_new(db, handled, id=request, at=now)


def fact(db: Db, key: str) -> str | None:
    """Read a fact about this installation."""
    return db.scalar(select(facts.c.value).where(facts.c.key == key))


def set_fact(db: Db, key: str, value: str) -> None:
    """Write a fact about this installation."""
    put(db, facts, key=key, value=value)


def set_removed(db: Db, server: str, when: int | None) -> None:
    """Record that the bot was removed from a server, or with None that it is back."""
    db.execute(servers.update().where(servers.c.id == server).values(removed_at=when))


def reconcile(db: Db, present: Collection[str], is_ours: Callable[[str], bool], now: int) -> None:
    """Catch up with removals and returns that happened while the bot was not running."""
    for server, removed_at in db.execute(select(servers.c.id, servers.c.removed_at)).all():
        if is_ours(server) and (server in present) == (removed_at is not None):
            set_removed(db, server, None if server in present else now)


def sweep(db: Db, now: int) -> bool:
    """Delete a little of what has expired. Say whether there is more."""
    db.execute(servers.delete().where(servers.c.removed_at <= now - DAYS_KEPT_AFTER_REMOVAL * DAY))
    db.execute(cards.delete().where(cards.c.expires < now))
    old = select(handled.c.id).where(handled.c.at < now - _REPEATS_WITHIN).limit(_BATCH)
    if db.execute(handled.delete().where(handled.c.id.in_(old))).rowcount == _BATCH:
        return True
    game = db.scalar(select(games.c.id).where(games.c.server.is_(None)).limit(1))
    if game is None:
        return False
    large = ((log, log.c.number), (secrets, secrets.c.number), (characters, characters.c.id))
    if not any(_delete_some(db, table, key, game) for table, key in large):
        db.execute(games.delete().where(games.c.id == game))
    return True


def _delete_some(db: Db, table: Table, key: Column[object], game: str) -> bool:
    some = select(key).where(table.c.game == game).limit(_BATCH)
    return db.execute(table.delete().where(key.in_(some))).rowcount > 0
