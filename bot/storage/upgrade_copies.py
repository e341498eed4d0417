"""The copy of an SQLite database that is made before it is migrated.

Erasures do not reach it, so it is kept for a limited time.
"""

import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

from bot.storage.connection import Db
from bot.storage.housekeeping import DAYS_KEPT_AFTER_REMOVAL
from bot.storage.scratch import scratch_folder


def make(db: Db, file: Path, version: str) -> None:
    """Copy a database through the connection that has shut all others out. It commits."""
    with scratch_folder(file.parent) as folder:
        draft = folder / file.name
        draft.touch(mode=0o600)
        db.cursor.execute("COMMIT")  # SQLite will not copy from inside a write
        with closing(sqlite3.connect(draft)) as copy:
            db.connection.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        db.cursor.execute("BEGIN IMMEDIATE")
        draft.replace(file.with_suffix(f".format-{version}.db"))


def expiries(folder: Path) -> dict[Path, datetime]:
    """Map the copies in a data folder to the times from which they are to be deleted."""
    kept = timedelta(days=DAYS_KEPT_AFTER_REMOVAL)
    copies = sorted(folder.glob("rollunder.format-[0-9][0-9][0-9][0-9].db"))
    return {copy: datetime.fromtimestamp(copy.stat().st_mtime) + kept for copy in copies}
