"""Servers and the revisions of their house rules."""

from collections.abc import Iterator
from uuid import uuid4

from sqlalchemy import LargeBinary, bindparam, cast, func, select, union_all

from bot.storage.connection import Db
from bot.storage.queries import Lookup, insert_new
from bot.storage.records import Server
from bot.storage.schema import games, rule_revisions, servers
from rules.text.values import field_names

DEFAULT_GAME = "default"
REVISIONS_KEPT = 50  # of each game's file
HISTORY_BYTES = 8 * 1024 * 1024  # for one server's revisions, besides each game's current one
_PRUNED_AT_ONCE = 1024 * 1024
_MEASURED_AT_ONCE = 100
_SERVER = select(*(servers.c[name] for name in field_names(Server))).filter_by(id=bindparam("id"))
_FIND, _LOCK = Lookup(_SERVER), Lookup(_SERVER.add_columns(servers.c.removed_at).with_for_update())
_REVISION = Lookup(select(games.c.rules_revision).filter_by(id=bindparam("id")))
_CURRENT = union_all(
    select(servers.c.rules_revision).filter_by(id=bindparam("server")),
    select(games.c.rules_revision).filter_by(server=bindparam("server")),
)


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
    _prune(db, server.id, revision)


def _prune(db: Db, server: str, newest: str) -> None:
    """Delete revisions that are too far back to be undone to, or for which there is no room.

    Only so many bytes go at once, though more than a revision can add.
    """
    reachable, too_old = _earlier_revisions(db, server, newest)
    spare, kept, freed = [], 0, 0
    for revision, size in _sizes(db, [*too_old, *reachable]):
        if revision in too_old or kept + size > HISTORY_BYTES:
            spare.append(revision)
            freed += size
        else:
            kept += size
        if freed > _PRUNED_AT_ONCE:
            break
    if spare:
        db.execute(rule_revisions.delete().where(rule_revisions.c.id.in_(spare)))


def _earlier_revisions(db: Db, server: str, newest: str) -> tuple[list[str], set[str]]:
    """Give those that undoing can reach, the fewest steps back first, and then all the others."""
    query = select(rule_revisions.c.id, rule_revisions.c.previous).filter_by(server=server)
    previous = dict(db.execute(query).all())
    current = db.scalars(_CURRENT, {"server": server})
    step = sorted(filter(None, current), key=lambda it: it != newest)
    reachable = []
    for _ in range(REVISIONS_KEPT - 1):
        step = [it for it in (previous.pop(it, None) for it in step) if it in previous]
        reachable += step
    return reachable, previous.keys() - step


def _sizes(db: Db, revisions: list[str]) -> Iterator[tuple[str, int]]:
    """Yield revisions with their bytes. SQLite must read each, so they are measured lazily."""
    text = rule_revisions.c.yaml
    is_sqlite = db.dialect.name == "sqlite"
    size = func.length(cast(text, LargeBinary)) if is_sqlite else func.octet_length(text)
    for start in range(0, len(revisions), _MEASURED_AT_ONCE):
        batch = revisions[start : start + _MEASURED_AT_ONCE]
        query = select(rule_revisions.c.id, size).where(rule_revisions.c.id.in_(batch))
        sizes = dict(db.execute(query).all())
        yield from ((revision, sizes.get(revision, 0)) for revision in batch)


def undo_revision(db: Db, server: Server, game: str, revision: str) -> None:
    _use_revision(db, server, game, _previous(db, revision))
    db.execute(rule_revisions.delete().filter_by(id=revision))


def with_own_rules(db: Db) -> list[tuple[str, str]]:
    """List each server that has house rules, with its YAML."""
    joined = servers.join(rule_revisions, servers.c.rules_revision == rule_revisions.c.id)
    return list(db.execute(select(servers.c.id, rule_revisions.c.yaml).select_from(joined)).all())
