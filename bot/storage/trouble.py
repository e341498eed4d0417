"""Faults of the database, which are the host's to mend and not a user's."""


class StorageTrouble(Exception):
    """The database cannot be used just now. The transaction has been rolled back."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class DamagedFile(StorageTrouble):
    """SQLite cannot make sense of its file."""


class CommitInDoubt(StorageTrouble):
    """The connection was lost during the commit, which may or may not have happened."""


class Locked(StorageTrouble):
    """Another connection holds a row that is needed. The rest of the database can be used."""
