"""Pictures of each kind of message at a phone's width: `python -m tests.screenshots FOLDER`.

Needs simcord[screenshot], linkify-it-py 2.0.3, Chromium on PATH and a colour emoji font.
"""

import asyncio
import shutil
import sys
from functools import partialmethod
from pathlib import Path
from tempfile import mkdtemp

import simcord
from playwright.async_api import BrowserType

from bot.storage.versions import open_database
from tests.support.simulated import Server, new_bot
from tests.support.table import FAIL, JOE, PETE, LoadedDice

SCENES = [
    ("joe", "check", "dex 12 level 4 vs 2hd armor chain", [5]),
    ("pete", "char new", f"{PETE[10:]}, hp 11", []),
    ("joe", "char new", f"{JOE[10:]}, hp 20", []),
    ("pete", "check", "sneak vs 2hd chian", []),
    ("pete", "contest", "Joe str 14 vs Pete str 9", [18, 12, 11, 8]),
    ("gm", "trap add", "iron chest damage 2d6 # a needle in the hasp", []),
    ("pete", "disarm", "iron chest", []),
    ("pete", "disarm", "iron chest carefully", [*FAIL[:3], 3, 2, 3, 4, 5]),
    ("gm", "gm inbox", None, []),
    ("gm", "call", "save hold person vs level 6", []),
    ("pete", "roll", "4d6d1; d20+3 adv to hit", []),
    ("pete", "odds", "sneak vs 2hd", []),
    ("pete", "odds", "4d6kh3 >= 15", []),
    ("joe", "odds", "str", []),
    ("joe", "odds", "100d6!", []),
    ("gm", "turn light", "torch", []),
    ("gm", "turn next", "5", []),
    ("gm", "init", "goblins, ogre", []),
    ("gm", "fight", "6 skeletons hd 1 ac 7 1d6 ml 12, special: undead", []),
    ("joe", "attack", "skeleton 2 sword", [15, 2]),
    ("pete", "attack", "skeleton 3", [18, 6]),
    ("gm", "attack", None, []),
    ("pete", "fight", None, []),
    ("pete", "party", None, []),
    ("gm", "award", "2600 gp", []),
    ("gm", "rules show", None, []),
    ("pete", "log show", None, []),
    ("pete", "help", None, []),
    ("gm", "start", None, []),
]


async def main(folder):
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    database, dice = open_database(f"sqlite:///{mkdtemp()}/pictures.db"), LoadedDice()
    async with simcord.run(new_bot(database, dice), settle_timeout=30) as env:
        server = Server(env, database, dice)
        await server.type(server.gm, "gm claim")
        viewers = [server.gm, server.pete, server.joe]
        async with env.preview(server.channel, viewers=viewers, width=390, height=800) as preview:
            for number, (who, name, words, faces) in enumerate(SCENES):
                viewer = getattr(server, who)
                result = await server.type(viewer, name, words, *faces)
                if name == "call":
                    await server.pete.click(result.response, label="Roll")
                for part, message in enumerate([result.response, *result.followups]):
                    path = Path(folder, f"{number:02}-{part}-{name.replace(' ', '-')}.png")
                    await preview.screenshot(path, viewer=viewer, target=message)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
