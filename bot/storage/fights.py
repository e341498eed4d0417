"""A game's fight, and the monsters that it remembers."""

from sqlalchemy import bindparam, select

from bot.storage.cards import TAGS
from bot.storage.connection import Db
from bot.storage.queries import Lookup, put
from bot.storage.records import Fight
from bot.storage.schema import cards, monsters
from bot.storage.unreadable import rows_or_refusal, value_or_none
from rules.game.monsters import Kind

_CURRENT = Lookup(
    select(cards.c.id, cards.c.state).filter_by(
        game=bindparam("game"), kind=bindparam("kind"), expires=None
    )
)


def current(db: Db, game: str) -> tuple[str, Fight] | None:
    """Give the fight that is on, with its card. It is the one that does not expire."""
    for card, state in _CURRENT.rows(db, game=game, kind=TAGS[Fight]):
        if fight := value_or_none(state, Fight):
            return card, fight
    return None


def remembered(db: Db, game: str, key: str) -> Kind | None:
    rows = rows_or_refusal(db.execute(select(monsters.c.kind).filter_by(game=game, key=key)))
    return rows[0].kind if rows else None


def keys(db: Db, game: str) -> list[str]:
    return list(db.scalars(select(monsters.c.key).filter_by(game=game).order_by(monsters.c.key)))


def remember(db: Db, game: str, key: str, kind: Kind) -> None:
    put(db, monsters, game=game, key=key, kind=kind)


def forget(db: Db, game: str, key: str) -> bool:
    return db.execute(monsters.delete().filter_by(game=game, key=key)).rowcount > 0
