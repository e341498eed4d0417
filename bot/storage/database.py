"""Connecting to SQLite or PostgreSQL, and running transactions."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from threading import get_ident
from typing import Any

from sqlalchemy import URL, create_engine, event, exc, make_url

from bot.storage.connection import Db
from bot.storage.trouble import CommitInDoubt, DamagedFile, Locked, StorageTrouble

BUSY_SECONDS = 5
APPLICATION_NAME = "rollunder"  # what PostgreSQL lists our connections as
_LOCK_NOT_AVAILABLE, _DEADLOCK = "55P03", "40P01"
# The key of an advisory lock, which PostgreSQL frees when its holder's connection ends.
_IN_PLAY = "hashtext('rollunder in play ' || current_schema())"
# Without these, a network that silently drops packets would hold the one writer for many minutes.
_POSTGRES_PATIENCE = {
    "connect_timeout": BUSY_SECONDS,
    "tcp_user_timeout": 15_000,
    "keepalives_idle": 10,
}


class Database:
    """One database, usable from any thread."""

    def __init__(self, url: str, in_play: bool = False) -> None:
        self.url = url
        self._needs_scrubbing = True  # the last process may have died before it could
        self._in_use: dict[int, Db] = {}  # by thread
        self._kept: dict[str, Db] = {}  # the last change's connection; a dict needs no lock
        address = _address(url)
        self.file = Path(address.database or "") if address.drivername == "sqlite" else None
        # Parameters can hold hidden results, so they stay out of error messages.
        if self.file:
            self._engine = create_engine(
                address,
                hide_parameters=True,
                connect_args={"timeout": BUSY_SECONDS},
            )
            event.listen(self._engine, "connect", _prepare_sqlite)
            return
        try:
            self._engine = create_engine(
                address,
                hide_parameters=True,
                connect_args=_POSTGRES_PATIENCE | {"application_name": APPLICATION_NAME},
            )
        except ImportError:
            raise StorageTrouble(
                "PostgreSQL needs the postgres extra. In the checkout: pip install '.[postgres]'"
            ) from None
        event.listen(self._engine, "connect", _prepare_postgres)
        if in_play:
            event.listen(self._engine, "connect", _mark_in_play)

    @contextmanager
    def out_of_play(self) -> Iterator[bool]:
        """Yield whether no bot on any machine has this open. If so, lock them out meanwhile."""
        if self.file:
            yield True  # one machine only, whose data folder has a lock
            return
        with self.reading() as db:
            db.exec_driver_sql("SET idle_in_transaction_session_timeout = 0")
            yield lock_out_of_play(db)

    @contextmanager
    def writing(self, waits_for_rows: bool = True) -> Iterator[Db]:
        """Run a transaction that commits unless something is raised."""
        hurry = "" if waits_for_rows else "; SET LOCAL lock_timeout = '20ms'"
        with self._transaction(f"READ COMMITTED{hurry}", "BEGIN IMMEDIATE", keep=True) as db:
            yield db
            try:
                db.commit()
            except exc.DBAPIError as error:
                if error.connection_invalidated:
                    raise CommitInDoubt(_trouble(error.orig).message) from None
                raise
            self._needs_scrubbing |= db.needs_scrubbing
            if self.file and self._needs_scrubbing:
                self._needs_scrubbing = not _empty_the_wal(db)

    @contextmanager
    def reshaping(self) -> Iterator[Db]:
        """Run a transaction that changes the schema."""
        # SQLite alters a table by dropping it, which with foreign keys on would empty its children.
        pragmas = ("PRAGMA journal_mode = WAL", "PRAGMA foreign_keys = OFF")
        try:
            with self._transaction("READ COMMITTED", *pragmas, "BEGIN IMMEDIATE") as db:
                yield db
                db.commit()
        finally:
            self.close()

    @contextmanager
    def reading(self) -> Iterator[Db]:
        """Read one consistent state, without holding up any writer."""
        with self._transaction("REPEATABLE READ, READ ONLY", "BEGIN") as db:
            db.is_read_only = True
            yield db

    @contextmanager
    def _transaction(
        self, postgres_isolation: str, *sqlite_begin: str, keep: bool = False
    ) -> Iterator[Db]:
        """Begin a transaction. With `keep`, its connection serves the next such one.

        SQLite's cache belongs to a connection, and is lost whenever another has written.
        """
        thread, is_kept = get_ident(), False
        try:
            db = (self._kept.pop("writer", None) if keep else None) or Db(self._engine)
            self._in_use[thread] = db
            try:
                self._begin(db, postgres_isolation, sqlite_begin)
                yield db
                is_kept = keep and self._kept.setdefault("writer", db) is db
            finally:
                self._in_use.pop(thread, None)
                if not is_kept:
                    db.close()
        except Exception as error:
            if trouble := self.trouble_in(error):
                raise trouble from None
            raise

    def _begin(self, db: Db, postgres_isolation: str, sqlite_begin: Sequence[str]) -> None:
        if not self.file:
            _begin_postgres(db, postgres_isolation)
            return
        db.start_afresh()
        db.begin()
        for statement in sqlite_begin:
            db.cursor.execute(statement)

    def trouble_in(self, error: Exception) -> StorageTrouble | None:
        """Give the fault of the database that caused an error. One in our own SQL is none."""
        driver = self._engine.dialect.loaded_dbapi
        cause = error.orig if isinstance(error, exc.DBAPIError) else error
        our_own = (driver.IntegrityError, driver.ProgrammingError, driver.DataError)
        is_trouble = isinstance(cause, driver.Error) and not isinstance(cause, our_own)
        return _trouble(cause) if is_trouble else None

    def interrupt(self, thread: int) -> None:
        """Break off the transaction that a thread is in, if it is in one."""
        if db := self._in_use.get(thread):
            db.interrupt()

    def close(self) -> None:
        if kept := self._kept.pop("writer", None):
            kept.close()
        self._engine.dispose()


def lock_out_of_play(db: Db) -> bool:
    """Keep bots off PostgreSQL until the transaction ends. Return False if one is on it already."""
    return bool(db.exec_driver_sql(f"SELECT pg_try_advisory_xact_lock({_IN_PLAY})").scalar())


def _empty_the_wal(db: Db) -> bool:
    """Drop the old pages that SQLite's write-ahead file holds. A long read can prevent it."""
    connection = db.connection
    connection.execute("PRAGMA busy_timeout = 20")
    try:
        return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    except sqlite3.DatabaseError:
        return False  # the commit stands, and the next one tries again
    finally:
        connection.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")


