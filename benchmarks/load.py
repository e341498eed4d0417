"""A /check from a sheet, over 1,000 servers whose vocabularies differ, beside a bare echo bot."""

import asyncio
import gc
import itertools
import statistics
import time

from benchmarks.support import SHEET, cpu_seconds, milliseconds, own_word, peak_megabytes, running
from tests.support.gateway import answered

SERVERS, ROUNDS, IN_FLIGHT, RATE = 1_000, 5, 25, 200
LINES = [
    "sneak vs {number}hd",
    "listen +{number} [cup] # at the door",
    "str vs {number}hd guards",
    "{task} difficult -{number}",
]
_numbers = itertools.count()


async def start_check(gateway):
    number = next(_numbers)
    server = number % SERVERS
    line = LINES[(number + number // SERVERS) % 4].format(number=number % 9, task=own_word(server))
    return await gateway.start_command(100 + server, "check", line, server)


async def one_at_a_time(gateway):
    sent, start = [], time.perf_counter()
    for number in range(SERVERS):
        await asyncio.sleep(max(0, start + number / RATE - time.perf_counter()))
        sent.append(await answered(await start_check(gateway)))
    return sent


async def many_in_flight(gateway):
    async def keep_one_going():
        return [await answered(await start_check(gateway)) for _ in range(4 * SERVERS // IN_FLIGHT)]

    runs = await asyncio.gather(*(keep_one_going() for _ in range(IN_FLIGHT)))
    return [sent for run in runs for sent in run]


async def set_up(gateway):
    """Give each server a sheet, a task and an armour of its own."""
    for server in range(SERVERS):
        word = own_word(server)
        for name, words in (
            ("char new", SHEET),
            ("rules set", f"tasks {word} dex"),
            ("rules set", f"armor {word}x -{server % 9}"),
        ):
            sent = await gateway.command(100 + server, name, words, server, manager=True)
            assert "⚠️" not in sent.text, sent.text
    await many_in_flight(gateway)


async def timed(bot, load):
    """Give the CPU seconds that each command of a load cost, and the commands."""
    gc.collect()
    gc.disable()  # the gateway's own pauses are not the bot's
    before = cpu_seconds(bot)
    sent = await load(bot.gateway)
    cpu = (cpu_seconds(bot) - before) / len(sent)
    gc.enable()
    bot.gateway.forget()
    return cpu, sent


async def compare(bare, ours, load):
    """Take turns, so that a change in the machine's speed falls on both."""
    rounds = [(await timed(bare, load), await timed(ours, load)) for _ in range(ROUNDS)]
    assert all("needed" in it.text for _, (_, sent) in rounds for it in sent)
    for place, (name, bot) in enumerate((("bare bot", bare), ("rollunder", ours))):
        cpu = statistics.median(it[place][0] for it in rounds)
        sent = [one for it in rounds for one in it[place][1]]
        print(
            f"  {name:10} {cpu * 1000:.2f} ms CPU a command, p50 {milliseconds(sent, 50):.1f} ms, "
            f"p99 {milliseconds(sent, 99):.1f} ms, {peak_megabytes(bot):.0f} MB"
        )
    ratios = sorted(second[0] / first[0] for first, second in rounds)
    spread = f"rounds from {ratios[0]:.1f} to {ratios[-1]:.1f}"
    print(f"  {statistics.median(ratios):.2f} times the bare bot's CPU, {spread}")


async def main():
    async with running(SERVERS, "benchmarks.echo_bot") as bare, running(SERVERS) as ours:
        await many_in_flight(bare.gateway)
        await set_up(ours.gateway)
        for title, load in (("25 in flight", many_in_flight), ("One at a time", one_at_a_time)):
            print(title)
            await compare(bare, ours, load)


if __name__ == "__main__":
    asyncio.run(main())
