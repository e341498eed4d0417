"""Each server's house rules, parsed once for each revision."""

from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from bot.storage import servers
from bot.storage.database import Db
from bot.storage.records import Server
from rules.game.house_rules import HouseRules
from rules.house.layers import House
from rules.house.problems import BadRules

_MOST_SERVERS = 2_000


class StoredRules(NamedTuple):
    """A server's rules. It has none if a change by the host has left its file invalid."""

    house: House | None
    problems: str = ""

    @property
    def rules(self) -> HouseRules | None:
        return self.house.rules if self.house else None


class Rulebook:
    """The host's rules, and the servers' that have been laid over them."""

    def __init__(self, host: House) -> None:
        self.host = host
        self.parse = lru_cache(maxsize=16)(host.with_layer)
        # One revision for each server, so that no server can fill the memory by editing.
        self._by_server: LRUCache[str, tuple[str, StoredRules]] = LRUCache(_MOST_SERVERS)
        self._lock = Lock()

    def of(self, db: Db, server: Server | None) -> StoredRules:
        """Give a server's rules."""
        if not (server and (revision := server.rules_revision)):
            return StoredRules(self.host)
        with self._lock:
            kept = self._by_server.get(server.id)
        if kept and kept[0] == revision:
            return kept[1]
        try:
            stored = StoredRules(self.parse(servers.rules_text(db, revision)))
        except BadRules as bad:
            stored = StoredRules(None, bad.message)
        with self._lock:
            self._by_server[server.id] = revision, stored
        return stored
