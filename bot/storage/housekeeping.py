"""The bot's own bookkeeping: repeats, facts, and data whose time is up."""

from collections.abc import Callable, Collection

from sqlalchemy import ColumnElement, Table, and_, bindparam, select

from bot.storage.connection import Db
from bot.storage.queries import insert_new, put
from bot.storage.schema import (
    cards,
    facts,
    games,
    handled,
    journal,
    metadata,
    rule_revisions,
    servers,
)

DAY = 24 * 60 * 60
DAYS_KEPT_AFTER_REMOVAL = 30
_BATCH = 500
_BULKY = (cards, journal, rule_revisions)  # one row can hold a whole file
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
    is_gone = servers.c.removed_at <= now - DAYS_KEPT_AFTER_REMOVAL * DAY
    expired = {
        handled: handled.c.at < now - _REPEATS_WITHIN,
        cards: cards.c.expires < now,
        rule_revisions: rule_revisions.c.server.in_(select(servers.c.id).where(is_gone)),
        servers: is_gone,
    }
    if any(_delete_some(db, table, rows) for table, rows in expired.items()):
        return True
    game = db.scalar(select(games.c.id).where(games.c.server.is_(None)).limit(1))
    if game is None:
        return False
    owned = (table for table in metadata.sorted_tables if "game" in table.c)
    if not any(_delete_some(db, table, table.c.game == game) for table in owned):
        db.execute(games.delete().where(games.c.id == game))
        db.needs_scrubbing = True
    return True


def _delete_some(db: Db, table: Table, rows: ColumnElement[bool]) -> bool:
    key = [it.name for it in table.primary_key]
    query = select(*table.primary_key).where(rows).limit(10 if table in _BULKY else _BATCH)
    if some := [row._asdict() for row in db.execute(query)]:
        is_one = and_(*(table.c[name] == bindparam(name) for name in key))
        db.execute(table.delete().where(is_one), some)
    return bool(some)
