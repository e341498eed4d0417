"""Guards that only an unusual turn of events reaches."""

import pytest

from tests.support.table import PASS


@pytest.fixture
def table(table):
    return table.party()


def test_a_waiting_try_is_not_rolled_for_a_character_who_has_changed_hands(table):
    table("/lock add vault door")
    table("/pick door careful", by="pete")
    table("/char set Sneaky Pete @joe")
    assert "no longer theirs" in table.refuses("/press vault door", *PASS).text


def test_only_its_player_hears_that_a_private_try_is_refused(table):
    table("/lock add vault door")
    table("/pick door careful private", by="pete")
    heard = table("/press Refuse")
    assert "The GM says no" in heard.to("pete")
    assert "table" not in heard.audiences


@pytest.mark.parametrize("rest", ["", "careful rolled 2", "careful leather chain"])
def test_a_refusal_is_the_same_for_a_prepared_name_that_reads_as_other_words(table, rest):
    before = table.refuses(f"/pick hard door {rest}", by="joe").messages
    table('/lock add "hard door"')
    assert table.refuses(f"/pick hard door {rest}", by="joe").messages == before


def test_undo_cannot_bring_back_what_someone_deleted_before_erasing_themselves(table):
    table("/char new Kestrel, dex 9", by="kay")
    table("/char delete Kestrel", by="kay")
    table("/press Delete", by="kay")
    table("/privacy erase", by="kay")
    table("/press Erase", by="kay")
    assert "Kestrel" not in table("/undo").text
    table("/press Undo")
    assert "Kestrel" not in table("/char list").text


@pytest.fixture
def after_a_gm_has_gone(table):
    table("/gm add @ann")
    table("/char new Orlok, fighter 9, hp 50", by="ann")
    table("/char new Renfield, thief 1, retainer", by="ann")
    table("/gm remove @ann")
    return table


def test_a_former_gms_characters_stay_out_of_the_party(after_a_gm_has_gone):
    assert after_a_gm_has_gone("/party", by="pete").result["party"] == ["Joe", "Sneaky Pete"]


def test_the_hit_points_of_a_former_gms_character_stay_private(after_a_gm_has_gone):
    assert after_a_gm_has_gone("/hp Orlok -3").audiences == ["gm"]
