"""A monster's figures reach no player: not in a name, a row, some odds or a button."""

import pytest


@pytest.fixture
def table(table):
    return table.party()


@pytest.mark.parametrize(
    "line", ["Ogre 19hp AC5 HD4", "Ogre 19 hp, AC 5, HD 4", "Ogre str 18, 19 hp ac 5 hd 4"]
)
def test_a_name_ends_before_its_figures(table, line):
    heard = table.does(f"/fight {line}")
    assert [(it["name"], it["hp"]) for it in heard.result["foes"]] == [("Ogre", 19)]
    assert "19" not in heard.to("table")


@pytest.mark.parametrize(
    "row, seen",
    [
        ("Bandit 4 HP, 1 Armor, 12 STR, spear (d8)", "Bandit"),
        ("Bandit 1 Armor, spear (d8), 4 HP", "Bandit"),
        ("2 ogres, 19 hp each", "2 ogres"),
        ("2 ogres with 4 hit dice", "2 ogres with"),
        ("A cold wind, and all lose 2 hp", "A cold wind, and all lose 2 hp"),
    ],
)
def test_reveal_tells_a_row_without_its_figures_and_the_gm_reads_that_first(table, row, seen):
    table(f"/rules set tables camp ['{row}']")
    assert (f"Reveal says: 📜 {seen}\n" in table("/table camp").text) == (seen != row)
    assert table("/press Reveal").to("table") == f"📜 {seen}"


@pytest.mark.parametrize("row", ["Bandit 4 HP, 1 Armor, spear (d8)", "Bandit, spear (d8), 4 HP"])
def test_a_weapons_die_in_a_row_is_kept_for_the_fight(table, row):
    table("/rules set preset cairn")
    table(f"/rules set tables camp ['{row}']")
    assert table("/table camp").result["text"] == row
    assert "d8" in table("/press Fight").to("gm")


@pytest.mark.parametrize(
    "line, by",
    [
        ("sneak vs ghoul", "pete"),
        ("save poison from the ghoul", "pete"),
        ("public dex 9 vs ghoul", "gm"),
    ],
)
def test_odds_against_a_monster_are_the_gms_alone(table, line, by):
    table("/fight ghoul hd 7 ac 6")
    assert "7" not in table.refuses(f"/odds {line}", by=by).text
    assert table("/odds sneak as Pete vs ghoul").result["target"] == 9


@pytest.mark.parametrize("line", ["sneak vs ghoul, hard", "sneak vs ghoul dex 200", "int vs ghoul"])
def test_a_question_shows_neither_hit_dice_nor_the_target_that_they_make(table, line):
    questions = []
    for hit_dice in (2, 7):
        table(f"/fight ghoul hd {hit_dice} ac 6")
        questions.append(table.refuses(f"/check {line}", by="pete"))
        table("/fight end")
    assert questions[0] == questions[1]


def test_the_answer_to_such_a_question_counts_the_hit_dice(table):
    table("/fight ghoul hd 7 ac 6")
    table.refuses("/check sneak vs ghoul, hard", by="pete")
    assert table("/press It is only a label", by="pete").result["target"] == 9


def test_autocomplete_offers_remembered_monsters_to_the_gm_alone(table):
    table("/fight ghoul hd 2 ac 6")
    table("/fight end")
    assert "/fight ghoul" in table.suggests("/fight gh")
    assert "/fight ghoul" not in table.suggests("/fight gh", by="pete")


def test_secret_harm_to_a_monster_is_not_told(table):
    table("/fight ogre hd 4 ac 5 hp 20")
    assert table("/hp ogre -3 secretly").audiences == ["gm"]
