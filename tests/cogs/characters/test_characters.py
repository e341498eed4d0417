"""/char, and rolling from a sheet."""

import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.game.rule_values import USUAL_ATTRIBUTES
from rules.house.layers import defaults
from tests.support.databases import new_table
from tests.support.table import JOE, PETE

RULES = defaults().rules


def test_joe_and_pete_are_entered_once(table):
    table.party()
    lines = ("/check sneak vs 2hd", "/save hold person vs level 6")
    targets = [table(line, by=who).result["target"] for line in lines for who in ("joe", "pete")]
    assert targets == [8, 14, 8, 11]
    for line, expected in zip(lines, ([8, 14], [8, 11]), strict=True):
        table(f"/call {line[1:]}")
        assert [
            table("/press Roll", by=who).result["target"] for who in ("joe", "pete")
        ] == expected


@settings(max_examples=25)
@given(
    st.fixed_dictionaries(dict.fromkeys(USUAL_ATTRIBUTES, st.integers(3, 18))),
    st.tuples(
        *map(
            st.sampled_from, (range(15), list(RULES.classes), list(RULES.races), list(RULES.armor))
        )
    ),
    st.lists(
        st.tuples(
            st.sampled_from(
                [
                    *(f"check {it}" for it in [*RULES.tasks, *USUAL_ATTRIBUTES]),
                    *(f"save {it}" for it in RULES.saves),
                ]
            ),
            st.sampled_from(["", "vs 3hd", "arduous", "+2 easier", "routine", "expert"]),
        ),
        min_size=10,
        max_size=10,
    ),
)
def test_a_sheet_and_its_typed_numbers_agree(scores, rest, rolls):
    numbers = " ".join(
        f"{name} {score}" for name, score in scores.items()
    ) + " level {} {} {} armor {}".format(*rest)
    with new_table() as table:
        table(f"/char new Kay, {numbers}", by="kay")
        for roll, more in rolls:
            typed = table(f"/{roll} {more} {numbers}", *[1] * 7, by="typist").result
            assert table(f"/{roll} {more}", *[1] * 7, by="kay").result == typed


@pytest.mark.parametrize(
    "line, name",
    [
        ("Joe fighter 4 str 14", "Joe"),
        ("Joe fighter, level 4, 14 str", "Joe"),
        ("Little Elf, fighter 4, str 14", "Little Elf"),
        ("Dex, fighter 4, str 14", "Dex"),
        ("Retainer 2, fighter 4, str 14", "Retainer 2"),
        ("“Chain Mail Sam” fighter 4 str 14", "Chain Mail Sam"),
        ("name: Ivy class: fighter level: 4 str: 14", "Ivy"),
    ],
)
def test_names(table, line, name):
    assert table(f"/char new {line}").text.startswith(f"📜 {name} · level 4 fighter\nSTR 14")
    assert table(f"/check str as {name}").result["target"] == 14


@pytest.mark.parametrize(
    "line",
    ["thief 4", "Ed, dex", "Ed, chian", "Ed, splint mail", "Ed, 9 9 9 9 9 9", "E" * 81],
)
def test_a_doubtful_sheet_is_asked_about(table, line):
    table.refuses(f"/char new {line}")
    assert "No characters yet" in table("/char list").text


def test_several_characters_and_who_may_use_them(table):
    table(PETE, by="pete")
    assert "has not changed" in table(JOE, by="pete").text
    assert table("/check str", by="pete").result["target"] == 9
    assert table("/check str as joe", by="pete").result["target"] == 14
    assert "as Joe" in table.refuses("/check str Joe", by="pete").text
    assert table("/check str as sneaky pete").result["target"] == 9
    table.refuses("/check str as Joe", by="kay")
    table.refuses("/char show Joe", by="kay")
    table("/char use joe", by="pete")
    assert table("/check str", by="pete").result["target"] == 14
    table.refuses(JOE, by="pete")


