"""A folder for a copy of the database that is not yet whole."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

_PREFIX, _LOCK, _BEGUN = "rollunder-unfinished-", "in-use.lock", "begun"


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Make a private folder, and first remove any that a killed process left, secrets and all."""
    for begun in parent.glob(f"{_PREFIX}*/{_BEGUN}"):
        with suppress(Timeout, OSError):
            with FileLock(begun.with_name(_LOCK), timeout=0):
                pass
            shutil.rmtree(begun.parent)
    with TemporaryDirectory(prefix=_PREFIX, dir=parent) as name, FileLock(Path(name, _LOCK)):
        Path(name, _BEGUN).touch()  # only now does a free lock mean that its owner has died
        yield Path(name)
