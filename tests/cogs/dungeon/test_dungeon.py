"""/turn, /table and /init."""

import pytest

from rules.game.table_entries import as_seen
from tests.support.table import PASS

TABLES = """
clock: {wandering_table: crypt}
tables:
  crypt: [2d4 skeletons guarding <loot>, Door to D4]
  loot: {dice: 2d6, entries: {2-7: nothing, 8+: "1d6x1,000 gold"}}
  weather: {public: yes, dice: 2d2, entries: [rain, fog, sun]}
"""


@pytest.fixture
def table(table):
    table.party().rules(TABLES)
    return table


def test_lights_warn_and_go_out_and_rests_fall_due(table):
    table("/turn light torch", by="pete")
    assert "not running" in table("/turn show", by="joe").text
    assert "Torch: 2 turns left" in table("/turn next 4").to("table")
    warned = table("/press Next turn").to("table")
    assert "1 turn left" in warned
    assert "rest is due" in warned
    rested = table("/turn rest").to("table")
    assert "torch goes out" in rested
    assert "rest is due" not in rested
    assert table("/turn next 1 hour").result["turn"] == 12
    table("/turn light lantern", by="joe")
    assert "Lantern" not in table("/turn light lantern out", by="joe").text


def test_only_the_gm_moves_the_clock_and_a_card_works_once(table):
    table("/turn next")
    for line in ("/turn next", "/turn rest", "/turn reset", "/press Next turn"):
        table.refuses(line, by="pete")
    table.refuses("/turn next 145")
    table("/turn reset")
    table("/press Reset")
    table.refuses("/press Next turn")
    assert "not running" in table("/turn show").text


def test_a_monster_is_whispered_every_second_turn(table):
    assert table("/turn next", 1).audiences == ["table"]
    heard = table("/turn next", 1, 1, 3, 4, 6, 6, 2)
    assert "7 (2d4) skeletons guarding 2000 (1d6x1,000) gold" in heard.to("gm")
    assert not any(word in heard.to("table").lower() for word in ("wander", "monster", "skeleton"))
    assert (
        table("/press Reveal").to("table") == "👹 Something comes: 7 skeletons guarding 2000 gold"
    )
    assert table("/turn next 2", 2).audiences == ["table"]
    assert "All quiet" in table("/press GM").to("gm")


def test_an_attempt_spends_time_only_once_the_clock_is_started(table):
    assert "Turn" not in table("/pick 20 min", *PASS, by="pete").text
    table("/turn light torch")
    table("/pick 15 min", *PASS, by="pete")
    heard = table("/pick careful", *[6] * 5, 1, 1, 2, by="pete")
    assert "Turn 2" in heard.to("table")
    assert heard.audiences == ["table", "gm", "gm"]
    assert "Door to D4" in heard.to("gm")
    assert "Door" not in table("/press Reveal").to("table")
    assert "⏳ Wandering monsters" in table("/gm inbox").text


@pytest.mark.parametrize(
    "line, faces, text",
    [
        ("reaction", [1, 1], "Attacks"), ("reaction +1", [4, 4], "Willing"),
        ("Reaction-5 goblins", [1, 1], "Attacks"), ("reaction +9", [6, 6], "Glad"),
        ("surprise", [2], "Surprised"), ("weather", [2, 2], "sun"),
    ],
)  # fmt: skip
def test_public_tables(table, line, faces, text):
    assert text in table(f"/table {line}", *faces, by="pete").to("table")


def test_a_servers_table_is_the_gms_until_revealed(table):
    assert "Did you mean “crypt”" not in table.refuses("/table crypt", by="pete").text
    assert table.suggests("/table c", by="pete") == ["/table c"]
    assert table("/table crypt", 2).audiences == ["gm"]
    assert table("/press Reveal").to("table") == "📜 Door to D4"


def test_initiative_by_side_and_for_each(table):
    assert (
        "Party and ogre: 🎲 4 (simultaneous)\ngoblins: 🎲 2"
        in table("/init goblins, ogre", 4, 2, 4).text
    )
    table.refuses("/press Next round", by="pete")
    assert table("/press Next round", 1, 2, 3).result["round"] == 2
    order = table("/init each vs goblins -1, party +1", 1, 2, 6).result["order"]
    assert order == [(5, ["goblins (6 −1)"]), (3, ["Sneaky Pete (2 +1)"]), (2, ["Joe (1 +1)"])]
    table.refuses("/init d8 orcs")


def test_words_that_a_name_used_to_swallow(table):
    assert table("/init goblins plus 1", 1, 2).result["order"][0] == (3, ["goblins (2 +1)"])
    assert table("/init goblins, gm only").audiences == ["gm"]
    assert "iron chest\n" in table("/pick iron chest about 20 min", by="pete").to("table")
    table.previews("/turn next searching room 12")
    assert table("/press Without 2 hours").result["turn"] == 1


def test_a_turn_is_as_long_as_the_house_rules_say(table):
    table("/rules set turn 5 min")
    assert "10 minutes" in table("/pick gate 2 turns", by="pete").to("table")


