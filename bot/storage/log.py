"""The log of rolls."""

from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select, true

from bot.storage.database import Db
from bot.storage.records import Entry
from bot.storage.schema import log as table
from rules.text.names import name_key

_COLUMNS = [table.c[name] for name in Entry.__slots__]
_MOST_SEARCHED = 5_000
_key_of = lru_cache(maxsize=256)(name_key)
_INSERT = table.insert()


class View(NamedTuple):
    """The part of the log that someone may see."""

    game: str | None
    player: str
    is_gm: bool = False
    own_only: bool = False

    def where(self) -> ColumnElement[bool]:
        own = table.c.player == self.player
        visibility = table.c.visibility
        here = (table.c.game == self.game) & (own if self.own_only else true())
        if self.is_gm:
            return here & (visibility != "copy")
        return here & ((visibility == "table") | (own & visibility.in_(("player", "copy"))))


def add(db: Db, game: str | None, entry: Entry, now: int) -> None:
    row = {name: getattr(entry, name) for name in Entry.__slots__}
    db.execute(_INSERT, row | {"game": game, "at": now})


def next_moment(db: Db, game: str) -> int:
    """Give a number that is above every entry's so far, by which to put attempts in order."""
    return (db.scalar(select(func.max(table.c.number)).filter_by(game=game)) or 0) + 1


def latest(db: Db, view: View, name: str, most: int, skip: int) -> list[Entry]:
    """List the newest entries. Those of a name, or of a person, are sought among the last 5,000."""
    query = select(*_COLUMNS).where(view.where()).order_by(table.c.number.desc())
    if name:
        wanted, person = name_key(name), name.strip("<@!>")
        recent = (Entry(*row) for row in db.execute(query.limit(_MOST_SEARCHED)))
        found = [it for it in recent if it.player == person or wanted in _key_of(it.who)]
        return found[skip : skip + most]
    return [Entry(*row) for row in db.execute(query.limit(most).offset(skip))]


def following(db: Db, view: View, after: int, most: int) -> list[tuple[int, Entry]]:
    """List the entries after a number, oldest first, each with its own."""
    query = select(table.c.number, *_COLUMNS).where(view.where(), table.c.number > after)
    rows = db.execute(query.order_by(table.c.number).limit(most)).all()
    return [(row[0], Entry(*row[1:])) for row in rows]


def of_call(db: Db, call: str) -> list[Entry]:
    query = select(*_COLUMNS).filter_by(call=call, is_undone=False).order_by(table.c.number)
    return [Entry(*row) for row in db.execute(query)]


def span_of_latest(db: Db, game: str, count: int) -> tuple[int, ...]:
    """Give the first and last numbers of a game's latest entries, or nothing if there are none."""
    query = select(table.c.number).filter_by(game=game).order_by(table.c.number.desc())
    numbers = db.scalars(query.limit(count)).all() if count else ()
    return (numbers[-1], numbers[0]) if numbers else ()


def mark_undone(db: Db, game: str, first: int, last: int) -> None:
    theirs = table.update().filter_by(game=game).where(table.c.number.between(first, last))
    db.execute(theirs.values(is_undone=True))


def public_d20s(db: Db, game: str | None, player: str, entries: int) -> list[int]:
    """List the d20s that a player rolled in public, in their latest entries."""
    query = select(table.c.d20s).filter_by(player=player, game=game, visibility="table")
    rows = db.scalars(query.order_by(table.c.number.desc()).limit(entries))
    return [int(face) for faces in rows if faces for face in faces.split()]
