"""A thread for the database, which is never waited for without end."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import get_ident
from typing import TypeVar

from bot.storage.database import Database
from bot.storage.trouble import CommitInDoubt

T = TypeVar("T")
_INTERRUPT_AFTER, _GIVE_UP_AFTER = 3, 10  # seconds


class DatabaseThread:
    def __init__(self, database: Database, name: str) -> None:
        self._database = database
        self._executor = ThreadPoolExecutor(1, name)
        self._id = self._executor.submit(get_ident).result()

    async def run(self, work: Callable[[], T]) -> T:
        """Run some blocking work. If it hangs, break off its transaction and then give up."""
        loop = asyncio.get_running_loop()
        try:
            async with asyncio.timeout(_GIVE_UP_AFTER):
                alarm = loop.call_later(_INTERRUPT_AFTER, self._database.interrupt, self._id)
                try:
                    return await loop.run_in_executor(self._executor, work)
                finally:
                    alarm.cancel()
        except TimeoutError:
            raise CommitInDoubt("The database has stopped answering.") from None

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)
