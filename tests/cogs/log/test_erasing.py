"""An erasure goes by id, so it changes nothing that only shares a name with what it erases."""

import pytest
from sqlalchemy import select

from bot.storage.schema import metadata


def erase(table, who):
    table("/privacy erase", by=who)
    table("/press Erase", by=who)


def everything(table):
    with table.database.reading() as db:
        return {name: db.execute(select(it)).all() for name, it in metadata.tables.items()}


@pytest.mark.parametrize("name", ["game", "Shadow", "Joe", "id", "hp", "altar", "GM"])
def test_nothing_changes_that_is_not_theirs(table, name):
    table("/char new Joe, fighter 4, dex 12, hp 20", by="joe")
    table("/char new Shadow, fighter 9, dex 16, hp 50")
    table("/rules set tables crypt [Shadow behind the altar]")
    table("/rules set wandering_table crypt")
    table("/turn next 4", 1, 1, 1, 1)
    table("/press Reveal")
    table("/check dex as Shadow blind # the game is afoot")
    table("/fight Shadow hd 2 ac 6")
    table("/init each")
    table("/attack", 20, 1)
    table("/hp -1", by="joe")
    before = everything(table)
    table(f'/char new "{name}"', by="kay")
    table("/roll d6", by="kay")
    erase(table, "kay")
    after = everything(table)
    for kept in ("secrets", "journal", "characters", "things", "clocks"):
        assert after[kept] == before[kept], kept
    assert after["log"][: len(before["log"])] == before["log"]


def test_their_name_leaves_all_that_they_shared_with_others(table):
    table("/char new Joe, fighter 4, str 12 dex 12, hp 20", by="joe")
    table("/char new Zorba, thief 4, str 12 dex 12, hp 20", by="kay-1")
    table("/char new Quill, thief 4, dex 12, hp 20")
    table("/check dex as Quill")
    table("/char set Quill @kay-1")
    table("/contest str vs @kay-1 blind", by="joe")
    table("/press Roll", by="kay-1")
    table("/press Reveal")
    table("/call dex blind")
    table("/press Roll for the absent")
    table("/hp Joe, Zorba -1d4 secretly")
    table("/trap add pit damage 1d4")
    table("/trap spring pit on Joe, Zorba")
    table("/fight 2 orcs hd 1 ac 6")
    table("/init each")
    table("/attack orcs on Joe, Zorba", 20, 1, 20, 1)
    erase(table, "kay-1")
    stored = str(everything(table))
    assert "Joe" in stored
    assert not [it for it in ("Zorba", "Quill", "kay-1") if it in stored]


def test_undo_after_an_erasure_never_leaves_two_fights_on(table):
    table("/fight 2 orcs hd 1 ac 6")
    table("/fight end")
    table("/char new Zorba, hp 9", by="kay")
    table("/fight ogre hd 4 ac 5 hp 30")
    table("/attack", 20, 1, by="kay")
    erase(table, "kay")
    if table.type("/undo").ok:
        table("/press Undo")
    with table.database.reading() as db:
        fights = db.exec_driver_sql("SELECT id FROM cards WHERE kind = 'Fight' AND expires IS NULL")
        assert len(fights.all()) == 1
