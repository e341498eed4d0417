"""Traps that are found, sprung, saved against and do damage."""

import pytest

from tests.support.table import FACE, FAIL, PASS


@pytest.fixture
def table(table):
    table.party()("/hp Pete =20")
    table("/hp Joe =20")
    table("/trap add iron chest damage 2d6 save poison -2 # or die")
    return table


def hp(table, name="Pete"):
    (points,) = table(f"/hp {name}").result["hp"].values()
    return points


@pytest.mark.parametrize(
    "name, face, told",
    [("iron chest", 1, "There is a trap"), ("iron chest", 20, "No trap"), ("altar", 1, "No trap")],
)
def test_a_search_tells_the_gm_what_is_there(table, name, face, told):
    heard = table(f"/check find traps on the {name}", face, by="pete")
    assert ("Spring" in heard.buttons) == (name == "iron chest") and "or die" in heard.to("gm")
    assert "for the GM to tell" in heard.to("table")
    revealed = table("/press Reveal").to("table")
    assert told in revealed and "2d6" not in revealed


@pytest.mark.parametrize("words", ["search the chest for traps", "find traps # the floor ahead"])
def test_a_search_by_other_words_waits_for_the_gm_to_say_which(table, words):
    assert "Reveal says: 📜 No trap" in table(f"/check {words}", 1, by="pete").to("gm")
    assert "Spring" in table("/press iron chest").buttons
    assert "There is a trap" in table("/press Reveal").to("table")


def test_a_save_for_half_decides_the_damage(table):
    table("/trap add scythe 1d8 save vs breath for half")
    table("/trap spring scythe on Pete, Joe", 7)
    assert hp(table) == 20
    assert "3 damage" in table("/press Roll", 1, by="pete").to("table")
    table("/press Roll for the absent", 20)
    assert (hp(table), hp(table, "Joe")) == (17, 13)


def test_springing_takes_damage_and_calls_the_save(table):
    heard = table("/trap spring iron chest on Pete and Joe", 1, 2, 3, 4)
    assert heard.result["hp"] == {"Sneaky Pete": 17, "Joe": 13}
    assert heard.audiences[0] == "gm"
    assert not any(word in heard.to("table") for word in ("iron", "or die"))
    assert table("/press Roll", by="pete").result["target"] == 12
    assert "all the same?" in table("/trap spring iron chest on Joe").text


def test_with_no_victim_the_gm_is_asked(table):
    assert table.refuses("/trap spring chest").offers == ["Joe", "Sneaky Pete", "Everyone"]
    assert "Bob" in table.refuses("/trap spring chest on Joe and Bob").text
    assert hp(table, "Joe") == 20


@pytest.mark.parametrize("line", ["/pick iron chest careful", "/check find traps iron chest"])
def test_a_warning_has_a_spring_button_that_works_once(table, line):
    table(line, *PASS[: 5 if "pick" in line else 1], by="pete")
    assert "7 damage" in table("/press Spring", 3, 4).to("table")
    table.refuses("/press Spring")
    assert hp(table) == 13


@pytest.mark.parametrize(
    "symbol, edit, left",
    [
        ("X", "", 11), ("0", "", 16), ("+", "", 20), ("X", "X; Ouch.", 11), ("X", "0", 16),
        ("X", "X;; 2", 18), ("X", "X;; 0", 20), ("+", "X", 11), ("X", "success", 20),
    ],
)  # fmt: skip
def test_settling_a_disarm_takes_its_damage(table, symbol, edit, left):
    table("/disarm iron chest careful", *FAIL, FACE[symbol], 4, 5, by="pete")
    assert hp(table) == 20
    if edit:
        table(f"/press Edit {edit}")
    table("/press Reveal")
    assert hp(table) == left
    assert "Still to roll: Sneaky Pete" in table("/press Call its save").to("table")


