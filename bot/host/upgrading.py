"""Upgrading the host's database, and looking after the copy that this leaves."""

import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path

from bot.host.settings import Settings
from bot.storage import upgrade_copies
from bot.storage.database import Database
from bot.storage.versions import format_of, is_older, open_database


def needs_upgrading(url: str) -> bool:
    with closing(Database(url)) as database:
        return is_older(format_of(database))


def upgrade(settings: Settings, url: str) -> None:
    """Migrate a database and tell the host. The caller must hold the data folder alone."""
    with closing(open_database(url)) as database:
        _tell(f"The database is upgraded to format {format_of(database)}.")
    delete_expired_copies(settings.data)
    for note in notes_on_copies(settings.data):
        _tell(note)


def notes_on_copies(folder: Path) -> list[str]:
    """Return a note for each copy that an upgrade has left."""
    return [
        f"{copy} is the database as it was before an upgrade. It keeps whatever people have "
        f"erased since, so rollunder deletes it once it runs after {expiry:%Y-%m-%d %H:%M}."
        for copy, expiry in upgrade_copies.expiries(folder).items()
    ]


def delete_expired_copies(folder: Path) -> None:
    try:
        for copy, expiry in upgrade_copies.expiries(folder).items():
            if expiry <= datetime.now():
                copy.unlink()
                _tell(f"Deleted {copy}, the copy from before an upgrade, whose time was up.")
    except FileNotFoundError:
        pass  # another shard is deleting them
    except OSError as error:
        _tell(f"I cannot delete {error.filename}, whose time is up: {error.strerror}.")


def _tell(news: str) -> None:
    print(news, file=sys.stderr)  # standard output may be JSON, or a file of rules
