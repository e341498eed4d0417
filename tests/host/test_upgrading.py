"""An upgrade: never under another process, and with a copy that does not last."""

import asyncio
import os
import sqlite3
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from filelock import ReadWriteLock

from bot.storage.database import Database
from bot.storage.housekeeping import DAY
from bot.storage.versions import known_versions, stored_version
from tests.support.databases import needs_postgres, old_postgres_url, old_sqlite_file
from tests.support.gateway import Gateway
from tests.support.process import Process

DATA, COPY = Path("data"), Path("data/rollunder.format-0001.db")
SQLITE, NEWEST = "sqlite:///data/rollunder.db", known_versions()[-1]
EXPORT = ("rules", "export", "--server", "play")
IMPORT = ("rules", "import", "ours.yaml", "--server", "42")
RESTORE = ("restore", "then.db", "--yes")


def version_of(url):
    with closing(Database(url)) as database, database.reading() as db:
        return stored_version(db)


@contextmanager
def bot_with_our_lock(url):
    with closing(Database(url, in_play=True)) as database:
        with database.reading():
            pass
        yield


@pytest.fixture
def old_file():
    Path("ours.yaml").write_text("naturals: yes")
    return old_sqlite_file("0001", DATA)


@pytest.mark.parametrize("command", [("play", "/roll d6"), EXPORT, IMPORT, RESTORE])
def test_nothing_migrates_under_an_idle_connection(rollunder, old_file, command):
    assert rollunder("backup", "then.db").status == 0
    with closing(sqlite3.connect(old_file)) as old_bot:
        before = list(old_bot.iterdump())
        ran = rollunder(*command)
        assert (ran.status, ran.out) == (1, "")
        assert "Stop the old bot" in ran.err
        assert list(old_bot.iterdump()) == before
        assert not COPY.exists()
    assert rollunder(*command).status == 0
    assert version_of(SQLITE) == NEWEST


def test_nothing_migrates_under_a_process_that_has_yet_to_connect(rollunder, old_file):
    with closing(ReadWriteLock(DATA / "in-use.lock", is_singleton=False)) as lock, lock.read_lock():
        assert "Stop the old bot" in rollunder(*EXPORT).err
    assert version_of(SQLITE) == "0001"


async def test_run_refuses_too_and_then_two_shards_start_together(old_file, tmp_path):
    async with Gateway(servers=2) as gateway:
        shards = [
            Process(gateway, tmp_path, "--shard-count", "2", "--shard-ids", str(n), shard=n)
            for n in (0, 1)
        ]
        try:
            with closing(sqlite3.connect(old_file)) as old_bot:
                old_bot.execute("SELECT * FROM servers").fetchall()
                shards[0].spawn()
                assert await shards[0].exit_status() == 1
            assert "Stop the old bot" in shards[0].output
            await asyncio.gather(*(shard.start() for shard in shards))
            for server in (0, 1):
                sent = await gateway.command(2, "check", "str 9", server=server)
                assert "needed **9**" in sent.text
        finally:
            for shard in shards:
                if hasattr(shard, "child"):
                    await shard.kill()


@needs_postgres
@pytest.mark.parametrize("takes_our_lock", [False, True])
def test_nothing_migrates_postgres_under_a_bot_elsewhere(
    rollunder, old_file, monkeypatch, takes_our_lock
):
    import psycopg

    rollunder("backup", "then.db")
    with old_postgres_url("0001") as url:
        monkeypatch.setenv("ROLLUNDER_DATABASE_URL", url)
        with (bot_with_our_lock if takes_our_lock else psycopg.connect)(url):
            for command in (IMPORT, RESTORE):
                assert "Stop the old bot" in rollunder(*command).err
            assert version_of(url) == "0001"
            assert "older release's format" in rollunder("backup").err
            assert "FIX   Records" not in rollunder("doctor").out
        assert rollunder(*RESTORE).status == 0
        assert version_of(url) == NEWEST


def test_the_host_is_told_of_the_copy_which_goes_after_thirty_days(rollunder, old_file):
    def age(days):
        then = time.time() - days * DAY
        os.utime(COPY, (then, then))

    ran = rollunder("play", "--json", "/roll d6")
    assert ran.objects[0]["ok"]
    assert COPY.name in ran.err
    assert version_of(f"sqlite:///{COPY}") == "0001"
    age(29)
    assert rollunder("play", "/roll d6").err == ""
    age(31)
    assert COPY.name in rollunder("doctor").out
    assert "Deleted" in rollunder("play", "/roll d6").err
    assert not COPY.exists()
