"""A table to play at, through the terminal's front end, with dice that a test can load."""

import csv
import random
from dataclasses import dataclass
from pathlib import Path

from bot.core.engine import Engine
from bot.terminal.runner import DirectRunner
from bot.terminal.session import Session
from rules.dice.source import FairDice
from rules.house.files import RuleFiles

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
PETE = "/char new Sneaky Pete, thief 4, str 9 dex 12 wis 10 con 10 cha 13, leather"
JOE = "/char new Joe, fighter 4, str 14 dex 12 wis 10 con 10 cha 10, chain"
FAIL, PASS = [6] * 5, [1] * 5  # on the 5d6 of a lock or a trap
FACE = {"X": 1, "0": 3, "+": 5}  # on the careful row


def cases(name):
    with (DATA / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


class LoadedDice:
    """Gives the faces that it is loaded with, then seeded ones."""

    def __init__(self):
        self.load()

    def load(self, *faces, seed=None):
        self.faces = list(faces)
        if seed is not None or not hasattr(self, "fair"):
            self.fair = FairDice(random.Random(seed or 0).randbytes)

    def throw(self, count, sides):
        loaded, self.faces = self.faces[:count], self.faces[count:]
        assert all(1 <= face <= sides for face in loaded), (loaded, sides)
        return loaded + self.fair.throw(count - len(loaded), sides)


@dataclass
class Heard:
    ok: bool
    messages: list
    result: dict

    def to(self, name):
        return "\n".join(it["text"] for it in self.messages if it["to"] == name)

    @property
    def text(self):
        return "\n".join(it["text"] for it in self.messages)

    @property
    def audiences(self):
        return [it["to"] for it in self.messages]

    @property
    def buttons(self):
        return [label for it in self.messages for label in it["buttons"]]

    @property
    def offers(self):
        """List a refusal's buttons, less the Edit that every typed line gets."""
        return [it for it in self.buttons if it != "Edit"]

    @property
    def files(self):
        return [Path(file) for it in self.messages for file in it["files"]]


class Table:
    def __init__(self, database, folder, house=None):
        self.database, self.folder, self.house = database, folder, house or RuleFiles()
        self.dice, self.time = LoadedDice(), 1_800_000_000
        self.session = None
        self.restart()

    def restart(self):
        if self.session:
            self.session.close()
        self.engine = Engine(self.database, self.house, self.dice, lambda: self.time)
        self.runner = DirectRunner(self.engine)
        self.session = Session(self.engine, self.folder)

    def run(self, request):
        """Give the first part of the reply to a request that the terminal could not make."""
        return self.runner.run(request)[0]

    def type(self, line, *faces, by="gm"):
        self.session.type(f"/as {by}")
        self.dice.load(*faces)
        heard = Heard(**self.session.type(line).as_json())
        assert "went wrong" not in heard.text, line
        return heard

    def __call__(self, line, *faces, by="gm"):
        heard = self.type(line, *faces, by=by)
        assert heard.ok, heard.text
        return heard

    def refuses(self, line, *faces, by="gm"):
        heard = self.type(line, *faces, by=by)
        assert not heard.ok, heard.text
        assert set(heard.audiences) == {by}
        return heard

    def previews(self, line, by="gm"):
        heard = self.refuses(line, by=by)
        assert (heard.buttons[0], heard.buttons[-1], heard.result) == ("Do it", "Edit", {})
        return heard

    def confirms(self, line, *faces, by="gm"):
        """Type a line that is shown first, and press Do it."""
        self.previews(line, by=by)
        return self("/press Do it", *faces, by=by)

    def does(self, line, *faces, by="gm"):
        """Type a line, and press Do it if it is shown first."""
        heard = self.type(line, *faces, by=by)
        return heard if heard.ok else self.confirms(line, *faces, by=by)

    def file(self, content, name="upload"):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def rules(self, yaml):
        return self(f"/rules import {self.file(yaml)}")

    def suggests(self, line, by="gm"):
        self.session.type(f"/as {by}")
        return self.session.suggest(line)

    def party(self):
        self(PETE, by="pete")
        self(JOE, by="joe")
        return self
