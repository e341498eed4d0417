"""What one command can cost, and what is kept."""

import itertools
from uuid import uuid4

import pytest
from sqlalchemy import func, select

from bot.core.request import Person, Place, Request
from bot.storage.erasure import Erasure
from bot.storage.schema import journal, log, rule_revisions
from rules.house import editing

NESTED = f"""
tables:
  leaf: [{"x" * 900}]
  top: [{"<leaf> " * 99}]
clock: {{wandering_every: 1, wandering_chance: 6-in-6, wandering_table: top}}
"""


def total(table, column):
    with table.database.reading() as db:
        return db.scalar(select(column))


def test_one_command_draws_only_so_much_from_tables(table):
    table.rules(NESTED)
    heard = table("/table top")
    assert "<leaf>" in heard.result["text"] and "left unrolled" in heard.text
    heard = table("/turn next 144")
    assert heard.result["wandering"] == [True] * 144 and "left unrolled" in heard.to("gm")
    assert total(table, func.sum(func.length(log.c.summary))) < 40_000


def test_a_time_of_too_many_turns_is_refused(table):
    table.party()("/rules set clock turn 1s")
    table("/turn next")
    assert "1,200 turns" in table.refuses("/pick gate 20 min", by="pete").text
    assert table("/turn show").result == {"turn": 1}
    table("/pick gate 10 min", by="pete")


def test_old_revisions_go_and_undo_stops_at_the_oldest(table, monkeypatch):
    monkeypatch.setattr("bot.storage.servers.REVISIONS_KEPT", 3)
    for penalty in range(1, 7):
        table(f"/rules set armor chain -{penalty}")
    assert total(table, func.count(rule_revisions.c.id)) == 3
    table("/rules undo")
    table("/rules undo")
    assert "oldest" in table.refuses("/rules undo").text
    assert table("/check dex 12 chain").result["target"] == 8
    assert total(table, func.count(rule_revisions.c.id)) == 1


def test_many_entries_are_set_with_two_readings_of_the_file(table, monkeypatch):
    table.rules("armor:\n  bone: -1  # from the barrow\n  hide: -2\n# the end\nown_dice: no\n")
    readings, read = [], editing.read_document
    monkeypatch.setattr(editing, "read_document", lambda text: readings.append(text) or read(text))
    table("/rules set armor {bone: -3, hide: null, shell: -4, bark: -5}")
    assert readings[1:] == [
        "armor:\n  bone: -3  # from the barrow\n  shell: -4\n  bark: -5\n# the end\nown_dice: no\n"
    ]


def party(first, count, hp=5):
    rows = (f"Hero {at},<@{at // 100}>,{hp}" for at in range(first, first + count))
    return "\n".join(["name,player,hp", *rows])


def test_a_large_import_is_one_action(table):
    assert "1000 new" in table(f"/char import {table.file(party(0, 1000))}").text
    assert len(table("/party").result["party"]) == 10
    table("/undo")
    table("/press Undo")
    assert "No characters" in table("/char list").text


def test_large_actions_push_the_oldest_out_of_the_journal(table, monkeypatch):
    monkeypatch.setattr("bot.storage.journal._ROOM", 100_000)
    table(f"/char import {table.file(party(0, 100))}")
    for hp in (6, 7, 8, 9):
        table(f"/char import {table.file(party(0, 100, hp))}")
        table("/press Overwrite")
    assert total(table, func.sum(func.length(journal.c.rows))) <= 100_000
    table("/undo")
    table("/press Undo")
    assert table("/hp Hero 7").result == {"hp": {"Hero 7": 8}}


def test_the_limits_on_characters(table, monkeypatch):
    monkeypatch.setattr("rules.text.limits.CHARACTERS_IN_GAME", 150)
    table(f"/char import {table.file(party(0, 100))}")
    assert "A game can have 150" in table.refuses(f"/char import {table.file(party(100, 51))}").text
    assert "A player can have 100" in table.refuses("/char new Extra, @0").text
    names = ", ".join(f"Hero {at}" for at in range(31))
    assert "can name 30" in table.refuses(f"/hp {names} -1").text


def test_a_line_of_many_doubts_is_still_asked_about(table):
    assert table.refuses(f"/check dex 12 {'chian, ' * 130}").offers


@pytest.mark.parametrize("steps_before_a_crash", [None, *range(1, 12, 2)])
def test_erasing_a_long_game_goes_in_steps_and_can_be_begun_again(
    table, monkeypatch, steps_before_a_crash
):
    monkeypatch.setattr("bot.storage.erasure._ENTRIES_A_STEP", 5)
    table.party()
    for _ in range(6):
        table("/check sneak # xylophone", by="pete")
    for _ in range(6):
        table("/check str # zither", by="joe")
        table("/init each rats")
    if steps_before_a_crash:
        with monkeypatch.context() as crashing:
            advance, left = Erasure.advance, iter(range(steps_before_a_crash))
            crashing.setattr(Erasure, "advance", lambda *it: next(left) >= 0 and advance(*it))
            table("/privacy erase", by="pete")
            assert "some of it is done" in str(table.session.type("/press Erase").as_json())
    table("/privacy erase", by="pete")
    assert "You are erased" in table("/press Erase", by="pete").text
    with table.database.reading() as db:
        entries = str(db.execute(select(log)).all())
    assert "xylophone" not in entries and "pete" not in entries.lower()
    assert entries.count("zither") == 6 and entries.count("Joe") > 12


def test_servers_own_words_stay_their_own(table, monkeypatch):
    monkeypatch.setattr("bot.core.rulebook._ROOM", 100_000)  # for three games
    table.restart()
    names = ["juggle", "whittle", "yodel", "forage", "haggle"]

    def check(server, action, words):
        return table.run(
            Request(uuid4().hex, Person("kay", "Kay", True), Place(server, "here"), action, words)
        )

    for name in names:
        check(name, "rules set", f"tasks {{{name}: int, climb: null}}")
    for server, name in itertools.product(names * 2, (*names, "climb")):
        assert check(server, "check", f"{name}, int 9 dex 5").ok == (name == server)


def test_the_limits_on_gms_and_bindings(table, monkeypatch):
    monkeypatch.setattr("rules.text.limits.GMS", 2)
    monkeypatch.setattr("rules.text.limits.BINDINGS", 1)
    table("/gm add @ann")
    assert "can have 2 GMs" in table.refuses("/gm add @bob").text
    table("/game bind default <#one>")
    assert "can bind 1" in table.refuses("/game bind default <#two>").text
    table("/game bind default <#one>")
