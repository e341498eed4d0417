"""Named things, with their locks and traps."""

from sqlalchemy import func, select

from bot.storage.connection import Db
from bot.storage.queries import put
from bot.storage.schema import picked_kinds
from bot.storage.schema import things as table
from rules.game.locks import Thing
from rules.text.names import name_key
from rules.text.values import field_names
from rules.words.thing_names import Known

_ALL = select(*(table.c[name] for name in field_names(Thing)))


def known(db: Db, game: str) -> list[Known]:
    query = select(*(table.c[name] for name in Known._fields)).where(table.c.game == game)
    rows = db.execute(query).all()
    db.rows_read += len(rows)
    return list(map(Known._make, rows))


def find(db: Db, game: str, key: str) -> Thing | None:
    row = db.execute(_ALL.where(table.c.game == game, table.c.key == key)).first()
    return Thing(*row) if row else None


def listing(db: Db, game: str, part: str, most: int, skip: int = 0, begun: str = "") -> list[Thing]:
    query = _ALL.where(table.c.game == game, table.c[part].is_not(None))
    query = query.where(table.c.key.contains(name_key(begun), autoescape=True))
    return [Thing(*row) for row in db.execute(query.order_by(table.c.key).limit(most).offset(skip))]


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
    """Give the moment at which a rogue last opened a lock of some kind."""
    return db.scalar(select(picked_kinds.c.moment).filter_by(game=game, rogue=rogue, kind=kind))


def record_picked(db: Db, game: str, rogue: str, kind: str, moment: int) -> None:
    """Remember that a rogue opened a lock. Results can be settled out of order."""
    moment = max(moment, last_picked(db, game, rogue, kind) or 0)
    put(db, picked_kinds, game=game, rogue=rogue, kind=kind, moment=moment)
