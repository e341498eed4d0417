"""/char import and /char export."""

import csv
import io

import pytest

CLEAN = "Name,Class,Level,STR,DEX,Armor\nJosé,fighter,4,14,12,chain\nPete,thief,4,9,12,leather\n"


def imported(table, content, **more):
    return table.type(f"/char import {table.file(content)}", **more)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";"),
        "# Us\n\n"
        + CLEAN.replace(",", " | ").replace("Armor\n", "Armor\n---|:--|--:|---|---|---\n"),
        CLEAN.replace("\n", "\r"),
        "Our party, 2027\n\n"
        + CLEAN.replace("\nP", "\n,,,,,\nRetainers,,,,,\nP")
        + "Total,,8,23,24,\n",
        CLEAN.replace("DEX", " Dexterity (DEX)")
        .replace("chain", "Chain Mail")
        .replace("14", "14.0")
        .replace("thief", "ROGUE"),
        CLEAN.replace("Level,", "").replace(",4,", " 4,"),
    ],
)
def test_it_reads_what_spreadsheets_save(table, content):
    assert "2 new" in imported(table, content).text
    assert "2 unchanged" in imported(table, CLEAN).text


def test_utf8_is_never_taken_for_something_else(table):
    assert "Иван" in imported(table, "Name,Class,Level\r\nИван,thief,4\r\nBob,fighter,2\r\n").text


def test_what_has_no_field_is_kept_in_the_notes(table):
    heard = imported(table, "Name,HP,STR,Alignment,Items,\nJoe,8,14,lawful,sword +1,x\n")
    assert "Ignored: column 6" in heard.text
    assert "Kept in the notes: column “Alignment” and items that change no attribute" in heard.text
    assert "Alignment: lawful; sword +1" in table("/char show").text


def test_a_markdown_table_with_the_players_names(table):
    table("/char new Old, str 9", by="dana")
    rows = """| Name | Character | Class | Level | DEX | Armor | HP |
| :-- | :-- | :-- | --: | --: | --- | --- |
| Dana | **Osk** | thief | 2 | 14 (+1) | Leather + shield | 7/9 |
| Lee | Pim | bard | 1 | 11 | none | 4 |"""
    assert "The house rules have no bard" in imported(table, rows).text
    osk = table("/char show Osk", by="dana").text
    assert all(it in osk for it in ("level 2 thief, leather, shield", "DEX 14", "7/9 hp"))
    assert table("/check sneak as Pim").result["target"] == 11


@pytest.mark.parametrize("name, encoding", [("Яромир", "cp1251"), ("José", "cp1252")])
def test_a_file_that_is_not_unicode_is_shown_before_it_is_stored(table, name, encoding):
    table(f"/char new {name}, thief 1")
    asked = imported(table, f"Name,Class,Level,DEX\r\n{name},thief,2,14\r\n".encode(encoding))
    assert all(it in asked.text for it in (name, "Windows-125", "CSV UTF-8"))
    assert "level 1 → 2" in table("/press Import").text
    assert "level 1" in table("/char list").text
    table("/press Overwrite")
    assert table("/check sneak").result["target"] == 16


def test_one_reply_names_every_fault(table):
    said = imported(table, CLEAN + "Kay,theif,4,120,9,\nLu,thief,x,9,9,tin\n").text
    places = ("4, column Class", "4, column STR", "5, column Level", "5, column Armor")
    assert [it for it in places if f"Row {it}" not in said] == []


@pytest.mark.parametrize(
    "content, where",
    [
        (CLEAN + "Kay,thief,4,120,9,\n", "Row 4, column STR"),
        (CLEAN + "Kay,theif,4,9,9,\n", "Row 4, column Class"),
        (CLEAN + "pete,thief,4,9,9,\n", "Row 4, column Name"),
        (CLEAN + ",thief,4,9,9,\n", "Row 4, column Name"),
        (CLEAN + "Kay,thief,4,9,9,chain,extra\n", "Row 4 has more cells"),
        (CLEAN.replace("chain", '"chain'), "never closed"),
        (CLEAN + "Name,Race\nKay,elf\n", "different headings"),
        (CLEAN.replace("STR", "Strenght"), "did you mean strength"),
        ("Name,Joe,Bob\nClass,thief,fighter\nSTR,9,15\n", "down the side"),
        ("a,b\n1,2\n", "no row of headings"),
        (b"PK\x03\x04\x00\x00", "not a text file"),
    ],
)
def test_an_import_is_all_or_nothing(table, content, where):
    heard = imported(table, content)
    assert not heard.ok
    assert where in heard.text
    assert "No characters yet" in table("/char list").text


def test_it_asks_before_overwriting_and_keeps_what_has_no_column(table):
    imported(table, CLEAN)
    assert "DEX 12 → 16" in imported(table, "name,dex\nPete,16\nKay,9").text
    assert "Kay" not in table("/char list").text
    table("/press Overwrite")
    assert table("/check sneak as Pete").result["target"] == 20


