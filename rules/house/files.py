"""The files that make one game's rules. Being only text, they can be compared and sent anywhere."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rules.house.layers import House, defaults
from rules.house.problems import BadRules, Problem
from rules.text.tidying import fold

_SERVERS_FAULT = Problem((), "The fault is in the server's own file, which the default game has.")
_QUICK_LENGTH = 2_000
# An alias multiplies a file, a table's dice can be slow to check, and an escape could hide either.
_MAY_BE_SLOW = re.compile(r"\*|tables|\\")


class RuleFiles(NamedTuple):
    host: str = ""
    server: str = ""
    game: str | None = None  # a named game's; the default game's own file is the server's

    @property
    def own(self) -> str:
        """Give the file that this game's GMs edit."""
        return self.server if self.game is None else self.game

    def with_own(self, text: str) -> "RuleFiles":
        return self._replace(server=text) if self.game is None else self._replace(game=text)

    def are_quick_to_read(self, addition: str = "") -> bool:
        """Say whether these, with some more text, are sure to be read in a few milliseconds."""
        text = f"{self.server}{self.game or ''}{addition}"
        return len(text) <= _QUICK_LENGTH and not _MAY_BE_SLOW.search(fold(text))

    def house(self) -> House:
        """Lay the files over the defaults and each other, or raise BadRules."""
        return _laid(self) if self.server or self.game is not None else _hosts(self.host)


@lru_cache(maxsize=2)
def _hosts(text: str) -> House:
    house = defaults().with_layer(text) if text else defaults()
    # Even the secrets in the host's file are every game's.
    return replace(house, below=house.written)


@lru_cache(maxsize=3)  # an edit reads the server's rules, and the game's before it and after it
def _laid(files: RuleFiles) -> House:
    if files.game is None:
        return _hosts(files.host).with_layer(files.server)
    try:
        server = files._replace(game=None).house()
    except BadRules:
        raise BadRules([_SERVERS_FAULT]) from None
    return server.for_another_game(files.game)
