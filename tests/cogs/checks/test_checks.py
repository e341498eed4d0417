"""/check and /save."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.declarations import COMMANDS
from tests.support.databases import new_table
from tests.support.table import DATA, cases


@pytest.mark.parametrize("case", cases("checks.tsv"), ids=lambda case: case["line"])
def test_cases(table, case):
    result = table(case["line"]).result
    assert (result["target"], result["dice"]) == (int(case["target"]), case["dice"])
    assert result["chance"] == pytest.approx(float(case["chance"]), abs=1e-6)


def test_refused_cases_roll_nothing(table):
    for line in (DATA / "refused.txt").read_text().splitlines():
        table.refuses(line)
    assert "Nothing has been rolled" in table("/log show").text


def test_the_headline_shows_verdict_roll_odds_sum_and_what_did_not_count(table):
    verdict, roll, working, note = (
        table("/check dex 12 level 4 vs 2hd armor chain", 5).to("table").splitlines()
    )
    assert "Success by 3" in verdict
    assert roll == "🎲 5 on d20, needed 8 or less (40%)"
    assert working == "DEX 12 − 2 foe's HD − 2 chain"
    assert "Level 4 not added: no class ability was named" in note


TARGETS = {
    12: [
        "dex12", "dex:12", "DEX=12", "dexterity 12", "12 dex", "dex  12.", "ｄｅｘ　１２",
        "dex of 12", "dex 12 no armor", "dex 12 vs 1/2hd", "dex 12 vs .5hd",
        "dex 12 pull the lever", "dex 12 lift the ring", "dex 12 level 4 sneak past the elf",
        "dex 12 climb the chain", "dex 12 avoid the pressure plate",
        "dex 12 thief 4 sneak unskilled", "dex 12 # chain +3", "dex 12 second try",
        "dxe 12", "sneak 12", "dex 12 not skilled", "dex 12 sneak — 2nd try", "dex 12 adv",
        "dex 12 climb the easy way",
    ],
    10: [
        "dex 12 vs 2", "dex 12 vs. 2 HD", "dex 12 versus hd 2", "dex 12 against level 2",
        "dex 12 vs 2nd level", "dex 12 vs 2+1hd", "dex 12 vs 2hd+1", "dex 12 vs 2**hd",
        "dex 12 vs 2 + 1 hit dice", "dex 12 vs 2 H.D.", "dex 12 vs goblins 2hd",
        "dex 12 vs a 2nd-level mage", "dex 12 vs mage 2", "dex 12 – 2", "dex 12 -1 -1",
        "dex 12 armour chainmail", "dex 12 chain mail", "dex 12 wearing chain",
        "dex 12 harder", "dex 12 level 4 sneak vs 2hd thief",
        "sneak past the guards, chain, dex 12", "dex 12 2hd", "dex 12 minus 2",
    ],
    11: ["dex 12 ring mail", "dex 12 vs 2hd +1", "dex 12 vs 1½hd"],
    16: [
        "dex 12 thief 4 sneak", "dex 12 lvl 4 skilled", "L4 rogue stealth dex 12",
        "lv4 halfling hide dex 12", "level 4 thief 12 dex sneaking",
        "thief 12 dex sneak level 4", "4th level thief, 12 dex, climb walls",
        "wis 12 cleric 4 turn the undead", "wis 12 thief 4 search for traps",
        "str 12 thief 4 climb", "str 9 dex 12 cha 13 thief 4 sneak",
    ],
    14: ["dex 12 sneak vs 2hd thief 4", "dex 12 easier", "dex 12 sneak vs 2hd thief level 4"],
}  # fmt: skip


def test_spellings(table):
    found = {
        line: table(f"/check {line}").result["target"]
        for lines in TARGETS.values()
        for line in lines
    }
    assert found == {line: target for target, lines in TARGETS.items() for line in lines}


@pytest.mark.parametrize(
    "line, offer",
    [
        ("dex 12 chian", "/check dex 12 chain"),
        ("dex 12 level 4 rouge sneak", "/check dex 12 level 4 rogue sneak"),
        ("dex 12 vs 3 goblins", "/check dex 12 vs 3hd goblins"),
        ("dex 12 chain plate", "/check dex 12 {chain} plate"),
        ("dex 12 4d6 rolled 6+6+6+6", "/check dex 12 4d6 rolled 24"),
        ("dex 12 vs ogre 4+1", "/check dex 12 vs ogre 4+1hd"),
        ("dex 12 difficult adv", "/check dex 12 difficult, easier"),
        ("str 11 2d20kl1", "/check str 11 adv"),
        ("con 12 level 1 vs poison", "/save con 12 level 1 vs poison"),
    ],
)
def test_a_refusal_offers_the_corrected_line(table, line, offer):
    assert f"→ {offer}" in table.refuses(f"/check {line}").text.splitlines()


@pytest.mark.parametrize(
    "line",
    [
        "", "dex 0", "dex 12.5", "dex 12 level 100", "dex 12 +100", "dex 12 vs 100hd",
        "dex 12 d100", "dex 12 str 9", "dex 12 thief sneak", "dex 12 easier harder",
        "dex 12 blind private", "dex 12 rolled 21", "dex 12 armor scale",
        "dex 12 rolled 5 blind", "dex 12 as Nobody", "dex 12 " + "x" * 1000,
    ],
)  # fmt: skip
def test_refusals(table, line):
    assert table.refuses(f"/check {line}").result == {}


def test_a_correction_runs_once_from_its_button(table):
    table.refuses("/check dex 12 chian", by="pete")
    table.refuses("/press chain", by="joe")
    assert table("/press chain", by="pete").result["target"] == 10
    table.refuses("/press chain", by="pete")


@pytest.mark.parametrize(
    "line, said",
    [
        ("/check str 14 chain", "Chain not counted"),
        ("/check str 14 20 min", "not counted: no clock is moved"),
        ("/check str 14 easy easier", "the ladder ends there"),
        ("/check dex 12 fighter 4 sneak", "not of fighter"),
        ("/check dex 12 vs guards", "nothing is subtracted"),
        ("/check dex 12 pick locks", "/pick"),
        ("/check dex 12 +2 [rope] # up we go", "+ 2 rope"),
        ("/check dex 12 rolled 8", "8 on d20 (own dice)"),
        ("/save dex 12 level 1 skilled", "“skilled” not counted"),
        ("/save cha 9 level 1 charm vs level 6 mage", "charm (mage)"),
        ("/save con 9 level 1 vs 9hd dragon's breath", "CON replaces the usual DEX"),
    ],
)
def test_every_word_is_accounted_for(table, line, said):
    assert said in table(line).to("table")


@pytest.mark.parametrize(
    "line, rolled, success",
    [
        ("climb dex 12 thief 4 routine", False, True),
        ("climb dex 12 fighter 4 routine", True, True),
        ("climb dex 12 thief 4 expert", True, True),
        ("climb dex 12 fighter 4 expert", False, False),
        ("turn undead wis 12 fighter 4", False, False),
        ("turn undead wis 12 cleric 4 routine", True, True),
    ],
)
def test_niche_protection(table, line, rolled, success):
    result = table(f"/check {line}", 1).result
    assert (result["total"] is not None, result["success"]) == (rolled, success)


def test_specialist_scores(table):
    bases = {
        dex: table(f"/check dex {dex} level 0 skilled difficult").result["target"]
        for dex in range(7, 20)
    }
    assert list(bases.values()) == [13, 13, 14, 14, 14, 15, 15, 15, 16, 16, 17, 18, 19]
    assert table("/save dex 8 thief 1 difficult").result["target"] == 9


@pytest.mark.parametrize(
    "rule, line, expected",
    [
        ("ties_succeed no", "/check str 14", {"target": 13}),
        ("level_bonus always", "/check str 14 level 2", {"target": 16}),
        ("check_dice 3d6", "/check dex 8 thief 1 sneak", {"target": 9, "dice": "3d6"}),
        ("check_dice 3d6", "/check dex 8 easier", {"target": 10, "dice": "3d6"}),
        ("check_dice standard", "/check dex 8 thief 1 sneak", {"target": 14, "dice": "3d6"}),
        ("check_dice arduous", "/save dex 8 level 1", {"dice": "1d20"}),
        ("save_dice 3d6", "/save dex 8 level 2", {"dice": "3d6", "chance": 0.5}),
        ("naturals on", "/check str 30 rolled 20", {"success": False, "chance": 0.95}),
        ("naturals on", "/check str 1 -5 rolled 1", {"success": True, "chance": 0.05}),
        ("naturals on", "/check str 30 4d6 rolled 20", {"success": True, "chance": 1}),
        ("armor scale -3", "/check dex 12 scale mail", {"target": 9}),
        ("classes bard listen, disguise", "/check wis 9 bard 3 listen", {"target": 12}),
    ],
)
def test_house_rules_change_the_check(table, rule, line, expected):
    table(f"/rules set {rule}")
    assert table(line).result.items() >= expected.items()


def test_odds_and_own_dice_can_be_turned_off(table):
    table.rules("show_odds: off\nown_dice: no")
    assert "%" not in table("/check str 14").text
    table.refuses("/check str 14 rolled 3")


PIECES = """
dex str 12 4 0 100 level L vs hd 2hd 3+1 1/2 ½ chain mail armor in no thief elf sneak poison pick
locks as the a rolled blind private routine expert easier arduous 4d6 d20 +2 -1 [x] " # , . :
@pete Joe min careful oil chest kind damage note 6x ! ( ) ; <= k3 null [ ] { } category public *
\\ é 9999999999
"""
LINES = st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=4), max_size=8).map(" ".join)


@settings(max_examples=8)
@given(st.lists(LINES, min_size=12, max_size=12))
def test_any_line_gives_a_result_or_one_of_our_refusals(lines):
    with new_table() as table:
        table("/char new Joe, thief 4, dex 12 str 9")
        for name in (name for name, it in COMMANDS.items() if it.takes and it.option != "file"):
            for line in lines:
                heard = table.type(f"/{name} {line}")
                assert heard.messages
                assert heard.ok or heard.text.startswith(("⚠️", "👀"))


def test_a_question_shows_each_target_and_is_asked_only_if_they_differ(table):
    table.party()
    asked = table.refuses("/save vs hold person level 6", by="pete")
    assert asked.offers == ["Mine · 19", "The foe's · 11"]
    assert table("/press The foe's", by="pete").result["target"] == 11
    assert table.refuses("/check climb the wall in plate", by="pete").offers == [
        "It is only a label · 16",
        "Count “plate” · 12",
    ]
    assert table("/check listen at the wall in plate", by="pete").result["target"] == 14
    assert table("/save vs poison level 3 con 12", by="kay").result["target"] == 15


def test_a_line_with_no_subject_offers_the_attributes_that_the_sheet_has(table):
    table("/char new Kay, str 9 dex 14, chain", by="kay")
    assert table.refuses("/check juggle", by="kay").offers == ["STR · 9", "DEX · 12"]
    assert "juggle" in table("/press DEX", by="kay").to("table")


def test_trying_the_answers_leaves_no_trace(table):
    table.party()("/turn light torch")
    before = table("/log export").files[0].read_text()
    table.refuses("/pick gate", by="pete")
    assert table("/log export").files[0].read_text() == before
    assert "the clock starts" in table("/turn show").text
    assert "No locks" in table("/lock list").text


@pytest.mark.parametrize(
    "line, faces, total, chance",
    [
        ("/check dex 10 adv", [15, 4], 4, 0.75),
        ("/check dex 10 with disadvantage", [15, 4], 15, 0.25),
        ("/save dex 9 level 1 advantage", [11, 10], 10, 0.75),
    ],
)
def test_advantage_takes_the_better_outcome(table, line, faces, total, chance):
    heard = table(line, *faces)
    assert (heard.result["total"], heard.result["chance"]) == (total, pytest.approx(chance))
    assert f"{faces[0]} {faces[1]}, needed 10" in heard.to("table")
    assert table(f"/odds {line[1:]}").result["chance"] == pytest.approx(chance)


@pytest.mark.parametrize(
    "line, said",
    [
        ("/check str 15 (+1)", "“(+1)” not counted"),
        ("/check str 18/76", "“18/76” counts as 18"),
        ("/check wis 15 vs HD 9** (+8)", "“(+8)” not counted"),
        ("/save poison con 9 level 1 vs ghoul", "nothing is subtracted"),
        ("/check theif 3 dex 14 climb", "“theif” is read as “thief”"),
    ],
)
def test_what_books_print_is_named_as_not_counted(table, line, said):
    assert said in table(line).to("table")


@pytest.mark.parametrize("words", ["nat 3", "I got 3"])
def test_a_roll_of_ones_own_in_other_words_is_asked_about(table, words):
    table.refuses(f"/check dex 12 {words}")
    assert table("/press Rolled 3").result["total"] == 3
    assert table("/check dex 12 I got 3 sacks", 9).result["total"] == 9
