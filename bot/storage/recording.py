"""Remembering rows as a transaction found them, so that its changes can be taken back.

Every table that belongs to a game is watched, so a new feature needs no inverse of its own.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import (
    ColumnElement,
    Select,
    Table,
    TableClause,
    and_,
    bindparam,
    column,
    select,
    table,
)

from bot.storage.connection import Db
from bot.storage.queries import Lookup, among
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

_PROMPT, _FIGHT = "Prompt", "Fight"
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
        self.logged: list[Row] = []
        self.is_final = False  # it changed who the GMs are, which is never taken back
        db.before_write = self._before_write

    def stop(self) -> list[Image]:
        """Stop watching. Give the rows as they were, or none if the game is as it was."""
        self._db.before_write = None
        images = list(self._images.values())
        return images if any(map(self._has_changed, images)) else []

    def _before_write(self, statement: Any, parameters: Row | list[Row] | None) -> None:
        target = statement.table
        rows = parameters if isinstance(parameters, list) else [parameters or {}]
        is_by_key = statement.is_insert or isinstance(parameters, list)  # and not by a condition
        if target is log:
            self.logged += rows if statement.is_insert else []
        elif target is gms:
            self.is_final = True
        elif target in IN_PLAY and is_by_key:
            self._remember_by_key(target, rows)
        elif target in IN_PLAY:
            for row in self._rows(target, statement.whereclause):
                self._remember(target, row, row)

    def _rows(self, source: Table, where: ColumnElement[bool]) -> list[dict[str, Any]]:
        names, rows = _names(source), self._db.execute(_all_of(source).where(where)).all()
        return [dict(zip(names, row, strict=True)) for row in rows]

    def _remember_by_key(self, source: Table, rows: Sequence[Row]) -> None:
        """Keep whatever some rows may overwrite."""
        names = _key_names(source)
        if len(rows) == 1 or len(names) > 1:
            for row in rows:
                self._remember(source, row, _read(self._db, source, {it: row[it] for it in names}))
            return
        (name,) = names
        stored = self._rows(source, among(self._db, source.c[name], [row[name] for row in rows]))
        old = {row[name]: row for row in stored}
        for row in rows:
            self._remember(source, row, old.get(row[name]))

    def _remember(self, source: Table, row: Row, old: dict[str, Any] | None) -> None:
        if source is cards and row["kind"] == _PROMPT and not old:
            return  # only a used one is kept, so that an undo brings its button back
        key = {name: row[name] for name in _key_names(source)}
        name = ":".join((source.name, *key.values()))
        self.touched.add(name)
        if source is characters:  # a player's depend on each other: names differ, and one is active
            self.touched.update(
                f"player:{it['player']}" for it in (row, old) if it and "player" in it
            )
        if source is cards and row["kind"] == _FIGHT:  # a game has only one at a time
            self.touched.add("the fight")
        if name not in self._images:
            self._images[name] = Image(str(source.name), key, old)

    def _has_changed(self, image: Image) -> bool:
        if image.table == cards.name and image.key["kind"] == _PROMPT:
            return False  # a line behind a button is no part of the game
        now = _read(self._db, metadata.tables[image.table], image.key)
        # A new hidden result that needs no decision is, like the log, only a record.
        is_a_record = image.table == secrets.name and not image.row and now and not now["waiting"]
        return now != image.row and not is_a_record


def restore(db: Db, images: list[Image]) -> None:
    """Put rows back. All go before any returns, so that no two briefly share a unique name."""
    by_table: dict[str, list[Image]] = {}
    for image in images:
        by_table.setdefault(image.table, []).append(image)
    for name, own in by_table.items():
        target = unparsed(metadata.tables[name])
        db.execute(target.delete().where(_is_row(metadata.tables[name])), [it.key for it in own])
        if rows := [it.row for it in own if it.row]:
            db.execute(target.insert(), rows)


@cache
def _names(source: Table) -> list[str]:
    return [str(it.name) for it in source.c]  # SQLAlchemy's own kind of str is slow to write out


@cache
def _key_names(source: Table) -> list[str]:
    # A hidden result's number is not known until it has been inserted.
    return ["id"] if source is secrets else [str(it.name) for it in source.primary_key]


def _is_row(source: Table) -> ColumnElement[bool]:
    return and_(*(column(name) == bindparam(name) for name in _key_names(source)))


@cache
def _all_of(source: Table) -> Select[*tuple[Any, ...]]:
    return select(*(column(it.name, it.type) for it in unparsed(source).c)).select_from(source)


@cache
def _lookup(source: Table) -> Lookup:
    return Lookup(_all_of(source).where(_is_row(source)))


def _read(db: Db, source: Table, key: Mapping[str, str]) -> dict[str, Any] | None:
    row = _lookup(source).row(db, **key)
    return dict(zip(_names(source), row, strict=True)) if row else None
