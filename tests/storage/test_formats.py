"""Stored formats: samples of each must open, whole, in every later release."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.core import layout, mail
from bot.core.reply import Player
from bot.storage import backups, housekeeping, outbox, versions
from bot.storage.database import Database
from bot.storage.schema import metadata
from bot.storage.trouble import StorageTrouble
from tests.support.databases import empty_url
from tests.support.table import DATA, FAIL, Table

NEXT_FORMAT = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{previous}"

def upgrade():
    with op.batch_alter_table("games", recreate="always") as games:
        games.add_column(sa.Column("motto", sa.Text))
"""


def sample_of(version, folder):
    """Give a format's sample, filled by playing the lines at the top of its dump."""
    with closing(sqlite3.connect(folder / "sample.db")) as db:
        db.executescript((DATA / f"format-{version}.sql").read_text("utf-8"))
    return folder / "sample.db"


def table_from(version, database, folder):
    with backups.opened_backup(sample_of(version, folder), folder) as backup:
        backups.copy_rows(backup, database)
    shutil.copy(DATA / f"format-{version}-buttons.json", folder / "play-buttons.json")
    return Table(database, folder)


@pytest.fixture
def sample(tmp_path):
    return sample_of("0001", tmp_path)


def test_every_format_has_a_sample():
    assert sorted(it.stem[-4:] for it in DATA.glob("format-*.sql")) == versions.known_versions()


def test_the_migrations_build_the_schema(tmp_path):
    with empty_url(tmp_path) as url, closing(Database(url)) as database, database.reshaping() as db:
        versions.migrate(db)
        assert compare_metadata(MigrationContext.configure(db), metadata) == []
        assert versions.stored_version(db) == versions.known_versions()[-1]


def test_the_first_format_opens_whole(database, tmp_path):
    table = table_from("0001", database, tmp_path)
    assert "DEX 12 + 1 gloves + 4 level" in table("/check sneak", by="pete").text
    assert "higher_score ✏️" in table("/rules show").text
    assert "stumped" in table.refuses("/pick gate careful", by="pete").text
    assert table("/roll sword", 1, by="pete").result["totals"] == [2]
    assert "Torch: 4 turns left" in table("/turn show").text
    assert "Keep" in table("/game list").text
    assert "before the move" in table("/log export").files[0].read_text("utf-8")
    assert "idol" in table("/press Open", by="pete").text
    assert table("/press Next round").result["round"] == 2
    assert "Sneaky Pete needs 9" in table("/press Roll", by="joe").text
    assert "Joe" in table("/press Roll for the absent").text
    assert "damage" in table("/press Reveal").to("table")
    assert "pit: sprung" in table("/trap list").text
    assert table("/press Careful", *FAIL, by="joe").result["state"]


@pytest.mark.parametrize("version", ["0002", "0003"])
def test_each_later_format_opens_whole(database, tmp_path, version):
    table = table_from(version, database, tmp_path)
    assert "DEX 12 + 1 gloves + 4 level" in table("/check sneak", by="pete").text
    assert "owes the guild" in table("/char show", by="pete").text
    assert "higher_score ✏️" in table("/rules show").text
    assert "ghouls" in table("/table crypt", 1).text
    assert "stumped" in table.refuses("/pick gate careful", by="pete").text
    assert table("/roll sword", 1, by="pete").result["totals"] == [2]
    assert "Bless" in table("/turn show").text
    assert table("/party").result["party"] == ["Joe", "Sneaky Pete", "Wat"]
    assert "before the move" in table("/log export").files[0].read_text("utf-8")
    table("/undo", by="joe")
    assert "/hp -3" in table("/press Undo", by="joe").text
    assert table("/hp", by="joe").result == {"hp": {"Joe": 20}}
    assert "gone: 3" in table("/press Attack", 20, 6, by="pete").text
    assert "2:\xa06/10" in table("/press Figures").text
    assert table("/fight 1 ghoul").result["foes"][0]["morale"] == 9
    assert "Joe" in table("/press Roll for the absent").text
    assert table("/press iron chest", *FAIL).result["state"]
    inbox = table("/gm inbox").text
    assert "pocket the ring" in inbox and "pit" in inbox
    table("/game bind Keep")
    assert "bx" in table("/rules show").text


@pytest.mark.parametrize("version", ["0002", "0003"])
def test_a_traps_save_keeps_its_effect_through_every_undo(database, tmp_path, version):
    table, undone = table_from(version, database, tmp_path), 0
    while "pit" in (traps := table("/trap list").text):
        assert "it halves the damage" in traps
        table("/undo")
        table("/press Undo")
        undone += 1
    assert undone > 2


def test_a_migration_is_preceded_by_a_copy_and_keeps_every_row(sample, tmp_path, monkeypatch):
    migrations = shutil.copytree(versions.MIGRATIONS, tmp_path / "migrations")
    (migrations / "versions" / "9000_next.py").write_text(
        NEXT_FORMAT.format(previous=versions.known_versions()[-1])
    )
    monkeypatch.setattr(versions, "MIGRATIONS", migrations)
    with closing(versions.open_database(f"sqlite:///{sample}")) as database:
        assert "Sneaky Pete" in Table(database, tmp_path)("/char list").text
    with closing(sqlite3.connect(tmp_path / "sample.format-0001.db")) as copy:
        assert copy.execute("SELECT * FROM alembic_version").fetchall() == [("0001",)]


