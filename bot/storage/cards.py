"""The state behind messages' buttons, so that they outlive the process."""

from typing import TypeVar

from sqlalchemy import func, select

from bot.storage.connection import Db
from bot.storage.queries import put
from bot.storage.records import Call, Contest, Fight, Letter, Prompt
from bot.storage.schema import cards as table
from bot.storage.schema import to_json
from bot.storage.unreadable import value_or_refusal

State = TypeVar("State", Call, Contest, Fight, Letter, Prompt)
# The tags are stored, so they stay as they are when a class is renamed.
TAGS = {Call: "Call", Contest: "Contest", Fight: "Fight", Letter: "Letter", Prompt: "Prompt"}


def save(db: Db, card: str, game: str | None, state: State, expires: int | None = None) -> None:
    text = to_json(state, type(state))
    put(db, table, id=card, kind=TAGS[type(state)], game=game, state=text, expires=expires)


def find(db: Db, card: str, game: str | None, kind: type[State], now: int = 0) -> State | None:
    """Read a card's state, if it belongs to this game and has not expired."""
    query = select(table.c.state).filter_by(id=card, kind=TAGS[kind], game=game)
    query = query.where(func.coalesce(table.c.expires, now) >= now)
    text = db.scalar(query if db.is_read_only else query.with_for_update())
    return None if text is None else value_or_refusal(text, kind)


def delete(db: Db, card: str, kind: type[State]) -> None:
    """Forget a card, so that its buttons do no more."""
    db.execute(table.delete().filter_by(id=card, kind=TAGS[kind]))
