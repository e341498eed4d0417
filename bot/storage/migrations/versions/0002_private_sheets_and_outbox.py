"""The outbox, the journal, fuller sheets, GMs' own characters, and less in players' logs."""

import itertools
import json
import unicodedata
from typing import Any
from uuid import uuid4

import sqlalchemy as sa
import yaml
from alembic import op

revision = "0002"
down_revision = "0001"
_FLAGS = (
    ("servers", "has_bot"),
    ("characters", "is_npc"),
    ("characters", "is_retainer"),
    ("things", "is_prepared"),
    ("log", "is_undone"),
)


def upgrade() -> None:
    op.create_table(
        "outbox",
        sa.Column("id", sa.Text(), primary_key=True),
        _game(primary_key=False),
        sa.Column("mail", sa.Text(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
    )
    for table, flag in _FLAGS:
        op.add_column(
            table, sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    # Format 0001 also marked servers that had only installed the commands.
    op.execute("UPDATE servers SET removed_at = NULL")
    op.execute(
        "UPDATE characters SET is_npc = true WHERE (game, player) IN (SELECT game, player FROM gms)"
    )
    op.execute("UPDATE log SET visibility = 'player' WHERE command = 'char'")
    op.execute("UPDATE log SET visibility = 'gm' WHERE visibility = 'player' AND call IS NOT NULL")
    _keep_gms_words_from_reveal()
    op.execute(
        """UPDATE secrets SET secret = replace(secret, '"roll_was_hidden":', """
        """'"is_shared":' || 'true,"roll_was_hidden":') WHERE secret LIKE '% vs %'"""
    )
    _give_checks_their_kinds()
    if op.get_bind().dialect.name == "postgresql":
        op.execute("ALTER TABLE characters SET (fillfactor = 45)")
    _let_sheets_have_several_classes()
    _take_accents_off_keys()
    op.add_column("things", sa.Column("nicknames", sa.Text()))
    op.execute("UPDATE things SET is_prepared = true WHERE key != public_key")
    _add_the_journal()
    _give_games_their_own_secrets()
    op.create_table(
        "monsters",
        _game(primary_key=True),
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("kind", sa.Text(), nullable=False),
    )


def _give_games_their_own_secrets() -> None:
    """Give each named game a copy of the secret rules that its server's games used to share."""
    op.add_column("games", sa.Column("rules_revision", sa.Text()))
    with op.batch_alter_table("rule_revisions") as revisions:
        revisions.add_column(sa.Column("game", sa.Text()))
        revisions.create_foreign_key(
            "rule_revisions_game_fkey", "games", ["game"], ["id"], ondelete="CASCADE"
        )
    op.create_index("ix_rule_revisions_game", "rule_revisions", ["game"])
    op.drop_index("ix_rule_revisions_server", "rule_revisions")
    op.create_index("rule_revisions_by_file", "rule_revisions", ["server", "game"])
    db = op.get_bind()
    named = db.exec_driver_sql(
        "SELECT games.id, servers.id, yaml, at FROM games "
        "JOIN servers ON games.server = servers.id "
        "JOIN rule_revisions ON rule_revisions.id = servers.rules_revision "
        "WHERE games.id != default_game"
    )
    for game, server, text, at in named.all():
        if own := _secret_rules(text):
            row = {"id": uuid4().hex, "server": server, "game": game, "at": at}
            row["yaml"] = yaml.safe_dump(own, allow_unicode=True, sort_keys=False, width=10**6)
            db.execute(
                sa.text(
                    "INSERT INTO rule_revisions (id, server, game, yaml, at) "
                    "VALUES (:id, :server, :game, :yaml, :at)"
                ),
                row,
            )
            db.execute(sa.text("UPDATE games SET rules_revision = :id WHERE id = :game"), row)


def _secret_rules(text: str) -> dict[str, Any]:
    """Pick the tables, the failure table, its tasks and the wandering monsters out of a file."""
    documents = yaml.compose_all(text.replace("\xa0", " "), yaml.BaseLoader)
    rules: dict[str, Any] = next(filter(None, map(_plain, documents)), {})
    found: dict[str, Any] = {}
    for heading, section in rules.items():
        name = heading.strip().lower()
        if name == "tables":
            found[name] = section
        elif name in ("finesse", "clock") and isinstance(section, dict):
            wanted = ("table", "tasks") if name == "finesse" else ("wandering",)
            found[name] = {key: it for key, it in section.items() if key.lower().startswith(wanted)}
    for tasks in (it for key, it in found.get("finesse", {}).items() if key.lower() == "tasks"):
        # A task that the server has removed is not inherited, so it cannot be removed again.
        for removed in [name for name in tasks or () if tasks[name] is None]:
            del tasks[removed]
    return {name: section for name, section in found.items() if section not in ({}, "")}


def _plain(node: yaml.Node) -> Any:
    """Read YAML as format 0001 did: all is text, but for an unquoted null."""
    if isinstance(node, yaml.MappingNode):
        entries = {key.value: _plain(value) for key, value in node.value}
        merged = entries.pop("<<", None)
        return merged | entries if isinstance(merged, dict) else entries
    if isinstance(node, yaml.SequenceNode):
        return list(map(_plain, node.value))
    is_quoted = getattr(node, "style", None)
    return None if not is_quoted and node.value.lower() in ("null", "~") else node.value


def _game(primary_key: bool) -> sa.Column[str]:
    link = sa.ForeignKey("games.id", ondelete="CASCADE")
    return sa.Column("game", sa.Text(), link, nullable=False, primary_key=primary_key)


def _add_the_journal() -> None:
    op.create_table(
        "journal",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("id", sa.Text(), nullable=False),
        _game(primary_key=False),
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("action", sa.Text()),
        sa.Column("rows", sa.Text()),
    )
    op.create_index("journal_by_id", "journal", ["id"], unique=True)
    op.create_index("journal_by_game", "journal", ["game", "number"])
    # The clock is undone, and the rest of a game's row is not.
    op.create_table(
        "clocks", _game(primary_key=True), sa.Column("clock", sa.Text(), nullable=False)
    )
    op.execute("INSERT INTO clocks SELECT id, clock FROM games WHERE clock IS NOT NULL")
    with op.batch_alter_table("games") as games:
        games.drop_column("clock")


def _let_sheets_have_several_classes() -> None:
    db = op.get_bind()
    rows = []
    for character, stored in db.exec_driver_sql("SELECT id, sheet FROM characters").all():
        sheet = json.loads(stored)
        calling = sheet.pop("calling")
        sheet["classes"] = {calling: None} if calling else {}
        rows.append({"id": character, "sheet": json.dumps(sheet, ensure_ascii=False)})
    if rows:
        db.execute(sa.text("UPDATE characters SET sheet = :sheet WHERE id = :id"), rows)


def _bare(key: str) -> str:
    letters = dict.fromkeys(range(0x300, 0x370)) | str.maketrans("øłđ", "old")
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", key).translate(letters))


def _free_key(taken: set[tuple[str, ...]], owner: tuple[str, ...], key: str) -> tuple[str, str]:
    """Give a key without accents, and the number that its name needs if another has that key."""
    suffixes = (f" {number}" if number > 1 else "" for number in itertools.count(1))
    suffix = next(it for it in suffixes if (*owner, _bare(key) + it) not in taken)
    taken.add((*owner, _bare(key) + suffix))
    return _bare(key) + suffix, suffix


def _take_accents_off_keys() -> None:
    db = op.get_bind()
    rows = db.exec_driver_sql("SELECT game, player, key, id, sheet FROM characters").all()
    taken = {tuple(row[:3]) for row in rows}
    for game, player, key, character, stored in rows:
        if _bare(key) != key:
            sheet = json.loads(stored)
            new_key, suffix = _free_key(taken, (game, player), key)
            sheet["name"] += suffix
            db.execute(
                sa.text("UPDATE characters SET key = :key, sheet = :sheet WHERE id = :id"),
                {"key": new_key, "sheet": json.dumps(sheet, ensure_ascii=False), "id": character},
            )

    rows = db.exec_driver_sql("SELECT game, key, public_key FROM things").all()
    taken = {tuple(row[:2]) for row in rows}
    for game, key, public_key in rows:
        if _bare(key + public_key) == key + public_key:
            continue
        new_key, suffix = _free_key(taken, (game,), key) if _bare(key) != key else (key, "")
        values = {
            "game": game,
            "old": key,
            "key": new_key,
            "suffix": suffix,
            "public": _bare(public_key),
        }
        db.execute(
            sa.text(
                "UPDATE things SET key = :key, name = name || :suffix, public_key = :public "
                "WHERE game = :game AND key = :old"
            ),
            values,
        )
        old, new = (f'"thing":{json.dumps(it, ensure_ascii=False)}' for it in (key, new_key))
        db.execute(
            sa.text("UPDATE secrets SET secret = replace(secret, :old, :new) WHERE game = :game"),
            {"game": game, "old": old, "new": new},
        )


def _give_checks_their_kinds() -> None:
    """Say in fields what the checks of a waiting contest said only in their wording."""
    db = op.get_bind()
    for card, stored in db.exec_driver_sql(
        "SELECT id, state FROM cards WHERE kind = 'Contest'"
    ).all():
        contest = json.loads(stored)
        for check in filter(None, (side["check"] for side in contest["sides"])):
            if check.pop("naturals"):
                check |= {"always_pass": [1], "always_fail": [20]}
            check["kind"] = "attribute" if check["subject"].endswith(" check") else "task"
            for term in check["terms"][:1]:
                term["label"], _, detail = term["label"].partition(" (")
                term |= {"kind": "score", "detail": detail.removesuffix(")")}
        db.execute(
            sa.text("UPDATE cards SET state = :state WHERE id = :id AND kind = 'Contest'"),
            {"id": card, "state": json.dumps(contest, ensure_ascii=False)},
        )


def _keep_gms_words_from_reveal() -> None:
    """Let an unsettled answer to a hidden call reveal only its verdict."""
    db = op.get_bind()
    answers = db.exec_driver_sql(
        "SELECT secrets.id, secret FROM secrets JOIN cards ON cards.id = source "
        "WHERE waiting AND kind = 'Call'"
    )
    for secret_id, stored in answers.all():
        secret = json.loads(stored)
        verdict = "✅ **Success**" if secret["roll"].startswith("✅") else "❌ **Failure**"
        secret["told_title"] = f"<@{secret['player']}>"
        secret["told_roll"] = f"{verdict} · {secret['told_title']}"
        db.execute(
            sa.text("UPDATE secrets SET secret = :secret WHERE id = :id"),
            {"id": secret_id, "secret": json.dumps(secret, ensure_ascii=False)},
        )
