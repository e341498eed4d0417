"""Whatever secret a GM's line holds, and whichever button they then press, players see the same.

Each line is played twice with other secrets: the GM's character, a label, a lock's name and a
monster's figures. The lists of commands and of buttons come from the declarations, so a new one
fails here until it has a line, or is listed as holding no secret.
"""

import itertools
from contextlib import closing

import pytest

from bot.core.declarations import ACTIONS, COMMANDS, Press
from bot.core.reply import CALLER, GMs
from bot.core.request import Person, Request
from bot.storage import backups
from bot.storage.versions import open_database
from bot.terminal.session import PLACE
from tests.support.table import FAIL, JOE, PETE, Table

WORLDS = (
    {"npc": "Zorblax", "word": "curse", "hp": 40, "ac": 5, "xp": 70},
    {"npc": "Quenneth", "word": "mimic", "hp": 90, "ac": 4, "xp": 80},
)
SCENE = [
    ("pete", f"{PETE}, hp 90"),
    ("joe", f"{JOE}, hp 90"),
    ("gm", "/char new {npc}, fighter 3, str 12 dex 12 con 12 cha 12, hp {hp}"),
    ("gm", "/rules set tables lair ['2 ogres, {hp} hp each, AC {ac}, HD 4']"),
    ("gm", "/rules set tables camp ['Bandit {hp} HP, {ac} Armor, spear (d8)']"),
    ("gm", "/rules set wandering_table lair"),
    ("gm", "/rules set wandering_chance 6-in-6"),
    ("gm", "/trap add {word} pit damage 1d6 # {word}"),
    ("gm", "/lock add chest # {word}"),
    ("gm", "/trap add chest damage 1d6 save poison # {word}"),
    ("gm", "/lock show chest"),
    ("gm", "/roll d6 blind # {word}"),
    ("joe", "/roll d6 blind"),
    ("gm", "/fight 2 hags hd 3 ac {ac} hp {hp} xp {xp}"),
]
# A GM's lines, unless a player is named. Dice in a tuple's tail are loaded.
LINES = {
    "check": [
        "dex blind # {word}",
        "dex as Joe +1 [{word}] private",
        ("pete", "find traps chest"),
        ("pete", "find traps floor"),
    ],
    "save": ["spell as hags blind # {word}", "poison blind {word}", "spell as hag 1"],
    "contest": ["{npc} str vs Joe str blind # {word}"],
    "pick": [
        "{word} door careful blind",
        ("pete", "chest careful", *FAIL),
        ("pete", "ark careful"),
    ],
    "disarm": ["{word} pit careful private", ("pete", "chest careful", *FAIL)],
    "attempt": ["disguise patient blind # {word}"],
    "fail": ["lock careful # {word}"],
    "call": ["dex blind # {word}"],
    "roll": ["d6 [{word}] blind # {word}", "d6 as {npc} private"],
    "damage": ["sword as {npc} blind # {word}"],
    "table": ["lair # {word}", "camp", "reaction blind # {word}"],
    "hp": [
        "{npc}, Joe -1d6 # {word}",
        "Joe -1d6 blind # {word}",
        "{npc} -3",
        "hag 1 -1d6",
        "hag 1 -3 secretly # {word}",
    ],
    "attack": ["ac {ac} as {npc} blind rolled 19 # {word}", "hags on {npc}", ("joe", "hag 1", 20)],
    "fight": ["Ogre {hp}hp AC{ac} HD4", "morale hags", "flee hag 1"],
    "init": ["{npc}, {word} blind # {word}"],
    "award": ["30 gp for Joe"],
    "char new": ["{npc} the Younger, hp {hp}"],
    "char roll": ["{npc} the Younger, fighter # {word}"],
    "char set": ["{npc}, hp {hp}, note {word}", "Joe, gm only: {word}"],
    "char levelup": ["{npc}"],
    "char delete": ["{npc}"],
    "char use": ["{npc}"],
    "lock add": ["{word} gate"],
    "lock set": ["chest stiff # {word}"],
    "lock remove": ["chest"],
    "lock show": ["gate # gm only: {word}"],
    "trap add": ["{word} gate damage 2d6"],
    "trap set": ["chest damage {ac}d6"],
    "trap remove": ["{word} pit"],
    "trap spring": [
        "{word} pit on {npc}",
        "{word} pit on Joe, {npc}",
        "chest on Joe # gm only {word}",
    ],
    "turn next": ["2"],
    "turn rest": ["2"],
    "turn light": ["torch"],
    "turn timer": ["{word} 6 secretly"],
    "macro save": ["my {word} d6"],
    "macro delete": ["my {word}"],
    "odds": ["public sneak vs hag", "public attack hag 1 as Joe", ("pete", "sneak vs hag")],
    "rules set": ["tables {word} [a {word}]"],
    "rules table": ["camp: a {word}"],
    "whisper": [("joe", "I hide the ring")],
    "gm inbox": [""],
    "party": [""],
}
HOLD_NO_SECRET = {
    *("help", "start", "luck", "undo", "char show", "char list", "char import", "char export"),
    *("lock list", "trap list", "macro list", "turn show", "turn reset", "log show", "log export"),
    *(name for name in COMMANDS if name.startswith(("game ", "privacy "))),
    *(f"gm {verb}" for verb in ("claim", "add", "remove", "role", "channel")),
    *(f"rules {verb}" for verb in ("show", "import", "export", "undo", "reset")),
}
# With these a GM says that the table may hear the words.
MAKES_IT_PUBLIC = ("in public", "all the same")


