"""Stat lines, as modules print them."""

import pytest

from rules.house.layers import defaults, preset_house
from rules.text.errors import Refusal
from rules.text.names import singular
from rules.words.stat_line import read_monsters
from rules.words.stat_values import as_dice
from tests.support.table import cases

RULES = defaults().rules


def hit_dice(printed):
    """Give the dice and the bonus that a case's cell means."""
    printed = printed.replace("*", "")
    if printed.endswith("hp") or printed == "1/2":
        return 0, 0
    dice, _, plus = printed.replace("-", "+-").partition("+")
    return int(dice), int(plus or 0)


@pytest.mark.parametrize("case", cases("statlines.tsv"), ids=lambda it: it["name"])
def test_a_stat_line(case):
    if case["hd"] == "5-8":
        with pytest.raises(Refusal, match="range of hit dice"):
            read_monsters(case["line"], RULES)
        return
    (line,) = read_monsters(case["line"], RULES)
    stats = line.stats
    assert line.name == (singular(case["name"]) if case["count"] else case["name"])
    assert line.count == (case["count"] or None)
    assert not case["hd"] or (stats["dice"], stats["plus"]) == hit_dice(case["hd"])
    points = case["hp"] or (case["hd"].rstrip("*")[:-2] if "hp" in case["hd"] else "")
    assert (",".join(map(str, line.points)) or stats.get("hit_points", "")) == points
    assert stats["ac"] == int(case["ac_ascending"] or 19 - int(case["ac_descending"]))
    assert "/".join(stats.get("damage", ())) == case["attacks"]
    assert str(stats.get("morale", "")) == case["morale"]


@pytest.mark.parametrize(
    "printed, dice",
    [("2-7", "1d6+1"), ("3-18", "3d6"), ("2-8", "2d4"), ("2-5", "1d4+1"), ("4-14", "2d6+2"),
     ("1-2", "1d2"), ("2-4", "1d3+1"), ("d8", "1d8")],
)  # fmt: skip
def test_a_range_is_dice(printed, dice):
    assert as_dice(printed) == dice


@pytest.mark.parametrize(
    "text, field, value",
    [
        ("Guard: AC 14 (11), HD 1", "ac", 14), ("3 orcs 2hd ac 6", "dice", 2),
        ("Orc: AC 6, HD 1, Save D12 W13", "save", None), ("Orc HD 1; AC 6; Save 17", "save", 17),
        ("Orc: AC 6, HD 1, XP 2,300", "xp", 2300), ("Orc HD 1; AC 6; CL/XP 2/30", "xp", 30),
        ("Giant Attack Dog: AC 6, HD 2, #AT 2, D 1-4", "damage", ("1d4", "1d4")),
        ("Drake HD 3; AC 4; Atk bite (1d8); Move 9; Special: fire damage 3d6", "damage", ("1d8",)),
    ],
)  # fmt: skip
def test_the_traps(text, field, value):
    assert read_monsters(text, RULES)[0].stats.get(field) == value


@pytest.mark.parametrize("count, points", [(3, [6] * 3), (6, [3] * 6)])
def test_times_goes_by_the_count(count, points):
    assert read_monsters(f"{count} rats AC 7; HD 1; hp 3x6", RULES)[0].points == points


def test_a_line_of_scores():
    text = "2 Bandits 4 HP, 1 Armor, 8 STR, 12 DEX, 9 WIL, spear (d8)"
    (line,) = read_monsters(text, preset_house("cairn").rules)
    scores = {"str": 8, "dex": 12, "wil": 9}
    assert line.stats == {
        "hit_points": "4",
        "armor_points": 1,
        "scores": scores,
        "damage": ("1d8",),
    }
