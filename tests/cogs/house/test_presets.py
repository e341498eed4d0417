"""Other games, by YAML alone."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.declarations import COMMANDS
from rules.game.check import roll_check
from rules.game.line import Line
from rules.game.sheet import Sheet
from rules.game.target import CHECK, SAVE, build_check
from rules.house.layers import preset_house, preset_texts
from rules.text.errors import Refusal
from tests.support.table import FACE, LoadedDice, cases

PRESETS = [name for name in preset_texts() if name != "default"]
STARFARERS = """
replaces: [tasks, classes, races, saves, other_names, armor, ladder, specialist_scores]
attributes: [grit, wits, nerve]
attribute_dice: 2d10+25
check_dice: d100
save_dice: d100
naturals: 1-5 pass, 96-100 fail
level_bonus: never
saves_add_level: no
other_names: {wits: [WZ]}
classes: {pilot: {}, medic: {}}
tasks:
  hack: wits
  fly: {attribute: nerve, scores: {pilot: 60 70 80}}
saves:
  vacuum: grit
  panic: {dice: 2d10, roll: at least, scores: {medic: {1: 12, 3: 10}, anyone: 14}}
finesse:
  dice: d100
  tasks: {lock: {check: hack}, trap: {check: hack}, disguise: null, poison: null}
"""


@pytest.mark.parametrize("case", cases("presets.tsv"), ids=lambda it: it["preset"] + it["line"])
def test_the_published_chances(table, case):
    table(f"/rules set preset {case['preset']}")
    if case["sheet"]:
        table(f"/char new {case['sheet']}", by="kay")
    for line in (case["line"], f"/odds {case['line'][1:]}"):
        assert table(line, by="kay").result["chance"] == pytest.approx(
            float(case["chance"]), abs=1e-6
        )


@pytest.mark.parametrize("preset", PRESETS)
@settings(max_examples=60)
@given(data=st.data())
def test_the_odds_are_what_the_roller_does(preset, data):
    rules = preset_house(preset).rules
    draw, dice = data.draw, LoadedDice()
    scores = {name: draw(st.integers(1, 22)) for name in rules.attributes}
    classes = dict.fromkeys(draw(st.lists(st.sampled_from([*rules.classes, "bard"]), max_size=1)))
    sheet = Sheet("Kay", scores, draw(st.integers(1, 15)), classes, unlisted=("bard",))
    subjects = [{"task": it} for it in rules.tasks] + [{"threat": it} for it in rules.saves]
    subject = draw(st.sampled_from([*subjects, {"attribute": "str"}]))
    edge = draw(st.sampled_from([None, "advantage", "disadvantage"]))
    line = Line(**subject, harder=draw(st.integers(-2, 2)), edge=edge)
    try:
        check = build_check(line, sheet, rules, SAVE if "threat" in subject else CHECK)
    except Refusal:
        assert rules.saves[subject["threat"]].scores  # only a save by class can be refused
        return
    faces = range(1, check.dice.sides + 1)
    throws = list(itertools.product(faces, repeat=2 if check.edge else check.dice.number))
    passed = sum((dice.load(*it), roll_check(check, dice).success)[1] for it in throws)
    assert check.chance == pytest.approx(passed / len(throws))


@pytest.mark.parametrize(
    "rules", [*(f"preset: {it}" for it in PRESETS), STARFARERS], ids=[*PRESETS, "own"]
)
def test_helps_examples_and_the_failure_table_work_in_each_game(table, rules):
    table.rules(rules)
    for name in (it for it, command in COMMANDS.items() if command.patterns):
        for line in table(f"/help {name}").text.splitlines():
            if line.startswith(f"/{name} "):
                assert "not counted" not in table(line).text, line
    example = table("/help pick").text.splitlines()[1].replace("iron", "oak")
    sides = int(table(f"/odds {example[1:]}").result["dice"].partition("d")[2])
    assert table(example.replace("patient", "careful"), sides, FACE["X"]).result["failure"] == "X"


def test_a_game_of_ones_own(table):
    table.rules(STARFARERS)
    rolled = table("/char roll Vega, pilot", *[10] * 6, by="kay").result
    assert rolled == {"scores": {"grit": 45, "wits": 45, "nerve": 45}}
    table("/char set level 2, WZ 99", by="kay")
    chances = {
        "check fly": 0.7, "check fly harder": 0.6, "check hack": 0.95, "check grit -60": 0.05,
        "save vacuum vs 5hd": 0.4, "save panic": 0.28, "save medic 3, panic +1": 0.72,
        "check fly, medic": 0.45,
    }  # fmt: skip
    assert {it: table(f"/{it}", by="kay").result["chance"] for it in chances} == pytest.approx(
        chances
    )
    assert "/check nerve" in table.suggests("/check ne", by="kay")
    assert not any("dex" in it for it in table.suggests("/check d", by="kay"))
    assert (
        "1 unchanged"
        in table(f"/char import {table('/char export', by='kay').files[0]}", by="kay").text
    )


def test_a_save_that_must_come_out_high(table):
    table("/rules set preset B/X")
    table("/char new Odo, cleric 5, wis 15", by="kay")
    heard = table("/save vs dragon breath +2 adv", 3, 12, by="kay")
    assert heard.result["success"] and "needed 12 or more" in heard.text
    table("/call save poison -1")
    assert table("/press Roll", by="kay").result["target"] == 10
    assert "Impossible" in table("/check pick locks", by="kay").text


def test_the_lower_of_two_successes_wins(table):
    table("/rules set preset mausritter")
    assert table("/contest A str 15 vs B str 5", 6, 4).result["winner"] == 1
    assert table("/char roll Pip", *[1, 6, 5] * 3, by="kay").result["scores"]["wil"] == 11


def test_sheets_are_kept_whole_through_a_change_of_game(table):
    table.party()
    before = table("/char show Pete").text
    table("/rules set preset cairn")
    assert "ℹ️" not in table("/save str", by="pete").text
    file = table("/char export", by="pete").files[0]
    assert "1 unchanged" in table(f"/char import {file}", by="pete").text
    table("/rules undo")
    assert table("/char show Pete").text == before


def test_own_attributes_need_their_own_tasks(table):
    assert "replaces: [tasks, saves]" in table.refuses("/rules set attributes [body, mind]").text
    assert "on a sheet" in table.refuses("/rules set attributes [str, gold]").text
    assert "bx" in table.refuses("/rules set preset gurps").text