def copy_sqlite(source: Path, target: Path) -> None:
    """Copy an SQLite database as it is at one moment, even while it is being written."""
    target.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
            old.backup(new)
            new.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.DatabaseError as error:
        target.unlink()
        raise _trouble(error) from None


def _address(url: str) -> URL:
    if url.startswith("sqlite:///"):
        return URL.create("sqlite", database=url.removeprefix("sqlite:///"))
    try:
        address = make_url(url)
    except (exc.ArgumentError, ValueError):
        address = None
    if not address or not address.drivername.startswith("postgres"):
        raise StorageTrouble(
            "ROLLUNDER_DATABASE_URL must look like postgresql://user:password@host/name."
        )
    return address.set(drivername="postgresql+psycopg")


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # The driver's own transactions begin too late to stop lost updates, so we issue BEGIN.
    connection.isolation_level = None
    # Savepoints keep old pages in temporary storage, where a file would be slow and not private.
    for pragma in (
        "synchronous = FULL",
        "foreign_keys = ON",
        "secure_delete = ON",
        "temp_store = MEMORY",
        "cache_size = -6000",  # kB: room for the largest import, which would otherwise spill
    ):
        connection.execute(f"PRAGMA {pragma}")


def _prepare_postgres(connection: Any, _: object) -> None:
    connection.execute(f"SET lock_timeout = '{BUSY_SECONDS}s'")
    connection.execute("SET idle_in_transaction_session_timeout = '60s'")
    connection.commit()


def _mark_in_play(connection: Any, _: object) -> None:
    connection.execute(f"SELECT pg_advisory_lock_shared({_IN_PLAY})")
    connection.commit()


def _begin_postgres(db: Db, isolation: str) -> None:
    """Begin, on a fresh connection if the server has restarted since this one was used."""
    statement = f"SET TRANSACTION ISOLATION LEVEL {isolation}"
    try:
        db.exec_driver_sql(statement)
    except exc.DBAPIError as error:
        if not error.connection_invalidated:
            raise
        db.rollback()
        db.exec_driver_sql(statement)
    db.start_afresh()


def _trouble(error: BaseException | None) -> StorageTrouble:
    cause = str(error).partition("\n")[0]
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # the higher bits only add detail
    kind = StorageTrouble
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        kind = DamagedFile
    elif getattr(error, "sqlstate", None) in (_LOCK_NOT_AVAILABLE, _DEADLOCK):
        kind = Locked
    return kind(f"The database cannot be used: {cause}.")