def test_a_newer_database_is_refused_untouched(sample):
    with closing(sqlite3.connect(sample)) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '9999'")
    before = sample.read_bytes()
    with pytest.raises(StorageTrouble, match="newer release"):
        versions.open_database(f"sqlite:///{sample}")
    assert sample.read_bytes() == before


def test_the_first_formats_leaks_are_closed_by_its_migration(sample, tmp_path):
    with closing(sqlite3.connect(sample)) as db, db:
        db.execute("UPDATE servers SET removed_at = 1")
        db.execute("UPDATE secrets SET source = (SELECT id FROM cards WHERE kind = 'Call')")
        db.execute("UPDATE secrets SET secret = json_set(secret, '$.verdict', NULL) WHERE waiting")
    with closing(versions.open_database(f"sqlite:///{sample}")) as database:
        with database.writing() as db:
            housekeeping.sweep(db, 1_800_000_000)
        table = Table(database, tmp_path)
        assert "DEX from gloves" not in table("/log export", by="joe").files[0].read_text("utf-8")
        table("/gm inbox")
        assert table("/press Reveal").to("table") == "❌ Failure · @pete"


def test_names_that_differed_only_by_accents_both_survive(sample, tmp_path):
    with closing(sqlite3.connect(sample)) as db, db:
        db.execute(
            "UPDATE characters SET player = 'pete', key = 'snéaky pete', active = 0, "
            "sheet = replace(sheet, 'Joe', 'Snéaky Pete') WHERE key = 'joe'"
        )
        db.execute("UPDATE things SET key = 'pít', name = 'pít' WHERE key = 'pit'")
        db.execute("""UPDATE secrets SET secret = replace(secret, '"pit"', '"pít"')""")
    with closing(versions.open_database(f"sqlite:///{sample}")) as database:
        table = Table(database, tmp_path)
        assert table("/check str as sneaky pete 2", by="pete").result["target"] == 14
        table("/gm inbox")
        table("/press Done")
        assert "pít: sprung" in table("/trap list").text


SHARED = """
Tables:
  crypt: &rats [a rat]  # and worse
  cellar: *rats
  surprise: null
clock: {wandering-table: crypt, Turn: 5 min}
tasks: {disguise: null, forgery: int}
finesse:
  tasks:
    disguise: null
    forgery: {outcomes: {"+": a, 0: b, X: The seal is upside down.}}
"""


@pytest.mark.parametrize("game", ["default", "Keep"])
def test_each_game_keeps_the_tables_that_they_shared(sample, database, tmp_path, game):
    with closing(sqlite3.connect(sample)) as db, db:
        db.execute("UPDATE rule_revisions SET yaml = ?", [SHARED])
    with backups.opened_backup(sample, tmp_path) as backup:
        backups.copy_rows(backup, database)
    table = Table(database, tmp_path)
    table(f"/game bind {game}")
    table.type("/gm claim")
    assert table("/table cellar").result["text"] == "a rat"
    table.refuses("/table surprise")
    assert "a rat" in table("/turn next 2", 1).to("gm")
    assert "upside down" in table("/fail forgery reckless", 1).text
    table("/rules set tables cellar [a bat]")
    table(f"/game bind {'Keep' if game == 'default' else 'default'}")
    table.type("/gm claim")
    assert table("/table cellar").result["text"] == "a rat"


def test_undo_stops_at_the_tables_that_a_named_game_inherited(sample, database, tmp_path):
    with closing(sqlite3.connect(sample)) as db, db:
        db.execute("UPDATE rule_revisions SET yaml = ?", [SHARED])
    with backups.opened_backup(sample, tmp_path) as backup:
        backups.copy_rows(backup, database)
    table = Table(database, tmp_path)
    table("/game bind Keep")
    table("/gm claim")
    table("/rules set tables cellar [a bat]")
    table("/rules undo")
    assert "oldest" in table.refuses("/rules undo").text
    assert table("/table cellar").result["text"] == "a rat"


def test_a_named_games_own_first_change_can_still_be_undone(database, tmp_path):
    table = table_from("0002", database, tmp_path)
    table("/game bind Keep")
    assert "undone" in table("/rules undo").text


def test_waiting_mail_of_the_second_format_can_be_sent_however_many_buttons_it_has(tmp_path):
    buttons = json.dumps([[f"door {it}", "petition answer", f"s.1:{it}"] for it in range(27)])
    with closing(sqlite3.connect(sample_of("0002", tmp_path))) as db, db:
        db.execute("UPDATE outbox SET mail = json_set(mail, '$.buttons', json(?))", [buttons])
    opened = versions.open_database(f"sqlite:///{tmp_path / 'sample.db'}")
    with closing(opened) as database, database.reading() as db:
        (message,) = (mail.message_of(db, it) for it in outbox.due(db))
    assert message.to == Player("pete") and "idol" in message.text
    assert len(message.buttons) == 27 and len(layout.rows_of(message.controls)) == 2


def test_waiting_mail_of_the_third_format_opens_whole(database, tmp_path):
    table_from("0003", database, tmp_path)
    with database.reading() as db:
        post, whisper = (mail.message_of(db, it) for it in outbox.due(db))
    assert [type(it).__name__ for it in post.controls] == ["Button", "Row", "Menu", "Beside"]
    assert post.ping == ("pete",) and whisper.to == Player("pete")
