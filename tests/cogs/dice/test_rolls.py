"""/roll, /damage, /macro and /odds."""

import pytest
from PIL import Image

from tests.support.table import cases


@pytest.mark.parametrize("case", cases("dice.tsv"), ids=lambda case: case["expression"])
def test_cases(table, case):
    odds = table(f"/odds {case['expression']}").result
    assert (odds["min"], odds["max"]) == (
        int(case["min"]),
        int(case["max"]) if case["max"] else None,
    )
    assert odds["mean"] == pytest.approx(float(case["mean"]), abs=1e-4)
    assert odds["exact"]
    (total,) = table(f"/roll {case['expression']}").result["totals"]
    assert odds["min"] <= total <= (odds["max"] or total)


@pytest.mark.parametrize(
    "line, faces, totals, shown",
    [
        ("4D6D1", [3, 1, 4, 5], [12], "(3, ~1~, 4, 5)"),
        ("4d6 k3", [3, 1, 4, 5], [12], "keep the highest 3"),
        ("3d6<=12", [6, 6, 1], [13], "failure"),
        ("d20+3 dis", [18, 2], [5], "2d20kl1"),
        ("2-in-6", [2], [2], "success"),
        ("2 in 6", [3], [3], "failure"),
        ("3d6x10", [1, 2, 3], [60], "× 10"),
        ("1d6 x 1,000 gp", [2], [2000], "gp"),
        ("2x3d6", [1] * 3 + [2] * 3, [3, 6], "3d6 (2, 2, 2)"),
        ("2#d6; d4 # why", [1, 2, 3], [1, 2, 3], "why"),
        ("2 1d6", [1, 2], [1, 2], "1d6 (2)"),
        ("d6r1", [1, 1], [1], "(~1~ 1)"),
        ("d6rr1", [1, 1, 4], [4], "(~1~ ~1~ 4)"),
        ("d6!", [6, 6, 2], [14], "(6!, 6!, 2)"),
        ("d6!!", [6, 2], [8], "(8!)"),
        ("d6!p", [6, 6, 1], [11], "(6!, 5!, 0)"),
        ("2d6k1min3r1", [1, 2, 2], [3], "reroll 1 once, raise each die to at least 3, keep"),
        ("3d10t7f1", [1, 7, 10], [1], "count the dice that show 7 or more"),
        ("4dF", [1, 2, 3, 3], [1], "(-1, 0, 1, 1)"),
        ("-7/2 + min(d4, 2)", [3], [-2], "min("),
        ("attack d20+2", [4], [6], "attack"),
        ("5d6dl1dh1", [3, 1, 6, 4, 5], [12], "drop the lowest and the highest"),
        ("d66", [3, 5], [35], "× 10"),
        ("d00", [100], [100], "1d100"),
        ("percentile", [42], [42], "1d100"),
        ("2W6", [1, 2], [3], "2d6"),
        ("3k6", [1, 2, 3], [6], "3d6"),
        ("2d6 x 10gp", [1, 2], [30], "gp"),
        ("floor(3d8/2)", [1, 2, 4], [3], "÷ 2"),
        ("ceil(3d8/2)", [1, 2, 4], [4], "÷ 2"),
        ("d20<=9 adv", [15, 4], [4], "success"),
        ("two d6", [1, 2], [3], "2d6"),
        ("20", [], [20], "No dice were thrown"),
        ("d20 rod of ruin", [4], [4], "rod of ruin"),
        ("d20 hit the blind beggar", [4], [4], "blind beggar"),
    ],
)
def test_rolls(table, line, faces, totals, shown):
    heard = table(f"/roll {line}", *faces)
    assert heard.result["totals"] == totals
    assert shown in heard.to("table")


@pytest.mark.parametrize(
    "line",
    [
        "", "2 d6", "d6!7", "d6r0", "2d6k3", "0d6", "d0", "1001d6", "d1000001", "101x d6",
        "11x 1000d6", "1000d100rr<100", "3d6z", "3d6 !", "d20 blnd", "d20 secret",
        "4d6 keep 3", "3d6 adv", "d20 adv dis", "d6 damage x2", "(d6", "d6+",
        "(" * 400 + "1" + ")" * 400, "9" * 400, "d6!>" + "9" * 400, "-" * 400 + "1",
    ],
)  # fmt: skip
def test_refusals(table, line):
    assert table.refuses(f"/roll {line}").result == {}


@pytest.mark.parametrize(
    "line, offer",
    [
        ("d6 sneak +2d6", "d6 +2d6 sneak"),
        ("d20 to hit >= 15", "d20 >= 15 to hit"),
        ("d20 to hit, d8 damage", "d20 to hit; d8 damage"),
        ("d20 to hit d8+1 damage", "d20 to hit; d8+1 damage"),
        ("4d6 drop lowest", "4d6dl"),
        ("2-8", "2d4"),
        ("2d8 ie", "2d8!"),
        ("+d20", "d20 adv"),
        ("6d6 fireball halved", "(6d6)/2 [fireball halved]"),
        ("1d3/1d3/1d6", "1d3;1d3;1d6"),
    ],
)
def test_corrections_keep_the_meaning(table, line, offer):
    assert f"→ /roll {offer}" in table.refuses(f"/roll {line}").text.splitlines()


