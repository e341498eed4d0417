"""What the worst inputs cost. Name one of `each`, `full`, `waits` and `disk`. Linux only."""

import asyncio
import os
import re
import resource
import signal
import statistics
import sys
import time
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.hogs import CHECK, HOGS, longest_table
from benchmarks.neighbours import TimedDatabase
from benchmarks.support import own_word, running
from benchmarks.worst_cases import LARGE, Step, rules
from bot.storage import games, servers
from bot.storage.versions import open_database
from rules.text import limits
from tests.support.gateway import text_of, until, walk

CAP = 512 * 2**20  # for each process, so that a failure spares the machine
ROUNDS = 5
HEAVY_ODDS = Step("odds", "200d200kh100+300d300!")


class Peaks:
    """The most that has been resident, in MB: in the bot, in a worker, and in all at once."""

    def __init__(self, bot):
        self._process, self.bot, self.worker, self.together = bot, 0, 0, 0

    async def watch(self):
        while True:
            with suppress(OSError):  # a worker has just ended
                own = high_water(self._process.child.pid)
                others = list(map(high_water, filter(has_started, self._process.children())))
                self.bot, self.worker = max(self.bot, own), max([self.worker, *others])
                self.together = max(self.together, own + sum(others))
            await asyncio.sleep(0.02)

    def __str__(self):
        return f"bot {self.bot:4.0f}  worker {self.worker:4.0f}  together {self.together:4.0f} MB"


def has_started(pid):
    """Say whether a child runs its own program yet. Until then it shows its parent's memory."""
    return b"multiprocessing" in Path(f"/proc/{pid}/cmdline").read_bytes()


def high_water(pid):
    found = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0


@asynccontextmanager
async def watched(count):
    async with running(count, "benchmarks.unthrottled") as bot:
        resource.prlimit(bot.child.pid, resource.RLIMIT_DATA, (CAP, CAP))
        peaks = Peaks(bot)
        watching = asyncio.create_task(peaks.watch())
        yield bot, peaks
        await asyncio.sleep(0.05)
        watching.cancel()
        assert "Error" not in bot.output and "A worker ended" not in bot.output, bot.output


async def do(gateway, server, *steps, person=None):
    """Do some steps as a server's manager, and give the text of the last answer."""
    who = {"person": person or server + 2, "server": server}
    for step in steps:
        if step.file:
            file = {"name": step.command, "file_name": step.words, "text": step.file}
            sent = await gateway.start_upload(**who, **file, manager=True)
        else:
            line = {"name": step.command, "words": step.words}
            sent = await gateway.start_command(**who, **line, manager=True)
        await until(lambda it=sent: set(map(text_of, it.messages)) - {"", "🎲"}, 60)
        for message in sent.messages:
            if step.press and any(it.get("label") == step.press for it in walk(message)):
                sent = await gateway.press(who["person"], message, step.press, server)
    return sent.text


async def each(wanted=""):
    """Send each hog from one server, to a new bot."""
    async with watched(1) as (bot, peaks):
        await do(bot.gateway, 0, Step("gm claim"), rules("tables: {a: [b, c]}"), CHECK)
        await do(bot.gateway, 0, Step("odds", "3d6"))
    print(f"{'one ordinary group':34} {peaks}", flush=True)
    for name, (steps, expected) in HOGS.items():
        if wanted in name:
            async with watched(1) as (bot, peaks):
                answer = await do(bot.gateway, 0, Step("gm claim"), *steps)
            assert expected in answer, answer
            print(f"{name:34} {peaks}", flush=True)


async def full():
    """Fill the cache of rules from 1,000 servers, then send every hog, and then a flood."""

    async def odds_without_end():
        while True:
            await do(bot.gateway, 0, Step("odds", "d90000!"))

    async with watched(1_000) as (bot, peaks):
        for server in range(1_000):
            word = Step("rules set", f"tasks {own_word(server)} dex")
            await do(bot.gateway, server, Step("gm claim"), word, CHECK)
        print(f"{'1,000 servers':34} {peaks}", flush=True)
        for server in range(100, 110):
            await do(bot.gateway, server, rules(longest_table("moor", "λ")), CHECK)
        print(f"{'10 with the largest rules':34} {peaks}", flush=True)
        odds = asyncio.create_task(odds_without_end())
        for server, (steps, expected) in enumerate(HOGS.values(), 1):
            assert expected in (answer := await do(bot.gateway, server, *steps)), answer
        odds.cancel()
        print(f"{'every hog, beside heavy odds':34} {peaks}", flush=True)
        # One emoji makes Python keep four bytes for each character of a file.
        flood = (rules(f"{LARGE}# 🎲 {at}") for at in range(100))
        await asyncio.gather(*(do(bot.gateway, 200 + at % 10, it) for at, it in enumerate(flood)))
        print(f"{'100 large imports at once':34} {peaks}", flush=True)


async def wait_under(flood, step, head_start):
    """Time one step of a bystander's, on a bot that has just restarted and so has no worker."""
    async with running(len(flood) + 1) as bot:
        await do(bot.gateway, 0, Step("gm claim"), rules("tables: {weather: [rain, fog]}"))
        await bot.restart()
        resource.prlimit(bot.child.pid, resource.RLIMIT_DATA, (CAP, CAP))
        others = [asyncio.create_task(do(bot.gateway, *it)) for it in enumerate(flood, 1)]
        await asyncio.sleep(head_start)
        start = time.perf_counter()
        answer = await do(bot.gateway, 0, step)
        seconds = time.perf_counter() - start
        assert "needed" in answer or "Average" in answer, answer
        for task in others:
            task.cancel()
        workers = bot.workers()
        await bot.kill()
        for worker in workers:  # or they would slow the next round
            with suppress(ProcessLookupError):
                os.kill(worker, signal.SIGKILL)
    return seconds


async def waits():
    floods = {
        "nothing": [],
        "2 large imports": [rules(LARGE), rules(f"{LARGE}own_dice: no")],
        "8 heavy odds": [HEAVY_ODDS] * 8,
    }
    for name, flood in floods.items():
        for step in (CHECK, Step("odds", "3d6")):
            for head_start in (0.1, 1.5) if flood else (0,):
                times = [await wait_under(flood, step, head_start) for _ in range(ROUNDS)]
                print(
                    f"/{step.command:5} {head_start} s after {name:16} median "
                    f"{statistics.median(times):.2f} s, most {max(times):.2f} s, "
                    f"load {os.getloadavg()[0]:.1f}",
                    flush=True,
                )


def disk():
    """Store 50 revisions of the largest file in each of 100 games, without parsing them."""
    with TemporaryDirectory() as folder:
        open_database(url := f"sqlite:///{folder}/db").close()
        with closing(TimedDatabase(url)) as database:
            for game in map(own_word, range(limits.GAMES)):
                revise_often(database, game)
            size = sum(it.stat().st_size for it in Path(folder).iterdir()) / 2**20
    print(f"{size:.0f} MB on disk; the longest change took {database.longest * 1000:.0f} ms")


def revise_often(database, game):
    with database.writing() as db:
        server = servers.lock(db, "1")
        games.create(db, game, server.id, game)
    for _ in range(servers.REVISIONS_KEPT):
        with database.writing() as db:
            servers.revise_rules(db, server, game, "#" * limits.UPLOAD_BYTES, 0)


if __name__ == "__main__":
    name, *arguments = sys.argv[1:] or ["each"]
    if name == "disk":
        disk()
    else:
        asyncio.run({"each": each, "full": full, "waits": waits}[name](*arguments))
