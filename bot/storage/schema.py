"""The schema. Ids are text; rows that must keep their order also have a number."""

from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    event,
    false,
    text,
)

from bot.storage.records import Action, Mail, Secret
from rules.game.clock import Clock
from rules.game.locks import Lock, Trap
from rules.game.monsters import Kind
from rules.game.sheet import Sheet

T = TypeVar("T")
metadata = MetaData()
_SERIAL = BigInteger().with_variant(Integer, "sqlite")
_adapter: Any = cache(TypeAdapter)


def to_json(value: T, kind: type[T]) -> str:
    """Write a value as it is stored."""
    return str(_adapter(kind).serializer.to_json(value).decode())


def from_json(stored: str, kind: type[T]) -> T:
    """Read a stored value. An unknown key is an error, so a renamed field cannot lose its data."""
    return _adapter(kind).validator.validate_json(stored, extra="forbid")


class Stored(TypeDecorator[T]):
    """A frozen value, kept as JSON."""

    impl = Text
    cache_ok = True

    def __init__(self, kind: type[T]) -> None:
        super().__init__()
        self.kind = kind

    def process_bind_param(self, value: T | None, dialect: Dialect) -> str | None:
        return None if value is None else to_json(value, self.kind)

    def process_result_value(self, value: str | None, dialect: Dialect) -> T | None:
        return None if value is None else from_json(value, self.kind)


def _text(name: str, primary_key: bool = False) -> Column[str]:
    return Column(name, Text, nullable=False, primary_key=primary_key)


def _game(primary_key: bool = True) -> Column[str]:
    link = ForeignKey("games.id", ondelete="CASCADE")
    return Column("game", Text, link, nullable=False, primary_key=primary_key)


def _flag(name: str) -> Column[bool]:
    return Column(name, Boolean, nullable=False, server_default=false())


def _time(name: str = "at") -> Column[int]:
    return Column(name, BigInteger, nullable=False)


def _partial_index(name: str, *columns: str, where: str) -> Index:
    index = Index(name, *columns, sqlite_where=text(where))

    # Naming PostgreSQL's option loads its whole dialect, which would slow every start.
    @event.listens_for(index, "before_create")
    def for_postgres(_index: Index, connection: Connection, **_: object) -> None:
        if connection.dialect.name == "postgresql":
            index.dialect_options["postgresql"]["where"] = text(where)

    return index


servers = Table(
    "servers",
    metadata,
    _text("id", primary_key=True),
    _text("default_game"),
    Column("rules_revision", Text),
    Column("gm_role", Text),
    Column("bindings", Stored(dict[str, str]), nullable=False),
    Column("removed_at", BigInteger),
    # A server can install the commands without the bot. Only one that had it can remove it.
    _flag("has_bot"),
)

rule_revisions = Table(
    "rule_revisions",
    metadata,
    _text("id", primary_key=True),
    Column("server", Text, ForeignKey("servers.id", ondelete="CASCADE"), nullable=False),
    Column("previous", Text),
    Column("game", Text, ForeignKey("games.id", ondelete="CASCADE"), index=True),  # a named one
    _text("yaml"),
    _time(),
    Index("rule_revisions_by_file", "server", "game"),
)

# A game with no server has been deleted, and is waiting for its log to be swept away.
games = Table(
    "games",
    metadata,
    _text("id", primary_key=True),
    Column("server", Text, ForeignKey("servers.id", ondelete="SET NULL"), index=True),
    _text("name"),
    Column("gm_channel", Text),
    Column("rules_revision", Text),  # the default game's is its server's
)

clocks = Table("clocks", metadata, _game(), Column("clock", Stored(Clock), nullable=False))
gms = Table("gms", metadata, _game(), _text("player", primary_key=True))

characters = Table(
    "characters",
    metadata,
    _text("id", primary_key=True),
    _game(primary_key=False),
    _text("player"),
    _text("player_name"),
    _text("key"),
    Column("active", Boolean, nullable=False),
    Column("sheet", Stored(Sheet), nullable=False),
    _flag("is_npc"),
    _flag("is_retainer"),
    Index("characters_by_player", "game", "player", "key", unique=True),
    Index("characters_by_name", "game", "key"),
    Index("characters_in_play", "game", "active", "player"),
)


