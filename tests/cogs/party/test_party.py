"""The party, its hit points, and calls on some of it."""

import pytest

from bot.core.request import Person, Request
from bot.terminal.session import PLACE


@pytest.fixture
def table(table):
    table("/char new Hilda, thief 4, dex 12 con 10 wis 10, hp 12, ac 7", by="ann")
    table("/char new Wat, dex 9 con 9 wis 9, hp 6, retainer", by="ann")
    table("/char new Spare, dex 9", by="ann")
    table("/char new Brother Odo, cleric 2, dex 9 con 9 wis 9, hp 9", by="bob")
    table("/char new Orlok, hp 40")
    return table


def members(table):
    return table("/party", by="bob").result["party"]


def test_the_party_is_the_active_and_their_retainers_less_the_dead_and_away(table):
    assert members(table) == ["Brother Odo", "Hilda", "Wat"]
    table("/char set Wat is dead", by="ann")
    table("/char set Odo, away")
    assert members(table) == ["Hilda"]
    table("/char set back", by="bob")
    table("/char set Spare, retainer", by="ann")
    assert members(table) == ["Brother Odo", "Hilda", "Spare"]


def test_the_card_has_hit_points_ac_lights_and_the_turn(table):
    table("/turn light torch")
    card = table("/party", by="ann").to("table")
    assert all(it in card for it in ("12/12 hp · AC 7 [12]", "↳ Wat", "Turn 0", "Torch: 6"))
    assert "Orlok" not in card


def test_a_dead_characters_heir_takes_over(table):
    table("/char set dead", by="bob")
    table("/char new Heir", by="bob")
    assert members(table) == ["Heir", "Hilda", "Wat"]


def test_standing_survives_export_and_import(table):
    table("/char set Wat, away", by="ann")
    file = table("/char export", by="ann").files[0]
    table("/char set Wat, back, not a retainer", by="ann")
    table(f"/char import {file}", by="ann")
    table.type("/press Overwrite", by="ann")
    assert "retainer, away" in table("/char show Wat", by="ann").text


@pytest.mark.parametrize(
    "words, hp",
    [
        ("", {"Hilda": 12}), ("-3", {"Hilda": 9}), ("Wat", {"Wat": 6}), ("+5", {"Hilda": 12}),
        ("wat -1d6+1", {"Wat": 1}), ("Hilda, Wat -2 fire", {"Hilda": 10, "Wat": 4}),
        ("-2 from Wat", {"Wat": 4}), ("Wat takes 8", {"Wat": -2}), ("3 damage", {"Hilda": 9}),
        ("=7", {"Hilda": 7}), ("Wat 2/8", {"Wat": 2}), ("Spare 5", {"Spare": 5}),
        ("−3 as Wat", {"Wat": 3}),
    ],
)  # fmt: skip
def test_hit_points(table, words, hp):
    assert table(f"/hp {words}", *([4] if "d6" in words else []), by="ann").result == {"hp": hp}


@pytest.mark.parametrize(
    "words",
    ["-2 wta", "-2 Odo", "-2 to Odo", "Hilda -3 and Wat", "-1 -2", "=50"],
)
def test_nobody_is_hurt_by_a_doubtful_line(table, words):
    table.refuses(f"/hp {words}", by="ann")


def test_a_bare_number_is_asked_about(table):
    assert table.refuses("/hp 7", by="ann").offers == ["Set to 7", "Lose 7", "Heal 7"]
    assert table("/press Lose 7", by="ann").result == {"hp": {"Hilda": 5}}
    assert table("/hp full", by="ann").result == {"hp": {"Hilda": 12}}


@pytest.mark.parametrize("words", ["Orlok -3", "Orlok -1d6", "Odo -3 private", "Odo -d6 blind"])
def test_a_gms_character_and_a_private_change_stay_private(table, words):
    assert table(f"/hp {words}").audiences == ["gm"]


@pytest.mark.parametrize(
    "words",
    [
        "save trap for Hilda, Wat", "save trap Hilda and Wat", "Hilda, Wat: save trap",
        "for hilda and wat, save vs trap -2", "save trap @ann", "dex for Wat & Hilda # the pit",
        "dex for everyone except Odo", "save trap, not Brother Odo", "everyone but Odo, dex",
    ],
)  # fmt: skip
def test_a_call_on_some_of_the_party(table, words):
    assert "Still to roll: Hilda and Wat\n" in table(f"/call {words}").to("table") + "\n"
    table.refuses("/press Roll", by="bob")
    assert list(table("/press Roll", by="ann").result["rolls"]) == ["Hilda", "Wat"]
    table.refuses("/press Roll", by="ann")


