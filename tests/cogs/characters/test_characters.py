"""/char, and rolling from a sheet."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.game.rule_values import ATTRIBUTES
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
    st.fixed_dictionaries(dict.fromkeys(ATTRIBUTES, st.integers(3, 18))),
    st.tuples(
        *map(
            st.sampled_from, (range(15), list(RULES.classes), list(RULES.races), list(RULES.armor))
        )
    ),
    st.lists(
        st.tuples(
            st.sampled_from(
                [
                    *(f"check {it}" for it in [*RULES.tasks, *ATTRIBUTES]),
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
    ["thief 4", "Ed, barbarian 3, str 16", "Ed, dex", "Ed, chian", "Ed, +2", "Ed, hp 8", "E" * 81],
)
def test_a_sheet_takes_no_stray_word(table, line):
    table.refuses(f"/char new {line}")
    assert "No characters yet" in table("/char list").text


def test_several_characters_and_who_may_use_them(table):
    table(PETE, by="pete")
    assert "has not changed" in table(JOE, by="pete").text
    assert table("/check str", by="pete").result["target"] == 9
    assert table("/check str as joe", by="pete").result["target"] == 14
    assert "as joe" in table.refuses("/check str Joe", by="pete").text
    assert table("/check str as sneaky pete").result["target"] == 9
    table.refuses("/check str as Joe", by="kay")
    table.refuses("/char show Joe", by="kay")
    table("/char use joe", by="pete")
    assert table("/check str", by="pete").result["target"] == 14
    table.refuses(JOE, by="pete")


def test_a_typed_word_wins_unless_it_may_be_prose(table):
    table.party()
    assert table("/check sneak dex 15 plate level 2", by="pete").result["target"] == 13
    assert table("/check sneak thief", by="joe").result["target"] == 14
    for line in (
        "/check sneak vs 2hd goblin assassin",
        "/check climb the rusty plate",
        "/check sneak past the blind ranger",
        "/check sneak past the level 3 guard",
        "/save spell vs evil wizard level 6",
    ):
        assert "in place of what your sheet says" in table.refuses(line, by="joe").text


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
