"""Every command, button and autocomplete in a real process, on a new database and a full one."""

import asyncio
import json
import sqlite3
import time
from contextlib import closing

from benchmarks.support import running
from bot.cogs import load_features
from bot.core.declarations import ACTIONS, COMMANDS
from tests.support.gateway import answered, server_id, text_of, until, user, walk

ROLLS, CHARACTERS, LOCKS = 1_000_000, 9_900, 1_950
GM, PLAYER, NO_DMS = 1, 2, 4
SET_UP = [
    (GM, "gm claim", None),
    (PLAYER, "char new", "Joe, thief 4, str 9 dex 12 wis 9 con 9 cha 9, hp 900"),
    (PLAYER, "pick", "first door dex 1 careful"),
    (PLAYER, "odds", "d6"),  # starts a worker
]
WHICH = {"log": "WHERE dice != ''"}  # a roll, and not the GM's claim
# Besides each command's examples, the lines that lead to the other buttons.
LINES = [
    *[("char show", "Joe"), *[("call", "dex")] * 3, *[("roll", "d8 blind")] * 4],
    *[("check", "sneak as Joe"), ("init", "each goblins"), ("whisper", "<@2> psst")],
    *[
        ("contest", "str 9 vs <@2>"),
        ("rules set", "stalemate pause"),
        ("contest", "str 1 vs str 1"),
    ],
    *[("trap add", "pit damage 1 save poison"), ("lock add", "pit"), ("pick", "pit careful")],
    *[("trap set", "pit armed"), ("disarm", "pit dex 1 careful")] * 3,
    *[("pick", "gate careful"), ("pick", "gate careful"), ("trap spring", "pit on Joe")],
    *[("rules set", "tables lair [rats HD 1 AC 7]"), ("table", "lair"), ("rules table", "lair")],
    *[
        ("award", "600 gp"),
        ("fight", "3 orcs hd 1 ac 6"),
        ("log show", "Joe"),
        ("roll", "d6 blind"),
    ],
    *[("trap add", f"dart {it}") for it in "abcdefghijk"],
    *[("lock add", f"hatch {it}") for it in "abcdefghijk"],
    *[("char new", f"Kay {it}, dex 9") for it in "abcdefghijklmnopqrstuvwxyz"],
    *[("trap list", None), ("lock list", None), ("char list", None), ("gm inbox", None)],
    *[("check", "find traps floor")],
]
FILES = [
    ("char import", "party.csv", "name,class,hp\nAnn,thief,4\nBob,cleric,6"),
    ("rules import", "rules.yaml", "armor: {scale: -3}"),
    ("rules import", "omens.md", "1-3 a crow\n4-6 a comet"),
]
CHANNEL = {"id": str(server_id(0) + 1), "name": "gm", "type": 0, "permissions": "0"}
ROLE = {"id": "7", "name": "Referees", "permissions": "0"}
PICKED = [
    ("gm add", "person", 6, "users", user(3)),
    ("gm remove", "person", 6, "users", user(3)),
    ("gm role", "role", 8, "roles", ROLE),
    ("gm channel", "channel", 7, "channels", CHANNEL),
]
LAST = ("privacy erase", "log export")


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


