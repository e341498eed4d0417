"""The limit on how fast one person may act."""

import time

from rules.text.errors import Refusal

_MOST, _SECONDS = 30, 10


class Throttle:
    """A sliding window for each person who has acted lately."""

    def __init__(self) -> None:
        self._recent: dict[str, list[float]] = {}
        self._tidy_at = 0.0

    def count(self, person: str) -> None:
        """Count an action, or refuse one too many."""
        now = time.monotonic()
        if now > self._tidy_at:
            self._recent = {who: it for who, it in self._recent.items() if it[-1] > now - _SECONDS}
            self._tidy_at = now + _SECONDS
        times = self._recent.get(person, [])
        if len(times) == _MOST and times[0] > now - _SECONDS:
            raise Refusal(f"You can use {_MOST} commands in {_SECONDS} seconds. Wait a moment.")
        self._recent[person] = [*times[1 - _MOST :], now]
