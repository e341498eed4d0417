"""What the benchmarks of a real process share. Linux only."""

import os
import re
import statistics
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.databases import empty_url
from tests.support.gateway import Gateway
from tests.support.process import Process

SHEET = "Pete, thief 4, str 9 dex 12 wis 9, leather"


@asynccontextmanager
async def running(servers, module="tests.support.launch"):
    """Start a bot on a new database, which is PostgreSQL's if ROLLUNDER_TEST_POSTGRES is set."""
    with TemporaryDirectory() as name, empty_url(Path(name)) as url:
        database = {"ROLLUNDER_DATABASE_URL": url} if url.startswith("postgres") else {}
        async with (
            Gateway(servers) as gateway,
            Process(gateway, Path(name), module=module, **database) as bot,
        ):
            bot.database_url = (
                database.get("ROLLUNDER_DATABASE_URL") or f"sqlite:///{name}/data/rollunder.db"
            )
            yield bot


def own_word(number):
    """Spell a number in letters, since a name in the house rules can have no digit."""
    return "zo" + "".join("bdfgklmnpr"[int(digit)] + "a" for digit in str(number))


def processes_of(bot):
    return [bot.child.pid, *bot.children()]


def cpu_seconds(bot):
    stats = (Path(f"/proc/{pid}/stat").read_text() for pid in processes_of(bot))
    ticks = sum(int(field) for it in stats for field in it.rpartition(")")[2].split()[11:15])
    return ticks / os.sysconf("SC_CLK_TCK")


def peak_megabytes(bot):
    statuses = (Path(f"/proc/{pid}/status").read_text() for pid in processes_of(bot))
    return sum(int(size) for it in statuses for size in re.findall(r"VmHWM:\s+(\d+)", it)) / 1024


def milliseconds(sent, percentile):
    return statistics.quantiles((it.seconds * 1000 for it in sent), n=100, method="inclusive")[
        percentile - 1
    ]
