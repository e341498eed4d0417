"""Having a database to ourselves, as a migration must.

A process of an older release would go on writing its own format. The first release takes no lock
of ours, so this goes by the connections that the database itself knows of.
"""

import sqlite3

from bot.storage.connection import Db
from bot.storage.database import APPLICATION_NAME, lock_out_of_play

# Connections with our name hold the in-play lock if they matter. The others may be older releases.
_UNKNOWN_CONNECTIONS = f"""
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = session_user AND pid != pg_backend_pid()
    AND backend_type = 'client backend' AND application_name != '{APPLICATION_NAME}'
"""


def shut_others_out(db: Db) -> bool:
    """Take a database for a transaction that has yet to write. Return False if it is in use."""
    if db.dialect.name == "sqlite":
        return _lock_the_file(db)
    return lock_out_of_play(db) and not db.exec_driver_sql(_UNKNOWN_CONNECTIONS).scalar()


def _lock_the_file(db: Db) -> bool:
    """In WAL mode even an idle connection has a shared lock on the file, which prevents this."""
    for statement in ("COMMIT", "PRAGMA busy_timeout = 200", "PRAGMA locking_mode = EXCLUSIVE"):
        db.cursor.execute(statement)
    try:
        db.cursor.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return False
        raise
    return True
