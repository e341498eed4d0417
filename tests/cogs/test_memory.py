"""What a file or a line may cost in memory, and a server's revisions on disk."""

import tracemalloc
from contextlib import contextmanager

import pytest
from sqlalchemy import func, select

from bot.storage.schema import rule_revisions

MB = 2**20


@contextmanager
def within(megabytes):
    tracemalloc.start()
    try:
        yield
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < megabytes * MB


def word(number):
    return "zo" + "".join("bdfgklmnpr"[int(digit)] + "a" for digit in str(number))


def aliases(row, rows, tables):
    lines = (f"  {word(at)}: *a\n" for at in range(tables))
    return f"tables:\n  aa: &a [{','.join([row] * rows)}]\n{''.join(lines)}"


@pytest.fixture
def warm(table):
    """A table that has loaded all that an import needs."""
    table.rules("own_dice: no")
    return table


FAULTY = {
    "rows": (f"tables:\n  {'n' * 900}: [{'~,' * 5_000}]", "80 characters"),
    "keys": (f"tasks:\n  {'n' * 900}: {{{','.join(map(word, range(5_000)))}}}", "Unknown key"),
    "a long name": (f"tables:\n  ? {'n' * 100_000}\n  : [{'~,' * 100}]", "80 characters"),
    "aliases of nulls": (aliases("~", 100, 100), "Line 2, tables.aa.entries.1: This needs a value"),
    "aliases of nothing": (aliases("[]", 300, 300), "with any aliases expanded"),
}


@pytest.mark.parametrize(("text", "cause"), FAULTY.values(), ids=FAULTY)
def test_a_files_faults_cost_little_however_many(warm, text, cause):
    file = warm.file(text, "rules.yaml")
    with within(5):
        assert cause in warm.refuses(f"/rules import {file}").text


def test_a_long_heading_is_not_kept_for_each_row(warm):
    rows = "".join(f"{word(at)},x{at}\n" for at in range(300))
    file = warm.file(f"name,{'h' * 50_000}\n{rows}")
    with within(5):
        assert "notes can have 1,000" in warm.refuses(f"/char import {file}").text


def test_odds_keep_only_so_many_tables_of_weights(table, monkeypatch):
    monkeypatch.setattr("rules.dice.weights._MOST_SET_ASIDE", 300_000, raising=False)
    monkeypatch.setattr("rules.dice.odds._MOST_SAMPLES", 100)
    assert table("/odds d1000-(d1000-d1000)").result["exact"]
    assert not table("/odds d1000-(d1000-(d1000-(d1000-d1000)))").result["exact"]
    assert not table("/odds d1000!").result["exact"]


def test_many_changed_rows_are_counted(table):
    table.rules(f"tables: {{omens: [{'owl,' * 100}]}}")
    told = table.rules(f"tables: {{omens: [{'owl,' * 40}{'bat,' * 70}]}}").text
    assert "100 rows → 110 rows, with 70 changes" in told
    told = table.rules(f"tables: {{omens: [rat,{'owl,' * 39}{'bat,' * 70}]}}").text
    assert "entries.1 owl → rat" in told


def test_a_large_party_is_exported_in_parts(table, monkeypatch):
    file = table.file("\n".join(["name", *map(word, range(5))]))
    table(f"/char import {file}")
    monkeypatch.setattr("rules.text.limits.PARTY_ROWS", 2)
    heard = table("/char export")
    assert "1 character, part 3, the last" in heard.text
    exported = "".join(it.read_text("utf-8") for it in heard.files)
    assert [exported.count(f'"{word(at)}"') for at in range(5)] == [1] * 5
    assert [it.name for it in heard.files] == [f"characters-{part}.csv" for part in (1, 2, 3)]


def revise(table, penalty):
    table.rules(f"# {'é' * 5_000}\narmor: {{chain: -{penalty}}}")  # 10,000 bytes


def test_a_servers_games_share_their_room_for_revisions(table, monkeypatch):
    monkeypatch.setattr("bot.storage.servers.HISTORY_BYTES", 35_000, raising=False)
    for game in ("default", "north", "south"):
        if game != "default":
            table(f"/game new {game}")
            table(f"/game bind {game}")
            table("/gm claim")
        for penalty in range(1, 6):
            revise(table, penalty)
    with table.database.reading() as db:
        assert db.scalar(select(func.count(rule_revisions.c.id))) == 6
    for game in ("default", "north", "south"):
        table(f"/game bind {game}")
        assert table("/check dex 12 chain").result["target"] == 7
        table("/rules undo")
        assert "oldest" in table.refuses("/rules undo").text
        assert table("/check dex 12 chain").result["target"] == 8


def test_with_room_for_one_step_the_latest_change_has_it(table, monkeypatch):
    monkeypatch.setattr("bot.storage.servers.HISTORY_BYTES", 15_000, raising=False)
    revise(table, 1)
    revise(table, 2)
    for line in ("/game new north", "/game bind north", "/gm claim"):
        table(line)
    revise(table, 3)
    revise(table, 4)
    table("/rules undo")
    table("/game bind default")
    assert "oldest" in table.refuses("/rules undo").text
    assert table("/check dex 12 chain").result["target"] == 10
