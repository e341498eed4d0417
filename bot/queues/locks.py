"""A lock for each key, kept only while it is in use.

Every command takes three, nearly always free. An asyncio.Lock for each would cost several times as
much as this one entry in a dictionary.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

from bot.core.refusals import too_busy

_PATIENCE = 15  # seconds, which is longer than a request to Discord may take


class Locks:
    def __init__(self) -> None:
        # A key is here for as long as it is held, with those who wait for it.
        self._waiting: dict[Hashable, deque[asyncio.Future[None]]] = {}

    def is_held(self, key: Hashable) -> bool:
        return key in self._waiting

    def take_if_free(self, key: Hashable) -> bool:
        """Take a key's lock without waiting. Return whether it was free."""
        if key in self._waiting:
            return False
        self._waiting[key] = deque()
        return True

    async def take(self, key: Hashable) -> None:
        """Wait for a key's lock, in turn."""
        if self.take_if_free(key):
            return
        turn = asyncio.get_running_loop().create_future()
        self._waiting[key].append(turn)
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():  # its turn had just come
                self.release(key)
            raise

    def release(self, key: Hashable) -> None:
        while self._waiting[key]:
            if not (turn := self._waiting[key].popleft()).cancelled():
                turn.set_result(None)
                return
        del self._waiting[key]

    @asynccontextmanager
    async def hold(self, key: Hashable) -> AsyncIterator[None]:
        """Wait for a key's lock, in turn. Raises a Refusal if that takes too long."""
        try:
            async with asyncio.timeout(_PATIENCE):
                await self.take(key)
        except TimeoutError:
            raise too_busy() from None
        try:
            yield
        finally:
            self.release(key)
