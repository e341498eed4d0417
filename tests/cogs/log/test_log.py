"""/log, /luck, /privacy and /game."""

import csv
import json

import pytest
from sqlalchemy import select

from bot.cogs.log import commands
from bot.core.request import Person, Request
from bot.storage.schema import metadata
from bot.terminal.session import PLACE
from tests.support.table import FACE, FAIL, PASS


@pytest.fixture
def table(table):
    return table.party()


def rows(*files):
    return [
        row for file in files for row in csv.DictReader(file.read_text("utf-8-sig").splitlines())
    ]


def everything_stored(table):
    with table.database.reading() as db:
        return str([db.execute(select(it)).all() for it in metadata.sorted_tables])


def test_the_export_has_labels_as_text_and_only_what_the_asker_may_see(table):
    table("/check str # =cmd()", 3, by="joe")
    table("/roll d6-9 private", 1, by="pete")
    table("/pick careful", *FAIL, 1, by="pete")
    exports = {who: rows(*table("/log export", by=who).files) for who in ("gm", "pete", "joe")}
    seen = {who: [it for it in found if it["command"] != "char"] for who, found in exports.items()}
    assert [len(seen[who]) for who in seen] == [4, 3, 2]
    assert seen["joe"][0].items() >= {"label": "'=cmd()", "total": "3", "target": "14"}.items()
    assert seen["pete"][1]["total"] == "-8"


def test_a_large_export_is_split_and_the_log_pages(table, monkeypatch):
    for number in range(20):
        table(f"/roll d6 # n{number}.")
    monkeypatch.setattr(commands, "PART_BYTES", 1000)
    files = table("/log export").files
    assert len(files) > 1
    assert [row["label"] for row in rows(*files)[2:]] == [f"n{number}." for number in range(20)]
    assert "n0." not in table("/log show").text
    assert "n0." in table("/press More").text


def test_luck_counts_public_d20s_and_allows_for_small_samples(table):
    for line in (
        "/check str",
        "/check str rolled 1",
        "/check str blind",
        "/roll d20 private",
        "/roll d20 adv",
    ):
        table(line, 1, 1, by="joe")
    heard = table("/luck", by="joe")
    assert heard.result["rolls"] == 3
    assert "Too few" in heard.text
    table("/roll 20d20", *range(1, 21), by="pete")
    assert "Nothing unusual" in table("/luck", by="pete").text
    table("/roll 20d20", *[2] * 20, by="joe")
    assert "Running low" in table("/luck", by="joe").text


def test_a_privacy_export_is_the_players_own_view(table):
    table("/check str # mine", by="pete")
    table("/check str blind # hidden", by="pete")
    table("/check str # theirs", by="joe")
    about, log = table("/privacy export", by="pete").files
    assert json.loads(about.read_text())["games"][0]["characters"][0]["name"] == "Sneaky Pete"
    assert [row["label"] for row in rows(log)] == ["", "mine"]


def test_erasing_leaves_the_game_whole_without_the_person(table):
    table("/pick gate careful", *FAIL, FACE["0"], by="pete")
    table("/press Whisper")
    table("/pick chest careful # pete's go", *FAIL, FACE["X"], by="pete")
    for line in ("/macro save mine d6", "/check dex blind", "/contest str vs @joe"):
        table(line, by="pete")
    table("/whisper @pete hello pete")
    table("/call dex")
    table("/press Roll", by="pete")
    table("/privacy erase", by="pete")
    assert "Pete" in everything_stored(table)
    table("/press Erase", by="pete")
    assert "pete" not in everything_stored(table).lower()
    assert "Someone" in table("/press Roll", by="joe").text
    assert table("/gm inbox").text.count("⏳ Someone") == 2
    table("/press 2")
    table("/press Done")
    assert "chest: jammed" in table("/lock list").text


def test_games_see_nothing_of_each_other(table):
    table("/pick chest careful", *FAIL, by="pete")
    table("/game new Keep")
    table("/game bind keep here")
    table("/gm add @kay")
    for line in ("/gm inbox", "/log show", "/char list", "/lock list"):
        assert not any(word in table(line, by="kay").text for word in ("Joe", "chest"))
    assert table.refuses("/press GM", by="kay").text == table.refuses("/press GM", by="joe").text
    table.refuses("/gm inbox")
    table.refuses("/check str", by="joe")
    table.refuses("/game list", by="kay")
    assert "Keep · #table · GM: @kay" in table("/game list").text


