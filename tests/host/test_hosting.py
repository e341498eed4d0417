"""`rollunder rules`, `doctor`, `backup` and `restore`, and `run` without a token."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from bot.storage.schema import metadata
from bot.storage.scratch import scratch_folder
from bot.storage.versions import open_database
from tests.support.databases import needs_postgres, postgres_url
from tests.support.table import ROOT, Table

DATABASE = Path("data/rollunder.db")


def strength(rollunder):
    return rollunder("play", "--json", "/check str").objects[0]["result"].get("target")


def test_run_without_a_token_explains_the_steps(rollunder):
    ran = rollunder("run")
    assert ran.status == 2
    assert "New Application" in ran.out
    assert "DISCORD_TOKEN" in ran.out
    assert ran.out.index("Install Link to None") < ran.out.index("Public Bot off")


def test_rules_check_import_and_export(rollunder):
    good, bad = Path("good.yaml"), Path("bad.yaml")
    good.write_text("# ours\ncontest: Higher Score\n")
    bad.write_text("\ncontest: hihger roll\n")
    assert "margin → higher_score" in rollunder("rules", "check", good).out
    assert rollunder("rules", "import", good, "--server", 42).status == 0
    for arguments in (["check", bad], ["import", bad, "--server", 42]):
        ran = rollunder("rules", *arguments)
        assert ran.status == 1
        assert "Line 2, contest" in ran.err
        assert "Did you mean higher_roll?" in ran.err
    assert rollunder("rules", "export", "--server", 42).out == good.read_text()


def test_doctor_names_each_fix_and_never_the_token(rollunder):
    Path("config.yaml").write_text("ladder: {brutal: 9d6}")
    rollunder("play", "/rules set check_dice brutal")
    Path(".env").write_text("DISCORD_TOKEN=abc.def")
    healthy = rollunder("doctor")
    assert healthy.status == 0
    assert "abc.def" not in healthy.out
    for file in (".env", "config.yaml"):
        Path(file).unlink()
    ill = rollunder("doctor")
    assert ill.status == 1
    assert "set DISCORD_TOKEN" in ill.out
    assert "Server play no longer validates" in ill.out


def test_doctor_checks_a_named_games_rules_too(rollunder):
    Path("config.yaml").write_text("ladder: {brutal: 9d6}")
    in_the_keep = ("/game new Keep", "/game bind Keep", "/gm claim")
    assert rollunder("play", *in_the_keep, "/rules set check_dice brutal").status == 0
    assert "ok    House rules" in rollunder("doctor").out
    Path("config.yaml").unlink()
    assert "of server play no longer validates" in rollunder("doctor").out


def test_restore_asks_before_overwriting_and_keeps_what_was_there(rollunder):
    rollunder("play", "/char new Joe, str 14")
    assert rollunder("backup", "then.db").status == 0
    assert rollunder("backup", "then.db").status == 1
    rollunder("play", "/char set str 9")
    assert "--yes" in rollunder("restore", "then.db").err
    assert strength(rollunder) == 9
    assert rollunder("restore", "then.db", "--yes").status == 0
    assert strength(rollunder) == 14
    rollunder("restore", *Path("data/backups").iterdir(), "--yes")
    assert strength(rollunder) == 9


def test_a_backup_during_a_write_holds_what_was_committed(rollunder):
    rollunder("play", "/char new Joe, str 14")
    with closing(sqlite3.connect(DATABASE)) as busy:
        busy.execute("DELETE FROM characters")
        assert rollunder("backup", "then.db").status == 0
        busy.commit()
    rollunder("restore", "then.db", "--yes")
    assert strength(rollunder) == 14


def test_a_damaged_database_is_diagnosed_and_restored(rollunder):
    rollunder("play", "/char new Joe, str 14")
    rollunder("backup", "then.db")
    DATABASE.write_bytes(b"rubbish" * 1000)
    assert "rollunder restore" in rollunder("doctor").out
    assert rollunder("backup", "now.db").status == 1
    assert "not a usable backup" in rollunder("restore", DATABASE, "--yes").err
    assert rollunder("restore", "then.db", "--yes").status == 0
    assert strength(rollunder) == 14


@needs_postgres
def test_restore_is_the_way_to_postgres_and_back(rollunder, monkeypatch, tmp_path):
    rollunder("play", "/char new Joe, str 14", "/pick chest dex 1 careful")
    rollunder("backup", "sqlite.db")
    with postgres_url() as url:
        monkeypatch.setenv("ROLLUNDER_DATABASE_URL", url)
        assert rollunder("restore", "sqlite.db").status == 0
        with closing(open_database(url)) as database:
            table = Table(database, tmp_path)
            assert "waiting" in table("/lock list").text
            table("/char set str 16")
            table("/check str blind")
        assert "PostgreSQL, format" in rollunder("doctor").out
        assert rollunder("backup", "postgres.db").status == 0
    monkeypatch.delenv("ROLLUNDER_DATABASE_URL")
    rollunder("restore", "postgres.db", "--yes")
    assert strength(rollunder) == 16


@pytest.mark.parametrize("how", ["cut to nothing", "tables dropped"])
def test_an_emptied_database_is_reported_and_not_begun_again(rollunder, how):
    rollunder("play", "/char new Joe, str 14")
    rollunder("backup", "then.db")
    DATABASE.write_bytes(b"")
    if how == "tables dropped":
        with closing(sqlite3.connect(DATABASE)) as db:
            db.execute("VACUUM")
    assert "has been emptied" in rollunder("doctor").out
    for command in (["play", "/roll d6"], ["backup"]):
        assert "has been emptied" in rollunder(*command).err
    assert rollunder("restore", "then.db", "--yes").status == 0
    assert strength(rollunder) == 14


@needs_postgres
def test_an_emptied_postgres_database_is_reported(rollunder, monkeypatch):
    Path("ours.yaml").write_text("naturals: yes")
    with postgres_url() as url:
        monkeypatch.setenv("ROLLUNDER_DATABASE_URL", url)
        assert rollunder("rules", "import", "ours.yaml", "--server", 42).status == 0
        with closing(open_database(url)) as database, database.writing() as db:
            metadata.drop_all(db)
            db.exec_driver_sql("DROP TABLE alembic_version")
        assert "has been emptied" in rollunder("doctor").out
        assert "has been emptied" in rollunder("rules", "export", "--server", 42).err


def test_a_backup_clears_what_a_killed_one_left_but_not_a_running_one(rollunder):
    rollunder("play", "/char new Joe, str 14")
    dying = "from bot.storage.scratch import *; import os\n"
    dying += "with scratch_folder(Path('.')) as it: (it / 'secrets.db').touch(); os._exit(0)"
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    subprocess.run([sys.executable, "-c", dying], env=environment, check=True)
    (left,) = Path().glob("*/secrets.db")
    assert rollunder("backup", "one.db").status == 0
    assert not left.parent.exists()
    with scratch_folder(Path()) as in_use:
        assert rollunder("backup", "two.db").status == 0
        assert in_use.exists()


def test_restore_does_not_blame_the_backup_for_a_full_disk(rollunder, monkeypatch):
    class Full(sqlite3.Connection):
        def backup(self, target):
            target.execute("PRAGMA max_page_count = 1")
            super().backup(target)

    rollunder("play", "/char new Joe, str 14")
    rollunder("backup", "then.db")
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Full))
    ran = rollunder("restore", "then.db", "--yes")
    assert "disk may be full" in ran.err
    assert "not a usable backup" not in ran.err
    assert strength(rollunder) == 14
