"""No job keeps short ones waiting, or takes much of the host's memory."""

import asyncio
import gc
import multiprocessing
import sys
from functools import partial
from pathlib import Path

import pytest

from bot.core.reply import Reply
from bot.core.request import Person, Place, Request
from bot.queues.workers import Workers
from rules.game.house_rules import RandomTable
from rules.text.errors import Refusal
from tests.queues import jobs
from tests.support.gateway import until
from tests.support.requests import start

TABLE = "tables: {weather: [rain, fog]}"


@pytest.fixture
def notes(tmp_path):
    (tmp_path / "notes").touch()
    return tmp_path / "notes"


@pytest.fixture
def begin(runner, notes):
    """Begin a job, as a task that gives its answer or its refusal."""
    tasks = []

    async def answer(job, person):
        request = Request("1", Person(person, person), Place(person, "here"), "odds")
        try:
            return (await runner.rest_of(request, Reply(later=job))).messages[0].text
        except Refusal as refusal:
            return refusal.message

    def begin(job, *arguments, by="a"):
        tasks.append(asyncio.create_task(answer(partial(job, notes, *arguments), by)))
        return tasks[-1]

    yield begin
    for task in tasks:
        task.cancel()


def workers(notes):
    """List the worker in which each job was begun."""
    return [int(it) for it in notes.read_text().split()]


async def test_long_jobs_never_hold_every_worker_and_all_end(runner, begin, notes, tmp_path):
    long = [begin(jobs.spinning, tmp_path / "end", by=it) for it in "aabc"]
    await until(lambda: len(workers(notes)) >= 2)
    assert "50%" in await start(runner, "d", "odds", "3d6 <= 10")
    assert "50%" in await start(runner, "a", "odds", "3d6 <= 10", person="a's player")
    assert "imported" in await start(runner, "d", "rules import", "r.yaml", upload=TABLE)
    assert "needed" in await start(runner, "d", "check", "str 9")
    assert not any(it.done() for it in long)
    (tmp_path / "end").touch()
    assert await asyncio.gather(*long) == ["done"] * 4
    assert len(set(workers(notes))) == 2  # giving way cost no worker


async def test_those_whose_jobs_ran_long_share_one_place(begin, notes, tmp_path):
    for person in "abcde":
        begin(jobs.spinning, tmp_path / "end", by=person)
    await until(lambda: len(workers(notes)) >= 5)
    assert await begin(jobs.quick, by="other") == "done"
    theirs = [begin(jobs.quick, by=it) for it in "bcde"]
    other = begin(jobs.quick, by="other")
    ended = []
    for task in (*theirs, other):
        task.add_done_callback(ended.append)
    await asyncio.wait([*theirs, other])
    assert ended.index(other) == 1


async def test_a_blocked_job_gives_way_too(begin, notes, monkeypatch):
    monkeypatch.setattr("bot.queues.workers._BLOCKED_SECONDS", 0.3, raising=False)
    blocked = [begin(jobs.blocked, by=it) for it in "ab"]
    await until(lambda: len(workers(notes)) == 2)
    assert await begin(jobs.quick, by="c") == "done"
    assert not any(it.done() for it in blocked)
    for task in blocked:
        task.cancel()
    assert await begin(jobs.quick, by="a") == "done"  # the cancelled gave up their turns


async def test_a_job_that_ends_its_worker_is_refused_and_never_run_again(begin, notes):
    has_a_cap = sys.platform == "linux"
    for job in (jobs.fatal, jobs.greedy) if has_a_cap else (jobs.fatal,):
        assert await begin(jobs.quick) == "done"
        notes.write_text("")
        assert "more memory" in await begin(job)
        assert len(workers(notes)) == 1


async def test_a_worker_that_has_grown_ends(begin, notes):
    assert await begin(jobs.hoarding) == "done"
    (grown,) = workers(notes)
    await until(lambda: grown not in [it.pid for it in multiprocessing.active_children()], 10)


async def test_neither_a_result_nor_a_backlog_can_fill_the_bot(begin, tmp_path):
    assert "over 10 MB" in await begin(jobs.verbose)
    carry = partial(begin, jobs.carrying, tmp_path / "end", bytes(2**21))
    own = [carry() for _ in range(3)]
    others = [carry(by=it) for it in "bcd"]
    small = begin(jobs.quick, by="f")
    await asyncio.sleep(0)
    (tmp_path / "end").touch()
    assert [await it == "done" for it in own] == [True, True, False]
    assert [await it == "done" for it in others] == [True, True, False]
    assert "nothing was done" in await others[-1] and await small == "done"


async def test_a_table_that_needs_its_rules_at_once_has_them_read_once(table, runner, monkeypatch):
    manager = Person("a", "A", manager=True)
    assert table.run(Request("1", manager, Place("a", "here"), "rules import", "r.yaml", TABLE)).ok
    sent, run = [], Workers.run
    monkeypatch.setattr(Workers, "run", lambda *it: sent.append(it) or run(*it))
    checks = [start(runner, "a", "check", "str 9", person=it) for it in "pqrs"]
    assert all("needed" in it for it in await asyncio.gather(*checks))
    assert len(sent) == 1


async def test_the_bot_itself_never_loads_the_detector_of_encodings(runner, monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    request, text = Request("1", Person("a", "A"), Place("a", "here"), "char import"), "name\nZoë"
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
        assert (await runner.attach(request, "party.csv", text.encode(encoding))).upload == text


async def test_rules_that_leave_the_cache_leave_the_bot(runner, begin):
    await start(runner, "a", "gm claim")
    gc.disable()
    try:
        for row in ("heron", "stoat"):
            await start(runner, "a", "rules import", "r.yaml", upload=f"tables: {{a: [{row}]}}")
            assert "needed" in await start(runner, "a", "check", "str 9")
        await begin(jobs.carrying, Path(), bytes(3 * 2**20))
        held = [it.entries for it in gc.get_objects() if type(it) is RandomTable]
    finally:
        gc.enable()
    assert {"1": "stoat"} in held and {"1": "heron"} not in held


async def test_one_person_can_have_only_so_many_uploads_waiting(runner):
    file = f"own_dice: no  # 🎲{'x' * 250_000}"  # with an emoji, each character takes four bytes
    flood = [start(runner, "a", "rules import", "r.yaml", upload=file) for _ in range(8)]
    other = start(runner, "b", "rules import", "r.yaml", upload=file)
    assert "nothing was done" in await flood[-1]
    assert "imported" in await other
    await asyncio.wait(flood)
    assert "imported" in await start(runner, "a", "rules import", "r.yaml", upload=file)
