"""/rules."""

import pytest

from rules.house.document import read_document
from rules.house.files import RuleFiles
from rules.house.layers import default_text
from tests.example_config import example_text
from tests.support.table import ROOT, Table


def exported(table):
    return table("/rules export").files[0].read_text("utf-8")


def test_the_example_file_is_the_defaults(table):
    assert (ROOT / "config.example.yaml").read_text("utf-8") == example_text()
    assert "No value is different" in table.rules(example_text()).text
    assert not read_document(example_text()).value  # so a copy pins nothing
    assert "No value is different" in table.rules(default_text()).text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_values_are_read_as_people_write_them(table, encoding):
    yaml = """# Café rules
Contest: Higher-Score
Naturals: YES
Show Odds: off
armour:
\xa0\xa0Chain: –3
finesse:
  dice: Nigh Impossible
  table:
    quick: {time: 10 seconds, results: [x, X, 0, O, +, +]}
    slow: {time: 1 hour 30 min, results: 00++++}
"""
    assert (
        "only these rows: quick and slow"
        in table.rules(yaml.replace("\n", "\r\n").encode(encoding)).text
    )
    shown = table("/rules show").text
    wanted = (
        "higher_score ✏️",
        "always count: yes ✏️",
        "Odds shown: no ✏️",
        "chain -3",
        "X X 0 0 + + quick",
        "1 hour 30 minutes",
    )
    assert [part for part in wanted if part not in shown] == []
    assert "Café" in exported(table)