def test_a_typed_word_wins_unless_it_may_be_prose(table):
    table.party()
    assert table("/check sneak dex 15 plate level 2", by="pete").result["target"] == 13
    assert table("/check sneak, thief", by="joe").result["target"] == 14
    for line, target in (
        ("sneak vs 2hd goblin assassin", 8),
        ("climb the rusty plate", 10),
        ("sneak past the blind ranger", 10),
    ):
        assert table(f"/check {line}", by="joe").result["target"] == target
    for line in ("/check sneak past the level 3 guard", "/save poison vs evil priest level 6"):
        assert table.refuses(line, by="joe").offers[-1].startswith("The foe's")


def test_a_class_or_race_can_be_taken_off(table):
    table("/char new Kay, elf thief 2, wis 9")
    table("/char set no race")
    assert table("/check search").result["target"] == 9
    table("/char set Kay class none")
    assert table("/check listen").result["target"] == 9


def test_items_raise_an_attribute_past_18_by_name(table):
    table("/char new Kay, str 17+2 [gauntlets]")
    table("/char set str +1 [girdle]")
    assert "STR 17 + 2 gauntlets + 1 girdle" in table("/check str").text
    table("/char set str +0 [Gauntlets]")
    assert table("/check str").result["target"] == 18


def test_changes_go_in_the_log(table):
    table(PETE, by="pete")
    table("/char set dex 18, name Slippery Pete", by="pete")
    assert "level 5" in table("/char levelup", by="pete").to("table")
    table("/char set as pete plate")
    assert "Pete" not in table("/log show", by="joe").text
    log = table("/log show", by="pete").text
    assert all(change in log for change in ("DEX 12 → 18", "level 4 → 5", "plate (by the GM)"))


def test_the_sheet_shows_targets_odds_and_spells(table):
    sheet = table(PETE).text
    assert "16 (80%) sneak" in sheet
    assert "17 (85%) CHA: hold person" in sheet
    assert "19 (69.5%) /pick" in sheet
    assert "Casts spells" in table("/char new Odo, cleric 1").text
    table("/rules set first_level_spells no")
    assert "casts from level 2" in table("/char show odo").text


def test_rolling_a_character_is_public_and_in_order(table):
    assert "INT 6 (2, 2, 2)" in table("/char roll Odo, cleric", *[1] * 3, *[2] * 3, by="kay").to(
        "table"
    )
    assert table("/save spell", by="kay").result["target"] == 7


def test_deleting_asks_first(table):
    table(PETE, by="pete")
    table("/char delete pete", by="pete")
    table("/press Cancel", by="pete")
    table("/char delete pete", by="pete")
    assert table("/check dex", by="pete").result["target"] == 12
    table("/press Delete", by="pete")
    table.refuses("/check dex", by="pete")


def test_a_sheet_outlives_a_dropped_class_or_armour(table):
    table.party().rules("classes: {thief: null}\narmor: {chain: null}")
    assert "/char set" in table.refuses("/check sneak", by="pete").text
    assert "armor “chain”" in table.refuses("/check sneak", by="joe").text
    assert "no longer have" in table("/check str", by="pete").text
    assert "2 unchanged" in table(f"/char import {table('/char export').files[0]}").text
    table("/rules undo")
    assert table("/check sneak", by="pete").result["target"] == 16


def test_the_gm_can_hand_a_character_over(table):
    table(JOE)
    table("/char set Joe @kay")
    assert table("/check str", by="kay").result["target"] == 14
    table.refuses("/char set Joe @pete", by="kay")


def test_a_player_can_have_a_hundred(table):
    table(
        f"/char import {table.file('name' + ''.join(f'{chr(10)}N{n}' for n in range(100)))}",
        by="kay",
    )
    assert "100 characters" in table.refuses(JOE, by="kay").text


@pytest.mark.parametrize("name", ["Bob", "Dex", '"Chain Mail Sam"'])
def test_a_new_name_does_not_swallow_the_words_after_it(table, name):
    table(JOE, by="joe")
    table(f"/char set name {name}{',' * (name == 'Dex')} dex 13", by="joe")
    sheet = table("/char show", by="joe").text
    assert sheet.startswith(f"📜 {name.strip(chr(34))} · ")
    assert "DEX 13" in sheet


def sheet_of(table, line):
    """Make a character, and give its row of the export."""
    table.does(f"/char new {line}")
    (row,) = csv.DictReader(table("/char export").files[0].read_text("utf-8-sig").splitlines())
    return {key: value.lstrip("'") for key, value in row.items() if value and key != "player"}