def test_time_on_any_check_moves_a_running_clock(table):
    assert "no clock is moved" in table("/check search 1 turn", by="pete").text
    table("/turn light torch")
    assert "Turn 1" in table("/check search 1 turn", by="pete").to("table")
    assert "Turn 2" in table("/call listen 10 min").to("table")
    assert "Turn" not in table("/press Roll", by="pete").text


@pytest.mark.parametrize("line", ["/pick cupboard 20 h", "/check search 20 h", "/pick 20 h"])
def test_a_player_needs_the_gms_word_to_move_the_clock_far(table, line):
    table("/turn next")
    assert table(line, by="pete").result["waiting"]
    assert "says no" in table("/press Refuse").to("table")
    assert table("/turn show").result == {"turn": 1}
    table(line, by="pete")
    assert "Sneaky Pete" in table("/press Allow").to("table")
    assert table("/turn show").result == {"turn": 121}
    assert "Turn 127" in table("/check search 1 hour", by="pete").text


def test_a_timer_counts_down_like_a_light(table):
    assert "Bless: 6 turns left" in table("/turn timer bless 6").text
    table("/turn timer haste 30 min", by="pete")
    card = table("/turn next 3").to("table")
    assert "Time is up: haste" in card and "Bless: 3 turns left" in card
    assert "Bless:" not in table("/turn timer bless off").text


def test_two_torches_can_be_told_apart(table):
    table("/turn light torch")
    table("/turn next")
    assert "Torch: 5 turns left\n🔥 Torch 2: 6 turns left" in table("/turn light torch").text
    assert "Torch 2:" not in table("/turn light torch 2 out").text


def test_rest_in_town_rolls_no_dungeon_checks(table):
    assert table("/turn rest 8 hours in town").result == {"turn": 48, "wandering": []}
    assert len(table.confirms("/turn rest 8 hours not in town").result["wandering"]) == 24
    assert table("/turn rest 1 week in town").result["turn"] == 96 + 7 * 144
    assert "48 turns" in table.previews("/turn rest overnight in town").text
    assert "1 turn" in table.previews("/turn timer haste 3 rounds").text


@pytest.mark.parametrize(
    "entry",
    [
        "ghouls (HD 2, AC 6)",
        "ghouls: AC 6",
        "ghouls HD 2",
        "ghouls 2hd",
        "ghouls; hp 9",
        "ghouls, ML 9",
    ],
)
def test_reveal_leaves_out_a_stat_line(entry):
    assert as_seen(f"3 (1d3) {entry}") == "3 ghouls"


def test_a_rest_can_say_that_nothing_wanders(table):
    table("/rules set wandering_chance 6-in-6")
    assert table("/turn rest 8 hours no wandering monsters").audiences == ["table"]


@pytest.mark.parametrize("line", ["/turn timer bless 6, haste 3", "/init each except Wat, goblins"])
def test_words_that_cannot_be_honoured_make_no_name(table, line):
    assert not table.type(line).ok


@pytest.mark.parametrize(
    "words, turns",
    [
        ("2 and a half hours", 15),
        ("two and a half hours", 15),
        ("an hour and a half", 9),
        ("1 hour 30", 9),
        ("a half hour", 3),
        ("half an hour", 3),
    ],
)
def test_times_with_a_fraction(table, words, turns):
    assert table(f"/turn next {words}").result["turn"] == turns
    assert f"Fly: {turns} turns left" in table(f"/turn timer fly {words}").text


def test_a_quarter_of_an_hour_is_no_part_of_a_locks_name(table):
    heard = table("/pick chest of iron a quarter of an hour, dex 12", *[6] * 5, by="pete")
    assert "15 minutes" in heard.text
    assert "chest of iron:" in table("/lock list").text
    assert "gate of iron\n" in table("/pick gate of iron careful", by="pete").to("table")


def test_a_lights_time_is_not_a_count_and_its_undoing_names_it(table):
    assert table.refuses("/turn light torch 3 turns").offers == ["Make it a timer"]
    table("/press Make it a timer")
    table("/undo")
    assert "Taken back: gm starts torch" in table("/press Undo").to("table")


@pytest.mark.parametrize(
    "line",
    [
        *(f"/table reaction {it}" for it in ("rolled 12", "+1d4", "+10%", "adv", "x3")),
        "/fail lock careful rolled 3",
        "/roll d20 rolled 15",
        "/roll d20 - bane",
    ],
)
def test_words_meant_to_change_a_roll_are_never_only_its_label(table, line):
    table("/macro save bane 1d4")
    assert not table.type(line).ok


def test_resting_is_not_taken_for_a_label(table):
    table("/turn next 5")
    assert "rest is due" not in table.confirms("/turn next 1 we rest").text
    assert "light a torch" in table.previews("/turn next and light a torch").text
    table.previews("/turn next searching rest of the room")


def test_a_private_table_is_not_made_public_by_a_word(table):
    heard = table("/table loot public")
    assert "Reveal tells" in heard.to("gm") and not heard.to("table")