def test_a_button_repeats_a_plain_roll_only(table):
    for line in ("2d6+1", "2d6+1 # " + "long " * 30):
        table(f"/roll {line}")
        assert [table("/press Roll again", n, n, by="joe").result["totals"] for n in (1, 2)] == [
            [3],
            [5],
        ]
    assert table("/check str 9").buttons == []


@pytest.mark.parametrize(
    "rule, line, total",
    [
        ("flat", "dagger backstab", 2), ("flat", "halberd +1", 2), ("flat", "chair leg", 1),
        ("flat", "double damage", 2), ("flat", "1d8+1", 2), ("flat", "dagger no backstab", 1),
        ("by_size", "dagger backstab", 2), ("by_size", "two-handed sword", 2),
        ("by_size", "large backstab +1", 6), ("by_size", "dagger vs large ogre", 1),
    ],
)  # fmt: skip
def test_damage_on_a_one(table, rule, line, total):
    table(f"/rules set weapon_damage {rule}")
    assert table.does(f"/damage {line}", 1).result["totals"] == [total]


@pytest.mark.parametrize("line", ["chair leg", "daggr", "dagger sword", "dagger 2"])
def test_damage_refusals(table, line):
    table("/rules set weapon_damage by size")
    assert table.refuses(f"/damage {line}").result == {}


def test_macros(table):
    table("/macro save fire ball 2d6+6")
    table("/macro save swing d20+2>=15; d8", by="joe")
    assert table("/roll Fire Ball /2", 1, 1, by="joe").result["totals"] == [4]
    assert table("/roll swing", 13, 8, by="joe").result["totals"] == [15, 8]
    assert table.suggests("/roll s", by="joe") == ["/roll s", "/roll swing"]
    assert "swing" not in table("/macro list", by="pete").text
    table.refuses("/roll swing +1", by="joe")
    assert table("/press On d20+2>=15", 12, 8, by="joe").result["totals"] == [15, 8]
    table.refuses("/macro delete fire ball", by="joe")
    table.refuses("/macro save bad d20 d6", by="joe")
    table("/macro delete my swing", by="joe")
    table.refuses("/roll swing", by="joe")


@pytest.mark.parametrize(
    "line, chance",
    [
        ("dex 12 vs 2hd", 0.5), ("12 dex", 0.6), ("4d6 str 14", 0.556327),
        ("save cha 10 level 4 vs level 6", 0.4), ("vs poison con 12 level 1", 0.65),
        ("pick dex 15 thief 4", 0.778549), ("pick locks dex 15", 0.305170), ("2-in-6", 1 / 3),
        ("4d6kh3 >= 15", 0.231481), ("d20 > d20", 0.475), ("d6! > 6", 1 / 6),
    ],
)  # fmt: skip
def test_odds_are_private_with_a_picture(table, line, chance):
    heard = table(f"/odds {line}", by="joe")
    assert heard.result["chance"] == pytest.approx(chance, abs=1e-6)
    assert heard.audiences == ["joe"]
    with Image.open(heard.files[0]) as picture:
        assert picture.size == (900, 560)


def test_only_a_gm_gets_the_odds_of_the_failure_table_and_only_in_private(table):
    table("/lock add vault easy")
    line = "/odds pick vault dex 15 thief 1"
    assert "Reckless: + 8.3% · 0 8.3% · X 33.3%" in table(line).text
    assert "Reckless" not in table(line, by="joe").text + table(f"{line} public").to("table")


def test_odds_too_large_to_be_exact_say_so(table):
    heard = table("/odds 1000d1000")
    assert not heard.result["exact"]
    assert heard.result["mean"] == pytest.approx(500_500, rel=0.01)
    assert "sampled" in heard.text


@pytest.mark.parametrize(
    "line", ["/roll d20 as Joe", "/damage sword as Joe", "/table reaction as Joe"]
)
def test_as_names_the_roller_in_any_roll(table, line):
    table.party()(line)
    assert "Joe" in table("/log show").text.splitlines()[1]
    table.refuses(line, by="pete")


@pytest.mark.parametrize(
    "words, total",
    [
        ("take the higher", 6),
        ("worst", 1),
        ("pick lowest", 1),
        ("ignore lowest", 9),
        ("discard the highest", 4),
        ("take the best 2", 9),
        ("take best two", 9),
        ("best2", 9),
        ("+3 use higher", 9),
    ],
)
def test_words_that_pick_dice_are_never_a_note(table, words, total):
    table.refuses(f"/roll 3d6 {words}")
    assert table("/press Roll that", 1, 6, 3).result["totals"] == [total]
    assert table("/roll d6 lower level", 2).result["totals"] == [2]


@pytest.mark.parametrize(
    "words",
    ["d20 adv take higher", "d20 adv [sneaky]", "2d20kh1 take the higher", "d20 pick the top"],
)
def test_such_words_are_a_note_where_there_is_nothing_more_to_pick(table, words):
    assert table(f"/roll {words}", 7, *[2] * (words != "d20 pick the top")).result["totals"] == [7]


def test_scores_can_be_asked_for_in_words(table):
    table.refuses("/roll 4d6 drop lowest six times")
    table.refuses("/press Roll that")
    assert len(table("/press Roll it 6 times").result["totals"]) == 6
    assert "Roll that" not in table.refuses("/roll d6+d8 take highest").offers
