"""Each game's house rules, parsed once for each revision and kept while there is room."""

import sys
from collections.abc import Iterable
from itertools import chain, repeat
from threading import Lock
from typing import Any, NamedTuple

from cachetools import RRCache
from pydantic import BaseModel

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

# Bytes of memory: in all, for any one game, and for each term of a game's own vocabulary.
_ROOM, _LEAST, _TERM = 30_000_000, 12_000, 400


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
            self._by_game.pop(game, None)  # so that the old and the new are not both in memory
        files = self.files_of(db, server, game)
        stored, size = request.result_of(Job(_measured, (files,), files.are_quick_to_read()))
        if stored.rules:
            stored = StoredRules(_sharing(stored.rules, _below(stored.rules, files)))
        with self._lock:
            self._by_game[game] = _Kept(revisions, stored, min(_LEAST + size, _ROOM))
        return stored


def _below(rules: HouseRules, files: RuleFiles) -> HouseRules:
    """Give the rules that some others are most like, and that are in memory anyway."""
    preset = preset_named(rules.preset)
    return (preset_house(preset) if preset else RuleFiles(files.host).house()).rules


def _measured(files: RuleFiles) -> tuple[StoredRules, int]:
    """Give a game's rules, and about how many bytes they add to those that they are laid on."""
    stored = rules_in(files)
    if not (rules := stored.rules):
        return stored, _bytes_in(stored.problems, None, set())
    below = _below(rules, files)
    more_terms = max(0, vocabulary_of(rules).size - vocabulary_of(below).size)
    other_terms = len(set(rules.spellings) ^ set(below.spellings))
    own = _bytes_in(_sections(rules), _sections(below), set())
    return stored, own + _TERM * (more_terms + other_terms)


def _sections(rules: HouseRules) -> dict[str, Any]:
    return {name: getattr(rules, name) for name in HouseRules.model_fields}


def _bytes_in(own: object, theirs: object, counted: set[int]) -> int:
    """Measure a value, less the parts that it will share with another."""
    if own == theirs or id(own) in counted:
        return 0
    counted.add(id(own))
    parts: Iterable[tuple[object, object]] = ()
    if isinstance(own, dict):
        alike = theirs if isinstance(theirs, dict) else {}
        parts = chain(zip(own, repeat(None)), zip(own.values(), map(alike.get, own), strict=True))
    elif isinstance(own, BaseModel):
        parts = zip((vars(own), own.model_fields_set), repeat(None))
    elif isinstance(own, tuple):
        parts = zip(own, repeat(None))
    return sys.getsizeof(own) + sum(_bytes_in(*part, counted) for part in parts)


def _sharing(rules: HouseRules, below: HouseRules) -> HouseRules:
    """Give the same rules and vocabulary, made of the parts of others wherever those are equal."""

    def shared(own: Any, theirs: Any) -> Any:
        if own == theirs:
            return theirs
        if isinstance(own, dict) and isinstance(theirs, dict):
            return {key: shared(it, theirs.get(key)) for key, it in own.items()}
        return own

    made = HouseRules.model_construct(**shared(_sections(rules), _sections(below)))
    vocabulary_of(made, like=below)
    return made
