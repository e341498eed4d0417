"""A worker or a database that stops answering."""

import os
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from uuid import uuid4

import pytest

from tests.support.databases import POSTGRES, needs_postgres, postgres_url
from tests.support.gateway import answered, until
from tests.support.process import Process

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


async def started_worker(gateway, bot):
    await gateway.command(2, "odds", "3d6 <= 10")
    (worker,) = bot.workers()
    return worker


async def test_a_worker_that_died_while_idle_costs_nothing(gateway, bot):
    os.kill(await started_worker(gateway, bot), signal.SIGKILL)
    assert "50%" in (await gateway.command(2, "odds", "3d6 <= 10")).text


async def test_a_frozen_worker_is_given_up_on(gateway, bot):
    os.kill(await started_worker(gateway, bot), signal.SIGSTOP)
    stuck = await gateway.start_command(2, "odds", "3d6 <= 10")
    await stuck.answered.wait()
    assert "50%" in (await gateway.command(3, "odds", "3d6 <= 10", server=1)).text
    assert "so I stopped it" in (await answered(stuck)).text


async def test_sigterm_stops_the_bot_whatever_is_stuck(gateway, bot, tmp_path):
    worker = await started_worker(gateway, bot)
    os.kill(worker, signal.SIGSTOP)
    odds = await gateway.start_command(2, "odds", "3d6")
    await odds.answered.wait()
    with closing(sqlite3.connect(tmp_path / "data" / "rollunder.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        await (await gateway.start_command(3, "check", "str 9")).answered.wait()
        bot.child.send_signal(signal.SIGTERM)
        await bot.exit_status()
    assert "I am restarting" in odds.text
    status = Path(f"/proc/{worker}/stat")
    await until(lambda: not status.exists() or status.read_text().split()[2] == "Z")


@needs_postgres
async def test_a_frozen_backend_is_hung_up_on(gateway, tmp_path):
    import psycopg

    with postgres_url() as url:
        role = f"frozen_{uuid4().hex}"  # by which to tell its backends from other tests'
        with psycopg.connect(POSTGRES) as connection:
            connection.execute(f"CREATE ROLE {role} SUPERUSER LOGIN")
        async with Process(gateway, tmp_path, ROLLUNDER_DATABASE_URL=f"{url}&user={role}"):
            await gateway.command(2, "check", "str 9")
            with psycopg.connect(POSTGRES) as connection:
                query = "SELECT pid FROM pg_stat_activity WHERE usename = %s"
                backends = [pid for (pid,) in connection.execute(query, [role])]
            try:
                for pid in backends:
                    os.kill(pid, signal.SIGSTOP)
            except OSError:
                pytest.skip("PostgreSQL's processes are not ours to stop")
            try:
                assert backends
                assert "needed **9**" in (await gateway.command(2, "check", "str 9")).text
            finally:
                for pid in backends:
                    os.kill(pid, signal.SIGCONT)
