"""Real processes on PostgreSQL."""

import asyncio
import os
import subprocess

import pytest

from tests.support.databases import needs_postgres, old_postgres_url, postgres_url
from tests.support.gateway import text_of, until
from tests.support.process import Process

RESTART_POSTGRES = os.environ.get("ROLLUNDER_TEST_POSTGRES_RESTART")


@needs_postgres
@pytest.mark.parametrize("is_old", [False, True])
async def test_two_shards_start_together_and_share_one_database(gateway, tmp_path, is_old):
    with old_postgres_url("0001") if is_old else postgres_url() as url:
        shards = [
            Process(
                gateway,
                tmp_path,
                "--shard-count",
                "2",
                "--shard-ids",
                str(n),
                shard=n,
                ROLLUNDER_DATABASE_URL=url,
                ROLLUNDER_DATA=str(tmp_path / f"machine-{n}"),
            )
            for n in (0, 1)
        ]
        try:
            await asyncio.gather(*(shard.start() for shard in shards))
            await gateway.command(1, "gm claim", server=1)
            await gateway.command(2, "pick", "chest dex 1 careful", server=1)
            (whisper,) = await until(lambda: gateway.in_channel(1))
            await gateway.press(1, whisper, "Reveal", server=None)
            await until(lambda: "📜" in text_of(gateway.in_channel(gateway.servers[1] + 1)[-1]))
            assert "waiting" not in (await gateway.command(1, "lock list", server=1)).text
            assert gateway.syncs == 1
        finally:
            for shard in shards:
                await shard.kill()


@pytest.mark.skipif(
    not RESTART_POSTGRES, reason="set ROLLUNDER_TEST_POSTGRES_RESTART, and run it alone"
)
async def test_postgres_can_restart(gateway, tmp_path):
    def pg_ctl(verb):
        subprocess.run(
            f"{RESTART_POSTGRES} {verb}", shell=True, check=True, stdout=subprocess.DEVNULL
        )

    with postgres_url() as url:
        async with Process(gateway, tmp_path, ROLLUNDER_DATABASE_URL=url):
            await gateway.command(2, "char new", "Joe, str 14")
            await asyncio.to_thread(pg_ctl, "restart")
            assert "needed **14**" in (await gateway.command(2, "check", "str")).text
            await asyncio.to_thread(pg_ctl, "stop")
            sent = await gateway.command(2, "check", "str")
            await asyncio.to_thread(pg_ctl, "start")
            assert "nothing was rolled" in sent.text
            assert sent.messages[0]["flags"] & 64
            assert (await gateway.command(2, "log show")).text.count("STR check") == 1


@needs_postgres
async def test_restore_refuses_while_a_bot_elsewhere_has_it_open(
    gateway, tmp_path, rollunder, monkeypatch
):
    (tmp_path / "elsewhere").mkdir()
    with postgres_url() as url:
        monkeypatch.setenv("ROLLUNDER_DATABASE_URL", url)
        async with Process(gateway, tmp_path / "elsewhere", ROLLUNDER_DATABASE_URL=url):
            assert rollunder("backup", "then.db").status == 0
            assert "is running" in rollunder("restore", "then.db", "--yes").err
        await until(lambda: rollunder("restore", "then.db", "--yes").status == 0)
