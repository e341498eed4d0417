"""A thread for the database, which is never waited for without end."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import get_ident
from typing import TypeVar

from bot.storage.database import Database
from bot.storage.trouble import CommitInDoubt

T = TypeVar("T")
_STAND_STILL, _INTERRUPT_AFTER, _GIVE_UP_AFTER = 0.03, 3, 10  # seconds


class DatabaseThread:
    def __init__(self, database: Database, name: str) -> None:
        self._database = database
        self._executor = ThreadPoolExecutor(1, name)
        self._id = self._executor.submit(get_ident).result()

    async def run(self, work: Callable[[], T]) -> T:
        """Run some blocking work. If it hangs, break off its transaction and then give up."""
        running = self._executor.submit(work)
        # Two busy threads spend a fifth of their time handing Python's lock to and fro, so the
        # event loop stands still for work that is quick.
        with suppress(TimeoutError):
            return running.result(_STAND_STILL)
        alarm = asyncio.get_running_loop().call_later(
            _INTERRUPT_AFTER, self._database.interrupt, self._id
        )
        try:
            return await asyncio.wait_for(asyncio.wrap_future(running), _GIVE_UP_AFTER)
        except TimeoutError:
            raise CommitInDoubt("The database has stopped answering.") from None
        finally:
            alarm.cancel()

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)
