"""Changes to a sheet that could land on the wrong character or the wrong field."""

import pytest


@pytest.fixture
def table(table):
    table("/char new Lord Vex, fighter 6, hp 30, secretly a vampire")
    table("/char new Pete, thief 4, hp 11, leather, 100 gp, 4500 xp", by="joe")
    table("/char new Wat, fighter 1, hp 5, retainer", by="joe")
    return table


@pytest.mark.parametrize("words", ["@joe hp 3", "hp 3 @joe", "@joe +100 xp", "@joe, dead", "@joe"])
def test_a_mention_with_no_name_never_hands_the_gms_character_over(table, words):
    assert "Pete" in table(f"/char set {words}").text
    table.refuses("/char show Lord Vex", by="joe")


@pytest.mark.parametrize("words", ["hp 3 for Wat", "hp 3, Wat"])
def test_a_name_at_the_end_is_asked_about(table, words):
    table.refuses(f"/char set {words}", by="joe")
    assert "Wat: hit points 5 → 3" in table("/press Change Wat", by="joe").text
    table.refuses(f"/char set {words}", by="joe")
    assert "Pete: hit points 11 → 3" in table("/press It is only a note", by="joe").text


def test_a_player_cannot_choose_the_dice_for_scores(table):
    assert "3d6 here" in table.refuses("/char roll Odo, cleric, 4d6 drop lowest", by="bob").text
    table("/char roll Odo, cleric, 3d6 in order", by="bob")
