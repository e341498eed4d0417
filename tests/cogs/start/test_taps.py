"""Menus, forms and recent lines."""


def test_a_character_is_entered_by_a_form_and_rolls_with_more(table):
    table("/start")
    table("/press Enter a character Kay; thief; level 4, dex 12", by="kay")
    assert table("/press sneak", by="kay").result["target"] == 16
    assert (
        table("/press With a modifier or a foe sneak; -1 vs 2hd", by="kay").result["target"] == 13
    )


def test_a_sheet_rolls_for_its_own_character(table):
    table.party()("/char new Wat, dex 3", by="pete")
    assert table("/press DEX", by="pete").result["target"] == 3
    table("/char show Joe")
    assert "Joe" in table("/press STR").to("table")


def test_the_rules_are_changed_from_their_menus(table):
    assert not table("/rules show", by="kay").buttons
    table("/rules show")
    table("/press Contests go by: higher_score")
    assert "higher_score ✏️" in table("/rules show", by="kay").text


def test_an_empty_field_offers_only_ones_own_recent_lines(table):
    table.party()
    for words in ("sneak vs 2hd", "listen blind # zq", "sneak vs 2hd"):
        table(f"/check {words}", by="pete")
    assert table.suggests("/check ", by="pete") == [
        "/check sneak vs 2hd",
        "/check listen blind # zq",
    ]
    assert "zq" not in str(table.suggests("/check ", by="joe"))
    table("/privacy erase", by="pete")
    table("/press Erase", by="pete")
    assert "zq" not in str(table.suggests("/check ", by="pete"))


def test_the_log_is_filtered_by_a_name(table):
    table.party()("/check sneak", by="pete")
    table("/check str", by="joe")
    for words in ("pete", "@pete"):
        shown = table(f"/log show {words}", by="joe").text
        assert "sneak" in shown and "Joe" not in shown
