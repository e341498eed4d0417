"""Random tables as GMs keep them."""

import pytest

from rules.house.table_files import read_tables

BOG = {"bog": {"dice": "1d6", "entries": {"1-4": "moss", "5": "a newt, asleep", "6": "d4 geese"}}}
MARKDOWN = """# Moor finds

Roll when they dig.

| d6 | Find |
|:-:|---|
| 1–5 | heather |
| 6 | 1d8 – 1 hares |

## Moor foes

| 2d6 | Foe |
|---|---|
| 2–8 | Wolf (HD 2, AC 7, #AT 2, D 1d3/1d3) with 1d4 cubs |
| 9–12 | **(1d6+2)x50** bees |
"""


@pytest.mark.parametrize(
    "name, text",
    [
        ("bog.txt", "1-4 moss\n5 a newt, asleep\n6 d4 geese"),
        ("x.txt", "Bog (1d6)\n\n1 - 4. moss\n\n5) a newt,\n   asleep\n6: d4 geese\n"),
        ("x", "Bog:\n01–04\tmoss\n05\ta newt, asleep\n06\td4 geese"),
        ("Bog.csv", 'Roll,Find\n1-4,moss\n\n5,"a newt, asleep"\n6,d4 geese'),
        ("bog.csv", 'sep=,\nFind,Roll\nmoss,1-4\n"a newt, asleep",5\nd4 geese,6'),
        ("bog.csv", "By;Ann\nOn;Monday\nRoll;Find\n1-4;moss\n5;a newt, asleep\n6;d4 geese"),
        ("x.csv", "Bog;\n;\n1d6;Find\n1-4;moss\n5;a newt, asleep\n6;d4 geese"),
        (
            "x.md",
            "Bog\n===\n1d6 | Find | State\n--|--|--\n"
            "1-4 | *moss* |\n5 | a [newt](x) | asleep\n6|d4 geese|",
        ),
    ],
)
def test_one_table_in_many_forms(name, text):
    assert read_tables(text, name).tables == BOG


@pytest.mark.parametrize(
    "text, table",
    [
        ("3 goblins\nan ogre\n2d4 rats", {"entries": ["3 goblins", "an ogre", "2d4 rats"]}),
        ("- 3 goblins\n- an ogre", {"entries": ["3 goblins", "an ogre"]}),
        ("1-6 a\n7-0 b", {"dice": "1d10", "entries": {"1-6": "a", "7-10": "b"}}),
        ("01-95 a\n96-00 b", {"dice": "1d100", "entries": {"1-95": "a", "96-100": "b"}}),
        ("00-49 a\n50-99 b", {"dice": "1d100-1", "entries": {"0-49": "a", "50-99": "b"}}),
        ("2-6 a\n7-12 b", {"dice": "2d6", "entries": {"2-6": "a", "7-12": "b"}}),
        ("11-36 a\n41-66 b", {"dice": "d66", "entries": {"11-36": "a", "41-66": "b"}}),
    ],
)
def test_the_dice_follow_from_the_rows(text, table):
    assert read_tables(text, "t.txt").tables == {"t": table}


def test_an_import_adds_its_tables_and_leaves_all_else(table):
    table.rules("# mine\ncontest: higher_score\ntables:\n  crypt: [rats]  # old\n")
    heard = table(f"/rules import {table.file(MARKDOWN, 'moor.md')}")
    assert heard.audiences == ["gm"] and "Roll when they dig" in heard.text
    assert table("/table moor finds", 6, 1).result == {"total": 6, "text": "0 (1d8 - 1) hares"}
    wolf = "Wolf (HD 2, AC 7, #AT 2, D 1d3/1d3) with 3 (1d4) cubs"
    assert table("/table moor foes", 1, 1, 3).result["text"] == wolf
    assert table("/table moor foes", 6, 6, 6).result["text"].startswith("400 ")
    assert table("/rules export").files[0].read_text("utf-8").startswith("# mine\ncontest: higher")
    assert (
        "This replaces"
        in table(f"/rules import {table.file('1 a' + chr(10) + '2 b', 'crypt.txt')}").text
    )
    assert table("/table crypt").result["text"] == "rats"
    table("/press Import")
    assert table("/table crypt", 2).result["text"] == "b"


@pytest.mark.parametrize(
    "text, cause",
    [
        ("1-4 a\n6 b", "gap"), ("1-4 a\n4-6 b", "overlaps"), ("1 a\n2 b\n1 c\n2 d", "two rows"),
        ("Roll;What\n1-Feb;a\n3;b\n4;c", "date"), ("3-7 a\n8-11 b", "which dice"),
    ],
)  # fmt: skip
def test_a_fault_is_named(table, text, cause):
    assert cause in table.refuses(f"/rules import {table.file(text, 't.txt')}").text


@pytest.mark.parametrize(
    "yaml, question",
    [
        ("{dice: 1d4, entries: {1-4: a, 5-6: b}}", "cannot reach 5-6"),
        ("\n    - a wolf, HD 2 #AT 1\n    - a bat", "#AT 1"),
        ("[1-5 fog, 7 hail]", "do not follow on"),
    ],
)
def test_a_doubt_is_asked_about_once(table, yaml, question):
    assert question in table.rules(f"tables:\n  sky: {yaml}").text
    table.refuses("/table sky")
    table("/press Import")
    assert "House rule set" in table("/rules set naturals yes").text


@pytest.mark.parametrize(
    "written, faces, text",
    [
        ("[1-5 fog, 6 hail]", [5], "fog"), ("[1 orc, 2 rats]", [2], "2 rats"),
        ("[2d4 bats (HD 1, AC 7), mud]", [1, 1, 1], "2 (2d4) bats (HD 1, AC 7)"),
        ("[a cat dmg 1d3/1d3]", [1], "a cat dmg 1d3/1d3"),
        ("[2d6 damage]", [1, 1, 1], "2 (2d6) damage"),
        ("[level 2 - 1d6 rats]", [1, 4], "level 2 - 4 (1d6) rats"),
        ("{dice: 1d66, entries: {11-36: a, 41-66: b}}", [4, 1], "b"),
    ],
)  # fmt: skip
def test_entries_in_yaml(table, written, faces, text):
    table.rules(f"tables:\n  sky: {written}")
    assert table("/table sky", *faces).result["text"] == text


def test_a_row_is_added_and_the_wandering_table_switched_without_retyping(table):
    table("/rules set tables crypt [rats, bats]")
    table("/rules table crypt: a ghoul #AT 3")
    assert table("/table crypt", 3).result["text"] == "a ghoul #AT 3"
    assert "which totals" in table.refuses("/rules table reaction: Flees").text
    table("/rules table reaction")
    table("/press Add a row 7: Flees")
    assert [table("/table reaction", 3, it, by="kay").result["text"][:4] for it in (3, 4, 5)] == [
        "Wary",
        "Flee",
        "Wary",
    ]
    table("/rules table")
    table("/press crypt")
    table("/press Use for wandering monsters")
    assert "rats" in table("/turn next 2", 1, 1).to("gm")


def test_tables_side_by_side_are_not_read_as_one(table):
    file = table.file("| d6 | Sky | d6 | Wind |\n|-|-|-|-|\n| 1-6 | sun | 1-6 | calm |", "road.md")
    assert "side by side" in table.refuses(f"/rules import {file}").text
