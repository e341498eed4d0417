"""A folder for a copy of the database that is not yet whole."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

_PREFIX, _LOCK = "rollunder-unfinished-", "in-use.lock"


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Make a private folder, and first remove any that a killed process left, secrets and all."""
    for lock in parent.glob(f"{_PREFIX}*/{_LOCK}"):
        with suppress(Timeout, OSError):
            with FileLock(lock, timeout=0):
                pass
            shutil.rmtree(lock.parent)
    with TemporaryDirectory(prefix=_PREFIX, dir=parent) as name, FileLock(Path(name, _LOCK)):
        yield Path(name)