@pytest.mark.parametrize(
    "line, fields",
    [
        ("Bob, F3, S15 I9 W8 D12 C14 Ch10",
         "class=fighter level=3 str=15 int=9 wis=8 dex=12 con=14 cha=10"),
        ("Bob, C2, Chr 11, chain + shield, mace",
         "class=cleric level=2 cha=11 armor=chain shield=yes weapon=mace"),
        ("Bob, fighter/thief 3/4, hp 7/9, AC 4",
         "class=fighter/thief level=3/4 hp=7 max_hp=9 ac=4"),
        ("Bob, thief, 30 gp, 1,200 xp, 9 hp", "class=thief level=1 gold=30 xp=1200 hp=9 max_hp=9"),
        ("Bob, 30 gp 5 sp", "level=1 gold=30 notes=5_sp"),
        ("Bob, chain, shield +1 AC", "level=1 armor=chain shield=yes notes=+1_AC"),
        ("Bob, chain, shield (+1 AC)", "level=1 armor=chain shield=yes notes=+1_AC"),
        ("Bob, half-orc bard 2, lawful", "race=half-orc class=bard level=2 notes=lawful"),
        ("Bob, witcher 3, str 15 (+1), plate +1", "class=witcher level=3 str=15 armor=plate_+1"),
        ("Bob, dwarf 2, axe 1d8, dagger, 50' rope",
         "race=dwarf level=2 weapon=axe_1d8 notes=dagger;_50'_rope"),
        ("Bob, elf, leather boots, torches 6", "race=elf level=1 notes=leather_boots;_torches_6"),
    ],
)  # fmt: skip
def test_characters_as_people_paste_them(table, line, fields):
    wanted = dict(it.replace("_", " ").split("=") for it in fields.split())
    assert sheet_of(table, line) == {"name": "Bob", **wanted}


def test_the_reply_says_what_became_of_the_rest(table):
    said = table.confirms("/char new Lark, bard 2, dex 15, chaotic").text
    assert "Kept in the notes: chaotic" in said
    assert "/rules set classes bard" in said
    assert table("/check sneak").result["target"] == 15
    table("/rules set classes bard sneak")
    assert table("/check sneak").result["target"] == 17


def test_each_class_lends_its_own_level_and_a_save_takes_the_highest(table):
    table("/char new Lia, fighter 5 thief 2, dex 12 con 10", by="lia")
    assert [
        table(line, by="lia").result["target"] for line in ("/check sneak", "/save poison")
    ] == [14, 15]
    assert table.refuses("/char levelup Lia", by="lia").offers == ["Fighter", "Thief"]
    assert "5/3" in table("/press Thief", by="lia").text
    table("/char set thief 7", by="lia")
    assert table("/save poison", by="lia").result["target"] == 17


def test_six_bare_numbers_get_one_question(table):
    assert len(table.refuses("/char new Bob, fighter 3, 15 9 8 12 14 10").offers) == 2
    table("/press STR DEX CON INT WIS CHA")
    assert table("/check dex").result["target"] == 9


@pytest.mark.parametrize(
    "words, change",
    [
        ("dex +1", "DEX 12 → 13"), ("dex to 16", "DEX 12 → 16"), ("con 10 -> 8", "CON 10 → 8"),
        ("hp -3", "hit points 9 → 6"), ("gold +30", "gold 5 → 35"), ("Kay's xp 100", "XP 100"),
        ("no shield", "shield yes → none"), ("no notes", "notes lawful → none"),
        ("notes owes 5 gp", "lawful; owes 5 gp"),
    ],
)  # fmt: skip
def test_changing_a_sheet(table, words, change):
    table("/char new Kay, dex 12 con 10, hp 9, 5 gp, shield # lawful")
    assert table(f"/char set {words}").text.splitlines()[0].endswith(change)


@pytest.mark.parametrize(
    "line", ["a thief called Moss", "level 3 thief named Moss with 16 dex", "Moss, axe named Sting"]
)
def test_a_name_can_come_after_the_facts(table, line):
    assert "📜 Moss ·" in table.does(f"/char new {line}").text


