"""Each game's house rules, parsed once for each revision."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from bot.storage import servers
from bot.storage.database import Db
from bot.storage.records import Server
from rules.game.house_rules import HouseRules
from rules.house.layers import House
from rules.house.problems import BadRules, Problem

_MOST_GAMES = 2_000
_SERVERS_FAULT = Problem((), "The fault is in the server's own file, which the default game has.")


class StoredRules(NamedTuple):
    """A game's rules. It has none if a change to a layer below has left its file invalid."""

    house: House | None
    problems: tuple[Problem, ...] = ()

    @property
    def rules(self) -> HouseRules | None:
        return self.house.rules if self.house else None


class Rulebook:
    """The host's rules, and the servers' and games' that have been laid over them."""

    def __init__(self, host: House) -> None:
        # Even the secrets in the host's file are every game's.
        self.host = host = replace(host, below=host.written)
        self._on_host = lru_cache(maxsize=16)(host.with_layer)
        self._on_server = lru_cache(maxsize=16)(House.for_another_game)
        # One revision for each game, so that no server can fill the memory by editing.
        self._by_game: LRUCache[str, tuple[object, StoredRules]] = LRUCache(_MOST_GAMES)
        self._lock = Lock()

    def parser(self, db: Db, server: Server | None, game: str | None) -> Callable[[str], House]:
        """Give the function that lays a file over whatever lies below a game's own."""
        if not server or game == server.default_game:
            return self._on_host
        if below := self.of(db, server, server.default_game).house:
            return lambda text: self._on_server(below, text)
        raise BadRules([_SERVERS_FAULT])

    def of(self, db: Db, server: Server | None, game: str | None) -> StoredRules:
        if not (server and game):
            return StoredRules(self.host)
        own = servers.revision_of(db, server, game)
        if not (own or server.rules_revision):
            return StoredRules(self.host)
        revisions = server.rules_revision, own
        with self._lock:
            kept = self._by_game.get(game)
        if kept and kept[0] == revisions:
            return kept[1]
        stored = self.with_text(db, server, game, servers.rules_text(db, own))
        with self._lock:
            self._by_game[game] = revisions, stored
        return stored

    def with_text(self, db: Db, server: Server, game: str, text: str) -> StoredRules:
        try:
            return StoredRules(self.parser(db, server, game)(text))
        except BadRules as bad:
            return StoredRules(None, tuple(bad.problems))
