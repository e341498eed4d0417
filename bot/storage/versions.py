"""Bringing a database to this release's format."""

from pathlib import Path

from filelock import FileLock
from sqlalchemy import Column, MetaData, String, Table, inspect, select

from bot.storage.connection import Db
from bot.storage.database import Database, copy_sqlite
from bot.storage.schema import metadata
from bot.storage.scratch import scratch_folder
from bot.storage.trouble import StorageTrouble

MIGRATIONS = Path(__file__).parent / "migrations"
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


def open_database(url: str, in_play: bool = False) -> Database:
    """Open a database, creating or migrating it if need be."""
    database = Database(url, in_play)
    try:
        if database.file and not database.file.exists():
            _create_file(database.file)
        with database.reading() as db:
            version = stored_version(db)
        if version != known_versions()[-1]:
            _upgrade(database, version)
            with database.reading():
                pass  # an upgrade ends every connection, and one must hold the in-play lock
        elif database.file:
            with database.reshaping():
                pass  # a backup copied into place by hand is not yet in WAL mode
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
            _upgrade(Database(f"sqlite:///{draft}"), None)
            draft.replace(file)


def _upgrade(database: Database, version: str | None) -> None:
    if database.file and version:
        copy_sqlite(database.file, database.file.with_suffix(f".format-{version}.db"))
    with database.reshaping() as db:
        if not database.file:
            db.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_SETUP_LOCK})")
        if stored_version(db):
            migrate(db)
        else:
            metadata.create_all(db, checkfirst=False)
            _version.create(db)
            db.execute(_version.insert().values(version_num=known_versions()[-1]))


def migrate(db: Db) -> None:
    from alembic.command import upgrade
    from alembic.config import Config

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    upgrade(config, "head")
