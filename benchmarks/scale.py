"""Every command and autocomplete through a real process, on a new database and on a full one."""

import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cogs import load_features
from bot.core.declarations import COMMANDS
from tests.support.gateway import Gateway, text_of, until
from tests.support.process import Process

ROLLS, CHARACTERS, LOCKS = 1_000_000, 10_000, 1_990
GM, PLAYER = 1, 2
SET_UP = [
    (GM, "gm claim", None),
    (PLAYER, "char new", "Joe, thief 4, str 9 dex 12 wis 9 con 9"),
    (PLAYER, "pick", "first door dex 1 careful"),
]
WHICH = {"log": "WHERE dice != ''"}  # a roll, and not the GM's claim
EXTRA = [("check", "sneak as Joe"), ("init", "each goblins"), ("whisper", "<@2> psst")]


def fill(file):
    """Multiply the rows that the set-up made, since playing a million rolls would take too long."""
    numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {}) "
    copies = {
        "log": (ROLLS, {"number": "NULL", "player": "CAST(2 + i % 100 AS TEXT)"}),
        "secrets": (
            ROLLS // 20,
            {
                "number": "NULL",
                "id": "'s' || i",
                "source": "'s' || i",
                "waiting": "0",
                "player": "CAST(2 + i % 100 AS TEXT)",
            },
        ),
        "characters": (
            CHARACTERS,
            {
                "id": "'c' || i",
                "player": "CAST(10 + i / 50 AS TEXT)",
                "key": "'hero ' || i",
                "active": "i % 50 = 0",
                "sheet": "replace(sheet, 'Joe', 'Hero ' || i)",
            },
        ),
        "things": (
            LOCKS,
            dict.fromkeys(("key", "name", "public_key", "public_name"), "'door ' || i"),
        ),
    }
    with closing(sqlite3.connect(file)) as db, db:
        for table, (count, changed) in copies.items():
            columns = (
                changed.get(row[1], f'"{row[1]}"')
                for row in db.execute(f"PRAGMA table_info({table})")
            )
            db.execute(
                f"{numbers.format(count)} INSERT INTO {table} SELECT {', '.join(columns)} FROM n, "
                f"(SELECT * FROM {table} {WHICH.get(table, '')} LIMIT 1)"
            )


def trials():
    for name, command in COMMANDS.items():
        if command.option in (None, "words") and name != "log export":
            for words in command.examples:
                yield name, words or None
    yield from EXTRA


async def measure(full):
    timings = {}

    async def timed(label, person, name, words, **more):
        sent = await gateway.command(person, name, words, **more)
        timings[label] = max(timings.get(label, 0), sent.seconds)
        assert "commands in 10 seconds" not in sent.text
        assert "went wrong" not in sent.text
        return sent

    with TemporaryDirectory() as folder:
        async with Gateway() as gateway, Process(gateway, Path(folder)) as bot:
            for step in SET_UP:
                await gateway.command(*step)
            if full:
                fill(Path(folder, "data", "rollunder.db"))
            for number, (name, words) in enumerate(trials()):
                if number % 20 == 0:  # a restart forgets the rate limit
                    await bot.restart()
                    await gateway.command(3, "check", "dex 12")
                    await gateway.command(3, "odds", "d6")
                for person in (GM, PLAYER):
                    await timed(f"/{name}", person, name, words)
                    if words and COMMANDS[name].complete:
                        for typed in ("", words[:2], f"{words} as h"):
                            await timed(f"autocomplete /{name}", person, name, typed, focused=True)
            erase = await gateway.command(PLAYER, "privacy erase")
            timings["Erase, confirmed"] = (
                await gateway.press(PLAYER, erase.messages[0], "Erase")
            ).seconds
            start = time.perf_counter()
            export = await gateway.command(GM, "log export")
            await timed("/check during an export", 3, "check", "dex 12")
            await until(lambda: text_of(export.messages[-1]).endswith(("last.", "log.")), 120)
            timings[f"/log export, {len(export.messages)} files"] = time.perf_counter() - start
    print(f"{'A full' if full else 'A new'} database, slowest first, of {len(timings)}:")
    for label in sorted(timings, key=timings.get, reverse=True)[:12]:
        print(f"  {timings[label] * 1000:8.1f} ms  {label}")


if __name__ == "__main__":
    load_features()
    asyncio.run(measure(full=False))
    asyncio.run(measure(full=True))
