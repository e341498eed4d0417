"""Changes to a sheet that could land on the wrong character or the wrong field."""

import pytest


@pytest.fixture
def table(table):
    table("/char new Lord Vex, fighter 6, hp 30 # secretly a vampire")
    table("/char new Pete, thief 4, hp 11, leather, 100 gp, 4500 xp", by="joe")
    table("/char new Wat, fighter 1, hp 5, retainer", by="joe")
    return table


@pytest.mark.parametrize("words", ["@joe hp 3", "hp 3 @joe", "@joe +100 xp", "@joe, dead", "@joe"])
def test_a_mention_with_no_name_never_hands_the_gms_character_over(table, words):
    assert "Pete" in table(f"/char set {words}").text
    table.refuses("/char show Lord Vex", by="joe")


@pytest.mark.parametrize("words", ["hp 3 for Wat", "hp 3, Wat"])
def test_a_name_at_the_end_is_asked_about(table, words):
    assert "Wat: hit points 5 → 3" in table.confirms(f"/char set {words}", by="joe").text
    table.previews(f"/char set {words}", by="joe")
    assert "Pete: hit points 11 → 3" in table("/press Keep the words", by="joe").text


def test_a_player_cannot_choose_the_dice_for_scores(table):
    assert "on 3d6" in table.previews("/char roll Odo, cleric, 4d6 drop lowest", by="bob").text


@pytest.mark.parametrize(
    "words, told",
    [
        ("200 xp from last session", "XP 4500 → 4700"),
        ("30 gp from the chest", "gold 100 → 130"),
        ("Pete, ruby (500 gp)", "gold 100 → 600"),
    ],
)
def test_a_find_does_not_replace_what_a_character_has(table, words, told):
    assert told in table.confirms(f"/char set {words}", by="joe").text


def test_loot_and_spells_are_not_worn_or_spent(table):
    assert "armour" not in table.confirms("/char set gold chain", by="joe").text
    words = "Mira, mu 1, gem worth 50 gp, spells: sleep, shield, hp 3"
    made = table.confirms(f"/char new {words}", by="ann").messages[-1]["text"]
    sheet, _, notes = made.partition("📝")
    assert "3/3 hp" in sheet and "shield" not in sheet and "gp" not in sheet
    assert "gem worth 50 gp" in notes and "shield" in notes


def test_a_weapon_can_have_its_heading(table):
    assert table("/char set weapon mace", by="joe").text.endswith("Pete: weapon mace")
    assert "notes" in table.confirms("/char set Pete, lucky weapon", by="joe").text


@pytest.mark.parametrize(
    "gear, armor", [("brigandine (1 armor), shield (+1 armor)", 2), ("helmet (+1 Armor)", 1)]
)
def test_armour_points_add_up(table, gear, armor):
    table("/rules set preset cairn")
    assert f"Armour {armor}" in table.does(f"/char new Ash, 4 hp, {gear}", by="ann").text


def test_a_mention_in_hp_spares_the_retainers(table):
    assert table("/hp @joe -3").result == {"hp": {"Pete": 8}}
    assert table("/hp 3 left", by="joe").result == {"hp": {"Pete": 3}}


def test_damage_to_an_attribute_is_not_taken_from_hit_points(table):
    table("/char set str 12", by="joe")
    table.refuses("/hp Pete -2 str")
    assert table("/press Change STR").text.endswith("Pete: STR 12 → 10")
    table.refuses("/hp Pete +2 str")
    assert table("/press Change STR").text.endswith("Pete: STR 10 → 12")
    assert table.refuses("/hp all -1d4 str").offers == ["It is only a label"]


def test_gear_after_spells_is_still_worn(table):
    table.confirms(
        "/char new Zed, cleric 2, spells: bless, plate, shield, purse worth 30 gp", by="ann"
    )
    assert "AC 2 [17]" in table("/party").text.partition("Zed")[2]
    assert "30 gp" in table("/char show", by="ann").text.partition("📝")[0]


@pytest.mark.parametrize(
    "line",
    [
        "set hp 10, note plans to kill @joe",
        "set Lord Vex, means to lie to @joe",
        "new Orlok, fighter 3, hates @joe",
    ],
)
def test_a_mention_in_a_note_gives_nobody_the_sheet(table, line):
    assert "without an @" in table.refuses(f"/char {line}").text
    assert "now played by" in table("/char set Lord Vex, played by @joe").text


@pytest.mark.parametrize("words", ["paid 10 gp to Wat", "level 5 (8000 xp)", "2400 xp of 4000"])
def test_a_change_is_to_ones_own_character(table, words):
    assert "Pete:" in table.does(f"/char set {words}", by="joe").text


def test_an_armour_point_is_added_to_a_shields(table):
    table("/rules set preset cairn")
    table("/char new Ash, 4 hp, shield", by="ann")
    assert "armour points 2" in table("/char set armor +1", by="ann").text


@pytest.mark.parametrize(
    "lines",
    [["/char set Vex, +10 gp from @joe"], ["/char set @joe +10 gp, to Vex", "/press Do it"]],
)
def test_a_hand_over_beside_other_changes_is_confirmed(table, lines):
    for line in lines:
        heard = table.type(line)
    assert "Hand over" in heard.buttons
    table.refuses("/char show Lord Vex", by="joe")
    assert "now played by @joe" in table("/press Hand over").text
    table("/undo")
    table("/press Undo")
    table.refuses("/char show Lord Vex", by="joe")