def test_deleting_a_game_asks_and_then_removes_all_of_it(table):
    for line in (
        "/game new Keep",
        "/game bind keep",
        "/gm claim",
        "/char new Zed",
        "/pick vault dex 1 careful",
    ):
        table(line)
    table.refuses("/game delete default")
    table("/game delete keep")
    table("/press Delete")
    table.refuses("/press Reveal")
    assert table("/check str", by="joe").result["target"] == 14
    table.restart()
    assert not any(word in everything_stored(table) for word in ("Zed", "vault", "Keep"))


def test_erasing_leaves_no_name_in_what_the_bot_wrote_for_others(table):
    table("/init each goblins")
    table("/char set name Slippery Jack", by="pete")
    table("/init each goblins")
    for settle in ("Reveal", None):
        table("/contest str private vs @pete", by="joe")
        table("/press Roll", by="pete")
        if settle:
            table(f"/press {settle}")
    table("/privacy erase", by="pete")
    table("/press Erase", by="pete")
    assert not any(name in everything_stored(table).lower() for name in ("pete", "jack"))
    assert table("/log show").text.count("Joe") >= 5


def test_erasing_gives_no_second_roll_and_leaves_the_inbox_whole(table):
    table("/call dex blind")
    table("/press Roll", 19, by="pete")
    table("/privacy erase", by="pete")
    table("/press Erase", by="pete")
    table("/char new Repeat, dex 12", by="pete")
    table.refuses("/press Roll", by="pete")
    assert "Someone fails: 19" in table("/gm inbox").text
    assert list(table("/press Roll for the absent").result["rolls"]) == ["Joe"]


# Each table that can hold something of a person, and a word of theirs that its export shows.
PERSONAL = {
    "characters": "Sneaky Pete",
    "macros": "d66+6",
    "log": "my label",
    "gms": '"is_gm": true',
}
# These are hidden, or also in the log.
ERASED_ONLY = {"secrets", "cards", "things", "picked_kinds", "outbox", "journal"}
IMPERSONAL = {"servers", "rule_revisions", "games", "clocks", "monsters", "handled", "facts"}


def test_erase_and_export_cover_every_table(table):
    assert set(metadata.tables) == {*PERSONAL, *ERASED_ONLY, *IMPERSONAL}
    table("/macro save mine 1d66+6", by="pete")
    table("/pick door careful", *PASS, by="pete")
    table("/pick gate careful private # my label", *FAIL, FACE["0"], by="pete")
    table("/press Whisper")
    table("/gm add @pete")
    table.run(Request("r", Person("gm", "gm"), PLACE, "whisper", "<@pete> hi", keeps_mail=True))
    with table.database.reading() as db:
        sheet = db.scalar(select(metadata.tables["characters"].c.id).filter_by(player="pete"))

    def holding_pete():
        with table.database.reading() as db:
            rows = {name: str(db.execute(select(it)).all()) for name, it in metadata.tables.items()}
        return {name for name, text in rows.items() if "pete" in text.lower() or sheet in text}

    assert holding_pete() == {*PERSONAL, *ERASED_ONLY}
    exported = "".join(it.read_text("utf-8") for it in table("/privacy export", by="pete").files)
    assert [word for word in PERSONAL.values() if word not in exported] == []
    table("/privacy erase", by="pete")
    table("/press Erase", by="pete")
    assert holding_pete() == set()


def test_erasing_takes_a_name_out_of_the_monsters_blows_and_spares_a_longer_one(table):
    table("/char new John, hp 90", by="john")
    table("/char new Little John, hp 90", by="ann")
    table("/fight 2 ghouls hd 2 ac 6")
    table("/attack ghouls on John, Little John")
    table("/init each")
    table("/privacy erase", by="john")
    table("/press Erase", by="john")
    with table.database.reading() as db:
        kept = str([db.execute(select(metadata.tables[it])).all() for it in ("log", "secrets")])
    assert "Little Someone" not in kept
    assert kept.count("John") == kept.count("Little John") > 3


def test_erasing_finds_an_old_name_that_came_in_a_huge_import(table):
    rows = (f"Hero {at},<@{500 + at}>" for at in range(100))
    file = table.file("\n".join(["Name,Player", "Zebedee,<@ann>", *rows]))
    table(f"/char import {file}")
    table("/init each rats")
    table("/char set name Quentin", by="ann")
    table("/privacy erase", by="ann")
    table("/press Erase", by="ann")
    assert "Zebedee" not in table("/log export").files[0].read_text("utf-8-sig")
