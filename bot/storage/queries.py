"""Statements that are run so often that they go straight to the driver.

SQLAlchemy still writes them, once for each database. Running one through it would cost more than
the rest of a roll.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from importlib import import_module
from typing import Any, Literal, TypeAlias

import pydantic_core
from sqlalchemy import (
    JSON,
    Boolean,
    ColumnElement,
    Select,
    Table,
    Text,
    bindparam,
    cast,
    func,
    literal,
    literal_column,
    select,
    true,
)

from bot.storage.connection import Db
from bot.storage.schema import Stored, from_json, to_json
from bot.storage.unreadable import refusal_for

Row: TypeAlias = dict[str, Any]
# A row whose key is taken fails an insert, is skipped, or overwrites. An update goes by the id.
How: TypeAlias = Literal["insert", "skip", "overwrite", "update"]


def _module(database: str) -> Any:
    return import_module(f"sqlalchemy.dialects.{database}")


class _Sql:
    """A statement as one database spells it. Its parameters go by position, which is quicker."""

    def __init__(self, statement: Any, database: str) -> None:
        dialect = _module(database).dialect(
            paramstyle="qmark" if database == "sqlite" else "format"
        )
        compiled = statement.compile(dialect=dialect)
        self.text, self._names = str(compiled), compiled.positiontup

    def values(self, row: Row) -> list[Any]:
        return [*map(row.__getitem__, self._names)]


class Lookup:
    """A frequent query for a few rows, whose only parameters are named ones."""

    def __init__(self, query: Select[*tuple[Any, ...]]) -> None:
        self._sql = cache(partial(_Sql, query))
        self._readers: list[tuple[int, Callable[[Any], Any]]] = []
        for place, column in enumerate(query.selected_columns):
            if isinstance(column.type, Stored):
                self._readers.append((place, partial(from_json, kind=column.type.kind)))
            elif isinstance(column.type, Boolean):
                self._readers.append((place, bool))

    def row(self, db: Db, **parameters: object) -> list[Any] | None:
        rows = self.rows(db, **parameters)
        return rows[0] if rows else None

    def rows(self, db: Db, **parameters: object) -> list[list[Any]]:
        sql = self._sql(db.dialect.name)
        rows = [*map(list, db.cursor.execute(sql.text, sql.values(parameters)).fetchall())]
        try:
            for row in rows:
                for place, read in self._readers:
                    row[place] = None if row[place] is None else read(row[place])
        except pydantic_core.ValidationError as error:
            raise refusal_for(error) from None
        return rows


def _statement(database: str, table: Table, how: How, names: Sequence[str], in_json: bool) -> Any:
    """Build a write, whose values come as a parameter each, or else all in one."""
    given = _columns_in_json(table, names) if in_json else {it: bindparam(it) for it in names}
    if how == "update":
        others = {name: it for name, it in given.items() if name != "id"}
        return table.update().where(table.c.id == given["id"]).values(others)
    statement = _module(database).insert(table).inline()
    if how == "skip":
        statement = statement.on_conflict_do_nothing()
    elif how == "overwrite":
        others = {it.name: statement.excluded[it.name] for it in table.c if not it.primary_key}
        statement = statement.on_conflict_do_update(table.primary_key, set_=others)
    if in_json:
        return statement.from_select(names, select(*given.values()))
    return statement.values(given)


def _columns_in_json(table: Table, names: Sequence[str]) -> dict[str, Any]:
    """Give the columns of rows that come as one parameter, as PostgreSQL allows."""
    like_a_row = literal_column(f"NULL::{table.name}", Text)
    rows = func.json_populate_recordset(like_a_row, cast(bindparam("rows", type_=Text), JSON))
    return dict(rows.table_valued(*names).c.items())


class _Write:
    def __init__(self, database: str, table: Table, how: How, columns: Sequence[str]) -> None:
        self._statement = _statement(database, table, how, columns, in_json=False)
        self._sql, self._all_at_once = _Sql(self._statement, database), None
        if database == "postgresql":  # whose driver takes longer over a row than the server does
            together = _statement(database, table, how, columns, in_json=True)
            self._all_at_once = _Sql(together, database)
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
        elif self._all_at_once:
            db.cursor.execute(self._all_at_once.text, [as_json(rows)])
        else:
            db.cursor.executemany(self._sql.text, map(self._sql.values, rows))
        return db.cursor.rowcount


_prepared = cache(_Write)


def as_json(value: object) -> str:
    """Write plain lists and dictionaries, several times as fast as the json module."""
    return pydantic_core.to_json(value).decode()


def among(db: Db, column: ColumnElement[str], texts: Iterable[str]) -> ColumnElement[bool]:
    """Match any of many texts. They go as one parameter, since a thousand are slow to bind."""
    array = as_json(list(texts))
    if db.dialect.name == "sqlite":
        return column.in_(select(func.json_each(array).table_valued("value").c.value))
    items = func.json_array_elements_text(cast(literal(array), JSON))
    matches = column.in_(select(items.table_valued("value").c.value))
    # IS TRUE makes PostgreSQL hash the texts. Taking a game to be small, it would otherwise
    # compare each of its rows with each text.
    return matches if column.primary_key else matches.is_(true())


def write(db: Db, table: Table, rows: list[Row], how: How = "insert") -> int:
    """Write rows that all have the same columns, and count them. The rows are used up."""
    if not rows:
        return 0
    return _prepared(db.dialect.name, table, how, tuple(rows[0])).run(db, rows)


def insert_new(db: Db, table: Table, /, **row: object) -> bool:
    """Insert a row unless its key is taken. Say whether it was inserted."""
    return write(db, table, [row], "skip") == 1


def put(db: Db, table: Table, /, **row: object) -> None:
    """Insert a row, or overwrite the one with its key."""
    write(db, table, [row], "overwrite")