def test_prose_calls_everyone(table):
    assert "Brother Odo, Hilda and Wat" in table.confirms("/call listen for goblins").to("table")
    table.previews("/call listen for Hilda's scream")
    assert "Brother Odo, Hilda and Wat" in table("/press Without for Hilda").to("table")


@pytest.mark.parametrize("words", ["for Hidla", "for Hilda and Bob", "for Orlok", "Hlida and Wat"])
def test_a_stranger_in_a_call_is_asked_about(table, words):
    assert table.refuses(f"/call save trap {words}").result == {}


def test_changing_character_gives_no_second_roll_and_the_dead_are_not_waited_for(table):
    table("/call dex")
    table("/press Roll", by="ann")
    table("/char use Spare", by="ann")
    table.refuses("/press Roll", by="ann")
    table("/char set Odo, dead")
    assert "is dead" in table.refuses("/press Roll", by="bob").text
    assert "Did not roll" not in table("/press Close").text


def test_a_call_pings_those_due_then_the_gm_and_reveal_pings_who_waits(table):
    def run(who, action, words):
        request = Request(f"{who}{action}", Person(who, who), PLACE, action, words)
        messages = table.run(request).messages
        return [it for message in messages for it in message.ping], messages

    pinged, (card,) = run("gm", "call", "dex")
    assert pinged == ["bob", "ann"]
    roll = card.buttons[0]
    assert [run(who, roll.action, roll.argument)[0] for who in ("ann", "bob")] == [[], ["gm"]]
    reveal = run("ann", "check", "listen blind")[1][-1].buttons[0]
    assert run("gm", reveal.action, reveal.argument)[0] == ["ann"]


@pytest.mark.parametrize(
    "line",
    [
        "/award 100 xp for Hilda, 50 xp for Odo",
        "/award Hilda 100 xp Odo 200 xp",
        "/award Hilda 100 xp, Odo 200 xp",
        "/call dex for Hilda +2, Odo -2",
        "/attack orcs on Hilda +2 Odo -1",
    ],
)
def test_a_figure_for_each_character_is_refused(table, line):
    table("/fight 2 orcs hd 1 ac 6")
    assert "hold" in table.refuses(line).text


def test_a_trap_or_a_monster_can_spare_someone(table):
    table("/trap add pit damage 1")
    assert table("/trap spring pit on everyone except Odo").result["hp"] == {"Hilda": 11, "Wat": 5}
    table("/fight 2 orcs hd 1 ac 6")
    attacks = table("/attack orcs on all but Hilda", 1, 1).result["attacks"]
    assert [it["on"] for it in attacks] == ["Brother Odo", "Wat"]
    assert "“but Odd”" in table.previews("/attack orcs on all but Odd").text


def test_a_roll_for_the_dead_says_so(table):
    table("/char set Hilda, dead")
    assert "Hilda is dead" in table("/check dex", by="ann").to("table")


def test_a_reason_can_name_another_character(table):
    assert table.confirms("/award 100 xp to Hilda for saving Odo").result["shares"] == {
        "Hilda": 100
    }
    table.previews("/call dex for Hilda to catch Odo")
    assert "to catch Odo" in table("/press Keep the words").to("table")
    assert sum(table.confirms("/award 300 xp for 3 orcs").result["shares"].values()) == 300
    assert "3 gems worth" in table.previews("/award 3 gems worth 100 gp each").text


@pytest.mark.parametrize(
    "words",
    ["save poison, dwarves +4", "dex -2 if in plate", "dex except retainers", "dex for the thief"],
)
def test_a_call_for_a_kind_of_character_is_asked_about(table, words):
    assert "Call everyone" in table.previews(f"/call {words}").text


@pytest.mark.parametrize(
    "words",
    [
        "listen -2 vs elves",
        "save breath -2 half damage if saved",
        "sneak past the elves -2",
        "cha +1 to persuade the dwarves",
        "search for the dwarf's tomb",
    ],
)
def test_a_calls_description_leaves_it_to_everyone(table, words):
    assert "Everyone" in table.does(f"/call {words}").text
