"""Backups. Each is an SQLite file, whichever database it came from or goes to."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import func, inspect, select

from bot.storage.connection import Db
from bot.storage.database import Database, copy_sqlite
from bot.storage.recording import unparsed
from bot.storage.schema import journal, log, metadata, secrets, servers
from bot.storage.scratch import scratch_folder
from bot.storage.trouble import DamagedFile, StorageTrouble
from bot.storage.versions import format_of, is_older, open_database

_BATCH = 5_000


def back_up(database: Database, target: Path) -> None:
    """Write a consistent copy of a database, which may be in use. A failure leaves no file."""
    with scratch_folder(target.parent) as folder:
        source, finished = database.file, folder / "finished.db"
        if not source:
            if is_older(format_of(database)):  # its rows would be passed off as this format's
                raise StorageTrouble(
                    "This PostgreSQL database has an older release's format, so no backup was "
                    "made. Use that release's `rollunder backup`, or pg_dump."
                )
            source = folder / "rows.db"
            with closing(open_database(f"sqlite:///{source}")) as rows:
                copy_rows(database, rows)
        copy_sqlite(source, finished)
        if not _is_whole(finished):
            raise StorageTrouble(
                "The database is damaged or empty, so no backup was made. Run rollunder doctor."
            )
        finished.replace(target)


def _is_whole(file: Path) -> bool:
    with closing(Database(f"sqlite:///{file}")) as database:
        if is_damaged(database):
            return False
        with database.reading() as db:
            return all(inspect(db).has_table(it) for it in ("alembic_version", "rule_revisions"))


def is_empty(database: Database) -> bool:
    """Say whether a database holds nothing that a restore would overwrite."""
    with database.reading() as db:
        return not any(db.execute(select(it).limit(1)).first() for it in (servers, log))


def is_damaged(database: Database) -> bool:
    if database.file and not database.file.stat().st_size:
        return False  # and opening it would delete its write-ahead file
    try:
        with database.reading() as db:
            return bool(database.file and db.exec_driver_sql("PRAGMA quick_check").scalar() != "ok")
    except DamagedFile:
        return True


@contextmanager
def opened_backup(backup: Path, scratch: Path) -> Iterator[Database]:
    """Open a copy of a backup, brought to this release's format. The backup is not changed."""
    with scratch_folder(scratch) as folder:
        copy = folder / "backup.db"
        try:
            copy_sqlite(backup, copy)
        except DamagedFile as trouble:
            raise StorageTrouble(f"{backup} is not a usable backup. {trouble.message}") from None
        except StorageTrouble as trouble:
            problem = f"I could not copy the backup into {scratch}, whose disk may be full."
            raise StorageTrouble(f"{problem} Nothing was changed. {trouble.message}") from None
        if not _is_whole(copy):
            raise StorageTrouble(f"{backup} is not a whole rollunder backup.")
        with closing(open_database(f"sqlite:///{copy}")) as migrated:
            yield migrated


def copy_rows(source: Database, target: Database) -> None:
    """Replace one database's content with another's, all or nothing."""
    with source.reading() as old, target.writing() as new:
        for each in reversed(metadata.sorted_tables):
            new.execute(each.delete())
        for each in metadata.sorted_tables:
            plain = unparsed(each)
            rows = old.execute(select(plain).execution_options(yield_per=_BATCH))
            for batch in rows.mappings().partitions():
                new.execute(plain.insert(), [dict(row) for row in batch])
        if not target.file:
            _continue_numbering(new)


def _continue_numbering(db: Db) -> None:
    for each in (log, secrets, journal):
        sequence = func.pg_get_serial_sequence(each.name, "number")
        db.execute(select(func.setval(sequence, func.coalesce(func.max(each.c.number), 0) + 1)))
