"""Players cannot tell outcomes apart: one story, told twice with different secrets.

The hidden dice differ, and so do the GM's own character, prepared names, notes and modifiers.

Every command in the command table is tried, so a new one is covered as soon as it is listed.
"""

import itertools

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from bot.core.declarations import COMMANDS
from bot.core.reply import CALLER, Player, Table
from bot.core.request import Person, Request
from bot.terminal.session import PLACE
from tests.support.databases import new_table
from tests.support.table import FAIL

RULES = """
clock: {wandering_every: 1, wandering_chance: 3-in-6, wandering_table: crypt}
tables: {crypt: [1d3 ghouls with <loot>, rats], loot: [2d6 gold, nothing]}
"""
PROBES = [
    "chest careful",
    "chest oil careful",
    "pit careful",
    "vault careful",
    "vault",
    "crypt",
    "door careful",
    "pick chest",
    "pete",
]
# Who, what, and the dice that everyone sees. All other dice are hidden.
STORY = [
    ("pete", "pick", "chest careful", FAIL),
    ("pete", "pick", "the door careful", []),
    ("pete", "disarm", "hoard careful blind", []),
    ("pete", "check", "find traps altar", [7]),
    ("pete", "check", "find traps hoard blind", []),
    ("pete", "check", "search 30 min", [7]),
    ("pete", "disarm", "altar careful", FAIL),
    ("gm", "lock show", "idol", []),
    ("joe", "whisper", "{word}", []),
    ("pete", "disarm", "pit 20 min", FAIL),
    ("joe", "pick", "vault careful blind", []),
    ("joe", "attempt", "disguise patient blind", []),
    ("pete", "check", "listen blind", []),
    ("pete", "roll", "3d20! blind", []),
    ("joe", "contest", "str vs str 9 blind", []),
    ("joe", "damage", "sword blind", []),
    ("joe", "table", "reaction blind", []),
    ("gm", "save", "poison as Joe private", []),
    ("gm", "turn next", "3", []),
    ("gm", "table", "crypt", []),
    ("gm", "fail", "lock careful", []),
    ("gm", "call", "listen blind vs {number}hd {word} # {word}", []),
    ("gm", "contest", "{word} sneak vs <@pete> listen blind # {word}", []),
    ("gm", "check", "sneak +{number} [{word}] blind", []),
    ("gm", "pick", "{word} tomb careful private", []),
    ("gm", "char set", "Joe, wis -{number} [{word}]", []),
    ("gm", "char roll", "{word} the Second", []),
    ("gm", "whisper", "<@joe> {word}", []),
    ("gm", "roll", "d20", [7]),
    ("gm", "check", "dex 12", [7]),
    ("gm", "init", "each rats", [1, 2, 3]),
    ("joe", "char set", "str {number}", []),
    ("joe", "roll", "d6 private # {word}", []),
]


class Telling:
    """Runs requests with fixed ids, and keeps all that Pete can see of them."""

    def __init__(self, table):
        self.table, self.seen, self.buttons = table, [], []
        self._ids = itertools.count()

    def request(self, who, action, words):
        return Request(
            f"r{next(self._ids)}", Person(who, who, manager=who == "gm"), PLACE, action, words
        )

    def act(self, who, action, words, faces=(), seed=0):
        self.table.dice.load(*faces, seed=seed)
        replies = self.table.runner.run(self.request(who, action, words))
        messages = [message for reply in replies for message in reply.messages]
        for message in messages:
            assert "went wrong" not in message.text
            assert message.to != Player("gm")
            is_petes = message.to == (CALLER if who == "pete" else Player("pete"))
            if is_petes or isinstance(message.to, Table):
                self.seen.append((who, action, replies[-1].ok, message))
                self.buttons += message.buttons
        return messages

    def probe(self, who):
        """Try every command and its autocomplete."""
        for name, command in COMMANDS.items():
            own = PROBES if name in ("pick", "disarm", "table", "lock set", "odds") else PROBES[-2:]
            for words in [*command.examples[:1], *(own if command.takes else [])]:
                self.act(who, name, words)
                self.seen.append(self.table.runner.suggest(self.request(who, name, words[:2])))


def tell(story, hidden_seed, **secrets):
    with new_table() as table:
        telling = Telling(table)
        table.rules(RULES)
        for who, sheet in (("pete", "Pete, thief 4"), ("joe", "Joe, thief 1")):
            telling.act(who, "char new", f"{sheet}, str 9 dex 12 wis 9 con 9 cha 9")
        for action, words in (
            ("char new", "{word}, thief {number}, dex 1{number}, plate"),
            ("lock add", "vault # {word}"),
            ("lock add", "{word} hoard"),
            ("trap add", "pit damage {number}d6! # {word}"),
            ("lock show", "chest"),
            ("lock show", "altar"),
            ("trap add", "{trapped} damage {number}d6 save poison"),
            ("lock add", "{locked}"),
            ("lock add", "altar"),
            ("turn light", "torch"),
        ):
            assert "⚠️" not in telling.act("gm", action, words.format(**secrets))[0].text
        for step, (who, action, words, faces) in enumerate(story):
            telling.act(who, action, words.format(**secrets), faces, seed=hidden_seed + step)
        # The GM changes their mind about a secret, and about the last thing in the story.
        telling.act("gm", "lock add", "{word} postern".format(**secrets))
        for _ in range(2):
            (undo,) = telling.act("gm", "undo", "")[0].buttons
            telling.act("gm", undo.action, undo.argument)
        for step, button in enumerate(list(telling.buttons)):
            is_public = button.action in ("again", "choose", "sheet roll")
            seed = step if is_public else hidden_seed + step
            telling.act("pete", button.action, button.argument, seed=seed)
        telling.probe("pete")
        return telling.seen, table("/log export").files[0].read_text("utf-8")


@settings(max_examples=4, phases=[Phase.generate])  # shrinking a failure would take minutes
@given(st.permutations(STORY), st.integers(1, 10**6))
def test_players_cannot_tell_outcomes_apart(story, seed):
    one, gms_log = tell(story, seed, word="Orlok", number=3, trapped="altar", locked="idol")
    other, other_gms_log = tell(
        story, seed + 1000, word="Strahd", number=7, trapped="idol", locked="oak door open"
    )
    assert gms_log != other_gms_log
    for mine, theirs in zip(one, other, strict=True):
        assert mine == theirs


def test_a_try_that_comes_to_nothing_cannot_find_a_prepared_name(table):
    table.party()
    lines = [
        "{}",
        "{} careful dex 200",
        "{} careful rolled 2",
        "{} careful expert private easy",
        "{} careful hard",
    ]
    names = ["lich vault", "vault", "door 3", "plate door", "lich valt"]

    def answers():
        heard = [
            table.type(f"/pick {line.format(name)}", by="joe") for line in lines for name in names
        ]
        return heard, [table.suggests(f"/pick {name[:2]}", by="joe") for name in names]

    before = answers()
    for name in ("lich vault", "elf vault", "door 3", "plate door"):
        table(f"/lock add {name} easy")
    assert answers() == before


def test_a_prepared_name_is_echoed_only_as_it_was_typed(table):
    table.party()("/lock add mimic chest")
    table("/pick chest careful", by="pete")
    assert "mimic" not in table("/press mimic chest").to("table")
    assert table.suggests("/pick c", by="joe")[1] == "/pick chest"
    assert "mimic" not in str(table.suggests("/pick m", by="joe"))
    assert "lich" not in table("/pick lich tomb as Pete careful blind").to("table")
