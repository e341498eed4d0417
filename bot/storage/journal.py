"""The actions that can be taken back, each with the rows that it changed."""

import json
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from sqlalchemy import ColumnElement, Text, func, select, true, type_coerce

from bot.storage import log
from bot.storage.connection import Db
from bot.storage.queries import as_json, write
from bot.storage.recording import Image, restore
from bot.storage.records import Action
from bot.storage.schema import journal as table
from bot.storage.schema import log as log_table

KEPT = 100  # in each game, and as many again of those that have been undone
_ROOM = 4_000_000  # bytes, roughly, for the rows of each game's actions
_STANDS = table.c.rows.is_not(None)


def add(db: Db, game: str, action: Action, images: list[Image]) -> None:
    rows = as_json(images)
    keys = {"id": action.id, "game": game, "player": action.player}
    write(db, table, [keys | {"action": action, "rows": rows}])
    _prune(db, game, _STANDS)
    if len(rows) > _ROOM // KEPT:
        _make_room(db, game)


def _make_room(db: Db, game: str) -> None:
    """Drop the oldest actions, where large ones such as imports have filled a game's share."""
    # PostgreSQL knows a text's size in bytes without unpacking it.
    size_of = func.length if db.dialect.name == "sqlite" else func.octet_length
    query = select(table.c.number, size_of(table.c.rows)).filter_by(game=game).where(_STANDS)
    newest, *others = db.execute(query.order_by(table.c.number.desc())).all()
    used = newest[1]
    for number, size in others:
        if (used := used + size) > _ROOM:
            db.execute(table.delete().filter_by(game=game).where(_STANDS, table.c.number <= number))
            return


def _prune(db: Db, game: str, which: ColumnElement[bool]) -> None:
    newest = (
        select(table.c.number).filter_by(game=game).where(which).order_by(table.c.number.desc())
    )
    db.execute(table.delete().where(table.c.number.in_(newest.offset(KEPT))))


def newest(db: Db, game: str, player: str | None = None) -> Action | None:
    """Give the newest action that stands, of one player's or of anyone's."""
    query = select(table.c.action).filter_by(game=game).where(_STANDS)
    query = query.where(true() if player is None else table.c.player == player)
    return db.scalar(query.order_by(table.c.number.desc()).limit(1))


def is_built_on(db: Db, game: str, action: Action) -> bool:
    """Say whether a later action has changed anything that this one did."""
    own = select(table.c.number).filter_by(id=action.id).scalar_subquery()
    later = select(table.c.action).filter_by(game=game).where(_STANDS, table.c.number > own)
    touched = set(action.touched)
    return any(not touched.isdisjoint(other.touched) for other in db.scalars(later).all())


def _mentioning(db: Db, game: str, an_id: str) -> list[Action]:
    """List the actions that stand and hold an id anywhere, newest first."""
    holds_it = type_coerce(table.c.action, Text).contains(an_id, autoescape=True)
    query = select(table.c.action).filter_by(game=game).where(_STANDS, holds_it)
    return list(db.scalars(query.order_by(table.c.number.desc())))


def _save(db: Db, action: Action) -> None:
    db.execute(table.update().filter_by(id=action.id).values(action=action))


def note_retelling(db: Db, game: str, request: str, subject: str, line: str) -> None:
    """Note that a press has posted again what an earlier press, on the same subject, did."""
    for action in _mentioning(db, game, subject):
        if action.seen == line and action.pressed and action.pressed[1] == subject:
            _save(db, replace(action, retold_by=(*action.retold_by, request)))
            return


def note_lost_post(db: Db, game: str, request: str) -> None:
    """Note that a request's first post will never reach the table."""
    for action in _mentioning(db, game, request):
        if request in action.requests:
            _save(db, replace(action, lost_by=(*action.lost_by, request)))


def find(db: Db, action_id: str) -> Action:
    """Return an action that stands."""
    return db.execute(select(table.c.action).filter_by(id=action_id)).scalar_one()


def take_back(db: Db, game: str, action: Action, untold: Collection[str]) -> None:
    """Undo an action. Only its id stays, so that its buttons can say what became of it.

    `untold` are the people whose DMs of it have been withdrawn.
    """
    db.before_write = None  # an undo is not itself an action
    rows = json.loads(db.execute(select(table.c.rows).filter_by(id=action.id)).scalar_one())
    restore(db, [Image(*image) for image in rows])
    if action.logged:
        log.mark_undone(db, game, *action.logged)
        _keep_for_the_gms(db, game, action, untold)
    db.execute(table.update().filter_by(id=action.id).values(player="", action=None, rows=None))
    _prune(db, game, ~_STANDS)


def _keep_for_the_gms(db: Db, game: str, action: Action, untold: Collection[str]) -> None:
    """Take out of players' logs what an undone action never told them."""
    entry, (first, last) = log_table.c, action.logged
    own = log_table.update().filter_by(game=game).where(entry.number.between(first, last))
    hidden = own.values(visibility="gm")
    if action.never_arrived:
        db.execute(hidden.filter_by(visibility="table"))
    if untold:
        db.execute(hidden.filter_by(visibility="player").where(entry.player.in_(untold)))


def was_undone(db: Db, action: str) -> bool:
    return db.scalar(select(table.c.number).filter_by(id=action).where(~_STANDS)) is not None


def forget(
    db: Db, game: str, touched: Iterable[str] = (), holds: Callable[[str], object] = lambda _: False
) -> None:
    """Drop the actions that touched some rows or hold some text, and those that they built on."""
    stored = type_coerce(table.c.action, Text).label("stored")
    query = select(table.c.action, stored, table.c.rows).filter_by(game=game).where(_STANDS)
    fixed, dropped = set(touched), []
    for action, text, rows in db.execute(query.order_by(table.c.number.desc())).all():
        if holds(text + rows) or not fixed.isdisjoint(action.touched):
            fixed.update(action.touched)
            dropped.append(action.id)
    db.execute(table.delete().where(table.c.id.in_(dropped)))