class World:
    def __init__(self, folder, secrets):
        self.secrets, self.pressed = secrets, set()
        self.start, self.played, self.database = (
            open_database(f"sqlite:///{folder / name}") for name in ("start", "played", "now")
        )
        self.table = Table(self.database, folder)
        self.ids = itertools.count()
        for who, line in SCENE:
            name = next(it for it in sorted(COMMANDS, reverse=True) if line.startswith(f"/{it} "))
            self.act(who, name, line[len(name) + 2 :].format(**secrets))
        backups.copy_rows(self.database, self.start)

    def close(self):
        for database in (self.start, self.played, self.database):
            database.close()

    def act(self, who, action, words, *faces, answers=()):
        """Give the messages that reach a player, and the buttons that the GM gets."""
        self.table.dice.load(*faces, seed=1)
        request = Request(
            f"r{next(self.ids)}", Person(who, who), PLACE, action, words, answers=answers
        )
        replies = self.table.runner.run(request)
        if form := replies[0].form:
            values = tuple(it.value for it in form.fields)
            return self.act(who, form.submit.action, form.submit.argument, answers=values)
        self.pressed.add(action)
        messages = [it for reply in replies for it in reply.messages]
        assert not any("went wrong" in it.text for it in messages), (action, words)
        seen = [
            it
            for it in messages
            if not (isinstance(it.to, GMs) or (it.to == CALLER and who == "gm"))
        ]
        buttons = [it for message in messages if message not in seen for it in message.buttons]
        return seen, [it for it in buttons if not any(word in it.label for word in MAKES_IT_PUBLIC)]

    def undo_and_read_the_logs(self):
        seen = []
        for button in self.act("gm", "undo", "")[1]:
            seen += self.act("gm", button.action, button.argument)[0]
        return seen + [self.act(who, "log export", "")[0] for who in ("pete", "joe")]

    def tell(self, command, line):
        """Give all that players see of a line, and of each button that the GM could then press."""
        who, words, *faces = ("gm", line) if isinstance(line, str) else line
        backups.copy_rows(self.start, self.database)
        seen, buttons = self.act(who, command, words.format(**self.secrets), *faces)
        backups.copy_rows(self.database, self.played)
        seen += self.undo_and_read_the_logs()
        for button in {it.action: it for it in buttons}.values():
            backups.copy_rows(self.played, self.database)
            told, further = self.act("gm", button.action, button.argument)
            for more in further[:1] if button.action != "done" else ():
                told += self.act("gm", more.action, more.argument)[0]
            seen += told + self.undo_and_read_the_logs()
        return seen


@pytest.fixture(scope="module")
def worlds(tmp_path_factory):
    one, other = (World(tmp_path_factory.mktemp("world"), secrets) for secrets in WORLDS)
    with closing(one), closing(other):
        yield one, other


def test_every_command_has_a_line_or_holds_no_secret():
    assert set(LINES) | HOLD_NO_SECRET == set(COMMANDS)


def test_players_see_the_same_whatever_the_gm_presses(worlds):
    one, other = worlds
    differing = {}
    for command, line in ((name, it) for name, lines in LINES.items() for it in lines):
        tellings = zip(one.tell(command, line), other.tell(command, line), strict=False)
        if pair := next((it for it in tellings if it[0] != it[1]), None):
            differing[command, line] = pair
    assert differing == {}
    on_results = {it.name for it in ACTIONS.values() if isinstance(it, Press) and it.game_of}
    assert on_results - one.pressed == {"edit"}  # which only opens the form for "edited"