@pytest.mark.parametrize("faces", [PASS, [*FAIL, FACE["X"]]])
def test_disarming_what_has_no_trap_tells_the_gm_so(table, faces):
    table("/lock add gate")
    none, real = (
        table(f"/disarm {it} careful", *faces, by="pete") for it in ("gate", "iron chest")
    )
    assert none.to("table") == real.to("table").replace("iron chest", "gate")
    assert "There is no trap" in none.to("gm")
    assert "armed trap" not in table("/pick gate careful", *PASS, by="pete").text
    assert "gate: armed" in table("/trap add gate").text


@pytest.mark.parametrize(
    "words", ["save vs poison damage 1d6", "1d6 damage and save poison", "damage 1d6, save con -2"]
)
def test_a_traps_settings_go_in_any_order(table, words):
    assert "damage 1d6 · save " in table(f"/trap add needle {words}").text


def test_a_party_that_fails_its_saves_is_told_the_damage_in_one_message(table):
    table("/trap add scythe 1d8 save vs breath for half")
    table("/trap spring scythe on Pete, Joe", 7)
    heard = table("/press Roll for the absent", 20, 1)
    (harm,) = (it["text"] for it in heard.messages if "💥" in it["text"])
    assert "7 damage · Joe" in harm
    assert "3 damage · Sneaky Pete" in harm
    table("/undo")
    table("/press Undo")
    assert (hp(table), hp(table, "Joe")) == (20, 20)


@pytest.mark.parametrize(
    "words, left",
    [
        ("damage 8 save breath for 1/2", 16),
        ("damage 8 save breath (½)", 16),
        ("damage 8 save breath or dex for half", 16),
        ("damage 8 save breath for half damage", 16),
        ("save breath for half damage, damage 8", 16),
        ("save breath for half damage 8", 16),
        ("damage 8 save breath for no damage", 20),
        ("damage 8 save breath to avoid damage", 20),
    ],
)
def test_a_save_lessens_damage_however_a_module_says_so(table, words, left):
    table.does(f"/trap add blade {words}")
    table("/trap spring blade on Pete")
    table("/press Roll", 1, by="pete")
    assert hp(table) == left


@pytest.mark.parametrize("face, left", [(1, 16), (20, 12)])
@pytest.mark.parametrize("order", [("Reveal", "Call its save"), ("Call its save", "Done")])
def test_a_save_for_half_counts_when_a_disarm_springs_the_trap(table, order, face, left):
    table("/trap add urn damage 8 save breath for half")
    assert "Call its save" in table("/disarm urn careful", *FAIL, FACE["X"], by="pete").to("gm")
    for label in order:
        table(f"/press {label}")
    assert hp(table) == 20
    table("/press Roll", face, by="pete")
    assert hp(table) == left
    table.refuses("/press Call its save")


def test_closing_a_traps_save_says_what_damage_is_owed(table):
    table("/trap add gas damage 7 save breath for half")
    table("/trap spring gas on Pete, Joe")
    table("/press Roll", 20, by="joe")
    assert "7 damage (3 on a save) was not dealt to Sneaky Pete" in table("/press Close").to("gm")


def test_a_traps_damage_passes_the_hit_points_where_blows_do(table):
    table("/rules set preset cairn")
    table("/char new Bran, 3 HP, 14 STR, 9 DEX, 11 WIL", by="bob")
    table("/trap add pit damage 6")
    assert "STR 11, save ✅" in table("/trap spring pit on Bran", 5).to("table")
    assert hp(table, "Bran") == 0


def test_a_ruling_cannot_change_under_the_save_that_deals_its_damage(table):
    table("/trap add urn damage 8 save breath for half")
    table("/disarm urn careful", *FAIL, FACE["X"], by="pete")
    table("/press Call its save")
    assert "/undo" in table.refuses("/press Edit +").text
    assert "Flames roar" in table("/press Edit X; Flames roar; 8").text