def test_names_match_without_accents(table):
    for name in ("Bob", "Émeric"):
        table(f"/char new {name}, str 9", by="kay")
    assert "Émeric" in table("/char use emeric", by="kay").text


def test_a_gm_is_asked_before_a_name_in_prose_is_passed_over(table):
    table.party()("/char new Orlok, wis 17")
    assert table.refuses("/check listen Pete").offers == [
        "As Pete · 14",
        "It is only a label · 17",
    ]


@pytest.mark.parametrize(
    ("words", "change"),
    [
        ("my con is now 10", "CON 12 → 10"),
        ("increase con by 1", "CON 12 → 13"),
        ("add 1 to con", "CON 12 → 13"),
        ("con drained to 7", "CON 12 → 7"),
        ("con goes down 2", "CON 12 → 10"),
        ("lose 2 points of con", "CON 12 → 10"),
        ("+1 con", "CON 12 → 13"),
        ("con from 12 to 9", "CON 12 → 9"),
        ("con 13 (was 12)", "CON 12 → 13"),
        ("level -1", "level 3 → 2"),
        ("lost a level", "level 3 → 2"),
        ("gained 2 levels", "level 3 → 5"),
        ("up to level 6", "level 3 → 6"),
        ("leather instead of chain", "armour chain → leather"),
        ("swap chain for plate", "armour chain → plate"),
        ("plate, not chain", "armour chain → plate"),
        ("spent 10 gp and gained 200 xp", "gold 30 → 20, XP 200"),
    ],
)
def test_a_change_as_people_say_it(table, words, change):
    table("/char new Hilda, fighter 3, con 12, chain, 30 gp")
    assert table(f"/char set {words}").text.endswith(f"Hilda: {change}")


def test_a_dash_ends_a_name_as_a_comma_does(table):
    table("/char new Hilda Ironfoot - Dwarf Fighter 3, str 16", by="ann")
    assert "Hilda Ironfoot: STR" in table("/check str", by="ann").text
    assert "dwarf" in table("/char show", by="ann").text


@pytest.mark.parametrize(
    "words, change",
    [
        ("gained 30 gp, spent 10 gp", "gold 100 → 120"),
        ("hp -3, hp -2", "hit points 20 → 15"),
        ("+1 chain", "armour chain → chain +1"),
        ("found a +1 shield", "shield yes → shield +1"),
        ("+1 sword", "weapon sword +2 → sword +1"),
        ("lost my shield", "shield yes → none"),
        ("sold plate", "notes sold plate"),
        ("ac -1", "AC -1"),
        ("plate and 60 gp", "gold 100 → 60"),
        ("gained 100 xp and 30 gp", "gold 100 → 130"),
        ("lost 2 hp, 30 gp", "gold 100 → 70"),
        ("got 15 str", "STR 15"),
    ],
)
def test_gear_and_money_as_people_say_them(table, words, change):
    table("/char new Joe, chain, shield, sword +2, 100 gp, hp 20")
    assert change in table.does(f"/char set Joe, {words}").text


@pytest.mark.parametrize(
    "line",
    [
        "set Joe, potion heals 4 hp",
        "set Joe, ruby worth 500 gp",
        "set Joe, got 30 gp from the chest",
        "set Joe, gained 30 gp 5 sp",
        "set Joe, ac +1 [ring]",
        "set Joe, lower ac by 1",
        "set Joe, Pete, dead",
        "levelup Joe, Pete",
    ],
)
def test_a_change_that_may_mean_something_else_is_not_made(table, line):
    table("/char new Joe, fighter 1, 100 gp, hp 20")
    table("/char new Pete, thief 1")
    before = table("/char show Joe").text
    table.refuses(f"/char {line}")
    assert table("/char show Joe").text == before


def test_a_price_can_be_taken_off(table):
    table("/char new Joe, 100 gp")
    assert "gold 100 → 40" in table.confirms("/char set Joe, bought plate for 60 gp").text


@pytest.mark.parametrize("words", ["current hp 12", "down to 12 hp"])
def test_the_hit_points_that_are_left_are_not_the_maximum(table, words):
    table("/char new Joe, hp 20")
    table(f"/char set {words}")
    assert "12/20" in table("/hp").text
