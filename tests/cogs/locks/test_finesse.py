"""/pick, /disarm, /attempt and /fail, with and without named things."""

import pytest

from tests.support.table import FACE, FAIL, PASS

ROWS = {"reckless": "XXXX0+", "hurried": "XXX00+", "careful": "XX00++", "patient": "X00+++"}


@pytest.fixture
def table(table):
    return table.party()


def fails(table, symbol, line="/pick chest careful", by="pete", settle="Done"):
    heard = table(line, *FAIL, FACE[symbol], by=by)
    if settle:
        table(f"/press {settle}")
    return heard


def test_every_cell_of_the_failure_table(table):
    for row, cells in ROWS.items():
        assert (
            "".join(
                table(f"/pick {row}", *FAIL, face, by="pete").result["failure"]
                for face in range(1, 7)
            )
            == cells
        )
        assert table(f"/fail trap {row}", 6).result["failure"] == cells[5]


@pytest.mark.parametrize(
    "care, row",
    [
        ("1s", "reckless"), ("59 seconds", "reckless"), ("90 seconds", "hurried"),
        ("5m", "careful"), ("1 turn", "careful"), ("for 20 min", "patient"),
        ("an hour", "patient"), ("carefully", "careful"), ("4 min 60 s", "careful"),
    ],
)  # fmt: skip
def test_a_duration_takes_the_slowest_row_that_it_reaches(table, care, row):
    heard = table(f"/pick {care}", *FAIL, by="pete")
    assert f"Failure table, {row}" in heard.to("gm")
    assert heard.result["state"] is None


def test_without_care_nothing_is_rolled_and_the_rows_are_offered(table):
    assert table.refuses("/pick iron chest # at last", by="pete").offers == [
        row.capitalize() for row in ROWS
    ]
    heard = table("/press Patient", *PASS, by="pete")
    assert "iron chest\n💬 at last\n⏱️ Patient, 20 minutes" in heard.to("table")


def test_the_gms_copy_is_enough_to_narrate_from(table):
    table("/trap add iron chest arduous damage 2d6+1 # a needle")
    copy = table("/disarm the iron chest carefully", *[6] * 6, 3, 4, 4, by="pete").to("gm")
    wanted = (
        "Sneaky Pete",
        "iron chest",
        "Failure by",
        "X  X  [0]  0  +  +",
        "halve",
        "4 damage (half of 9",
        "a needle",
        "🔁",
    )
    assert [part for part in wanted if part not in copy] == []


def test_nobody_rolls_until_the_gm_settles(table):
    assert fails(table, "X", settle=None).result["state"] == "jammed"
    assert "waiting for the GM" in table.refuses("/pick chest careful", by="joe").text
    assert "locked" in table("/lock list").text
    table("/press Edit success")
    table("/press Reveal")
    assert "already open" in table.refuses("/pick chest careful", by="joe").text


def test_a_stiff_lock_has_one_more_try_and_may_need_oil(table):
    table("/rules set stiff_needs_oil yes")
    fails(table, "+")
    assert "needs oil" in table.refuses("/pick chest careful", by="joe").text
    heard = table("/press Oil it", *FAIL, FACE["+"], by="joe")
    assert (heard.result["failure"], heard.result["state"]) == ("X", "jammed")
    assert table.dice.faces == [FACE["+"]]


@pytest.mark.parametrize("way_out", ["/char levelup", "/pick gate careful"])
def test_a_stumped_rogue_needs_a_level_or_a_like_lock(table, way_out):
    for line in ("chest kind dwarven", "gate kind Dwarven", "door"):
        table(f"/lock add {line}")
    fails(table, "0")
    table("/pick door careful", *PASS, by="pete")
    assert "stumped" in table.refuses("/pick chest careful", by="pete").text
    table(way_out, *PASS, by="pete")
    assert table("/pick chest careful", *PASS, by="pete").result["state"] == "open"


@pytest.mark.parametrize(
    "symbol, state, damage",
    [("+", "jammed", None), ("0", "sprung", "1 damage"), ("X", "sprung", "1 damage")],
)
def test_traps(table, symbol, state, damage):
    table("/trap add pit damage 1d6")
    assert table("/disarm pit careful", *FAIL, FACE[symbol], 1, by="pete").result["state"] == state
    told = table("/press Reveal").to("table")
    assert (damage in told) if damage else ("damage" not in told)
    assert state in table.refuses("/disarm pit careful", by="pete").text


def test_opening_a_lock_over_an_armed_trap_tells_the_gm(table):
    table("/lock add iron chest")
    table("/trap add chest 2d6 damage")
    heard = table("/pick iron chest careful", *PASS, by="pete")
    assert "armed trap" in heard.to("gm")
    assert "trap" not in heard.to("table")
    assert "⏳ Sneaky Pete" in table("/gm inbox").text
    assert "/lock set" in table.refuses("/press Edit X").text
    table("/press Edit success; It opens with a click.")
    assert "click" in table("/press Reveal").to("table")


