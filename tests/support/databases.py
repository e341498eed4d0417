"""Empty databases: SQLite, or PostgreSQL when ROLLUNDER_TEST_POSTGRES gives a server."""

import os
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import pytest

from bot.storage.versions import open_database
from tests.support.table import Table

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
