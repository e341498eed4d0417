"""What each worst case does to another server: its checks, its autocomplete, and the writer."""

import asyncio
import itertools
import sys
import time
from contextlib import closing, contextmanager
from uuid import uuid4

from benchmarks.support import milliseconds, peak_megabytes, running
from benchmarks.worst_cases import CASES, Step
from bot.cogs import load_features
from bot.core.engine import Engine
from bot.core.request import Person, Place, Request
from bot.host.run import collect_garbage_less
from bot.storage.database import Database
from bot.terminal.runner import DirectRunner
from rules.house.files import RuleFiles
from tests.support.gateway import answered, server_id, walk

SECONDS, AT_ONCE, RATE, LATE = 6, 28, 50, 3


class TimedDatabase(Database):
    """Notes its longest transaction, commit included."""

    longest = 0

    @contextmanager
    def writing(self, *arguments):
        start = time.perf_counter()
        try:
            with super().writing(*arguments) as db:
                yield db
        finally:
            self.longest = max(self.longest, time.perf_counter() - start)


def act(runner, server, step):
    """Do a step without Discord, whose limit on commands would make a set-up take hours."""

    def run(action, words, file=""):
        gm, place = Person(str(server), "GM", manager=True), Place(str(server_id(server)), "1")
        replies = runner.run(Request(uuid4().hex, gm, place, action, words, file))
        messages = [message for reply in replies for message in reply.messages]
        assert not any("went wrong" in it.text for it in messages), step.command
        return [button for message in messages for button in message.buttons]

    for button in run(step.command, step.words or "", step.file):
        if button.label == step.press:
            run(button.action, button.argument)


async def send(gateway, server, step):
    """Do a step through Discord, and wait for its answer."""
    if step.file:
        sent = await gateway.start_upload(server, step.command, step.words, step.file, server)
    else:
        sent = await gateway.start_command(server, step.command, step.words, server)
    await answered(sent, seconds=60)
    for message in sent.messages:
        if step.press and any(it.get("label") == step.press for it in walk(message)):
            await gateway.press(server, message, step.press, server)


async def bystanders(gateway):
    checks, completions, start = [], [], time.perf_counter()
    for number in range(RATE * SECONDS):
        await asyncio.sleep(max(0, start + number / RATE - time.perf_counter()))
        checks.append(await gateway.start_command(1000 + number, "check", "dex 12 sneak vs 2hd"))
        completions.append(await gateway.start_command(1000 + number, "check", "sn", focused=True))
    await asyncio.gather(*map(answered, checks + completions))
    assert all("needed" in it.text for it in checks)
    return checks, sum(it.seconds > LATE or not it.data["choices"] for it in completions)


async def measure(bot, server, name, case):
    with closing(TimedDatabase(bot.database_url)) as database:
        runner = DirectRunner(Engine(database, RuleFiles()))
        for step in (Step("gm claim"), *case.set_up):
            act(runner, server, step)
        database.longest = 0
        for step in case.steps * 2:
            act(runner, server, step)
    count = AT_ONCE // 2 if any(it.press for it in case.steps) else AT_ONCE
    steps = itertools.islice(itertools.cycle(case.steps), count)
    flood = asyncio.gather(*(send(bot.gateway, server, step) for step in steps))
    checks, late = await bystanders(bot.gateway)
    await flood
    held, p99 = database.longest * 1000, milliseconds(checks, 99)
    print(
        f"{name:32} {held:6.0f} ms {p99:6.0f} ms {late:5} {peak_megabytes(bot):6.0f} MB", flush=True
    )


async def main(wanted=""):
    load_features()
    collect_garbage_less()
    async with running(len(CASES) + 2) as bot:
        print(f"{'':32} {'writer':>9} {'check p99':>9} {'late':>5} {'peak':>9}")
        await bystanders(bot.gateway)
        for server, (name, case) in enumerate(CASES.items(), 2):
            if wanted in name:
                await measure(bot, server, name, case)
        assert "Error" not in bot.output, bot.output


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
