"""Hidden results."""

from sqlalchemy import bindparam, select

from bot.storage.connection import Db
from bot.storage.queries import write
from bot.storage.records import Secret
from bot.storage.schema import secrets as table

_UNSETTLED_FIRST = select(table.c.secret).order_by(table.c.waiting.desc(), table.c.number.desc())
_PAGE = _UNSETTLED_FIRST.limit(bindparam("most")).offset(bindparam("skip"))
_OF_SOURCE, _OF_GAME = (_PAGE.where(it == bindparam("id")) for it in (table.c.source, table.c.game))


def add(db: Db, secret: Secret) -> None:
    keys = {"id": secret.id, "game": secret.game, "source": secret.source}
    write(db, table, [keys | _changeable(secret)])


def save(db: Db, secret: Secret) -> None:
    db.execute(table.update().where(table.c.id == secret.id), _changeable(secret))


def _changeable(secret: Secret) -> dict[str, object]:
    return {"player": secret.player, "waiting": secret.settled is None, "secret": secret}


def find(db: Db, secret: str) -> Secret | None:
    return db.scalar(select(table.c.secret).where(table.c.id == secret))


def game_of(db: Db, source: str) -> str | None:
    return db.scalar(select(table.c.game).where(table.c.source == source).limit(1))


def inbox(db: Db, game: str, source: str, most: int, skip: int) -> list[Secret]:
    """List a game's hidden results, or those from one source: the unsettled, then the newest."""
    wanted = {"id": source or game, "most": most, "skip": skip}
    found = db.scalars(_OF_SOURCE if source else _OF_GAME, wanted)
    return [secret for secret in found if secret.game == game]


def waiting(db: Db, game: str, most: int, skip: int) -> list[Secret]:
    """List what waits for a decision, the newest first."""
    query = select(table.c.secret).filter_by(game=game, waiting=True)
    return list(db.scalars(query.order_by(table.c.number.desc()).limit(most).offset(skip)))
