"""Hidden results."""

from typing import Any

from sqlalchemy import Select, bindparam, select, true

from bot.storage.connection import Db
from bot.storage.queries import write
from bot.storage.records import Secret
from bot.storage.schema import secrets as table
from bot.storage.unreadable import Rows, readable_page, rows_or_refusal

_UNSETTLED_FIRST = select(table.c.secret).order_by(table.c.waiting.desc(), table.c.number.desc())
_PAGE = _UNSETTLED_FIRST.limit(bindparam("most")).offset(bindparam("skip"))
_OF_SOURCE, _OF_GAME = (_PAGE.where(it == bindparam("id")) for it in (table.c.source, table.c.game))
_WAITING = _OF_GAME.where(table.c.waiting == true())


def add(db: Db, secret: Secret) -> None:
    keys = {"id": secret.id, "game": secret.game, "source": secret.source}
    write(db, table, [keys | _changeable(secret)])


def save(db: Db, secret: Secret) -> None:
    db.execute(table.update().where(table.c.id == secret.id), _changeable(secret))


def _changeable(secret: Secret) -> dict[str, object]:
    return {"player": secret.player, "waiting": secret.settled is None, "secret": secret}


def find(db: Db, secret: str) -> Secret | None:
    rows = rows_or_refusal(db.execute(select(table.c.secret).where(table.c.id == secret)))
    return rows[0].secret if rows else None


def game_of(db: Db, source: str) -> str | None:
    return db.scalar(select(table.c.game).where(table.c.source == source).limit(1))


def inbox(db: Db, game: str, source: str, most: int, skip: int) -> list[Secret]:
    """List a game's hidden results, or those from one source: the unsettled, then the newest."""
    found = _page(db, _OF_SOURCE if source else _OF_GAME, source or game, most, skip)
    return [secret for secret in found if secret.game == game]


def waiting(db: Db, game: str, most: int, skip: int) -> list[Secret]:
    """List what waits for a decision, the newest first."""
    return _page(db, _WAITING, game, most, skip)


def _page(db: Db, query: Select[Any], owner: str, most: int, skip: int) -> list[Secret]:
    def fetch(most: int, skip: int) -> Rows:
        return db.execute(query, {"id": owner, "most": most, "skip": skip})

    return [row.secret for row in readable_page(fetch, most, skip)]
