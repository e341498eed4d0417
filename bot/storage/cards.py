"""The state behind messages' buttons, so that they outlive the process."""

from typing import TypeVar

from sqlalchemy import func, select

from bot.records import Call, Contest, Fight, Letter, Prompt
from bot.storage.database import Db
from bot.storage.queries import put
from bot.storage.tables import adapter
from bot.storage.tables import cards as table

State = TypeVar("State", Call, Contest, Fight, Letter, Prompt)


def save(db: Db, card: str, game: str | None, state: State, expires: int | None = None) -> None:
    """Write a card's state."""
    text = adapter(type(state)).dump_json(state).decode()
    put(db, table, id=card, kind=type(state).__name__, game=game, state=text, expires=expires)


def find(db: Db, card: str, game: str | None, kind: type[State], now: int = 0) -> State | None:
    """Read a card's state, if it belongs to this game and has not expired."""
    query = select(table.c.state).filter_by(id=card, kind=kind.__name__, game=game)
    text = db.scalar(query.where(func.coalesce(table.c.expires, now) >= now).with_for_update())
    state: State | None = adapter(kind).validate_json(text) if text else None
    return state


def delete(db: Db, card: str, kind: type[State]) -> None:
    """Forget a card, so that its buttons do no more."""
    db.execute(table.delete().filter_by(id=card, kind=kind.__name__))
