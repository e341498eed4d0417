"""Servers and the revisions of their house rules."""

from uuid import uuid4

from sqlalchemy import bindparam, select

from bot.storage.database import Db
from bot.storage.queries import insert_new
from bot.storage.records import Server
from bot.storage.schema import games, rule_revisions, servers

DEFAULT_GAME = "default"
_FIND = select(*(servers.c[name] for name in Server.__slots__)).where(
    servers.c.id == bindparam("id")
)
_REVISION = select(games.c.rules_revision).where(games.c.id == bindparam("id"))
_LOCK = _FIND.add_columns(servers.c.removed_at).with_for_update()


def find(db: Db, server: str) -> Server | None:
    row = db.execute(_FIND, {"id": server}).first()
    return Server(*row) if row else None


def lock(db: Db, server: str, has_bot: bool = False) -> Server:
    """Read a server, made if it is new, and keep other processes out of it until the commit."""
    if row := db.execute(_LOCK, {"id": server}).first():
        # A server can have the commands without the bot as a member. In use, it is not gone.
        if row.removed_at is not None:
            db.execute(servers.update().where(servers.c.id == server).values(removed_at=None))
        return Server(*row[:-1])
    game = uuid4().hex[:16]
    if insert_new(db, servers, id=server, default_game=game, bindings={}, has_bot=has_bot):
        db.execute(games.insert().values(id=game, server=server, name=DEFAULT_GAME))
    return lock(db, server)


def save(db: Db, server: Server) -> None:
    values = {name: getattr(server, name) for name in Server.__slots__ if name != "id"}
    db.execute(servers.update().where(servers.c.id == server.id).values(values))


def rules_text(db: Db, revision: str | None) -> str:
    """Give the YAML of a revision. No revision is no YAML."""
    return db.scalar(select(rule_revisions.c.yaml).where(rule_revisions.c.id == revision)) or ""


def previous_revision(db: Db, revision: str) -> str | None:
    return db.scalar(select(rule_revisions.c.previous).where(rule_revisions.c.id == revision))


def revision_of(db: Db, server: Server, game: str) -> str | None:
    """Give the revision of a game's own file, which for the default game is the server's."""
    if game == server.default_game:
        return server.rules_revision
    return db.scalar(_REVISION, {"id": game})


def use_revision(db: Db, server: Server, game: str, revision: str | None) -> None:
    table, owner = (servers, server.id) if game == server.default_game else (games, game)
    db.execute(table.update().filter_by(id=owner).values(rules_revision=revision))


def revise_rules(db: Db, server: Server, game: str, yaml: str, now: int) -> None:
    revision, named = uuid4().hex, None if game == server.default_game else game
    row = {"id": revision, "server": server.id, "previous": revision_of(db, server, game)}
    db.execute(rule_revisions.insert().values(**row, game=named, yaml=yaml, at=now))
    use_revision(db, server, game, revision)


def with_own_rules(db: Db) -> list[tuple[str, str]]:
    """List each server that has house rules, with its YAML."""
    joined = servers.join(rule_revisions, servers.c.rules_revision == rule_revisions.c.id)
    return list(db.execute(select(servers.c.id, rule_revisions.c.yaml).select_from(joined)).all())
