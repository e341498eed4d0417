"""Named things, with their locks and traps."""

from typing import TypeAlias

from sqlalchemy import Text, func, select, type_coerce

from bot.storage.connection import Db
from bot.storage.queries import put
from bot.storage.schema import picked_kinds
from bot.storage.schema import things as table
from bot.storage.unreadable import readable_page, rows_or_refusal, value_or_none
from rules.game.locks import Thing
from rules.text.names import name_key
from rules.text.values import field_names
from rules.words.thing_names import Known

Nicknames: TypeAlias = tuple[str, ...]
_ALL = select(*(table.c[name] for name in field_names(Thing)))
_NAMES = select(
    table.c.key,
    table.c.public_key,
    table.c.public_name,
    table.c.is_prepared,
    type_coerce(table.c.nicknames, Text),
)


def known(db: Db, game: str) -> list[Known]:
    """List every thing's names. An unreadable one is here too, or a new one would replace it."""
    rows = db.execute(_NAMES.where(table.c.game == game)).all()
    db.rows_read += len(rows)
    return [
        Known(key, public_key, name, is_prepared, value_or_none(text, Nicknames) if text else None)
        for key, public_key, name, is_prepared, text in rows
    ]


def find(db: Db, game: str, key: str) -> Thing | None:
    rows = rows_or_refusal(db.execute(_ALL.where(table.c.game == game, table.c.key == key)))
    return Thing(*rows[0]) if rows else None


def listing(db: Db, game: str, part: str, most: int, skip: int = 0, begun: str = "") -> list[Thing]:
    query = _ALL.where(table.c.game == game, table.c[part].is_not(None))
    query = query.where(table.c.key.contains(name_key(begun), autoescape=True))
    query = query.order_by(table.c.key)
    rows = readable_page(lambda most, skip: db.execute(query.limit(most).offset(skip)), most, skip)
    return [Thing(*row) for row in rows]


def public_names(db: Db, game: str, begun: str, most: int) -> list[str]:
    """List names that have been tried in public, in an order that owes nothing to secret ones."""
    holds = table.c.public_key.contains(name_key(begun), autoescape=True)
    query = select(table.c.public_name).where(table.c.game == game, table.c.public_key != "", holds)
    return list(db.scalars(query.order_by(table.c.public_key).limit(most)))


def count_parts(db: Db, game: str) -> int:
    """Count a game's locks and traps, and the things that it has shown with neither."""
    bare = func.count().filter(table.c.lock.is_(None), table.c.trap.is_(None))
    total = func.count(table.c.lock) + func.count(table.c.trap) + bare
    return db.scalar(select(total).where(table.c.game == game)) or 0


def save(db: Db, game: str, thing: Thing) -> None:
    """Write a thing. One with no lock and no trap is forgotten, unless the table has met it."""
    if not (thing.lock or thing.trap or thing.public_name):
        db.execute(table.delete().where(table.c.game == game, table.c.key == thing.key))
        return
    values = {name: getattr(thing, name) for name in field_names(Thing)}
    put(db, table, **values, game=game, key=thing.key, public_key=name_key(thing.public_name))


def last_picked(db: Db, game: str, rogue: str, kind: str) -> int | None:
    """Return the moment at which a rogue last opened a lock of some kind."""
    return db.scalar(select(picked_kinds.c.moment).filter_by(game=game, rogue=rogue, kind=kind))


def record_picked(db: Db, game: str, rogue: str, kind: str, moment: int) -> None:
    """Remember that a rogue opened a lock. Results can be settled out of order."""
    moment = max(moment, last_picked(db, game, rogue, kind) or 0)
    put(db, picked_kinds, game=game, rogue=rogue, kind=kind, moment=moment)