BOMB = "a: &a [x, x, x, x, x, x, x, x]\n" + "".join(
    f"{b}: &{b} [{f'*{a}, ' * 8}]\n" for a, b in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    "yaml, said",
    [
        ("naturals: yes\ncontst: margin", "Line 2, contst: Unknown key. Did you mean “contest”?"),
        (
            "contest: higest score",
            "Line 1, contest: “higest score” will not do. Did you mean higher_score?",
        ),
        ("naturals: yes\nNaturals: no", "Line 2, Naturals: This is already set on line 1"),
        (
            "finesse:\nplayer_sees: nothing",
            "Line 2, player_sees: Unknown key here. player_sees belongs indented under finesse",
        ),
        (
            "armor:\n\tchain: -1",
            "Line 2, chain: This is not valid YAML. YAML cannot indent with tabs",
        ),
        ("contest:margin", "Line 1: Write each setting"),
        ("armor: {chain: heavy}", "Line 1, armor.chain"),
        ("armor: {chian: null}", "Did you mean “chain”?"),
        ("contest: null", "contest: This is needed"),
        ("check_dice: dificult", "Did you mean “difficult”?"),
        ("classes:\n  bard: [lisen]", "Line 2, classes.bard.abilities: There is no task “lisen”"),
        ("classes: {chain: []}", "would mean both"),
        (
            "finesse:\n  table:\n    a: {time: 1m, results: X X}",
            "Line 3, finesse.table.a.results: A row needs 6",
        ),
        ("finesse: {ease_after: 1:30}", "with its unit"),
        ("tasks: {disguise: null}", "not under tasks"),
        (
            "tables:\n  t:\n    dice: 1d6\n    entries:\n      1-2: a\n      4-6: b",
            "Line 6, tables.t.entries.4-6: There is a gap",
        ),
        ("tables:\n  t:\n    1-3: a\n    3-6: b", "Line 4, tables.t.entries.3-6: This overlaps"),
        ("tables:\n  a: [<b>]\n  b:\n    - x\n    - <a>", "cycle"),
        ("tables:\n  a:\n    - x\n    - <c>", "Line 4, tables.a.entries.2: There is no table"),
        ("tables: {a: {public: yes, entries: [<b>]}, b: [x]}", "would give away"),
        ("tables: {a: [1,000 gp]}", "comma inside a number"),
        ("tables: {a: [!Ambush now]}", "Put quotes"),
        ("tables: {a: [" + "<b>" * 11 + "], b: [" + "<c>" * 11 + "], c: [x]}", "100 tables"),
        ("a: " + "[" * 500 + "]" * 500, "nests"),
        (BOMB, "256 KiB"),
        ("#" * 300_000, "256 KiB"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_file_changes_nothing_and_says_where(table, yaml, said):
    table("/rules set stalemate pause")
    assert said in table.refuses(f"/rules import {table.file(yaml)}").text
    assert exported(table) == "stalemate: pause\n"


OURS = """\
# Our rules
contest: margin  # argued over
armor:
  # heavy stuff
  plate: -5
# about tables
tables:
  crypt:
    - rats  # small
    - bats
"""


@pytest.mark.parametrize(
    "line, change",
    [
        ("contest higher roll", "contest margin → higher_roll"),
        ("naturals: yes", "naturals false → true"),
        ("armor.plate = -6", "armor.plate -5 → -6"),
        ("armour chain mail to -3", "armor.chain -2 → -3"),
        ("armor ring null", "armor.ring removed"),
        ("armor plate null", "armor.plate removed"),
        ("armor {scale: -3}", "armor.scale -3"),
        ("saves death ray con", "saves.death.attribute cha → con"),
        ("tasks ride horse dex", "tasks.ride horse.attribute dex"),
        ("tasks.pick locks.blind on", "tasks.pick locks.blind false → true"),
        ("races gnome listen, search", "races.gnome.abilities listen, search"),
        (
            "finesse table careful results X X X X X +",
            "finesse.table.careful.results X X 0 0 + + → X X X X X +",
        ),
        ("finesse table hurried null", "finesse.table.hurried removed"),
        (
            "finesse tasks lock outcomes X Snap. It's #1: ruined",
            "finesse.tasks.lock.outcomes.X The lock is jammed for good. → Snap. It's #1: ruined",
        ),
        ("tables crypt entries 3 ghouls", "tables.crypt.entries.3 ghouls"),
        ("tables crypt public yes", "tables.crypt.public false → true"),
        ("wandering_table crypt", "clock.wandering_table none → crypt"),
    ],
)
def test_set_changes_one_value_and_keeps_the_comments(table, line, change):
    table.rules(OURS)
    said = table(f"/rules set {line}").to("gm")
    assert [row for row in said.splitlines() if "✏️" in row] == [f"✏️ {change}"]
    assert exported(table).count("# ") == OURS.count("# ")


def test_set_does_not_write_through_an_alias(table):
    table.rules("classes:\n  bard: &same {abilities: [listen]}\n  skald: *same\n")
    table("/rules set classes skald spells yes")
    assert "bard: &same {abilities: [listen]}" in exported(table)
    table.rules("classes:\n  bard: &same {}\n  skald: *same\n")
    assert "/rules export" in table.refuses("/rules set classes bard spells yes").text


def test_undo_steps_back_through_sets_and_resets(table):
    for line in ("/rules set ties_succeed no", "/rules set armor chain -3", "/rules reset"):
        table(line)
    targets = []
    for _ in range(3):
        targets.append(table("/check dex 12 chain").result["target"])
        table("/rules undo")
    assert targets == [10, 8, 9]
    table.refuses("/rules undo")


def test_players_see_no_secret_rule_and_change_none(table):
    heard = table.rules(
        "tables: {lair: [dragon]}\nfinesse: {table: {slow: {time: 1h, results: ++++++}}}"
    )
    shown = (
        heard.to("table")
        + table("/rules show", by="pete").text
        + str(table.suggests("/rules set t", by="pete"))
    )
    assert not any(secret in shown for secret in ("lair", "dragon", "+ +"))
    for line in ("set naturals yes", "export", "undo", "reset"):
        table.refuses(f"/rules {line}", by="pete")


def test_a_server_lies_over_the_host_and_is_told_when_it_no_longer_fits(database, tmp_path):
    table = Table(database, tmp_path, RuleFiles("armor: {chain: -3}\nladder: {brutal: 9d6}"))
    table("/rules set check_dice brutal")
    assert table("/check dex 12 chain").result.items() >= {"target": 9, "dice": "9d6"}.items()
    table = Table(database, tmp_path)
    assert "no longer validate" in table.refuses("/check dex 12", by="pete").text
    assert "Line 1, check_dice" in table.refuses("/check dex 12").text
    assert "brutal" in exported(table)
    table("/rules set check_dice d20")
    assert table("/check dex 12").result["dice"] == "1d20"


def test_a_servers_own_words_win_over_the_default_other_names(table):
    table.rules(
        "races: {hobbit: [swim]}\nsaves: {magic: cha}\ntasks: {perception: int}\n"
        "other_names: {force: [creep]}"
    )
    lines = (
        "/check hobbit 2 swim str 9",
        "/save magic cha 9 int 3 level 2",
        "/check perception int 11",
        "/check creep str 11",
    )
    assert [table(line).result["target"] for line in lines] == [11] * 4


def test_an_armour_whose_own_name_ends_in_mail_is_the_one_that_is_set(table):
    table.rules("armor: {Bone Mail: -2, bone: -5}")
    table("/rules set armor bone-mail -1")
    assert "Bone Mail: -1, bone: -5" in exported(table)


def test_a_setting_can_be_named_as_it_is_shown(table):
    assert "stiff_needs_oil false → true" in table("/rules set Stiff locks need oil: yes").text
    assert "own_dice true → false" in table("/rules set real dice allowed no").text


@pytest.mark.parametrize("words", ["thief add track", "bard can listen", "thief can also track"])
def test_a_verb_is_not_part_of_the_name_of_a_class(table, words):
    assert "whole list" in table.refuses(f"/rules set classes {words}").text
