"""The one queue of changes to the database, which are committed in batches."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from bot.core.refusals import too_busy
from bot.queues.threads import DatabaseThread
from bot.storage.batches import Outcome, commit_together
from bot.storage.connection import Db
from bot.storage.database import Database
from bot.storage.trouble import Locked
from rules.text.values import frozen

T = TypeVar("T")
_BATCH = 50  # PostgreSQL slows down when a transaction has over 64 savepoints
_UNDER_LOAD = 4  # changes in one batch
_GATHER_SECONDS, _RETRY_SECONDS = 0.01, 0.25


@frozen
class _Write:
    change: Callable[[Db], Any]
    deadline: float
    answer: "asyncio.Future[Any]"


class Writer:
    def __init__(self, database: Database) -> None:
        self._database, self._thread = database, DatabaseThread(database, "writer")
        self._waiting: list[_Write] = []
        self._wanted, self._is_full = 0, asyncio.Event()
        self._writing: asyncio.Task[None] | None = None

    async def write(self, change: Callable[[Db], T], deadline: float) -> T:
        """Make a change, and return only once it is committed. It never begins after its deadline.

        One that meets a locked row stands aside and tries again, so that it holds up no other.
        """
        while True:
            answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
            self._waiting.append(_Write(change, deadline, answer))
            if len(self._waiting) >= self._wanted:
                self._is_full.set()
            self._writing = self._writing or asyncio.create_task(self._write_all())
            try:
                return await answer
            except Locked:
                if time.monotonic() + 2 * _RETRY_SECONDS > deadline:
                    raise
            await asyncio.sleep(_RETRY_SECONDS)

    async def _write_all(self) -> None:
        try:
            while batch := self._next_batch():
                changes = [write.change for write in batch]
                try:
                    outcomes = await self._thread.run(
                        partial(commit_together, self._database, changes)
                    )
                except Exception as error:
                    outcomes = [Outcome(error=error)] * len(batch)
                del self._waiting[: len(outcomes)]
                for write, outcome in zip(batch, outcomes, strict=False):
                    _answer(write, outcome)
                await self._gather(len(outcomes))
        finally:
            self._writing = None

    async def _gather(self, last_size: int) -> None:
        """Let a batch's answers leave. Under load, also wait a moment for one as large."""
        if last_size < _UNDER_LOAD or len(self._waiting) >= _BATCH:
            if self._waiting:
                await asyncio.sleep(0)
            return
        self._wanted = min(len(self._waiting) + last_size, _BATCH)
        self._is_full.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(_GATHER_SECONDS):
                await self._is_full.wait()

    def _next_batch(self) -> list[_Write]:
        now = time.monotonic()
        for write in self._waiting:
            if write.deadline < now:
                _answer(write, Outcome(error=too_busy()))
        self._waiting = [write for write in self._waiting if not write.answer.done()]
        return self._waiting[:_BATCH]

    def close(self) -> None:
        self._thread.close()


def _answer(write: _Write, outcome: Outcome) -> None:
    if write.answer.cancelled():
        return
    if outcome.error:
        write.answer.set_exception(outcome.error)
    else:
        write.answer.set_result(outcome.value)
