"""One connection, with the little that we need beyond SQLAlchemy's."""

import socket
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection


class Db(Connection):
    """A connection whose writes can be watched. SQLAlchemy's events would slow every read too."""

    before_write: Callable[[Any, Any], None] | None
    rows_read: int  # by the queries that list a whole game's names, which can be thousands
    needs_scrubbing: bool  # what this transaction deletes must be left in no file
    is_read_only = False
    cursor: Any  # the driver's own, for statements too frequent to go through SQLAlchemy

    if not TYPE_CHECKING:  # it keeps the signatures that it inherits

        def execute(self, statement, parameters=None, **options):
            if self.before_write and statement.is_dml:
                self.before_write(statement, parameters)
            return super().execute(statement, parameters, **options)

    def start_afresh(self) -> None:
        """Forget the last transaction."""
        self.before_write, self.rows_read, self.needs_scrubbing = None, 0, False
        self.cursor = self.connection.cursor()

    def mark(self) -> None:
        """Set a savepoint, for `start_over` to go back to."""
        self.cursor.execute("SAVEPOINT mark")

    def start_over(self) -> None:
        """Undo all that has been done since the last mark."""
        self.before_write = None
        self.cursor.execute("ROLLBACK TO SAVEPOINT mark")

    def interrupt(self) -> None:
        """Make whatever this is waiting for fail. It is for another thread to call."""
        if self.closed or self.invalidated:
            return
        driver: Any = self.connection.driver_connection
        if isinstance(driver, sqlite3.Connection):
            driver.interrupt()
        elif not driver.closed:
            # A frozen server would not hear a request to cancel, so hang up on it.
            with suppress(OSError), socket.socket(fileno=socket.dup(driver.fileno())) as line:
                line.shutdown(socket.SHUT_RDWR)
