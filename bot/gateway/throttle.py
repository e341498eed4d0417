"""The limit on how fast one person may act."""

from collections import OrderedDict, deque

MOST, SECONDS = 30, 10


class Throttle:
    """A sliding window for each person who has acted lately."""

    def __init__(self) -> None:
        self._recent: OrderedDict[int, deque[float]] = OrderedDict()

    def allows(self, person: int, now: float) -> bool:
        """Count an action, unless it is one too many."""
        while self._recent and next(iter(self._recent.values()))[-1] <= now - SECONDS:
            self._recent.popitem(last=False)
        times = self._recent.get(person) or deque(maxlen=MOST)
        if len(times) == MOST and times[0] > now - SECONDS:
            return False
        times.append(now)
        self._recent[person] = times
        self._recent.move_to_end(person)
        return True
