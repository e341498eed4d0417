"""Entries say whom they name, mail keeps its layout, and inherited secrets outlast an undo."""

import json
from typing import Any

import sqlalchemy as sa
import yaml
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("log", sa.Column("involves", sa.Text))
    _give_mail_its_layout()
    _keep_inherited_secrets_from_undo()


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