@pytest.mark.parametrize("save", ["poison or lose half your str", "poison or 2d6"])
def test_what_a_failed_save_brings_is_not_taken_unasked(table, save):
    assert "did not use “or" in table.previews(f"/trap add dart damage 8 save {save}").text


def test_damage_that_waits_for_a_save_is_the_gms_alone_until_then(table):
    table("/trap add pit damage 1d100 save trap negates")
    heard = table("/trap spring pit on Pete", 77)
    assert "77 damage waits" in heard.to("gm")
    assert "77" not in heard.to("table") + table("/log show", by="pete").text
    assert "77 on 1d100" in table("/log show").text


@pytest.mark.parametrize(
    "lines",
    [
        ["/trap add idol jammed", "/lock show idol"],
        ["/trap add idol", "/lock show idol", "/trap set idol disarmed"],
    ],
)
def test_showing_a_thing_does_not_tell_its_state(table, lines):
    for line in lines:
        table(line)
    heard = table("/disarm idol careful", by="pete")
    assert "Waiting for the GM" in heard.to("table")
    assert "already" in heard.to("gm") and "already" not in heard.to("table") + heard.to("pete")


@pytest.mark.parametrize(
    "words",
    ["or -2 to hit", "or -1 dex for a day", "or be at -2 for 1 hour", "or take a -2 to attacks"],
)
def test_what_a_failure_does_is_not_done_to_the_save(table, words):
    plain = table("/save poison", by="joe")
    heard = table(f"/save poison {words}", by="joe")
    assert heard.result["target"] == plain.result["target"]
    assert words in heard.text


def test_a_modifier_after_what_a_failure_does_may_be_for_the_save(table):
    plain = table("/save poison", by="joe").result["target"]
    assert table("/save poison or die -2", by="joe").result["target"] == plain - 2
    table.refuses("/save poison or sleep -2 to hit", by="joe")
    assert table("/press What a failure does", by="joe").result["target"] == plain


@pytest.mark.parametrize(
    "words, shown",
    [
        ("damage 1d6 save poison or sleep for half an hour", "the damage comes first"),
        ("save breath damage 1d6 for half", "halves"),
        ("damage 1d6 for half save breath", "halves"),
        ("save breath, damage 1d6, half if saved", "halves"),
        ("save breath, damage 1d6 fire, half on a save", "halves"),
        ("damage 1d6 save dex to dodge", "stops"),
    ],
)
def test_the_gm_is_shown_what_a_save_does_to_the_damage(table, words, shown):
    heard = table.does(f"/trap add jet {words}")
    assert "damage 1d6" in heard.text and shown in heard.text


@pytest.mark.parametrize("words", ["or take 2d6", "or take 2d6 damage"])
def test_save_or_take_damage(table, words):
    table.does(f"/trap add pit save trap {words}")
    table("/trap spring pit on Joe", 3, 3)
    assert hp(table, "Joe") == 20
    table("/press Roll", 20, by="joe")
    assert hp(table, "Joe") == 14


def test_more_ways_to_say_a_traps_damage(table):
    assert "acid: armed · damage 3" in table("/trap add acid 3 damage").text
    assert "door 3: armed · damage 2d6" in table("/trap add door 3 damage 2d6").text
    assert "gas: armed · save poison" in table("/trap add gas no damage save poison").text
    assert "halves" in table("/trap set gas damage 2d6 for half").text
    assert "what the save is against" in table.refuses("/trap set acid damage 2d6 for half").text
    table("/trap set acid sprung")
    assert table("/trap set acid damage 1d4+1 rearm").result["state"] == "armed"


def test_a_saves_effect_can_be_changed_alone(table):
    table("/trap add blade damage 8 save breath for half")
    assert "save breath -1 for half (it halves" in table("/trap set blade -1").text
    assert "save breath -1 negates (it stops" in table("/trap set blade negates").text
    assert "save poison (the damage comes first" in table("/trap set blade save poison").text
