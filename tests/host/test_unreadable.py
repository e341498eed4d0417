"""A stored record that cannot be read: the game goes on, doctor names it, repair discards it."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.storage.cards import TAGS
from bot.storage.schema import Stored, metadata
from bot.storage.versions import known_versions
from tests.support.databases import old_sqlite_file
from tests.support.table import FACE, FAIL

DATA = Path("data")
# What a bot of format 0001 writes.
OLD_SHEET = (
    """UPDATE characters SET sheet = '{"name":"Joe","calling":"fighter"}' WHERE key = 'joe'"""
)
STORED = [
    (table.name, column.name, "true")
    for table in metadata.sorted_tables
    for column in table.c
    if isinstance(column.type, Stored)
] + [("cards", "state", f"kind = '{tag}'") for tag in TAGS.values()]


def spoiling(table, column, rows="true"):
    """Give a statement that makes records unreadable, and leaves their words in them."""
    return f"""UPDATE {table} SET "{column}" = '?' || coalesce("{column}", '') WHERE {rows}"""


def run(table, statement):
    with table.database.writing() as db:
        result = db.exec_driver_sql(statement)
        return result.all() if result.returns_rows else None


def in_the_file(*statements):
    with closing(sqlite3.connect(DATA / "rollunder.db")) as db, db:
        for statement in statements:
            db.execute(statement)
        return list(db.iterdump())


@pytest.fixture(autouse=True)
def token(own_surroundings, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "abc.def")


def test_a_game_goes_on_without_a_sheet(table, caplog):
    run(table.party(), OLD_SHEET)
    assert table("/party").result["party"] == ["Sneaky Pete"]
    assert "cannot be read" in caplog.text
    assert "Joe" not in caplog.text
    assert "Sneaky Pete" in table("/char list").text
    table("/fight 1 ghoul hd 2 ac 6 1d3")
    table("/call str")
    assert "Sneaky Pete" in table("/press Roll", by="pete").text
    assert table.suggests("/char delete S") == ["/char delete S", "/char delete Sneaky Pete"]


def test_a_sheet_is_neither_taken_for_missing_nor_overwritten(table):
    run(table.party(), OLD_SHEET)
    before = run(table, "SELECT * FROM characters ORDER BY id")
    file = table.file("name,str\nJoe,9\n")
    for line in ("/check str", "/char set str 9", "/char new Joe", f"/char import {file}"):
        assert "rollunder doctor" in table.refuses(line, by="joe").text
    assert run(table, "SELECT * FROM characters ORDER BY id") == before
    table("/char new Wat, str 7", by="joe")
    table("/char use Wat", by="joe")
    assert table("/check str", by="joe").result["target"] == 7


@pytest.mark.parametrize(
    ("making", "spoiled", "needing", "others"),
    [
        ("/lock add gate", ("things", "lock"), "/pick gate dex 9 careful", "/lock list"),
        ("/lock add gate", ("things", "nicknames"), "/lock add gate", "/lock add hatch"),
        ("/turn light torch", ("clocks", "clock"), "/turn light lantern", "/party"),
        ("/fight ghoul hd 2 ac 6 1d3", ("monsters", "kind"), "/fight ghoul", "/fight end"),
        ("/roll d6 blind", ("secrets", "secret"), "/press Reveal", "/gm inbox"),
    ],
)
def test_only_what_needs_the_record_is_refused(table, making, spoiled, needing, others):
    table.party()(making)
    run(table, spoiling(*spoiled))
    before = run(table, f"SELECT * FROM {spoiled[0]}")
    assert "rollunder doctor" in table.refuses(needing).text
    assert run(table, f"SELECT * FROM {spoiled[0]}") == before
    table(others)


def test_a_new_fight_can_follow_an_unreadable_one(table):
    table.party()("/fight ghoul hd 2 ac 6 1d3")
    run(table, spoiling("cards", "state"))
    table("/fight ogre hd 4 ac 5 1d10")
    assert "ogre" in table("/attack", by="joe").text.lower()


def test_a_page_of_the_inbox_is_filled_up(table):
    for number in range(8):
        table(f"/whisper note {number}", by="pete")
    run(table, spoiling("secrets", "secret", "number = (SELECT max(number) FROM secrets)"))
    assert "note 6" in table("/gm inbox").text
    assert "note 0" in table("/press More").text


def test_erasure_goes_on_and_leaves_nothing_in_unreadable_records(table):
    table.party()("/call str")
    table("/press Roll", by="joe")
    table("/fight ghoul hd 2 ac 6 1d3")
    table("/whisper xylophone", by="joe")
    table("/whisper marimba", by="pete")
    table("/pick gate dex 1 careful", *FAIL, FACE["0"], by="zeb")
    table("/press Done")
    assert "zeb" in str(run(table, "SELECT * FROM things"))
    for place in STORED:
        if place[0] != "servers":
            run(table, spoiling(*place))
    for player in ("joe", "zeb"):
        table("/privacy erase", by=player)
        assert "You are erased" in table("/press Erase", by=player).text
    left = str([run(table, f"SELECT * FROM {name}") for name in metadata.tables])
    assert [word for word in ("Joe", "joe", "zeb", "xylophone") if word in left] == []
    assert "marimba" in left
    assert "Sneaky Pete" in left


@pytest.mark.parametrize("version", known_versions())
def test_doctor_finds_a_healthy_database_of_any_format_healthy(rollunder, version):
    old_sqlite_file(version, DATA)
    before = in_the_file()
    ran = rollunder("doctor")
    assert ran.status == 0
    assert "Records: all can be read" in ran.out
    assert in_the_file() == before
    assert [it.name for it in DATA.iterdir()] == ["rollunder.db"]


def test_doctor_names_every_kind_of_record_and_repair_discards_them(rollunder):
    old_sqlite_file(known_versions()[-1], DATA)
    mail = "INSERT INTO outbox (id, game, mail, at) SELECT 'due', min(id), '', 0 FROM games"
    before = in_the_file(mail, *(spoiling(*place) for place in STORED))
    ran = rollunder("doctor")
    assert ran.status == 1
    assert "rollunder repair" in ran.out
    for table, column, _ in STORED:
        assert f"Unreadable: {table}.{column} (" in ran.out
    assert ran.out.count("cards.state") >= len(TAGS)
    assert not any(secret in ran.out for secret in ("Orlok", "pocket", "chest", "ghoul", "idol"))
    assert "--yes" in rollunder("repair").err
    assert in_the_file() == before
    assert rollunder("repair", "--yes").status == 0
    assert rollunder("doctor").status == 0
    assert "Keep" in rollunder("play", "/game list").out


def test_a_sheet_that_an_old_bot_wrote_can_be_made_again(rollunder):
    old_sqlite_file("0002", DATA)
    in_the_file(OLD_SHEET)
    assert "player joe" in rollunder("doctor").out
    assert "Discarded 1 record." in rollunder("repair", "--yes").out
    (backup,) = (DATA / "backups").iterdir()
    assert b'"calling"' in backup.read_bytes()
    ran = rollunder("play", "--json", "/as joe", "/char new Joe, str 14", "/check str", "/party")
    assert ran.objects[-2]["result"]["target"] == 14
    assert ran.objects[-1]["result"]["party"] == ["Joe", "Sneaky Pete", "Wat"]
