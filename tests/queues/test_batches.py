"""Group commit."""

import asyncio
import threading

import pytest
from sqlalchemy import text

from bot.cogs.checks import view
from bot.storage.connection import Db
from bot.storage.trouble import StorageTrouble
from tests.support.databases import needs_postgres
from tests.support.requests import labels, start


@pytest.fixture(autouse=True)
def one_batch_however_slow_the_machine(monkeypatch):
    monkeypatch.setattr("bot.storage.batches._SECONDS", 60)


@pytest.fixture
def commits(runner, monkeypatch):
    """Count the commits. Each first calls any function that is put in the list's first place."""
    seen, commit = [lambda db: None], Db.commit

    def watched(db):
        seen.append(db)
        seen[0](db)
        commit(db)

    monkeypatch.setattr(Db, "commit", watched)
    return seen


def checks(runner, servers):
    return [start(runner, server, "check", f"str 9 # {server}") for server in servers]


async def test_commands_that_arrive_together_share_a_commit(runner, database, commits):
    answers = await asyncio.gather(*checks(runner, "abcde"))
    assert all("needed" in it for it in answers)
    assert (labels(database), len(commits[1:])) == (list("abcde"), 1)


async def test_no_answer_leaves_before_its_commit(runner, database, commits):
    may_commit = threading.Event()
    commits[0] = lambda db: may_commit.wait()
    tasks = [*checks(runner, "ab"), start(runner, "c", "check", "nonsense")]
    done, _ = await asyncio.wait(tasks, timeout=0.3)
    may_commit.set()
    assert not done
    await asyncio.gather(*tasks)
    assert labels(database) == list("ab")


async def test_a_refusal_or_a_bug_undoes_only_its_own_writes(runner, database, monkeypatch):
    result_of = view.result_of
    monkeypatch.setattr(
        view, "result_of", lambda it: 1 / 0 if it.check.label == "b" else result_of(it)
    )
    await start(runner, "c", "gm claim")
    # The bats are remembered before their number is refused.
    tasks = [
        *checks(runner, "ab"),
        start(runner, "c", "fight", "99 bats hd 1 ac 7"),
        *checks(runner, "d"),
    ]
    _, bug, refusal, _ = await asyncio.gather(*tasks)
    assert "went wrong" in bug and "room for 50" in refusal
    assert labels(database) == list("ad")
    assert "Give its figures" in await start(runner, "c", "fight", "2 bats")


async def test_a_failed_commit_is_told_to_all_in_it(runner, database, commits):
    def fail(db):
        raise db.dialect.loaded_dbapi.OperationalError("disk I/O error")

    commits[0] = fail
    answers = await asyncio.gather(*checks(runner, "abc"))
    assert all("nothing was rolled" in it for it in answers)
    commits[0] = lambda db: None
    await asyncio.gather(*checks(runner, "d"))
    assert labels(database) == ["d"]


@needs_postgres
async def test_a_locked_row_holds_up_only_its_own_server(runner, database):
    await asyncio.gather(*checks(runner, "ab"))
    with database.writing() as other:
        other.execute(text("SELECT 1 FROM servers WHERE id = 'a' FOR UPDATE"))
        locked, free = checks(runner, "ab")
        assert "needed" in await free
        assert not locked.done()
    assert "needed" in await locked
    assert labels(database) == list("abba")


@needs_postgres
async def test_a_row_that_stays_locked_gets_a_plain_answer(runner, database, monkeypatch):
    monkeypatch.setattr("bot.queues.runner._WRITER_PATIENCE", 1)
    await asyncio.gather(*checks(runner, "a"))
    with database.writing() as other:
        other.execute(text("SELECT 1 FROM servers FOR UPDATE"))
        assert "nothing was rolled" in await checks(runner, "a")[0]


async def test_a_statement_that_hangs_is_broken_off(runner, database, monkeypatch):
    monkeypatch.setattr("bot.queues.threads._INTERRUPT_AFTER", 0.2)
    endless = (
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n"
    )
    hang = text(endless if database.file else "SELECT pg_sleep(2)")
    stuck = asyncio.create_task(runner.write(lambda db: db.execute(hang)))
    with pytest.raises(StorageTrouble):
        await stuck
    assert "needed" in await checks(runner, "a")[0]


async def test_a_commit_that_never_ends_is_answered_as_in_doubt(runner, commits, monkeypatch):
    monkeypatch.setattr("bot.queues.threads._GIVE_UP_AFTER", 0.2)
    thawed = threading.Event()
    commits[0] = lambda db: thawed.wait()
    answer = await checks(runner, "a")[0]
    thawed.set()
    assert "Look in /log show" in answer
