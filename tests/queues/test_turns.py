"""Fair turns, deadlines, and jobs on large files."""

import asyncio
import threading
from functools import partial

from bot.core.request import Person, Place, Request
from bot.queues.turns import Stopwatch, Turns
from tests.support.requests import labels, start

LARGE = "# " + "a long remark " * 200 + "\narmor: {scale: -3}\n"


async def test_a_servers_flood_waits_for_its_turns(runner, database):
    flood = [start(runner, "a", "check", "str 9 # flood", person=f"p{it}") for it in range(20)]
    await asyncio.gather(*flood, start(runner, "b", "check", "str 9 # other"))
    assert labels(database).index("other") == 1


async def test_so_does_one_persons_in_their_server_and_across_many(runner, database):
    servers = [*"a" * 10, *"cdefghijkl"]
    flood = [
        start(runner, it, "check", f"str 9 # {at}", person="p") for at, it in enumerate(servers)
    ]
    await asyncio.gather(*flood, start(runner, "a", "check", "str 9 # other", person="q"))
    stored = labels(database)
    assert stored.index("other") == 1
    assert [it for it in stored if it != "other"] == list(map(str, range(20)))


async def test_a_command_that_waited_too_long_is_not_run(runner, database, monkeypatch):
    thawed = threading.Event()
    stuck = asyncio.create_task(runner.write(lambda db: thawed.wait()))
    await asyncio.sleep(0.1)
    monkeypatch.setattr("bot.queues.runner._WRITER_PATIENCE", 0.1)
    late = start(runner, "a", "check", "str 9 # late")
    await asyncio.sleep(0.3)
    thawed.set()
    await stuck
    assert "nothing was done" in await late
    assert labels(database) == []


async def test_two_edits_of_a_large_file_at_once_both_count(runner):
    assert "imported" in await start(runner, "a", "rules import", "r.yaml", upload=LARGE)
    edits = ("armor bone -1", "armor hide -2", "contest higher_score")
    await asyncio.gather(*(start(runner, "a", "rules set", it, person=it) for it in edits))
    shown = await start(runner, "a", "rules show")
    assert all(it in shown for it in ("scale -3", "bone -1", "hide -2", "higher_score"))


async def test_a_fault_in_a_large_file_keeps_its_line(runner):
    answer = await start(runner, "a", "rules import", "r.yaml", upload=f"{LARGE}contest: wrestling")
    assert "Line 3, contest" in answer


async def test_whoever_took_a_slow_turn_stays_out_for_a_while():
    turns, watch = Turns(), Stopwatch()
    slow, other = (Request(it, Person(it, it), Place(it, "table"), "check") for it in "ab")
    nothing = partial(asyncio.sleep, 0)
    watch.seconds = 1_000
    await turns.take(slow, nothing, watch)
    again = asyncio.create_task(turns.take(slow, nothing))
    for _ in range(10):
        await turns.take(other, nothing)
    assert not again.done()
    again.cancel()
