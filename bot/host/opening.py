"""Opening the host's house rules and database."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, ReadWriteLock, Timeout

from bot.core.uploads import read_upload
from bot.host.settings import Settings
from bot.host.upgrading import delete_expired_copies, needs_upgrading, upgrade
from bot.storage.database import Database
from bot.storage.versions import OLD_BOT_RUNNING, format_of, open_database
from rules.house.files import RuleFiles
from rules.text import limits
from rules.text.errors import Refusal

IN_USE = "rollunder is running on this database, so nothing was changed. Stop it, then repeat this."
_RESTORING = "A restore is under way. Try again after it."


def read_rules(path: Path, laid: Callable[[str], RuleFiles]) -> RuleFiles:
    """Read a file into its place among the layers, or refuse it and name its faults."""
    try:
        with path.open("rb") as file:
            files = laid(read_upload(file.read(limits.UPLOAD_BYTES + 1)).text)
        files.house()
    except OSError as error:
        raise Refusal(f"I cannot read {path}: {error.strerror}.") from None
    except Refusal as refusal:
        raise Refusal(f"{path} cannot be used:\n{refusal.message}") from None
    return files


def host_rules(settings: Settings) -> RuleFiles:
    return read_rules(settings.config, RuleFiles) if settings.config else RuleFiles()


@contextmanager
def holding_data_folder(settings: Settings, alone: bool, otherwise: str) -> Iterator[None]:
    """Keep a restore or an upgrade apart from play. The system frees the lock after a crash."""
    settings.make_data_folder()
    with closing(ReadWriteLock(settings.data / "in-use.lock", 1, is_singleton=False)) as lock:
        try:
            held = lock.acquire_write() if alone else lock.acquire_read()
        except Timeout:
            raise Refusal(otherwise) from None
        with held:
            yield


@contextmanager
def database_in_use(settings: Settings, url: str) -> Iterator[Database]:
    """Open a database for play, which keeps restores and upgrades away from it."""
    _upgrade_if_old(settings, url)
    with holding_data_folder(settings, alone=False, otherwise=_RESTORING):
        delete_expired_copies(settings.data)
        refuse_if_emptied(settings, url)
        with closing(open_database(url, in_play=True)) as database:
            if not database.file:
                _used_marker(settings, url).touch()
            yield database


def _upgrade_if_old(settings: Settings, url: str) -> None:
    settings.make_data_folder()
    # Shards that start together wait here, with nothing open, while the first of them upgrades.
    with FileLock(settings.data / "upgrade.lock"):
        if needs_upgrading(url):
            with holding_data_folder(settings, alone=True, otherwise=OLD_BOT_RUNNING):
                upgrade(settings, url)


def refuse_if_emptied(settings: Settings, url: str) -> None:
    """Refuse a database that has lost all its tables, so that it is not begun again unnoticed."""
    with closing(Database(url)) as database:
        evidence = database.file or _used_marker(settings, url)
        if evidence.exists() and not format_of(database):
            raise Refusal(
                f"{database.file or 'The PostgreSQL database'} has been emptied. Bring back a "
                f"backup with `rollunder restore FILE`, or delete {evidence} to start afresh."
            )


def _used_marker(settings: Settings, url: str) -> Path:
    """Name the file that says that a PostgreSQL database has been played on from this folder."""
    return settings.data / f"postgres-{hashlib.sha256(url.encode()).hexdigest()[:8]}.used"