class Tour:
    """Types each command, and presses each kind of button as soon as one is seen."""

    def __init__(self, gateway):
        self.gateway, self.timings, self.pressed = gateway, {}, set()

    async def time(self, label, started):
        sent = await answered(await started)
        assert "went wrong" not in sent.text, label
        self.timings[label] = max(self.timings.get(label, 0), sent.seconds)
        return sent

    async def type(self, name, words):
        for person in (PLAYER, GM):
            sent = await self.time(f"/{name}", self.gateway.start_command(person, name, words))
            for typed in (
                ("", words[:2], f"{words} as h") if words and COMMANDS[name].complete else ()
            ):
                completing = self.gateway.start_command(person, name, typed, focused=True)
                await self.time(f"autocomplete /{name}", completing)
            for message in (*sent.messages, *self.gateway.in_channel(GM)[-1:]):
                await self.press_new(json.loads(json.dumps(message)))

    async def press_new(self, message):
        parts = [it for part in walk(message) for it in (part, *part.get("options", ()))]
        for packed in (it.get("value") or it.get("custom_id", "") for it in reversed(parts)):
            action = packed.split("|")[1] if packed.startswith("ru|") else None
            if action and action not in self.pressed:
                await self.press(action, {"custom_id": packed, "component_type": 2}, message)

    async def press(self, action, data, message, kind=3):
        for person in (PLAYER, GM, NO_DMS):
            pressing = self.gateway.interact(person, kind, data, message=message)
            sent = await self.time(f"button {action}", pressing)
            await asyncio.sleep(0.02)  # for any follow-up
            if not sent.text.startswith("⚠️") and "already settled" not in sent.text.lower():
                self.pressed.add(action)
                break
        if sent.kind == 9:
            answers = [{"type": 18, "component": filled_in(it)} for it in sent.data["components"]]
            form = {"custom_id": sent.data["custom_id"], "components": answers}
            await self.press(form["custom_id"].split("|")[1], form, message, kind=5)
        for answer in list(sent.messages):
            if answer["id"] != message["id"] or action in self.pressed:
                await self.press_new(json.loads(json.dumps(answer)))

    async def everything(self):
        gateway = self.gateway
        typed = (it for it in COMMANDS.values() if it.option in (None, "words"))
        examples = [(it.name, words or None) for it in typed for words in it.examples]
        for name, words in (*LINES, *examples):
            if name not in LAST:
                await self.type(name, words)
        gateway.fail(f"/channels/{NO_DMS}/messages", status=403, code=50007)
        whisper = await gateway.command(GM, "whisper", f"<@{NO_DMS}> psst")
        await until(lambda: len(whisper.messages) > 1)
        await self.press_new(whisper.messages[1])
        for name, file, text in FILES:
            await self.time(f"/{name}", gateway.start_upload(GM, name, file, text))
        for name, option, kind, heading, value in PICKED:
            picking = {"name": option, "type": kind, "value": value["id"]}
            resolved = {heading: {value["id"]: value}}
            await self.time(f"/{name}", gateway.start_with(GM, name, picking, resolved))
        start, export = time.perf_counter(), await gateway.command(GM, "log export")
        await until(lambda: text_of(export.messages[-1]).endswith(("last.", "log.")), 120)
        self.timings["/log export"] = time.perf_counter() - start
        asked = await gateway.command(PLAYER, "privacy erase")
        start, erase = time.perf_counter(), await gateway.press(PLAYER, asked.messages[0], "Erase")
        await until(lambda: "You are erased" in erase.text)
        self.timings["/privacy erase"] = time.perf_counter() - start


def filled_in(field):
    box = field["component"]
    if "options" in box:
        return box | {"values": [box["options"][0]["value"]]}
    return box | {"value": box.get("value") or "Quill"}


async def measure(full):
    async with running(1, "benchmarks.unthrottled") as bot:
        for step in SET_UP:
            await bot.gateway.command(*step)
        if full:
            fill(bot.folder / "data" / "rollunder.db")
        tour = Tour(bot.gateway)
        await tour.everything()
    timings = tour.timings
    print(f"{'A full' if full else 'A new'} database, slowest first, of {len(timings)}:")
    for label in sorted(timings, key=timings.get, reverse=True)[:14]:
        print(f"  {timings[label] * 1000:8.1f} ms  {label}")
    missed = (it for it in ACTIONS if f"/{it}" not in timings and it not in tour.pressed)
    print("  Not reached:", ", ".join(missed) or "nothing")


if __name__ == "__main__":
    load_features()
    asyncio.run(measure(full=False))
    asyncio.run(measure(full=True))
