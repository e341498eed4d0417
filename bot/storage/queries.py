"""The one piece of SQL that the two databases spell through different modules."""

from functools import cache
from typing import Any

from sqlalchemy import Insert, Table

from bot.storage.database import Db


@cache
def _on_conflict(dialect: str, table: Table, overwrite: bool) -> Insert:
    insert: Any
    if dialect == "sqlite":
        from sqlalchemy.dialects.sqlite import insert
    else:
        from sqlalchemy.dialects.postgresql import insert
    statement = insert(table).execution_options(preserve_rowcount=True)
    if not overwrite:
        return statement.on_conflict_do_nothing()
    others = {it.name: statement.excluded[it.name] for it in table.c if not it.primary_key}
    return statement.on_conflict_do_update(table.primary_key, set_=others)


def insert_new(db: Db, table: Table, /, **row: object) -> bool:
    """Insert a row unless its key is taken. Say whether it was inserted."""
    return db.execute(_on_conflict(db.dialect.name, table, False), row).rowcount == 1


def put(db: Db, table: Table, /, **row: object) -> None:
    """Insert a row, or overwrite the one with its key."""
    db.execute(_on_conflict(db.dialect.name, table, True), row)
