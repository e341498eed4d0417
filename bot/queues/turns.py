"""Fair turns: however much one person or one server asks for, each has one place in a queue."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.core.request import Request

T = TypeVar("T")


class Turns:
    """The door to one queue. The rest of a person's or a server's work waits outside, in order."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def take(self, request: Request, work: Callable[[], Awaitable[T]]) -> T:
        """Do some work for a request, once nothing else of its person's or its server's is in."""
        person, server = request.person.id, request.place.server
        # The person's comes first, so that a server's players take turns for its one place.
        async with self._lock(f"person {person}"), self._lock(f"server {server or person}"):
            return await work()

    def _lock(self, name: str) -> asyncio.Lock:
        return self._locks.setdefault(name, asyncio.Lock())
