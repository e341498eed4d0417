"""A real `rollunder run` process, connected to the loopback gateway."""

import asyncio
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from uuid import uuid4

from tests.support.gateway import TOKEN, until
from tests.support.table import ROOT


class Process:
    def __init__(
        self, gateway, folder, *arguments, shard=0, module="tests.support.launch", **environment
    ):
        self.gateway, self.folder, self.shard = gateway, folder, shard
        self.line = [sys.executable, "-m", module, str(gateway.port), "run", *arguments]
        own = {
            "DISCORD_TOKEN": TOKEN,
            "ROLLUNDER_DATA": str(folder / "data"),
            "PYTHONPATH": str(ROOT),
        }
        inherited = {
            key: value for key, value in os.environ.items() if not key.startswith("ROLLUNDER")
        }
        self.environment = inherited | own | environment
        self.log = folder / f"{uuid4().hex}.log"

    def spawn(self):
        self.gateway.sockets.pop(self.shard, None)
        with self.log.open("ab") as log:
            self.child = subprocess.Popen(
                self.line,
                env=self.environment,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def start(self):
        self.spawn()
        await until(lambda: self.shard in self.gateway.sockets or self.child.poll() is not None)
        assert self.child.poll() is None, self.output
        return self

    async def exit_status(self):
        await until(lambda: self.child.poll() is not None)
        return self.child.returncode

    async def kill(self):
        self.child.kill()
        await asyncio.to_thread(self.child.wait)

    async def restart(self):
        await self.kill()
        await self.start()

    def children(self):
        """List the ids of the processes that it has started. Linux only."""
        threads = Path(f"/proc/{self.child.pid}/task").glob("*/children")
        return [int(it) for file in threads for it in file.read_text().split()]

    def workers(self):
        lines = {it: Path(f"/proc/{it}/cmdline").read_bytes() for it in self.children()}
        return [it for it, line in lines.items() if b"spawn_main" in line]

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.kill()


def stored(folder, query, *parameters):
    """Give the first column of a query on a process's SQLite file."""
    with closing(sqlite3.connect(folder / "data" / "rollunder.db")) as db:
        return [row[0] for row in db.execute(query, parameters)]
