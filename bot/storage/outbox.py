"""Messages that are due, so that neither a crash nor a dropped connection loses one."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import select

from bot.storage.connection import Db
from bot.storage.queries import write
from bot.storage.records import Mail
from bot.storage.schema import games
from bot.storage.schema import outbox as table


class Due(NamedTuple):
    id: str
    server: str
    game: str
    mail: Mail


def add(db: Db, mail_id: str, game: str, mail: Mail, now: int) -> None:
    write(db, table, [{"id": mail_id, "game": game, "mail": mail, "at": now}])


def due(db: Db) -> list[Due]:
    """List what is due in the games that still exist, oldest first."""
    query = select(table.c.id, games.c.server, table.c.game, table.c.mail).join_from(table, games)
    rows = db.execute(query.where(games.c.server.is_not(None)).order_by(table.c.at, table.c.id))
    return [Due(*row) for row in rows]


def delete(db: Db, mail_ids: Iterable[str]) -> None:
    """Forget messages that Discord has taken, or has refused for good."""
    db.execute(table.delete().where(table.c.id.in_(mail_ids)))


def forget(db: Db, game: str, player: str, names_them: Callable[[str], bool]) -> None:
    """Take a person off a game's messages, and drop those that name them or are only for them."""
    for mail_id, mail in db.execute(select(table.c.id, table.c.mail).filter_by(game=game)).all():
        others = tuple(it for it in mail.people if it != player)
        if names_them(mail.text) or not (others or mail.channel):
            delete(db, [mail_id])
        else:
            kept = replace(mail, people=others, ping=tuple(it for it in mail.ping if it != player))
            db.execute(table.update().filter_by(id=mail_id).values(mail=kept))
