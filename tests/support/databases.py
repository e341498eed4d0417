"""Empty databases: SQLite, or PostgreSQL when ROLLUNDER_TEST_POSTGRES gives a server."""

import os
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import pytest

from bot.storage.database import Database
from bot.storage.versions import MIGRATIONS, open_database
from tests.support.table import DATA, Table

POSTGRES = os.environ.get("ROLLUNDER_TEST_POSTGRES")
needs_postgres = pytest.mark.skipif(not POSTGRES, reason="set ROLLUNDER_TEST_POSTGRES")


@contextmanager
def postgres_url():
    import psycopg

    schema = f"test_{uuid4().hex}"
    with psycopg.connect(POSTGRES, autocommit=True) as connection:
        connection.execute(f"CREATE SCHEMA {schema}")
    yield f"{POSTGRES}?options=-csearch_path%3D{schema}"
    with psycopg.connect(POSTGRES, autocommit=True) as connection:
        connection.execute(f"DROP SCHEMA {schema} CASCADE")


@contextmanager
def old_postgres_url(version):
    """A whole database, as other tests' connections to a shared one would stop an upgrade."""
    import psycopg
    from alembic.command import upgrade
    from alembic.config import Config

    name = f"test_{uuid4().hex}"
    url = f"{POSTGRES.rpartition('/')[0]}/{name}"
    with psycopg.connect(POSTGRES, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        with closing(Database(url)) as database, database.reshaping() as db:
            config = Config(attributes={"connection": db})
            config.set_main_option("script_location", str(MIGRATIONS))
            upgrade(config, version)
        yield url
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def old_sqlite_file(version, data_folder):
    """Put a format's sample in a data folder, as its release would have left it."""
    data_folder.mkdir()
    with closing(sqlite3.connect(data_folder / "rollunder.db")) as db:
        db.executescript((DATA / f"format-{version}.sql").read_text("utf-8"))
        db.execute("PRAGMA journal_mode = WAL")
    return data_folder / "rollunder.db"


@contextmanager
def empty_url(folder):
    if POSTGRES:
        with postgres_url() as url:
            yield url
    else:
        yield f"sqlite:///{folder / 'rollunder.db'}"


@contextmanager
def new_table():
    """For property tests, which need a table for each example."""
    with (
        TemporaryDirectory() as name,
        empty_url(Path(name)) as url,
        closing(open_database(url)) as database,
    ):
        yield Table(database, Path(name))
