"""Servers and the revisions of their house rules."""

from uuid import uuid4

from sqlalchemy import bindparam, select

from bot.storage.connection import Db
from bot.storage.queries import Lookup, insert_new
from bot.storage.records import Server
from bot.storage.schema import games, rule_revisions, servers
from rules.text.values import field_names

DEFAULT_GAME = "default"
REVISIONS_KEPT = 50  # of each game's file
_PRUNED_AT_ONCE = 4
_SERVER = select(*(servers.c[name] for name in field_names(Server))).filter_by(id=bindparam("id"))
_FIND, _LOCK = Lookup(_SERVER), Lookup(_SERVER.add_columns(servers.c.removed_at).with_for_update())
_REVISION = Lookup(select(games.c.rules_revision).filter_by(id=bindparam("id")))


def find(db: Db, server: str) -> Server | None:
    row = _FIND.row(db, id=server)
    return Server(*row) if row else None


def lock(db: Db, server: str, has_bot: bool = False) -> Server:
    """Read a server, made if it is new, and keep other processes out of it until the commit."""
    if row := _LOCK.row(db, id=server):
        *fields, removed_at = row
        # A server can have the commands without the bot as a member. In use, it is not gone.
        if removed_at is not None:
            db.execute(servers.update().where(servers.c.id == server).values(removed_at=None))
        return Server(*fields)
    game = uuid4().hex[:16]
    if insert_new(db, servers, id=server, default_game=game, bindings={}, has_bot=has_bot):
        db.execute(games.insert().values(id=game, server=server, name=DEFAULT_GAME))
    return lock(db, server)


def save(db: Db, server: Server) -> None:
    values = {name: getattr(server, name) for name in field_names(Server) if name != "id"}
    db.execute(servers.update().where(servers.c.id == server.id).values(values))


def rules_text(db: Db, revision: str | None) -> str:
    """Give the YAML of a revision. No revision is no YAML."""
    query = select(rule_revisions.c.yaml).filter_by(id=revision)
    return (db.scalar(query) if revision else None) or ""


def _previous(db: Db, revision: str) -> str | None:
    return db.scalar(select(rule_revisions.c.previous).where(rule_revisions.c.id == revision))


def text_before(db: Db, revision: str) -> str | None:
    """Give the YAML that a revision replaced, unless that has been pruned."""
    previous = _previous(db, revision)
    return db.scalar(select(rule_revisions.c.yaml).filter_by(id=previous)) if previous else ""


def revision_of(db: Db, server: Server, game: str) -> str | None:
    """Give the revision of a game's own file, which for the default game is the server's."""
    if game == server.default_game:
        return server.rules_revision
    row = _REVISION.row(db, id=game)
    return row[0] if row else None


def _use_revision(db: Db, server: Server, game: str, revision: str | None) -> None:
    table, owner = (servers, server.id) if game == server.default_game else (games, game)
    db.execute(table.update().filter_by(id=owner).values(rules_revision=revision))


def revise_rules(db: Db, server: Server, game: str, yaml: str, now: int) -> None:
    revision, named = uuid4().hex, None if game == server.default_game else game
    row = {"id": revision, "server": server.id, "previous": revision_of(db, server, game)}
    db.execute(rule_revisions.insert().values(**row, game=named, yaml=yaml, at=now))
    _use_revision(db, server, game, revision)
    _prune(db, server.id, named, revision)


def _prune(db: Db, server: str, named_game: str | None, newest: str) -> None:
    """Delete a few of the revisions that are too far back to be undone to."""
    query = select(rule_revisions.c.id, rule_revisions.c.previous)
    spare = dict(db.execute(query.filter_by(server=server, game=named_game)).all())
    revision = newest
    for _ in range(REVISIONS_KEPT):
        revision = spare.pop(revision, None)
    if spare:
        db.execute(
            rule_revisions.delete().where(rule_revisions.c.id.in_(list(spare)[:_PRUNED_AT_ONCE]))
        )


def undo_revision(db: Db, server: Server, game: str, revision: str) -> None:
    _use_revision(db, server, game, _previous(db, revision))
    db.execute(rule_revisions.delete().filter_by(id=revision))


def with_own_rules(db: Db) -> list[tuple[str, str]]:
    """List each server that has house rules, with its YAML."""
    joined = servers.join(rule_revisions, servers.c.rules_revision == rule_revisions.c.id)
    return list(db.execute(select(servers.c.id, rule_revisions.c.yaml).select_from(joined)).all())
