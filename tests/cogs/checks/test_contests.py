"""/contest."""

import pytest

from tests.support.table import cases


@pytest.mark.parametrize("case", cases("contests.tsv"), ids=lambda case: " ".join(case.values()))
def test_cases(table, case):
    table(f"/rules set contest {case['contest']}")
    first, second = (f"str {case[f'{side}_target']}" for side in ("first", "second"))
    result = table(
        f"/contest {first} rolled {case['first_roll']} vs {second} rolled {case['second_roll']}"
    ).result
    assert result["winner"] == (int(case["winner"]) if case["winner"] else None)
    assert len(result["rounds"]) == 1
    chances = table(f"/odds contest {first} vs {second}").result["chances"]
    assert chances[0] == pytest.approx(float(case["first_wins_in_the_end"]), abs=1e-6)


def test_the_arm_wrestle_rolls_on_through_a_stalemate_and_a_tie(table):
    heard = table("/contest Joe str 14 vs Pete str 9", 18, 12, 10, 5, 11, 8)
    assert heard.result == {"winner": 0, "rounds": [[18, 12], [10, 5], [11, 8]]}
    assert "Joe wins\nBy the greater margin, 3 to 1" in heard.text


@pytest.mark.parametrize(
    "rule, line, winner",
    [
        ("higher_roll", "str 25 rolled 10 vs str 18 rolled 14", 0),  # 10 + 5 over the die
        ("higher_roll", "str 14 rolled 12 vs str 14 3d6 rolled 4", 1),  # unlike dice
        ("higher_score", "str 14 rolled 12 vs str 14 rolled 4", 1),
        ("margin", "sneak dex 12 thief 4 rolled 10 vs listen wis 9 elf 6 rolled 10", 0),
    ],
)
def test_double_successes(table, rule, line, winner):
    table(f"/rules set contest {rule}")
    assert table(f"/contest {line}").result["winner"] == winner


def test_a_pause_waits_for_one_of_the_sides(table):
    table("/rules set stalemate pause")
    assert table("/contest Joe str 14 vs Pete str 9", 20, 20, by="joe").buttons == ["Next round"]
    table.restart()
    table.refuses("/press Next round", by="stranger")
    assert table("/press Next round", 20, 1, by="joe").result == {"winner": 1, "rounds": [[20, 1]]}
    table.refuses("/press Next round", by="joe")


def test_hopeless_and_endless_contests(table):
    assert table("/contest str 1 -5 vs str 2 arduous").result == {"winner": None, "rounds": []}
    draw = table("/contest str 1 vs str 1", *[20] * 200)
    assert (draw.result["winner"], len(draw.result["rounds"])) == (None, 100)
    assert "A draw" in draw.text


@pytest.mark.parametrize(
    "line",
    ["str 14", "str 14 vs", "str 9 vs str 9 vs str 9", "str 14 expert vs str 9", "str 14 vs Pete"],
)
def test_refusals(table, line):
    assert table.refuses(f"/contest {line}").result == {}


def test_a_mentioned_side_rolls_from_its_own_sheet(table):
    table.party()("/contest str vs @pete", by="joe")
    table.refuses("/press Roll", by="joe")
    assert "Sneaky Pete needs 9" in table("/press Roll", 11, 8, by="pete").text
    table("/contest sneak @pete vs @joe listen")
    assert table("/press Roll", 16, 11).result["winner"] == 0  # the GM, for both


def test_a_blind_contest_reaches_only_the_gm(table):
    table.party()("/contest str blind vs @pete", by="joe")
    heard = table("/press Roll", 11, 8, by="pete")
    assert "wins" in heard.to("gm")
    assert "wins" not in heard.to("table") + heard.to("pete") + table("/log show", by="joe").text


@pytest.mark.parametrize("line", ["str vs Joe", "arm wrestle @joe str", "str vs @joe as Pete"])
def test_a_challenge_as_people_type_it(table, line):
    table.party()(f"/contest {line}", by="pete")
    assert "Joe needs 14" in table("/press Roll", by="joe").text


def test_bare_numbers_are_targets(table):
    assert table("/contest 14 vs 9", 11, 8, by="kay").result["winner"] == 0


@pytest.mark.parametrize("way", ["blind", "private"])
def test_a_gms_hidden_contest_leaves_no_public_trace(table, way):
    assert table(f"/contest dex 12 vs wis 10 {way}").audiences == ["gm"]


def test_whoever_is_challenged_sees_the_figures_typed_for_them(table):
    assert "For @joe: str -10" in table("/contest str 9 vs @joe str -10", by="pete").to("table")
    assert "For" not in table("/contest str 9 vs @joe str", by="pete").text
    assert "Only the GM" in table.refuses("/contest str 9 vs @joe str rolled 20", by="pete").text
