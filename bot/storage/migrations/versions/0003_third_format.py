"""Entries say whom they name, a trap's save has a typed effect, and mail keeps its layout.

The secret tables that a named game inherited also become safe from an undo.
"""

import json
import re
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
import yaml
from alembic import op

revision = "0003"
down_revision = "0002"

# How format 0002 read a save's words. The first finds "or lose half your STR", but not the end of
# "breath or dex for half".
_ON_A_FAILURE = re.compile(r"\bor\b(?:(?! for )[^,;(])*", re.IGNORECASE)
_HALVES = re.compile(r"(?:\b(?:half|halve[sd]?|1/2)\b|½)(?! an? | hour| day| turn)", re.IGNORECASE)
_NEGATES = re.compile(r"\b(?:negate[sd]?|avoids?|to dodge|none|no (?:damage|dmg))\b", re.IGNORECASE)


def upgrade() -> None:
    op.add_column("log", sa.Column("involves", sa.Text))
    _give_mail_its_layout()
    _keep_inherited_secrets_from_undo()
    _give_saves_their_effects()


def _give_saves_their_effects() -> None:
    """Read each trap's save once, in the game and in the rows that an undo would put back."""
    db = op.get_bind()
    traps = sa.text("SELECT game, key, trap FROM things WHERE trap NOT LIKE :no_save")
    for game, key, trap in db.execute(traps, {"no_save": '%"save":""%'}).all():
        update = sa.text("UPDATE things SET trap = :trap WHERE game = :game AND key = :key")
        db.execute(update, {"game": game, "key": key, "trap": _with_its_effect(trap)})
    actions = sa.text('SELECT number FROM journal WHERE "rows" LIKE :of_things')
    for number in db.scalars(actions, {"of_things": '%"things"%'}).all():
        which = {"number": number}
        stored = db.scalar(sa.text('SELECT "rows" FROM journal WHERE number = :number'), which)
        with suppress(ValueError):  # `doctor` reports what is unreadable
            images = json.loads(stored)
            for table, _, row in images:
                if table == "things" and row and row["trap"]:
                    row["trap"] = _with_its_effect(row["trap"])
            update = sa.text('UPDATE journal SET "rows" = :images WHERE number = :number')
            db.execute(update, which | {"images": json.dumps(images, ensure_ascii=False)})


def _with_its_effect(stored: str) -> str:
    try:
        trap = json.loads(stored)
        words = _ON_A_FAILURE.sub("", trap.get("save", ""))
    except (ValueError, AttributeError, TypeError):
        return stored
    effect = "for half" if _HALVES.search(words) else "negates" if _NEGATES.search(words) else None
    return json.dumps(trap | {"save_effect": effect}, ensure_ascii=False, separators=(",", ":"))


def _give_mail_its_layout() -> None:
    """Turn each message's list of buttons into controls, and mark a request's first post."""
    db, have_posted = op.get_bind(), set()
    for old_id, stored in db.exec_driver_sql("SELECT id, mail FROM outbox ORDER BY id").all():
        request, new_id = old_id.partition(".")[0], old_id
        try:
            mail = json.loads(stored)
            mail["controls"] = _controls([[*it, "secondary"] for it in mail.pop("buttons")])
        except (ValueError, KeyError, TypeError, AttributeError):
            continue  # the outbox drops what it cannot read, and logs it
        if mail.get("channel") and request not in have_posted:
            have_posted.add(request)
            new_id = f"{request}.first"
        db.execute(
            sa.text("UPDATE outbox SET id = :new, mail = :mail WHERE id = :old"),
            {"old": old_id, "new": new_id, "mail": json.dumps(mail, ensure_ascii=False)},
        )


def _controls(buttons: list[list[str]]) -> list[dict[str, Any]]:
    """Lay buttons out. More than two rows of them had been a row and a menu."""
    if len(buttons) <= 10:
        return [{"kind": "button", "buttons": [it]} for it in buttons]
    return [
        {"kind": "row", "buttons": buttons[:5]},
        {"kind": "menu", "buttons": buttons[5:105], "text": "Something else"},
    ]


def _keep_inherited_secrets_from_undo() -> None:
    """Make the file that format 0002 gave a named game its oldest, and not a change to nothing.

    Such a file holds only secret sections, and has the time of the server's file that it came
    from. A revision whose previous one is gone cannot be undone.
    """
    db = op.get_bind()
    firsts = db.exec_driver_sql(
        "SELECT id, yaml FROM rule_revisions AS own WHERE game IS NOT NULL AND previous IS NULL "
        "AND at IN (SELECT at FROM rule_revisions WHERE server = own.server AND game IS NULL)"
    )
    for first, text in firsts.all():
        if _has_only_secret_sections(text):
            mark = sa.text("UPDATE rule_revisions SET previous = 'gone' WHERE id = :id")
            db.execute(mark, {"id": first})


def _has_only_secret_sections(text: str) -> bool:
    try:
        root = yaml.compose(text, yaml.BaseLoader)
    except yaml.YAMLError:
        return False  # a person wrote it
    return isinstance(root, yaml.MappingNode) and all(
        key.value in ("tables", "finesse", "clock") for key, _ in root.value
    )
