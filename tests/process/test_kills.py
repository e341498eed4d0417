"""Kills in the middle of batches. Set ROLLUNDER_TEST_KILLS for a longer run."""

import asyncio
import itertools
import json
import os
import random

from tests.support.gateway import Gateway, answered
from tests.support.process import Process, stored

KILLS = int(os.environ.get("ROLLUNDER_TEST_KILLS", "12"))
ROLLING, FIGHTING = range(6), range(6, 10)  # servers
OGRES, POINTS = 20, 900
IN_SERVER = "game = (SELECT default_game FROM servers WHERE id = ?)"


def gm_of(server):
    return 10 + server


async def set_up(gateway):
    for server in FIGHTING:
        for name, words in (
            ("gm claim", None),
            ("rules set", "usual_damage 1"),
            ("fight", f"{OGRES} ogres hd 4 ac 9 hp {POINTS}"),
        ):
            await gateway.command(gm_of(server), name, words, server, manager=True)


class Burst:
    """Rolls, attacks and undoings in many servers at once, so that they share transactions."""

    def __init__(self, gateway):
        self.gateway, self.chance, self.numbers = gateway, random.Random(1), itertools.count()
        self.rolls, self.undoings = {}, {server: [] for server in FIGHTING}

    async def roll(self, server, name, words):
        number = next(self.numbers)
        sent = await self.gateway.start_command(100 + number, name, f"{words} # n{number}", server)
        self.rolls[f"n{number}"] = sent
        return sent

    async def send(self):
        questions = {}
        for server in FIGHTING:
            await answered(await self.roll(server, "attack", "ogre 1 +20"))
            asked = await self.gateway.command(gm_of(server), "undo", server=server)
            questions[server] = asked.messages[0]
        sent = []
        for server in self.chance.sample([*ROLLING, *FIGHTING] * 3, 30):
            if server in ROLLING:
                line = self.chance.choice([("check", "str 9"), ("pick", "dex 1 careful")])
                sent.append(await self.roll(server, *line))
            elif server in questions and self.chance.random() < 0.6:
                press = gm_of(server), questions.pop(server), "Undo", server
                sent.append(await self.gateway.start_press(*press))
                self.undoings[server].append(sent[-1])
            else:
                ogre = self.chance.randint(2, OGRES)
                sent.append(await self.roll(server, "attack", f"ogre {ogre}"))
        return sent


def check_rolls(folder, rolls):
    logged = stored(folder, "SELECT label FROM log WHERE label != ''")
    assert {label for label, it in rolls.items() if "🎲" in it.text} <= set(logged)
    assert len(logged) == len(set(logged))
    picks = stored(folder, "SELECT label FROM log WHERE command = 'pick'")
    with_results = stored(folder, "SELECT source FROM secrets WHERE waiting")
    assert sorted(with_results) == sorted(rolls[label].payload["id"] for label in picks)
    return len(logged)


def check_fight(folder, server_id, undoings):
    """Each hit that stands has taken one point, and each undoing that was answered stands."""

    def count(which):
        return stored(folder, f"SELECT count(*) FROM log WHERE {IN_SERVER} AND {which}", server_id)[
            0
        ]

    (card,) = stored(
        folder, f"SELECT state FROM cards WHERE {IN_SERVER} AND kind = 'Fight'", server_id
    )
    left = sum(it["hp"] for it in json.loads(card)["groups"][0]["monsters"])
    assert left == OGRES * POINTS - count("command = 'attack' AND success AND NOT is_undone")
    assert sum("Taken back" in it.text for it in undoings) <= count("is_undone") <= len(undoings)
    return count("is_undone")


async def test_kills_under_load_lose_nothing_and_half_do_nothing(tmp_path):
    async with Gateway(len(ROLLING) + len(FIGHTING)) as gateway, Process(gateway, tmp_path) as bot:
        await set_up(gateway)
        burst = Burst(gateway)
        for _ in range(KILLS):
            sent = await burst.send()
            await answered(sent[burst.chance.randrange(10)])
            await asyncio.sleep(burst.chance.random() * 0.01)
            await bot.restart()
    logged = check_rolls(tmp_path, burst.rolls)
    undone = sum(
        check_fight(tmp_path, str(gateway.servers[it]), burst.undoings[it]) for it in FIGHTING
    )
    assert stored(tmp_path, "PRAGMA integrity_check") == ["ok"]
    assert undone and logged < len(burst.rolls)  # or the kills came too early, or too late
    told = sum("🎲" in it.text for it in burst.rolls.values())
    print(f"Of {len(burst.rolls)} rolls: {logged} stored, {told} answered, {undone} undone")
