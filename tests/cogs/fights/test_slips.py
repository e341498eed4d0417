"""What is typed in the heat of a fight, and after it."""

import math

import pytest

from tests.cogs.fights.test_fights import blow, seat

SKELETONS = "/fight 3 skeletons hd 1 ac 7 hp 8"


@pytest.fixture
def table(table):
    return seat(table)


@pytest.mark.parametrize(
    "words, target",
    [("skelly 2", "skeleton 2"), ("skel 3", "skeleton 3"), ("the third one", "skeleton 3")],
)
def test_a_monster_named_loosely_is_asked_about(table, words, target):
    table(SKELETONS)
    table.refuses(f"/attack {words}", by="bob")
    assert blow(table(f"/press {target}", 1, by="bob"))[0] == target


@pytest.mark.parametrize("words", ["wildly", "from 20 ft", "second swing", "with a roar"])
def test_a_description_leaves_the_target_as_it_was(table, words):
    table(SKELETONS)
    assert blow(table.confirms(f"/attack {words}", 1, by="bob"))[0] == "skeleton 1"


def test_an_unknown_monster_among_several_is_asked_about(table):
    table(SKELETONS)
    table("/fight ogre hd 4 ac 5")
    assert "Ogre" in table.previews("/attack zombie", by="bob").offers


def test_an_ac_can_follow_its_number(table):
    assert blow(table("/attack 6 ac", 1, by="bob"))[1] == 13


def test_a_second_blow_in_a_round_is_marked(table):
    table(SKELETONS)
    assert "again" not in table("/press Attack", 1, by="bob").text
    table("/attack", 1, by="bob")
    assert table("/fight").text.count("again") == 1


@pytest.mark.parametrize("words", ["secretly", "blind", "privatly"])
def test_a_fight_that_asks_for_secrecy_is_not_posted(table, words):
    table.refuses(f"/fight 1 assassin hd 4 ac 5 {words}")
    assert "Assassin" in table("/press Post the card").to("table")


def test_a_blind_monster_is_no_such_request(table):
    assert "Blind Cave Fish" in table("/fight Blind Cave Fish hd 1 ac 7").to("table")


def test_morale_can_be_asked_for(table):
    table(SKELETONS)
    heard = table("/fight morale", 6, 2)
    assert heard.audiences == ["gm"] and "breaks" in heard.text
    table.refuses("/save morale as skeletons")
    assert "holds" in table("/press Roll morale", 1, 1).text


def test_monsters_that_flee_are_out_of_the_fight_and_not_among_the_fallen(table):
    table(SKELETONS)
    assert "gone: 1" in table("/fight remove skeleton 1").to("table")
    assert blow(table("/attack", 20, 6, by="ann"))[0] == "skeleton 2"
    table("/hp skeleton 2 dead")
    assert "down: 2 · 🏃 gone: 1, 3" in table("/fight skeletons flee").text
    assert table("/fight end").result == {"xp": 15}


@pytest.mark.parametrize("words", ["rolled 19", "adv", "dmg +2", "d10"])
def test_what_monsters_attacks_cannot_take_is_named(table, words):
    table(SKELETONS)
    assert "did not use" in table.previews(f"/attack skeleton 1 on hilda {words}").text


def test_healing_anothers_character_says_who_can(table):
    assert "Only the GM or its player" in table.refuses("/hp hilda +1d6+1", by="bob").text


def test_a_sum_of_dice_is_one_blow(table):
    assert table("/fight imp hd 1 ac 7 bite (1d6+1d4)").result["foes"][0]["damage"] == ["1d6+1d4"]


def test_cairn_keeps_the_higher_die_and_knows_impaired_attacks(table):
    table("/rules set preset cairn")
    table("/char new Ash, str 12 dex 9 wil 14, hp 9, spear (d10)", by="kay")
    table("/fight Troll 14 HP, 14 STR, 12 DEX, 4 WIL, claws (d6+d6)")
    assert blow(table("/attack troll on Ash", 2, 5))[3] == 5
    assert "1d4" in table("/attack troll impaired", by="kay").text
    assert "1d12" in table("/attack troll enhanced", by="kay").text


@pytest.mark.parametrize("dice, xp", [("1/2", 5), ("1", 10), ("3+1", 50), ("4", 75), ("22", 2750)])
def test_bx_has_its_own_xp(table, dice, xp):
    table("/rules set preset bx")
    assert f"{xp:,} XP" in table(f"/fight beast HD {dice}, AC 6").to("gm")


