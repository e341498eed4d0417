"""The log of rolls."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select, true

from bot.storage.connection import Db
from bot.storage.queries import write
from bot.storage.records import Entry
from bot.storage.schema import log as table
from rules.text.names import name_key
from rules.text.values import field_names

_FIELDS = field_names(Entry)
_COLUMNS = [table.c[name] for name in _FIELDS]
RECENT = 10_000  # how far back anything but an export looks
_MOST_NAMES = 2_000
_values_of = attrgetter(*_FIELDS)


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


def add(db: Db, game: str | None, entries: Iterable[Entry], now: int) -> None:
    rows = [dict(zip(_FIELDS, _values_of(it), strict=True), game=game, at=now) for it in entries]
    write(db, table, rows)


def next_moment(db: Db, game: str) -> int:
    """Give a number that is above every entry's so far, by which to put attempts in order."""
    return (db.scalar(select(func.max(table.c.number)).filter_by(game=game)) or 0) + 1


def latest(db: Db, view: View, name: str, most: int, skip: int) -> list[Entry]:
    """List the newest of the recent entries, or only those of a name or of a person."""
    newest_first = select(table.c.number).filter_by(game=view.game).order_by(table.c.number.desc())
    too_old = db.scalar(newest_first.offset(RECENT).limit(1)) or 0
    seen = view.where() & (table.c.number > too_old)
    if name:
        wanted = name_key(name)
        names = db.scalars(select(table.c.who).where(seen).distinct().limit(_MOST_NAMES))
        alike = [it for it in names if wanted in name_key(it)]
        seen &= table.c.who.in_(alike) | (table.c.player == name.strip("<@!>"))
    query = select(*_COLUMNS).where(seen).order_by(table.c.number.desc())
    return [Entry(*row) for row in db.execute(query.limit(most).offset(skip))]


def following(db: Db, view: View, after: int, most: int) -> list[tuple[int, Entry]]:
    """List the entries after a number, oldest first, each with its own."""
    query = select(table.c.number, *_COLUMNS).where(view.where(), table.c.number > after)
    rows = db.execute(query.order_by(table.c.number).limit(most)).all()
    return [(row[0], Entry(*row[1:])) for row in rows]


def of_call(db: Db, call: str, most: int | None = None) -> list[Entry]:
    """List the entries that a card shows, or the last few of them."""
    query = select(*_COLUMNS).filter_by(call=call, is_undone=False).order_by(table.c.number.desc())
    return [Entry(*row) for row in db.execute(query.limit(most))][::-1]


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
    query = select(table.c.d20s, table.c.visibility).filter_by(player=player, game=game)
    rows = db.execute(query.order_by(table.c.number.desc()).limit(entries))
    public = " ".join(faces for faces, visibility in rows if faces and visibility == "table")
    return list(map(int, public.split()))
