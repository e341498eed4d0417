"""Each server's house rules, parsed once for each revision."""

from functools import lru_cache
from threading import Lock

from bot.storage import servers
from bot.storage.database import Db
from bot.storage.records import Server
from rules.house.layers import House
from rules.house.problems import BadRules

_MOST_KEPT = 2_000


class Rulebook:
    """The host's rules, and the servers' that have been laid over them."""

    def __init__(self, host: House) -> None:
        self.host = host
        self.parse = lru_cache(maxsize=16)(host.with_layer)
        # One revision for each server, so that no server can fill the memory by editing.
        self._by_server: dict[str, tuple[str, House | BadRules]] = {}
        self._lock = Lock()

    def of(self, db: Db, server: Server | None) -> House | BadRules:
        """Give a server's rules, or why they no longer validate."""
        if not (server and (revision := server.rules_revision)):
            return self.host
        with self._lock:
            known, house = self._by_server.pop(server.id, (None, self.host))
        if known != revision:
            try:
                house = self.parse(servers.rules_text(db, revision))
            except BadRules as problems:
                house = problems.with_traceback(None)
        with self._lock:
            self._by_server[server.id] = revision, house  # now the most recently used
            if len(self._by_server) > _MOST_KEPT:
                del self._by_server[next(iter(self._by_server))]
        return house