@pytest.mark.parametrize("typed", ["easy", "easier", "rolled 5", "d20"])
def test_the_gms_difficulty_beats_a_typed_one(table, typed):
    table("/lock add vault arduous")
    heard = table(f"/pick vault careful {typed}", *[6] * 6, by="pete")
    assert (heard.result["dice"], heard.result["total"]) == ("6d6", 36)
    assert "not counted" in heard.to("table")


@pytest.mark.parametrize(
    "words",
    [
        "The IRON chest", "chest", "“iron chest”", "the lock on the iron chest",
        "iron chest lock", "iron chest again", "I try to pick the iron chest very",
        "iron chest with my best picks",
    ],
)  # fmt: skip
def test_names_match_as_people_say_them(table, words):
    fails(table, "X", "/pick iron chest careful")
    assert "jammed" in table.refuses(f"/pick {words} carefully", by="joe").text


def test_known_names_come_before_vocabulary(table):
    table("/trap add poison needle 2 arduous")
    assert table("/disarm poison needle 2 careful", by="pete").result["dice"] == "6d6"
    for name in ("room 12 safe", "open grate", "trapped door"):
        assert f"{name}: locked" in table(f"/lock add the {name} easy").text
    assert table("/pick room 12 safe careful", by="pete").result["dice"] == "2d6"
    assert "dwarf door" in table("/pick dwarf door careful", by="pete").to("table")


def test_doubtful_names_are_asked_about(table):
    for name in ("iron chest", "oak chest"):
        table(f"/pick {name} careful", *PASS, by="pete")
        assert "is new" in table("/press GM").text
    assert table.refuses("/pick chest careful", by="pete").offers == [
        "iron chest",
        "oak chest",
        "Another one",
    ]
    assert "iron chest" in table.refuses("/pick iron chets careful", by="pete").text


def test_the_gm_can_correct_list_and_remove(table):
    fails(table, "X", settle=None)
    assert table("/lock set chest unlocked").result["state"] == "open"
    assert "already settled" in table.type("/press Reveal").text
    table("/lock set chest locked easy # rusty")
    assert "chest: locked · easy 2d6 · 📝\xa0rusty" in table("/lock list").text
    assert "2d6" not in table("/lock set chest difficulty none").text
    for line in (
        "/lock list",
        "/lock add door",
        "/lock set chest open",
        "/lock remove chest",
        "/fail lock careful",
    ):
        table.refuses(line, by="pete")
    table("/lock remove the lock on the chest")
    table("/press Remove")
    assert "No locks" in table("/lock list").text


@pytest.mark.parametrize(
    "line",
    [
        "/lock add",
        "/lock add box +2",
        "/lock add box ardous",
        "/lock add box damage 2d6",
        "/trap add box 2d6",
        "/trap add box locked",
        "/trap add box damage lots",
    ],
)
def test_a_gms_stray_word_is_refused(table, line):
    assert table.refuses(line).result == {}


def test_other_tasks_and_pockets(table):
    disguise = table("/attempt disguise as a cleric patient", 6, 6, 6, 6, 1, by="pete")
    assert (disguise.result["dice"], disguise.result["target"]) == ("4d6", 17)
    assert "fools nobody" in disguise.to("gm")
    assert table("/pick pockets", by="pete").result["dice"] == "1d20"
    assert table("/pick expert careful", by="joe").result["total"] is None


def test_time_eases_the_check_only_by_house_rule(table):
    assert table("/pick 2 hours", by="pete").result["dice"] == "5d6"
    table("/rules set ease_after 1 hour")
    assert [table(f"/pick {time}", by="pete").result["dice"] for time in ("59 min", "1 hour")] == [
        "5d6",
        "4d6",
    ]


def test_players_can_be_made_to_see_nothing(table):
    table("/rules set player_sees nothing")
    won, lost = (table("/pick careful", *dice, by="pete") for dice in (PASS, FAIL))
    assert won.messages[:2] == lost.messages[:2]
    assert "Success" in won.to("gm")
    table.refuses("/pick careful rolled 9", by="pete")


def test_own_words_keep_the_damage(table):
    table("/trap add pit damage 2d6")
    table("/disarm pit careful", *FAIL, FACE["X"], 4, 5, by="pete")
    table("/press Edit X; The floor gives way.")
    assert "The floor gives way.\n💥 9 damage" in table("/press Reveal").to("table")


def test_a_note_is_shown_when_it_is_replaced_or_removed(table):
    table("/lock add chest # the key is in the font")
    assert "the key is in the font" in table("/lock set chest # rusty").text
    table("/lock remove chest")
    assert "rusty" in table("/press Remove").text
