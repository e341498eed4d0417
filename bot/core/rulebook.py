"""Each game's house rules, parsed once for each revision and kept while there is room."""

import pickle
from threading import Lock
from typing import Any, NamedTuple

from cachetools import RRCache

from bot.core.jobs import Job
from bot.core.request import Request
from bot.storage import servers
from bot.storage.connection import Db
from bot.storage.records import Server
from rules.game.house_rules import HouseRules
from rules.house.files import RuleFiles
from rules.house.layers import preset_house, preset_named
from rules.house.problems import BadRules, Problem
from rules.text.values import frozen
from rules.words.vocabulary import vocabulary_of

_ROOM, _LEAST = 100_000_000, 30_000  # bytes of memory: in all, and for any one game


class StoredRules(NamedTuple):
    """A game's rules. It has none if a change to a layer below has left its file invalid."""

    rules: HouseRules | None
    problems: tuple[Problem, ...] = ()


def rules_in(files: RuleFiles) -> StoredRules:
    try:
        return StoredRules(files.house().rules)
    except BadRules as bad:
        return StoredRules(None, tuple(bad.problems))


@frozen
class _Kept:
    revisions: tuple[str | None, str | None]  # the server's, and the game's own
    stored: StoredRules
    size: int


class Rulebook:
    """The host's rules, and the servers' and games' that have been laid over them."""

    def __init__(self, host: RuleFiles) -> None:
        self._host, self._hosts_rules = host, host.house().rules
        self._hosts_size = _size_of(self._hosts_rules)
        # It evicts at random. Evicting the oldest would miss every time once it was too small.
        self._by_game: RRCache[str, _Kept] = RRCache(_ROOM, getsizeof=lambda kept: kept.size)
        self._lock = Lock()

    def files_of(self, db: Db, server: Server | None, game: str | None) -> RuleFiles:
        if not (server and game):
            return self._host
        files = self._host._replace(server=servers.rules_text(db, server.rules_revision))
        if game == server.default_game:
            return files
        return files._replace(game=servers.rules_text(db, servers.revision_of(db, server, game)))

    def of(self, db: Db, server: Server | None, game: str | None, request: Request) -> StoredRules:
        if not (server and game):
            return StoredRules(self._hosts_rules)
        revisions = server.rules_revision, servers.revision_of(db, server, game)
        if not any(revisions):
            return StoredRules(self._hosts_rules)
        with self._lock:
            kept = self._by_game.get(game)
        if kept and kept.revisions == revisions:
            return kept.stored
        files = self.files_of(db, server, game)
        stored, size = request.result_of(Job(_measured, (files,), files.are_slight()))
        if stored.rules:
            preset = preset_named(stored.rules.preset)
            below = preset_house(preset).rules if preset else self._hosts_rules
            stored = StoredRules(_sharing(stored.rules, below))
        with self._lock:
            self._by_game[game] = _Kept(revisions, stored, _LEAST + max(0, size - self._hosts_size))
        return stored


def _measured(files: RuleFiles) -> tuple[StoredRules, int]:
    stored = rules_in(files)
    return stored, _size_of(stored.rules) if stored.rules else 0


def _size_of(rules: HouseRules) -> int:
    """Estimate the bytes that some rules take in memory, with their vocabulary."""
    return 8 * len(pickle.dumps(rules)) + 400 * vocabulary_of(rules).size


def _sharing(rules: HouseRules, below: HouseRules) -> HouseRules:
    """Give the same rules and vocabulary, made of the parts of others wherever those are equal."""

    def shared(own: Any, theirs: Any) -> Any:
        if own == theirs:
            return theirs
        if isinstance(own, dict) and isinstance(theirs, dict):
            return {key: shared(it, theirs.get(key)) for key, it in own.items()}
        return own

    fields = HouseRules.model_fields
    sections = {name: shared(getattr(rules, name), getattr(below, name)) for name in fields}
    made = HouseRules.model_construct(**sections)
    vocabulary_of(made, like=below)
    return made
