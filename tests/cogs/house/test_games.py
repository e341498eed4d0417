"""Each game its own rules, and its own secrets."""

from uuid import uuid4

import pytest

from bot.core.declarations import COMMANDS
from bot.core.request import Person, Place, Request
from bot.storage import games
from rules.game.house_rules import HouseRules
from rules.house.secrecy import openness


class Seat:
    """Someone in one game's channel."""

    def __init__(self, table, name, channel):
        self.table, self.place = table, Place("1", channel)
        self.person = Person(name, name, manager=name == "manager")

    def request(self, action, words="", upload=""):
        return Request(uuid4().hex, self.person, self.place, action, words, upload)

    def tries(self, *request, **more):
        return self.table.run(self.request(*request, **more))

    def __call__(self, *request, **more):
        reply = self.tries(*request, **more)
        assert reply.ok, reply
        return reply

    def sees(self, *request, **more):
        messages = self.tries(*request, **more).messages
        return str([(it.text, it.buttons, [file.content for file in it.files]) for it in messages])


@pytest.fixture
def seats(table):
    manager, ann, bob = (
        Seat(table, *it) for it in (("manager", "hall"), ("ann", "hall"), ("bob", "keep"))
    )
    manager("gm add", "<@ann>")
    manager("game new", "Keep")
    manager("game bind", "Keep <#keep>")
    Seat(table, "manager", "keep")("gm add", "<@bob>")
    ann("rules import", upload=SERVER)
    bob("rules set", "tables zbtomb [zb lich]")
    return manager, ann, bob


SERVER = """
contest: higher_score  # za is coming
tables:
  zacrypt: [za dragon]
  weather: {public: yes, entries: [rain]}
clock: {wandering_table: zacrypt, turn: 5 min}
finesse: {tasks: {lock: {outcomes: {X: The za wakes.}}}}
"""


def test_two_games_judge_the_same_dice_differently(table, seats):
    _, ann, bob = seats
    bob("rules set", "preset black-hack")
    results = [
        (table.dice.load(12), it("check", "str 12").result["success"])[1] for it in (ann, bob)
    ]
    assert results == [True, False]
    bob("rules undo")
    assert "higher_score" in bob.sees("rules show") and "rain" in bob.sees("table", "weather")


@pytest.mark.parametrize("who, channel, word", [
    ("bob", "keep", "za"), ("bob", "hall", "za"), ("ann", "hall", "zb"), ("ann", "keep", "zb"),
    ("manager", "hall", "za"), ("manager", "keep", "zb"), ("manager", "keep", "za"),
])  # fmt: skip
def test_nobody_learns_another_games_secrets(table, seats, who, channel, word):
    seat, seen = Seat(table, who, channel), []
    probes = ("", "z", "crypt", "tomb", "tables.", "tables crypt null", "wandering_table tomb")
    for name in (it for it in COMMANDS if it.startswith(("rules", "table", "fail", "help"))):
        for words in (*probes, "lock careful", "preset cairn", "finesse null"):
            seen += (seat.sees(name, words), *table.runner.suggest(seat.request(name, words)))
    seen += (seat.sees("rules undo") for _ in range(4))
    assert word not in str(seen).replace("wizard", "").replace("paralyzation", "")


def test_a_manager_changes_open_rules_and_leaves_the_secrets(seats):
    manager, ann, _ = seats
    exported = manager("rules export").messages[0].files[0].content.decode()
    assert exported == "contest: higher_score\nclock:\n  turn: 5 min\n"
    manager("rules import", upload=exported.replace("higher_score", "lower_roll"))
    manager("rules reset")
    assert "za dragon" in ann.sees("table", "zacrypt")
    assert "wandering_table: zacrypt" in ann.sees("rules export")
    ann("rules set", "tables more [rats]")
    assert not manager.tries("rules undo").ok
    assert not manager.tries("rules import", upload="tables: null").ok


def test_the_table_hears_nothing_of_a_secret_change(seats):
    assert len(seats[1]("rules set", "wandering_chance 3-in-6").messages) == 1


def test_a_key_that_is_not_marked_open_is_secret(monkeypatch):
    unmarked = tuple(key for key in HouseRules.open_keys if key != "weapons")
    monkeypatch.setattr(HouseRules, "open_keys", unmarked)
    assert openness.__wrapped__(("weapons", "axe")) == "secret"
    assert openness(("clock",)) == "mixed" and openness(("tasks", "sneak")) == "open"


def test_games_whose_names_differ_only_by_accents_can_be_bound_and_deleted(table):
    table("/game new Cafe")
    with table.database.writing() as db:  # as the first release allowed
        games.create(db, "accented", "play", "Café")
    assert "belongs to Café" in table("/game bind café").text
    assert "belongs to Cafe" in table("/game bind Cafe").text
    assert "Which one" in table.refuses("/game delete Cafè").text
    table("/game bind default")
    table("/game delete Café")
    table("/press Delete")
    names = table("/game list").text
    assert "Cafe" in names
    assert "Café" not in names
