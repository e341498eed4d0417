"""A /check from a sheet at 200 a second over 1,000 servers, beside a bare echo bot.

Each server has house rules of its own. Linux only.
"""

import asyncio
import gc
import os
import re
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.gateway import Gateway, answered
from tests.support.process import Process

SERVERS, RATE, SECONDS = 1_000, 200, 15
LINES = [
    "sneak vs {}hd",
    "listen +{} [cup] # at the door",
    "str vs {}hd guards",
    "climb difficult -{}",
]


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


async def offer_load(gateway, seconds):
    sent, start = [], time.perf_counter()
    for number in range(RATE * seconds):
        await asyncio.sleep(max(0, start + number / RATE - time.perf_counter()))
        server, line = number % SERVERS, LINES[number % 4].format(number % 9)
        sent.append(await gateway.start_command(100 + server, "check", line, server))
    return [await answered(each) for each in sent]


async def measure(module):
    is_ours = "echo" not in module
    with TemporaryDirectory() as folder:
        async with (
            Gateway(SERVERS) as gateway,
            Process(gateway, Path(folder), module=module) as bot,
        ):
            for server in range(SERVERS if is_ours else 0):
                await gateway.command(
                    100 + server, "char new", "Pete, thief 4, str 9 dex 12 wis 9, leather", server
                )
                rule = f"armor {{plate: -{server % 50}, ring: -{server // 50}}}"
                await gateway.command(100 + server, "rules set", rule, server, manager=True)
            await offer_load(gateway, SERVERS // RATE)  # once round the servers, to warm up
            gc.disable()  # the gateway's own pauses are not the bot's
            before = cpu_seconds(bot.child.pid)
            sent = await offer_load(gateway, SECONDS)
            cpu = (cpu_seconds(bot.child.pid) - before) / len(sent)
            gc.enable()
            assert not is_ours or all("needed" in each.text for each in sent)
            cuts = statistics.quantiles([each.seconds * 1000 for each in sent], n=100)
            print(
                f"{'rollunder' if is_ours else 'bare bot':10} {cpu * 1000:.2f} ms CPU a command, "
                f"p50 {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms, "
                f"{peak_megabytes(bot.child.pid):.0f} MB"
            )
            return cpu


async def main():
    bare, ours = await measure("benchmarks.echo_bot"), await measure("tests.support.launch")
    print(f"{ours / bare:.1f} times the bare bot's CPU")


if __name__ == "__main__":
    asyncio.run(main())
