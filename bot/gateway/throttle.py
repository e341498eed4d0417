"""The limit on how fast one person may act."""

import time
from collections import deque

from cachetools import TTLCache

from rules.text.errors import Refusal

_MOST, _SECONDS = 30, 10


class Throttle:
    """A sliding window for each person who has acted lately."""

    def __init__(self) -> None:
        self._recent: TTLCache[str, deque[float]] = TTLCache(100_000, _SECONDS)

    def count(self, person: str) -> None:
        """Count an action, or refuse one too many."""
        now = time.monotonic()
        times = self._recent.get(person) or deque(maxlen=_MOST)
        if len(times) == _MOST and times[0] > now - _SECONDS:
            raise Refusal(f"You can use {_MOST} commands in {_SECONDS} seconds. Wait a moment.")
        times.append(now)
        self._recent[person] = times
