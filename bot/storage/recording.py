"""Remembering rows as a transaction found them, so that its changes can be taken back.

Every table that belongs to a game is watched, so a new feature needs no inverse of its own.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, Table, TableClause, and_, column, select, table

from bot.storage.database import Db
from bot.storage.schema import (
    cards,
    characters,
    gms,
    journal,
    log,
    metadata,
    outbox,
    rule_revisions,
    secrets,
)

Row: TypeAlias = Mapping[str, Any]

_NEVER_UNDONE = (log, outbox, journal, rule_revisions)
IN_PLAY = frozenset(
    it for it in metadata.tables.values() if "game" in it.c and it not in _NEVER_UNDONE
)


class Image(NamedTuple):
    """A row as it was, which is None if it was not there."""

    table: str
    key: dict[str, str]
    row: dict[str, Any] | None


@cache
def unparsed(source: Table) -> TableClause:
    """Give a table whose stored values are read and written as the text that they are."""
    return table(
        source.name, *(column(it.name, getattr(it.type, "impl", it.type)) for it in source.c)
    )


class Recording:
    """What one transaction has changed so far."""

    def __init__(self, db: Db) -> None:
        self._db = db
        self._images: dict[str, Image] = {}
        self.touched: set[str] = set()
        self.entries_logged = 0
        self.is_final = False  # it changed who the GMs are, which is never taken back
        db.before_write = self._before_write

    def stop(self) -> list[Image]:
        """Stop watching. Give the rows as they were, or none if the game is as it was."""
        self._db.before_write = None
        images = list(self._images.values())
        return images if any(map(self._has_changed, images)) else []

    def _before_write(self, statement: Any, parameters: Row | list[Row] | None) -> None:
        target = statement.table
        if target is log:
            self.entries_logged += statement.is_insert
        elif target is gms:
            self.is_final = True
        elif target in IN_PLAY and statement.is_insert:
            rows = parameters or statement.compile().params
            for row in rows if isinstance(rows, list) else [rows]:
                self._remember(target, row, is_stored=False)
        elif target in IN_PLAY:
            for row in self._rows(target, statement.whereclause):
                self._remember(target, row, is_stored=True)

    def _rows(self, source: Table, where: ColumnElement[bool]) -> list[Row]:
        query = select(*(column(it.name, it.type) for it in unparsed(source).c)).select_from(source)
        return [dict(row) for row in self._db.execute(query.where(where)).mappings()]

    def _remember(self, source: Table, row: Row, is_stored: bool) -> None:
        if source is cards and row["kind"] == "Prompt":
            return  # a line behind a button is no part of the game
        key = {name: row[name] for name in _key_names(source)}
        name = ":".join((source.name, *key.values()))
        # A player's characters depend on each other: their names differ, and one is active.
        self.touched |= {name, f"player:{row['player']}"} if source is characters else {name}
        if name not in self._images:
            old = dict(row) if is_stored else _read(self._db, source, key)
            self._images[name] = Image(source.name, key, old)

    def _has_changed(self, image: Image) -> bool:
        now = _read(self._db, metadata.tables[image.table], image.key)
        # A new hidden result that needs no decision is, like the log, only a record.
        is_a_record = image.table == secrets.name and not image.row and now and not now["waiting"]
        return now != image.row and not is_a_record


def restore(db: Db, images: list[Image]) -> None:
    """Put rows back. All go before any returns, so that no two briefly share a unique name."""
    targets = [unparsed(metadata.tables[image.table]) for image in images]
    for target, image in zip(targets, images, strict=True):
        db.execute(target.delete().where(_is_row(target, image.key)))
    for target, image in zip(targets, images, strict=True):
        if image.row:
            db.execute(target.insert(), image.row)


def _key_names(source: Table) -> list[str]:
    # A hidden result's number is not known until it has been inserted.
    return ["id"] if source is secrets else [it.name for it in source.primary_key]


def _is_row(source: TableClause, key: Mapping[str, str]) -> ColumnElement[bool]:
    return and_(*(source.c[name] == value for name, value in key.items()))


def _read(db: Db, source: Table, key: Mapping[str, str]) -> dict[str, Any] | None:
    plain = unparsed(source)
    row = db.execute(select(plain).where(_is_row(plain, key))).mappings().first()
    return dict(row) if row else None
