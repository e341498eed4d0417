"""Messages that are due, so that neither a crash nor a dropped connection loses one.

A message's id starts with that of the request that caused it.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from pydantic import ValidationError
from sqlalchemy import select

from bot.storage import journal
from bot.storage.connection import Db
from bot.storage.queries import write
from bot.storage.records import Mail
from bot.storage.schema import games
from bot.storage.schema import outbox as table


class Due(NamedTuple):
    id: str
    server: str
    game: str
    at: int


def post_id(request: str, place: int) -> str:
    """Return the id of one of a request's messages to the table. /undo quotes the first."""
    return f"{request}.post{place}" if place else f"{request}.first"


def request_of(mail_id: str) -> str:
    return mail_id.partition(".")[0]


def add(db: Db, mail_id: str, game: str, mail: Mail, now: int) -> None:
    write(db, table, [{"id": mail_id, "game": game, "mail": mail, "at": now}], "skip")


def due(db: Db) -> list[Due]:
    """List what is due in the games that still exist, oldest first."""
    query = select(table.c.id, games.c.server, table.c.game, table.c.at).join_from(table, games)
    rows = db.execute(query.where(games.c.server.is_not(None)).order_by(table.c.at, table.c.id))
    return [Due(*row) for row in rows]


def read(db: Db, mail_id: str) -> Mail | None:
    return db.scalar(select(table.c.mail).filter_by(id=mail_id))


def _if_readable(db: Db, mail_id: str) -> Mail | None:
    try:
        return read(db, mail_id)
    except ValidationError:
        return None


def cross_off(db: Db, mail_ids: Iterable[str]) -> None:
    """Forget messages that have arrived."""
    db.execute(table.delete().where(table.c.id.in_(mail_ids)))


def drop(db: Db, game: str, mail_id: str) -> None:
    """Give a message up, and let /undo know that it never arrived."""
    request = request_of(mail_id)
    if mail_id == post_id(request, 0):
        journal.note_lost_post(db, game, request)
    db.execute(table.delete().filter_by(id=mail_id))


def withdraw(db: Db, game: str, requests: Iterable[str]) -> list[Mail]:
    """Drop what some requests have yet to deliver, and return it."""
    wanted = set(requests)
    mails = {it: _if_readable(db, it) for it in _ids_in(db, game) if request_of(it) in wanted}
    for mail_id in mails:
        drop(db, game, mail_id)
    return [it for it in mails.values() if it]


def forget(db: Db, game: str, player: str, names_them: Callable[[str], bool]) -> None:
    """Take a person off a game's messages, and drop those that name them or are only for them."""
    for mail_id in _ids_in(db, game):
        mail = _if_readable(db, mail_id)
        if not mail or names_them(mail.text) or mail.people == (player,):
            drop(db, game, mail_id)
        else:
            kept = replace(
                mail,
                people=tuple(it for it in mail.people if it != player),
                ping=tuple(it for it in mail.ping if it != player),
            )
            db.execute(table.update().filter_by(id=mail_id).values(mail=kept))


def _ids_in(db: Db, game: str) -> list[str]:
    return list(db.scalars(select(table.c.id).filter_by(game=game)))
