"""Which lock is meant: a whole name, or the GM's word."""

import pytest

from tests.support.databases import new_table
from tests.support.table import FACE, FAIL, PASS


@pytest.fixture
def table(table):
    return table.party()


def test_a_part_of_a_prepared_name_goes_to_the_gm(table):
    table('/lock add "hidden treasury door" nigh-impossible')
    heard = table("/pick the door 20 min", by="pete")
    assert heard.result["total"] is None and "treasury" not in heard.to("table")
    assert heard.messages[-1]["buttons"] == ["hidden treasury door", "A new one", "Refuse"]
    rolled = table("/press A new one", *PASS)
    assert rolled.result["dice"] == "5d6" and "Sneaky Pete" in rolled.to("table")
    assert "treasury door: locked" in table("/lock list").text


def test_the_players_words_name_it_from_then_on(table):
    for name in ("iron chest arduous", "oak chest easy"):
        table(f"/lock add {name}")
    table("/pick chest carefully", by="pete")
    table("/char new Other, dex 3", by="pete")
    table("/char use Other", by="pete")
    table.restart()
    heard = table("/press iron chest", *[6] * 6, FACE["+"])
    assert "Sneaky Pete: pick locks, chest" in heard.to("table") and "iron" not in heard.to("table")
    table("/press Done")
    assert table("/pick the chest careful", by="joe").result["dice"] == "6d6"


@pytest.mark.parametrize(
    "words, dice",
    [
        ("the iron chest in the corner", "6d6"), ("the small iron chest", "2d6"),
        ("padlock on the iron chest", "6d6"), ('"door behind the iron chest"', None),
        ("iron chest 2", None), ("door next to the iron chest", None),
        ("the big iron chest", None), ("iron", None), ("iron chets", None),
    ],
)  # fmt: skip
def test_a_whole_name_is_needed_and_the_longest_wins(table, words, dice):
    table("/lock add iron chest arduous")
    table('/lock add "small iron chest" easy')
    assert table.does(f"/pick {words}, careful", by="pete").result["dice"] == dice


def test_a_finished_thing_is_named_and_there_can_be_another(table):
    table("/pick the door careful", *PASS, by="pete")
    assert table.refuses("/pick north door careful", by="joe").offers == ["door", "Another one"]
    heard = table.refuses("/pick the door careful", by="pete")
    assert "“door”: That lock is already open" in heard.text and heard.offers == ["Another one"]
    assert "door 2" in table("/press Another one", *FAIL, FACE["+"], by="pete").to("table")
    table("/press Done")
    assert "door 2" in table("/pick door careful", by="joe").to("table")
    assert "already open" in table.refuses("/pick door 1 careful", by="joe").text


@pytest.mark.parametrize("secrecy", ["", "private"])
def test_what_a_waiting_player_sees_owes_nothing_to_what_is_prepared(secrecy):
    seen = set()
    for prepared in ("postern open", "postern jammed", "old postern", "vault"):
        with new_table() as table:
            table.party()(f"/lock add {prepared}")
            heard = table(f"/pick postern careful {secrecy}", by="pete")
            seen.add(str([it for it in heard.messages if it["to"] != "gm"]))
    assert len(seen) == 1


def test_the_gm_can_say_that_it_is_already_open(table):
    table("/lock add postern open")
    table("/pick postern careful", by="pete")
    assert "already open" in table("/press postern").to("table")
    assert "already open" in table.refuses("/pick postern careful", by="joe").text


def test_a_guess_at_the_gms_name_for_a_met_thing_is_not_confirmed(table):
    table("/lock add mimic chest")
    table("/pick chest careful", by="pete")
    table("/press mimic chest", *PASS)
    assert table("/pick mimic chest careful", by="joe").result["waiting"]


def test_a_private_try_that_waited_stays_private(table):
    table("/lock add vault door")
    assert table("/pick door careful private", by="pete").audiences == ["pete", "gm"]
    heard = table("/press vault door", *PASS)
    assert "Success" in heard.to("pete") and "door" not in heard.to("table")


def test_a_waiting_try_is_answered_once_and_can_be_withdrawn(table):
    table("/lock add vault door")
    table("/pick door careful", by="pete")
    table("/undo", by="pete")
    table("/press Undo", by="pete")
    assert "taken back" in table.refuses("/press vault door").text


def test_a_shown_thing_looks_the_same_whatever_it_has():
    cards = set()
    for prepared in ("/lock add altar", "/trap add altar", "/lock add altar open", "/turn show"):
        with new_table() as table:
            table(prepared)
            cards.add(str(table("/lock show altar # black stone").messages[-1]))
    (card,) = cards
    assert "['Search', 'Pick', 'Disarm']" in card


def test_a_shown_thing_is_picked_by_its_buttons(table):
    table("/lock add mimic chest easy")
    assert "mimic" not in table("/lock show chest").to("table")
    table.refuses("/press Pick", by="pete")
    assert table("/press Careful", by="pete").result["dice"] == "2d6"


def test_routine_needs_the_gms_word_and_lifts_no_stump(table):
    table("/pick gate careful", *FAIL, FACE["0"], by="pete")
    table("/press Reveal")
    assert table("/pick shed careful routine", by="pete").result["waiting"]
    assert table("/press Allow").result["success"]
    assert "stumped" in table.refuses("/pick gate careful", by="pete").text
    assert "stumped" in table.refuses("/pick gate careful level 9", by="pete").text
    table("/pick hut careful routine", by="pete")
    assert table("/press Roll it", *FAIL).result["total"] == 30
