"""Fair turns: however much one person or one server asks for, each has one place in a queue."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.core.request import Request

T = TypeVar("T")


class Turns:
    """The door to one queue. The rest of a person's or a server's work waits outside, in order."""

    def __init__(self) -> None:
        # A name is here for as long as it has work inside, with those who wait for its place.
        self._waiting: dict[str, deque[asyncio.Future[None]]] = {}

    async def take(self, request: Request, work: Callable[[], Awaitable[T]]) -> T:
        """Do some work for a request, once nothing else of its person's or its server's is in."""
        person, held = request.person.id, []
        try:
            # The person's comes first, so that a server's players take turns for its one place.
            for name in (f"person {person}", f"server {request.place.server or person}"):
                if name in self._waiting:
                    await self._wait_for(name)
                else:
                    self._waiting[name] = deque()
                held.append(name)
            return await work()
        finally:
            for name in held:
                self._pass_on(name)

    async def _wait_for(self, name: str) -> None:
        turn = asyncio.get_running_loop().create_future()
        self._waiting[name].append(turn)
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():  # its turn had just come
                self._pass_on(name)
            raise

    def _pass_on(self, name: str) -> None:
        while self._waiting[name]:
            if not (turn := self._waiting[name].popleft()).cancelled():
                turn.set_result(None)
                return
        del self._waiting[name]