def test_bx_searches_on_a_d6_and_says_that_stars_are_not_counted(table):
    table("/rules set preset bx")
    assert table("/check secret doors", by="bob").result["chance"] == pytest.approx(1 / 6)
    assert "XP for its *" in table("/fight wight HD 3*, AC 5").to("gm")


@pytest.mark.parametrize("words", ["for rescuing Odo", ", Odo carries it", ", odo gets double"])
def test_a_name_in_an_awards_reason_is_asked_about(table, words):
    table.refuses(f"/award 500 xp {words}")
    shared = table("/press Without for Odo")
    assert shared.result["shares"] == {"Hilda": 200, "Odo": 200, "Wat": 100}
    assert table.confirms(f"/award 500 xp {words}").result["shares"] == {"Odo": 500}


@pytest.mark.parametrize("words", [", none for Wat", "nothing to Wat", ", half share to Wat"])
def test_the_exception_to_an_award_does_not_get_it_all(table, words):
    table.refuses(f"/award 300 xp {words}")
    assert table("/press Everyone but").result["shares"] == {"Hilda": 150, "Odo": 150}


@pytest.mark.parametrize("words", ["split between", "for the idol, for", "more for", "for wit to"])
def test_an_award_can_say_whom_it_is_for(table, words):
    assert table.does(f"/award 300 xp {words} Odo").result["shares"] == {"Odo": 300}


@pytest.mark.parametrize("words", [", no xp for Wat", "xp only", "worth of xp"])
def test_gold_is_not_paid_against_the_words(table, words):
    table.refuses(f"/award 300 gp {words}")
    assert "peace between the clans" in table("/award 300 gp # peace between the clans").text


@pytest.mark.parametrize("words", ["no xp", "without XP", "no xp for the loan"])
def test_gold_can_be_awarded_without_xp(table, words):
    assert "XP" not in table.does(f"/award 500 gp {words}").text


def test_a_level_that_is_not_due_is_remarked_on(table):
    table("/char set xp 2000", by="ann")
    assert "Level 4 needs 8,000 XP" in table("/char levelup Hilda", by="ann").text
    assert "needs" not in table("/char levelup Odo", by="bob").text


def test_an_empty_cell_leaves_a_tables_other_columns_in_place(table):
    rows = "d2,Monster,Notes,Number,HD,AC,Damage\n1,Orc,,2d4,1,6,1d8\n2,Rat,small,1d4,1,7,"
    table(f"/rules import {table.file(rows, 'cave.csv')}")
    for faces, acs in (([1, 1, 2], [13] * 3), ([2, 2], [12] * 2)):
        table("/table cave", *faces)
        assert [it["ac"] for it in table("/press Fight").result["foes"]] == acs


def test_monsters_can_be_listed_by_their_whole_names(table):
    table("/fight 3 orcs hd 1 ac 6 hp 8")
    table("/fight 2 bandits hd 1 ac 6 hp 8")
    assert table("/hp orc 1, orc 3 -3").result["hp"] == {"orc 1": 5, "orc 3": 5}
    assert list(table("/save spell as orc 2 and orc 3").result["saves"]) == ["orc 2", "orc 3"]
    attacks = table("/attack orc 1, orc 2 on Hilda").result["attacks"]
    assert [it["by"] for it in attacks] == ["orc 1", "orc 2"]
    for line in ("hp orc 1, bandit 2 -3", "save spell as orcs, bandits"):
        table.refuses(f"/{line}")
    assert table("/hp orc 2 -1 # hit by bandit 1").result["hp"] == {"orc 2": 7}
    assert table("/hp orc 1 -1, orc 2 -2").result["hp"] == {"orc 1": 4, "orc 2": 5}


def test_one_monsters_attacks_are_spread_over_those_named(table):
    table("/fight troll hd 6 ac 4 1d2/1d2/1d2")
    attacks = table("/attack troll on Hilda, Odo", 1, 1, 1).result["attacks"]
    assert [it["on"] for it in attacks] == ["Hilda", "Odo", "Hilda"]
    table("/fight ogre hd 4 ac 6")
    assert "No attack went to Odo" in table("/attack ogre on Hilda, Odo", 1).to("gm")


