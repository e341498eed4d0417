"""Group commit: several changes in one transaction, and so one sync to disk."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from bot.storage.connection import Db
from bot.storage.database import Database
from bot.storage.trouble import Locked
from rules.text.values import frozen

_SECONDS = 0.02  # after which a batch takes in no more, for the sake of its first change


@frozen
class Outcome:
    """What a change returned, or else what it raised."""

    value: Any = None
    error: Exception | None = None


def commit_together(database: Database, changes: Sequence[Callable[[Db], Any]]) -> list[Outcome]:
    """Make as many changes as there is time for, from the first, and give their outcomes.

    A change that raises is rolled back alone. If the database fails, this raises StorageTrouble.
    """
    outcomes = []
    with database.writing(waits_for_rows=False) as db:
        full_at = time.monotonic() + _SECONDS
        for change in changes:
            outcomes.append(_attempt(database, db, change))
            if time.monotonic() > full_at:
                break
    return outcomes


def _attempt(database: Database, db: Db, change: Callable[[Db], Any]) -> Outcome:
    db.mark()
    try:
        return Outcome(change(db))
    except Exception as error:
        trouble = database.trouble_in(error)
        if trouble and not isinstance(trouble, Locked):
            raise
        db.start_over()
        return Outcome(error=trouble or error)