@event.listens_for(characters, "after_create")
def _leave_room_for_changes(_table: Table, connection: Connection, **_: object) -> None:
    """Let PostgreSQL write a changed sheet beside the old one, which spares the indexes."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("ALTER TABLE characters SET (fillfactor = 45)")


# A macro whose player is "" belongs to the whole game.
macros = Table(
    "macros",
    metadata,
    _game(),
    _text("player", primary_key=True),
    _text("name", primary_key=True),
    _text("roll"),
)

things = Table(
    "things",
    metadata,
    _game(),
    _text("key", primary_key=True),
    _text("name"),
    _text("public_key"),
    _text("public_name"),
    Column("lock", Stored(Lock)),
    Column("trap", Stored(Trap)),
    _flag("is_prepared"),
    Column("nicknames", Stored(tuple[str, ...])),
)

# The stat lines that a GM has typed.
monsters = Table(
    "monsters",
    metadata,
    _game(),
    _text("key", primary_key=True),
    Column("kind", Stored(Kind), nullable=False),
)

# When each rogue last opened each kind of lock.
picked_kinds = Table(
    "picked_kinds",
    metadata,
    _game(),
    _text("rogue", primary_key=True),
    _text("kind", primary_key=True),
    _time("moment"),
)

secrets = Table(
    "secrets",
    metadata,
    Column("number", _SERIAL, primary_key=True),
    _text("id"),
    _game(primary_key=False),
    _text("source"),
    Column("player", Text),
    Column("waiting", Boolean, nullable=False),
    Column("secret", Stored(Secret), nullable=False),
    Index("secrets_by_id", "id", unique=True),
    Index("secrets_by_source", "source", "waiting", "number"),
    Index("secrets_by_player", "player", "game"),
    Index("secrets_in_inbox", "game", "waiting", "number"),
)

# Rolls made outside any server have no game.
log = Table(
    "log",
    metadata,
    Column("number", _SERIAL, primary_key=True),
    Column("game", Text),
    Column("player", Text),
    *map(_text, ("who", "command", "summary", "visibility", "subject", "label", "working")),
    _text("dice"),
    _text("total"),
    Column("target", Integer),
    Column("success", Boolean),
    Column("d20s", Text),
    Column("call", Text),
    _time(),
    _flag("is_undone"),
    Column("involves", Text),
    Index("log_by_game", "game", "number"),
    Index("log_by_player", "player", "game", "number"),
    _partial_index("log_by_call", "call", where="call IS NOT NULL"),
)

# The state behind a message's buttons. `kind` is one of the tags in bot.storage.cards.
cards = Table(
    "cards",
    metadata,
    _text("id", primary_key=True),
    _text("kind", primary_key=True),
    Column("game", Text, ForeignKey("games.id", ondelete="CASCADE"), index=True),
    _text("state"),
    Column("expires", BigInteger, index=True),
)

# Messages that are due. Each is written with its cause, and deleted once Discord has answered.
outbox = Table(
    "outbox",
    metadata,
    _text("id", primary_key=True),
    _game(primary_key=False),
    Column("mail", Stored(Mail), nullable=False),
    _time(),
)

# The latest actions that changed each game. `rows` is how they found it, and is empty once undone.
journal = Table(
    "journal",
    metadata,
    Column("number", _SERIAL, primary_key=True),
    _text("id"),
    _game(primary_key=False),
    _text("player"),
    Column("action", Stored(Action)),
    Column("rows", Text),
    Index("journal_by_id", "id", unique=True),
    Index("journal_by_game", "game", "number"),
)

# Requests already acted on, so that a repeat never rolls twice.
handled = Table(
    "handled", metadata, _text("id", primary_key=True), _time(), sqlite_with_rowid=False
)

# Facts about this installation, such as which commands Discord was last told of.
facts = Table("facts", metadata, _text("key", primary_key=True), _text("value"))