@pytest.mark.parametrize("lead", ["add", "start with", "vs", "another"])
def test_a_verb_before_the_count_is_no_part_of_the_name(table, lead):
    foes = table(f"/fight {lead} 2 goblins hd 1 ac 6").result["foes"]
    assert [it["name"] for it in foes] == ["goblin 1", "goblin 2"]
    assert "“3 kobolds”" in table.refuses("/fight suddenly 3 kobolds hd 1 ac 6").text


@pytest.mark.parametrize(
    "words, needed, damage",
    [
        ("", 9, 6),
        ("sword +2", 9, 6),
        ("sword +1 dmg +3", 8, 9),
        ("sword dmg +2", 9, 8),
        ("with +2 sword", 9, 6),
        ("sword +2 to hit", 7, 6),
        ("sword +2d6", 9, 11),
        ("1d8 damage +2 to hit", 9, 4),
        ("+1 dmg +3 to hit", 6, 7),
        ("+1 to hit and damage", 8, 7),
        ("+1d6 fire", 9, 9),
        ("2 d10", 11, 4),
    ],
)
def test_each_bonus_goes_to_its_own_roll(table, words, needed, damage):
    table("/char new Kay, fighter 3, sword +2", by="kay")
    table("/fight 2 orcs hd 1 ac 6 hp 30")
    (blow,) = table.does(f"/attack orc {words}", 19, 4, 3, 2, by="kay").result["attacks"]
    assert (blow["needed"], blow["damage"]) == (needed, damage)
    assert blow["on"] == ("orc 2" if words == "2 d10" else "orc 1")


@pytest.mark.parametrize(
    "words, mean",
    [
        ("sword", 5.5),
        ("sword +2", 5.5),
        ("+1", 6.5),
        ("sword + 1d4", 8),
        ("dagger", 3.5),
        ("oil", 3.5),
    ],
)
def test_damage_alone_uses_the_sheets_weapon_too(table, words, mean):
    table("/char new Kay, fighter 3, sword +2", by="kay")
    assert table.does(f"/damage {words}", 4, 2, by="kay").result["totals"] == [math.ceil(mean)]
    assert table(f"/odds damage {words}", by="kay").result["mean"] == mean


@pytest.mark.parametrize("some", ["orcs 2-4", "orcs 2–4", "orcs 2 to 4"])
def test_a_range_of_monsters_is_no_penalty(table, some):
    table("/fight 4 orcs hd 1 ac 6")
    saves = table(f"/save spell as {some}").result["saves"]
    assert {name: it["target"] for name, it in saves.items()} == {f"orc {n}": 18 for n in (2, 3, 4)}


@pytest.mark.parametrize(
    "line",
    [
        "/attack orc as Hilda +1d4 to hit",
        "/attack orc as Hilda -1d4",
        "/fight 3 goblins and 2 wolves hd 1 ac 7",
    ],
)
def test_figures_that_would_go_to_the_wrong_place_are_refused(table, line):
    table("/fight 3 orcs hd 1 ac 6")
    assert not table.type(line).ok


@pytest.mark.parametrize(
    "preset, line, damage, aside",
    [
        ("mausritter", "Snake 12hp, STR 12, Armour 2 Attacks: d8 bite Critical damage: Gulps, d4 "
         "STR damage a round", "1d8", "Critical damage: Gulps"),
        ("cairn", "Eel 4 HP, 8 STR, bite (d8) Critical Damage: loses d4 STR", "1d8", "d4 STR"),
        ("default", "ogre hd 4 ac 5 dmg 1d10 +2 to hit", "1d10", "+2 to hit"),
        ("default", "orc hd 1 ac 6 Atk sword (1d8), +1 to hit", "1d8", "+1 to hit"),
    ],
)  # fmt: skip
def test_what_is_not_a_monsters_damage_is_set_aside(table, preset, line, damage, aside):
    table(f"/rules set preset {preset}")
    heard = table(f"/fight {line}")
    assert heard.result["foes"][0]["damage"] == [damage]
    assert aside in heard.to("gm").partition("Set aside")[2]


def test_a_fallen_monster_can_be_healed(table):
    table("/fight troll hd 6 ac 4 hp 10")
    table("/hp troll -14")
    assert table("/hp troll +3").result == {"hp": {"troll": 3}}
    table(SKELETONS)
    table("/hp skeletons -9")
    assert "skeleton 1" in table.refuses("/hp skeletons +3").text


