"""What an action works with: one transaction, the dice, and the game that it is in."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bot.core.recent_lines import RecentLines
from bot.core.request import Request
from bot.core.rulebook import Rulebook, StoredRules
from bot.storage import games, log, servers
from bot.storage.connection import Db
from bot.storage.database import Database
from bot.storage.records import Entry, Server
from rules.dice.source import DiceSource
from rules.game.house_rules import HouseRules
from rules.house.files import RuleFiles
from rules.house.problems import BadRules
from rules.house.secrecy import without_secrets
from rules.text.errors import Refusal

NEEDS_A_GAME = (
    "That needs a game, so it works only in a server that has added rollunder. Here you can roll "
    "dice, and checks, saves and contests with the numbers typed."
)


class MembershipUnknown(Exception):
    """A press in a DM concerns a server that its presser may have left."""

    def __init__(self, server: str) -> None:
        self.server = server


class World(NamedTuple):
    """What every request shares."""

    database: Database
    rulebook: Rulebook
    dice: DiceSource
    recent_lines: RecentLines


class WatchedDice:
    """Dice that remember whether one request has thrown any."""

    def __init__(self, source: DiceSource) -> None:
        self._source, self.were_thrown = source, False

    def throw(self, count: int, sides: int) -> list[int]:
        self.were_thrown = True
        return self._source.throw(count, sides)


class Context:
    """One request's view of the world. Beyond its server, nothing is read until asked for."""

    def __init__(self, world: World, db: Db, request: Request, now: int, writing: bool) -> None:
        self.database, self.rulebook, dice, self.recent_lines = world
        self.dice = WatchedDice(dice)
        self.db, self.request, self.now = db, request, now
        self.person, self.place = request.person, request.place
        self._writing, self._ids_made = writing, 0
        self.is_trial = False  # what this changes will be rolled back, and nobody will see it
        # Not cached_property: before Python 3.12 its one lock lets a reader hold up the writer.
        self._stored_rules: StoredRules | None = None
        self._gms: tuple[str, ...] | None = None
        self.server_if_any = self._open_server(self.place.server)
        self.game_if_any = self._game_here()

    def _open_server(self, server: str | None) -> Server | None:
        if server is None:
            return None
        if self._writing:
            return servers.lock(self.db, server, self.place.has_bot)
        return servers.find(self.db, server)

    def _game_here(self) -> str | None:
        if not (server := self.server_if_any):
            return None
        if not server.bindings:
            return server.default_game
        places = (self.place.channel, self.place.parent, self.place.category)
        game = next((server.bindings[it] for it in places if it in server.bindings), None)
        if not game and not self.place.knows_category:
            raise Refusal(
                "I cannot tell which game this thread belongs to. Try again in a moment, or ask a "
                "manager to use /game bind in its channel."
            )
        return game or server.default_game

    def visit(self, game: str) -> None:
        """Move to the game of a button, which may have been pressed in a DM."""
        server = games.server_of(self.db, game)
        if server is None or self.place.server not in (None, server):
            raise Refusal("That game no longer exists.")
        if server not in (self.place.server, self.person.member_of):
            raise MembershipUnknown(server)
        self.server_if_any, self.game_if_any = self._open_server(server), game
        self._stored_rules = self._gms = None

    @contextmanager
    def standing_in_for(self, request: Request) -> Iterator[None]:
        """Act for a while as the person who made another request in this game."""
        own = self.request
        self.request, self.person, self.place = request, request.person, request.place
        try:
            yield
        finally:
            self.request, self.person, self.place = own, own.person, own.place

    @property
    def server(self) -> Server:
        if not self.server_if_any:
            raise Refusal(NEEDS_A_GAME)
        return self.server_if_any

    @property
    def game(self) -> str:
        if not self.game_if_any:
            raise Refusal(NEEDS_A_GAME)
        return self.game_if_any

    @property
    def stored_rules(self) -> StoredRules:
        """Give the game's house rules, or why they no longer validate."""
        if self._stored_rules is None:
            server, game = self.server_if_any, self.game_if_any
            self._stored_rules = self.rulebook.of(self.db, server, game, self.request)
        return self._stored_rules

    def rule_files(self) -> RuleFiles:
        """Give the house rules as text, which is how a job takes them."""
        return self.rulebook.files_of(self.db, self.server_if_any, self.game_if_any)

    @property
    def rules(self) -> HouseRules:
        """Give the house rules. A server is never rolled on rules other than its own."""
        if rules := self.stored_rules.rules:
            return rules
        # The problems can quote a secret table.
        problems = self.stored_rules.problems
        if not self.is_gm:
            problems = without_secrets(problems) if self.person.manager else ()
        raise Refusal(
            "This game's house rules no longer validate, so nothing is rolled. Its GM can mend "
            "them with /rules export and /rules import, or use /rules reset.\n"
            f"{BadRules(problems).message}".strip()
        )

    def check_rules(self) -> HouseRules:
        """Refuse to go on if this game's house rules no longer validate."""
        return self.rules

    @property
    def gms(self) -> tuple[str, ...]:
        """List this game's GMs, as they were when first asked for."""
        if self._gms is None:
            self._gms = games.gm_ids(self.db, self.game_if_any) if self.game_if_any else ()
        return self._gms

    @property
    def is_gm(self) -> bool:
        return self.person.id in self.gms

    @property
    def has_rolled(self) -> bool:
        """Say whether this request has rolled, so that a player cannot undo it and roll again."""
        return self.dice.were_thrown

    def count_as_rolled(self) -> None:
        """Count a roll for which the bot may have thrown nothing, as with a player's own dice."""
        self.dice.were_thrown = True

    def new_id(self) -> str:
        """Make an id from the request's, so that no id says anything of what else is stored."""
        self._ids_made += 1
        return f"{self.request.id}.{self._ids_made}"

    def note(self, *entries: Entry) -> None:
        """Log something. A roll is logged only by `publish`, which decides who may see it."""
        log.add(self.db, self.game_if_any, entries, self.now)