def test_an_export_has_no_formulas_and_imports_back_unchanged(table):
    table.party()
    for name in ("=SUM(A1)", "+1", "@cmd", "'=x", "a;=b"):
        table(f'/char new "{name}", str 9+2 [-belt], elf', by="kay")
    table("/char set Joe, fighter/bard 4/2, hp 3/9, AC -1, plate +1, shield, axe, 5 gp, 9 xp # odd")
    export = table("/char export").files[0].read_bytes()
    cells = [
        cell
        for row in csv.reader(io.StringIO(export.decode("utf-8-sig")))
        for cell in row
        if cell != "-1"
    ]
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    assert "0 new, 0 changed, 7 unchanged" in imported(table, export).text
    for line in ("/game new Other", "/game bind Other", "/gm claim"):
        table(line)
    assert "7 new" in imported(table, export).text
    assert table("/char export").files[0].read_bytes() == export


def test_only_a_gm_imports_for_others(table):
    table.party()
    imported(table, "name,player,str\nMule,Joe,18\nJoe,Joe,3", by="pete")
    assert table("/check str", by="joe").result["target"] == 14
    imported(table, "name,player,str\nDog,Joe,7")
    assert "Dog" in table("/char list", by="joe").text
    assert "Mule" not in table("/char list", by="joe").text


@pytest.mark.parametrize("gold", ["1200", "1.200", "1,200", "1 200", "1'200"])
def test_thousands_are_read_however_they_are_grouped(table, gold):
    table(f"/char import {table.file(f'Name;Gold{chr(10)}Kay;{gold}')}")
    assert "1,200 gp" in table("/char show Kay").text


def test_a_huge_import_is_one_entry_in_the_log_and_is_undone_whole(table):
    def file(level):
        rows = (f"Hero {at},<@{500 + at}>,thief,{level}" for at in range(101))
        return "\n".join(["Name,Player,Class,Level", *rows])

    assert "101 new" in imported(table, file(1)).text
    imported(table, file(2))
    assert "101 changed" in table("/press Overwrite").text
    log = table("/log show", by="pete").text
    assert log.count("imported over 100 sheets") == 2
    assert "Hero" not in log
    table("/undo")
    table("/press Undo")
    assert "101 unchanged" in imported(table, file(1)).text


def test_one_file_can_bury_a_character_and_bring_the_heir(table):
    imported(table, "Name,Class,Level,DEX\nPete,thief,4,12", by="ann")
    file = "Name,Class,Level,DEX,Status\nWat,thief,1,9,\nPETE,thief,4,12,dead\nOdo,thief,1,15,"
    imported(table, file, by="ann")
    table("/press Overwrite", by="ann")
    assert table("/check dex", by="ann").result["target"] == 9


@pytest.mark.parametrize(
    ("armor", "shield", "shown"),
    [
        ("chain", "Shield +1", "chain, shield +1"),
        ("chain + shield +1", "yes", "chain, shield +1"),
        ("chain", "X", "chain, shield\n"),
        ("chain", "tower", "Shield: tower"),
    ],
)
def test_a_shield_keeps_its_bonus_and_its_words(table, armor, shield, shown):
    imported(table, f"Name,Armor,Shield\nKay,{armor},{shield}")
    assert shown in table("/char show Kay").text
    (export,) = table("/char export").files
    assert "1 unchanged" in table(f"/char import {export}").text


def test_a_bare_bonus_under_shield_is_asked_about(table):
    assert "“shield +1” for a magic one" in imported(table, "Name,Shield\nKay,+1").text


@pytest.mark.parametrize("column, cell", [("Retainer", "yes"), ("Status", "Henchman")])
def test_a_retainer_listed_first_does_not_lead(table, column, cell):
    imported(table, f"Name,STR,{column}\nWat,12,{cell}\nHilda,16,", by="ann")
    assert table("/party").result["party"] == ["Hilda", "Wat"]
    assert table("/check str", by="ann").result["target"] == 16


def test_a_character_that_was_handed_over_is_updated_and_not_made_again(table):
    file = "Name,Player,HP\nHilda,Annie,18"
    assert "I don't know Annie" in imported(table, file).text
    table("/char set Hilda @ann")
    again = imported(table, file).text
    assert "1 unchanged" in again and "don't know" not in again


def test_a_second_character_of_one_name_is_asked_about(table):
    table("/char new Hilda, hp 18", by="ann")
    table("/char new Odo, hp 8", by="bob")
    asked = imported(table, "Name,Player,HP\nHilda,bob,18")
    assert "@ann keeps theirs" in asked.text
    assert table("/char list").text.count("Hilda") == 1
    assert "1 new" in table("/press Import").text
