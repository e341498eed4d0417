"""Statements that are run so often that they go straight to the driver.

SQLAlchemy still writes them, once for each database. Running one through it would cost more than
the rest of a roll.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from importlib import import_module
from typing import Any, Literal, TypeAlias

from sqlalchemy import Boolean, Select, Table

from bot.storage.connection import Db
from bot.storage.schema import Stored, from_json, to_json

Row: TypeAlias = dict[str, Any]


def _module(database: str) -> Any:
    return import_module(f"sqlalchemy.dialects.{database}")


class _Sql:
    """A statement as one database spells it. Its parameters go by position, which is quicker."""

    def __init__(self, statement: Any, database: str, **options: Any) -> None:
        dialect = _module(database).dialect(
            paramstyle="qmark" if database == "sqlite" else "format"
        )
        compiled = statement.compile(dialect=dialect, **options)
        self.text, self._names = str(compiled), compiled.positiontup

    def values(self, row: Row) -> list[Any]:
        return [*map(row.__getitem__, self._names)]


class Lookup:
    """A query for one row, whose only parameters are named ones."""

    def __init__(self, query: Select[*tuple[Any, ...]]) -> None:
        self._sql = cache(partial(_Sql, query))
        self._readers: list[tuple[int, Callable[[Any], Any]]] = []
        for place, column in enumerate(query.selected_columns):
            if isinstance(column.type, Stored):
                self._readers.append((place, partial(from_json, kind=column.type.kind)))
            elif isinstance(column.type, Boolean):
                self._readers.append((place, bool))

    def row(self, db: Db, **parameters: object) -> list[Any] | None:
        sql = self._sql(db.dialect.name)
        for found in db.cursor.execute(sql.text, sql.values(parameters)).fetchall():
            row = list(found)
            for place, read in self._readers:
                row[place] = None if row[place] is None else read(row[place])
            return row
        return None


class _Insert:
    def __init__(
        self, database: str, table: Table, columns: Sequence[str], on_conflict: str
    ) -> None:
        statement = _module(database).insert(table).inline()
        if on_conflict == "skip":
            statement = statement.on_conflict_do_nothing()
        elif on_conflict == "overwrite":
            others = {it.name: statement.excluded[it.name] for it in table.c if not it.primary_key}
            statement = statement.on_conflict_do_update(table.primary_key, set_=others)
        self._statement, self._sql = statement, _Sql(statement, database, column_keys=columns)
        types = {name: table.c[name].type for name in columns}
        self._kinds = [(name, it.kind) for name, it in types.items() if isinstance(it, Stored)]

    def run(self, db: Db, rows: list[Row]) -> int:
        if db.before_write:
            db.before_write(self._statement, rows)
        for name, kind in self._kinds:
            for row in rows:
                row[name] = None if row[name] is None else to_json(row[name], kind)
        if len(rows) == 1:
            db.cursor.execute(self._sql.text, self._sql.values(rows[0]))
        else:
            db.cursor.executemany(self._sql.text, map(self._sql.values, rows))
        return db.cursor.rowcount


_prepared = cache(_Insert)


def insert(
    db: Db,
    table: Table,
    rows: list[Row],
    on_conflict: Literal["fail", "skip", "overwrite"] = "fail",
) -> int:
    """Insert rows that all have the same columns, and count them. The rows are used up."""
    if not rows:
        return 0
    return _prepared(db.dialect.name, table, tuple(rows[0]), on_conflict).run(db, rows)


def insert_new(db: Db, table: Table, /, **row: object) -> bool:
    """Insert a row unless its key is taken. Say whether it was inserted."""
    return insert(db, table, [row], "skip") == 1


def put(db: Db, table: Table, /, **row: object) -> None:
    """Insert a row, or overwrite the one with its key."""
    insert(db, table, [row], "overwrite")
