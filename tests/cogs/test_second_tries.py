"""A slip of the thumb does nothing twice, and an undo gives no second roll."""

import pytest

from tests.support.table import FAIL, PASS


@pytest.fixture
def table(table):
    table.party()("/char set hp 9", by="joe")
    return table


def test_a_second_tap_on_attack_asks_in_private(table):
    table("/fight 2 ogres hd 4 ac 5 hp 30")
    table("/press Attack", 20, 3, by="joe")
    assert "has attacked" in table.refuses("/press Attack", by="joe").text
    assert table("/hp ogre 1").result["hp"] == {"ogre 1": 27}
    assert table("/press Attack again", 20, 3, by="joe").result["attacks"][0]["on"] == "ogre 1"
    table.refuses("/press Attack again", by="joe")
    table("/press Next round")
    table("/press Attack", by="joe")


def test_an_earlier_rounds_card_asks_before_it_strikes(table):
    table("/fight ogre hd 4 ac 5 hp 30")
    table("/fight")
    table("/press Next round")
    table.session._screen._posted.pop()  # the newest card has scrolled away
    assert "round 1" in table.refuses("/press Attack", by="joe").text
    assert table("/press Attack now", by="joe").result["attacks"]


def test_a_save_against_a_wound_is_a_roll(table):
    table("/rules set preset cairn")
    table("/hp -12", 20, by="joe")
    assert "was a roll" in table.refuses("/undo", by="joe").text
    assert "20 on 1d20" in table("/log show", by="pete").text


def test_a_second_level_without_its_xp_is_asked_about(table):
    table("/char set xp 16000", by="joe")
    table("/char levelup Joe", by="joe")
    assert table("/char levelup Joe", by="joe").buttons == ["Level up", "Cancel"]
    assert "level 6" in table("/press Level up", by="joe").to("table")


def test_on_a_sheet_with_no_xp_only_a_quick_repeat_is(table):
    table("/char levelup Joe", by="joe")
    assert table("/char levelup Joe", by="joe").buttons == ["Level up", "Cancel"]
    table.time += 3600
    assert "level 6" in table("/char levelup Joe", by="joe").to("table")


def test_an_awards_button_works_once_and_again_after_an_undo(table):
    table("/fight ogre hd 4 ac 5 xp 100")
    table("/fight end")
    shares = table("/press Award for all").result
    table.refuses("/press Award for all")
    table("/undo")
    table("/press Undo")
    assert table("/press Award for all").result == shares


def test_a_refused_try_cannot_then_be_answered(table):
    table("/lock add iron chest")
    table("/pick chest careful", by="pete")
    table("/gm inbox")
    table("/press Refuse")
    assert table.refuses("/press iron chest", *PASS).result == {}


@pytest.mark.parametrize(
    "line", ["pick locks iron chest", "pick the lock on the chest", 'pick locks "iron chest"']
)
def test_a_check_at_a_met_lock_is_that_try(table, line):
    table("/lock add iron chest arduous")
    table("/lock show iron chest")
    table.refuses(f"/check {line}", by="pete")
    result = table("/press Careful", *FAIL, 6, 1, by="pete").result
    assert (result["dice"], result["target"], result["state"]) == ("6d6", 19, "jammed")


@pytest.mark.parametrize("line", ["pick locks", "pick locks vault", "pick locks # iron chest"])
def test_any_other_stays_the_plain_check(table, line):
    table("/lock add vault")
    table("/lock show iron chest")
    assert table(f"/check {line}", by="pete").result["dice"] == "1d20"


def test_a_sheet_shows_one_figure_for_locks(table):
    sheet = table("/char show", by="pete").text
    assert "/pick" in sheet and "pick locks" not in sheet


@pytest.mark.parametrize("answer, ac", [("Use the armour's", "2 [17]"), ("Keep 4", "4 [15]")])
def test_armour_under_a_typed_ac_is_asked_about(table, answer, ac):
    table("/char set ac 4", by="joe")
    table.refuses("/char set plate, shield", by="joe")
    table(f"/press {answer}", by="joe")
    assert f"AC {ac}" in table("/party").text
