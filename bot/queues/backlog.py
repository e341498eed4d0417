"""The bytes that waiting requests hold in the bot, as uploads or as jobs."""

import gc
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from bot.core.refusals import too_busy
from bot.core.request import Request
from bot.queues.memory import MB

_ROOM, _OWN_ROOM = 8 * MB, 4 * MB  # for everyone, and for one person
_SMALL = MB // 32  # so that others' large files cannot keep out a short job
_COLLECT_AFTER = 2 * MB


class Backlog:
    def __init__(self) -> None:
        self._held: Counter[str] = Counter()  # by person
        self._uncollected = 0

    @contextmanager
    def holding(self, request: Request, size: int) -> Iterator[None]:
        """Count some bytes for a while, or refuse the request if too many are waiting."""
        person = request.person.id
        if self._held[person] > _OWN_ROOM or (size > _SMALL and self._held.total() > _ROOM):
            raise too_busy()
        self.make_room_for(size)
        self._held += Counter({person: size})
        try:
            yield
        finally:
            self._held -= Counter({person: size})

    def make_room_for(self, size: int) -> None:
        """Now and then free the files and results that past requests' tracebacks hold in cycles.

        Python's own collections go by the number of objects, and the largest rules are only a few.
        """
        self._uncollected += size
        if self._uncollected > _COLLECT_AFTER:
            self._uncollected = 0
            gc.collect()