@pytest.mark.parametrize("words", ["d8+d8", "d8 + d8", "sword +d8"])
def test_two_dice_give_the_higher_where_attacks_always_hit(table, words):
    table("/rules set preset cairn")
    assert blow(table(f"/attack {words}", 3, 5, by="bob"))[3] == 5


def test_a_shield_is_armour_unless_the_sheet_gives_the_sum(table):
    table("/rules set preset cairn")
    table("/fight wolf 6 HP, bite (d8)")
    assert blow(table("/attack wolf on Hilda", 4))[3] == 3
    table("/char set armor 2", by="ann")
    assert blow(table("/attack wolf on Hilda", 4))[3] == 2


@pytest.mark.parametrize("words", ["Wat attacks", "Wat skeleton 2", "skeleton 2 with wat"])
def test_another_of_a_players_characters_is_asked_about(table, words):
    table(SKELETONS)
    button = "As Wat" if "with" in words else "Do it"
    table.previews(f"/attack {words}", by="ann")
    assert table(f"/press {button}", 1, by="ann").result["attacks"][0]["by"] == "Wat"


@pytest.mark.parametrize("words, button", [("with a torch", "1d6"), ("with my fists", "Do it")])
def test_a_magic_sword_is_not_lent_to_another_weapon(table, words, button):
    table(SKELETONS)
    table.refuses(f"/attack {words}", by="ann")
    assert blow(table(f"/press {button}", 20, 3, by="ann"))[1:] == (10, True, 3)
    assert blow(table("/attack unarmed", 20, 3, by="ann"))[1:] == (10, True, 3)
    assert blow(table.confirms("/attack sword with a roar", 20, 3, by="ann"))[1:] == (9, True, 4)


@pytest.mark.parametrize("words", ["nat 18", "natural 18", "I got an 18"])
def test_a_roll_of_ones_own_is_not_rolled_again(table, words):
    table(SKELETONS)
    table.refuses(f"/attack skeleton 1 {words}", by="bob")
    assert blow(table("/press Do it", 1, by="bob"))[2:] == (True, 1)


@pytest.mark.parametrize("preset", ["cairn", "mausritter"])
@pytest.mark.parametrize("words", ["wolf on Odo impaired", "impaired wolf on Odo"])
def test_anyone_can_be_impaired(table, preset, words):
    table(f"/rules set preset {preset}")
    table("/fight wolf 6 HP, bite (d8)")
    assert "1d4" in table("/attack wolf impaired", 1, by="bob").text
    assert "impaired" in table(f"/attack {words}", 1).to("table")
    log = table("/log export").files[0].read_text()
    assert '"1d4"' in log.splitlines()[-1]


@pytest.mark.parametrize(
    "words",
    [
        "skeleton 1 with a +0 bonus",
        "skeleton 1 with a mighty swing",
        "the unarmed skeleton",
    ],
)
def test_a_description_leaves_the_sheets_weapon_in_hand(table, words):
    table(SKELETONS)
    assert blow(table.confirms(f"/attack {words}", 20, 3, by="ann"))[1:] == (9, True, 4)


def test_a_sneak_attack_is_offered_as_a_backstab(table):
    table.refuses("/attack ac 9 with a sneak attack", by="bob")
    assert blow(table("/press Backstab", 20, 3, by="bob"))[3] == 6


def test_figures_after_critical_damage_still_count(table):
    (foe,) = table("/fight imp hd 4 ac 5 dmg 1d6, critical damage 2d6, ml 11").result["foes"]
    assert (foe["damage"], foe["morale"]) == (["1d6"], 11)
    table("/rules set preset cairn")
    (foe,) = table("/fight wight 6 hp, claws d8 (critical damage: drain), 2 armor").result["foes"]
    assert (foe["damage"], foe["ac"]) == (["1d8"], 2)


@pytest.mark.parametrize("words", ["sword with advantage", "3d6 max"])
def test_damage_is_not_rolled_plainly_against_the_words(table, words):
    assert "did not use" in table.previews(f"/damage {words}", by="ann").text


def test_an_unarmed_foe_is_not_the_weapon(table):
    table("/rules set preset cairn")
    assert "1d6" in table.confirms("/damage to unarmed cultist", by="bob").text
    assert "1d4" in table("/damage unarmed", by="bob").text
