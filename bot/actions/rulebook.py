"""Each server's house rules, parsed once for each revision."""

from functools import lru_cache
from threading import Lock

from bot.storage import servers
from bot.storage.database import Db
from rules.house.layers import House
from rules.house.problems import BadRules

_MOST_KEPT = 2_000


class Rulebook:
    """The host's rules, and the servers' that have been laid over them."""

    def __init__(self, host: House) -> None:
        self.host = host
        self.parse = lru_cache(maxsize=16)(host.with_layer)
        self._by_revision: dict[str, House | BadRules] = {}
        self._lock = Lock()

    def at(self, db: Db, revision: str | None) -> House | BadRules:
        """Give the rules of a revision, or why they no longer validate."""
        if revision is None:
            return self.host
        with self._lock:
            house = self._by_revision.pop(revision, None)
        if house is None:
            try:
                house = self.parse(servers.rules_text(db, revision))
            except BadRules as problems:
                house = problems.with_traceback(None)
        with self._lock:
            self._by_revision[revision] = house  # now the most recently used
            if len(self._by_revision) > _MOST_KEPT:
                del self._by_revision[next(iter(self._by_revision))]
        return house
