"""Finding the stored records that cannot be read, and discarding them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import ValidationError
from sqlalchemy import Column, ColumnElement, Text, and_, select, true, type_coerce

from bot.storage.cards import TAGS
from bot.storage.connection import Db
from bot.storage.recording import IN_PLAY, Image
from bot.storage.schema import Stored, cards, from_json, journal, metadata, servers

_ROWS_AT_ONCE = 50  # one can hold a whole file
# Ids, which say where a record is. A name could be a GM's secret.
_SHOWN = ("id", "game", "player")


class Shelf(NamedTuple):
    """Where the records of one kind are stored."""

    column: Column[Any]
    kind: Any
    rows: ColumnElement[bool] = true()


class Damage(NamedTuple):
    """A record that cannot be read."""

    shelf: Shelf
    key: dict[str, Any]
    ids: dict[str, str]


def shelves() -> Iterator[Shelf]:
    for table in metadata.sorted_tables:
        yield from (Shelf(it, it.type.kind) for it in table.c if isinstance(it.type, Stored))
    yield from (Shelf(cards.c.state, kind, cards.c.kind == tag) for kind, tag in TAGS.items())
    yield Shelf(journal.c.rows, list[Image])


def all_damage(db: Db) -> Iterator[Damage]:
    """Read every record, a few at a time, and yield those that are unreadable."""
    for shelf in shelves():
        yield from _damage_on(db, shelf, true())


def damage_in(db: Db, column: Column[Any], game: str) -> list[Damage]:
    """Return the unreadable records that a game has in one column."""
    own = (shelf for shelf in shelves() if shelf.column is column)
    return [it for shelf in own for it in _damage_on(db, shelf, column.table.c.game == game)]


def is_still_there(db: Db, damage: Damage) -> bool:
    columns = damage.shelf.column.table.c
    its_row = and_(*(columns[name] == value for name, value in damage.key.items()))
    return bool(list(_damage_on(db, damage.shelf, its_row)))


def _damage_on(db: Db, shelf: Shelf, rows: ColumnElement[bool]) -> Iterator[Damage]:
    table = shelf.column.table
    key, shown = table.primary_key.columns.keys(), [it for it in _SHOWN if it in table.c]
    columns = (table.c[name] for name in dict.fromkeys((*key, *shown)))
    query = select(type_coerce(shelf.column, Text).label("stored"), *columns)
    query = query.where(shelf.rows, rows, shelf.column.is_not(None))
    with db.execute(query.execution_options(yield_per=_ROWS_AT_ONCE)) as result:
        for row in result.mappings():
            try:
                from_json(row["stored"], shelf.kind)
            except ValidationError:
                ids = {name: row[name] for name in shown if row[name]}
                yield Damage(shelf, {name: row[name] for name in key}, ids)


def discard(db: Db, damage: Damage) -> None:
    """Delete an unreadable record's row, and its game's undo history, which may build on it."""
    table = damage.shelf.column.table
    if table is servers:  # its row holds all its games, so it only loses its channels' bindings
        db.execute(servers.update().filter_by(**damage.key).values(bindings={}))
    else:
        db.execute(table.delete().filter_by(**damage.key))
    if (game := damage.ids.get("game")) and table in (*IN_PLAY, journal):
        db.execute(journal.delete().filter_by(game=game).where(journal.c.rows.is_not(None)))
    db.needs_scrubbing = True
