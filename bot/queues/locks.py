"""A lock for each key, kept only while it is in use."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager, nullcontext
from weakref import WeakValueDictionary

from bot.core.refusals import too_busy

_PATIENCE = 15  # seconds, which is longer than a request to Discord may take


class Locks:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def is_held(self, key: Hashable) -> bool:
        lock = self._locks.get(key)
        return bool(lock and lock.locked())

    @asynccontextmanager
    async def hold(self, key: Hashable) -> AsyncIterator[None]:
        """Wait for a key's lock, in turn. Raises a Refusal if that takes too long."""
        lock = self._locks.setdefault(key, asyncio.Lock())
        try:
            async with asyncio.timeout(_PATIENCE) if lock.locked() else nullcontext():
                await lock.acquire()
        except TimeoutError:
            raise too_busy() from None
        try:
            yield
        finally:
            lock.release()
