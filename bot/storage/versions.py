"""Bringing a database to this release's format."""

from contextlib import closing
from pathlib import Path

from filelock import FileLock
from sqlalchemy import Column, MetaData, String, Table, inspect, select

from bot.storage import upgrade_copies
from bot.storage.connection import Db
from bot.storage.database import Database
from bot.storage.schema import metadata
from bot.storage.scratch import scratch_folder
from bot.storage.sole_use import shut_others_out
from bot.storage.trouble import StorageTrouble

MIGRATIONS = Path(__file__).parent / "migrations"
OLD_BOT_RUNNING = (
    "This release must upgrade the database, but another program has it open, so nothing was "
    "changed. Stop the old bot, with all its shards and any `rollunder play`, and close any other "
    "program that is connected to the database. Then repeat this."
)
_SETUP_LOCK = 0x726F6C6C  # any number that every process agrees on
_version = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


def known_versions() -> list[str]:
    """List this release's format versions, oldest first. Alembic is too slow to import for it."""
    return sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def stored_version(db: Db) -> str | None:
    """Give a database's format version, or None if it is empty. Refuse a newer one."""
    if not inspect(db).has_table(_version.name):
        return None
    version: str | None = db.scalar(select(_version))
    if version not in known_versions():
        raise StorageTrouble(
            "This database was written by a newer release of rollunder, and has been left as it "
            "is. Upgrade rollunder to open it."
        )
    return version


def format_of(database: Database) -> str | None:
    """Return a database's format version, or None if it is missing or has none of our tables."""
    # SQLite would delete the write-ahead file of an empty one, which may be all that is left.
    if database.file and not (database.file.exists() and database.file.stat().st_size):
        return None
    with database.reading() as db:
        return stored_version(db)


def is_older(version: str | None) -> bool:
    return version in known_versions()[:-1]


def open_database(url: str, in_play: bool = False) -> Database:
    """Open a database, creating it if need be, or migrating it if no one else has it open."""
    # Not yet in play, or shards that start together would each take the other for an old bot.
    with closing(Database(url)) as database:
        if database.file and not database.file.exists():
            _create_file(database.file)
        if format_of(database) != known_versions()[-1]:
            _upgrade(database)
        elif database.file:
            with database.reshaping():
                pass  # a backup copied into place by hand is not yet in WAL mode
    database = Database(url, in_play)
    try:
        format_of(database)  # this connection stays open, which keeps later releases from migrating
    except BaseException:
        database.close()
        raise
    return database


def _create_file(file: Path) -> None:
    """Put a new database in place whole, so that a blank file always means that one was lost."""
    with FileLock(file.with_suffix(".lock")), scratch_folder(file.parent) as folder:
        if not file.exists():
            draft = folder / file.name
            draft.touch(mode=0o600)
            _upgrade(Database(f"sqlite:///{draft}"))
            draft.replace(file)


def _upgrade(database: Database) -> None:
    with database.reshaping() as db:
        if not database.file:
            _wait_for_other_shards(db)
        version = stored_version(db)
        if not version:
            metadata.create_all(db, checkfirst=False)
            _version.create(db)
            db.execute(_version.insert().values(version_num=known_versions()[-1]))
        elif is_older(version):
            if not shut_others_out(db):
                raise StorageTrouble(OLD_BOT_RUNNING)
            if database.file:
                upgrade_copies.make(db, database.file, version)
            migrate(db)


def _wait_for_other_shards(db: Db) -> None:
    """Take turns at setting PostgreSQL up. Another's migration can outlast the usual patience."""
    patience = db.exec_driver_sql("SHOW lock_timeout").scalar()
    db.exec_driver_sql("SET LOCAL lock_timeout = '10min'")
    db.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_SETUP_LOCK})")
    db.exec_driver_sql(f"SET LOCAL lock_timeout = '{patience}'")


def migrate(db: Db) -> None:
    from alembic.command import upgrade
    from alembic.config import Config

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    upgrade(config, "head")
