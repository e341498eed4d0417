"""Fair turns: however much one person or one server asks for, each has one place in a queue."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.core.request import Request
from bot.queues.locks import Locks

A = TypeVar("A")
T = TypeVar("T")


# After slow work, its owners stay out this many times as long. Else each quick command of a busy
# neighbour would wait behind a slow one.
_REST, _QUICK = 3, 0.002


class Stopwatch:
    """Times the blocking part of one turn, without its waiting."""

    seconds = 0.0

    def timing(self, work: Callable[[A], T], argument: A) -> T:
        start = time.perf_counter()
        try:
            return work(argument)
        finally:
            self.seconds += time.perf_counter() - start


class Turns:
    """The door to one queue. The rest of a person's or a server's work waits outside, in order."""

    def __init__(self) -> None:
        self._places = Locks()  # by the name of a person or of a server
        self._resting_until: dict[str, float] = {}

    async def take(
        self, request: Request, work: Callable[[], Awaitable[T]], watch: Stopwatch | None = None
    ) -> T:
        """Do some work for a request, once nothing else of its person's or its server's is in."""
        person, held = request.person.id, []
        try:
            # The person's comes first, so that a server's players take turns for its one place.
            for name in (f"person {person}", f"server {request.place.server or person}"):
                await self._places.take(name)
                held.append(name)
                if name in self._resting_until:
                    await asyncio.sleep(self._resting_until.pop(name) - time.monotonic())
            return await work()
        finally:
            if watch and watch.seconds > _QUICK:
                self._rest(held, _REST * watch.seconds)
            for name in held:
                self._places.release(name)

    def _rest(self, names: list[str], seconds: float) -> None:
        now = time.monotonic()
        still = {name: until for name, until in self._resting_until.items() if until > now}
        self._resting_until = still | dict.fromkeys(names, now + seconds)
