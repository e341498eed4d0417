"""Characters."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, Select, Text, bindparam, func, select, true, type_coerce

from bot.storage.database import Db
from bot.storage.queries import put
from bot.storage.records import Character
from bot.storage.schema import characters as table
from rules.text.names import name_key

_ALL = select(*(table.c[name] for name in Character.__slots__))
_ACTIVE = _ALL.where(
    table.c.game == bindparam("game"),
    table.c.active == true(),
    table.c.player == bindparam("player"),
)
_MOST_MATCHES = 200


def _owned_by(game: str, player: str | None) -> ColumnElement[bool]:
    return (table.c.game == game) & (true() if player is None else table.c.player == player)


def _read(db: Db, query: Select[*tuple[object, ...]]) -> list[Character]:
    return [Character(*row) for row in db.execute(query)]  # type: ignore[arg-type]


def active(db: Db, game: str, player: str) -> Character | None:
    row = db.execute(_ACTIVE, {"game": game, "player": player}).first()
    return Character(*row) if row else None


def party(db: Db, game: str, leaving_out: Iterable[str], most: int) -> list[Character]:
    """List the active characters and retainers, less the dead, the away and some players'."""
    is_in_play = (table.c.active | table.c.is_retainer) & ~table.c.is_npc
    query = _ALL.where(_owned_by(game, None), is_in_play, table.c.player.not_in(leaving_out))
    return [it for it in _read(db, query.order_by(table.c.key)) if not it.sheet.absence][:most]


def with_ids(db: Db, game: str, ids: Iterable[str]) -> list[Character]:
    return _read(db, _ALL.where(_owned_by(game, None), table.c.id.in_(ids)).order_by(table.c.key))


def listing(
    db: Db, game: str, player: str | None, most: int | None = None, skip: int = 0
) -> list[Character]:
    """List one player's characters, or everyone's."""
    query = _ALL.where(_owned_by(game, player)).order_by(table.c.player, table.c.key)
    return _read(db, query.limit(most).offset(skip))


def count(db: Db, game: str, player: str) -> int:
    return db.scalar(select(func.count()).where(_owned_by(game, player))) or 0


def keys_with(db: Db, game: str, player: str | None, word: str, npcs_too: bool = True) -> list[str]:
    holds = (" " + table.c.key + " ").contains(f" {word} ", autoescape=True)
    if not npcs_too:
        holds &= ~table.c.is_npc
    query = select(table.c.key).where(_owned_by(game, player), holds).distinct()
    return list(db.scalars(query))


def with_keys(db: Db, game: str, player: str | None, keys: Iterable[str]) -> list[Character]:
    return _read(
        db, _ALL.where(_owned_by(game, player), table.c.key.in_(list(keys)[:_MOST_MATCHES]))
    )


def names_like(db: Db, game: str, player: str | None, begun: str, most: int) -> list[str]:
    holds = table.c.key.contains(name_key(begun), autoescape=True)
    query = select(table.c.sheet).where(_owned_by(game, player), holds).limit(most)
    return [sheet.name for sheet in db.scalars(query)]


def any_sheet_has(db: Db, game: str, name: str) -> bool:
    """Say whether some sheet in a game has an armour of this name."""
    mentions = type_coerce(table.c.sheet, Text).contains(name, autoescape=True)
    sheets = db.scalars(select(table.c.sheet).where(_owned_by(game, None), mentions)).all()
    return any(name == sheet.armor for sheet in sheets)


def players(db: Db, game: str) -> dict[str, str]:
    """Map the players who have characters to their names."""
    query = select(table.c.player, table.c.player_name).where(_owned_by(game, None)).distinct()
    return dict(db.execute(query).all())


def save(db: Db, game: str, character: Character) -> None:
    values = {name: getattr(character, name) for name in Character.__slots__}
    sheet = character.sheet
    put(db, table, **values, game=game, key=name_key(sheet.name), is_retainer=sheet.retainer)


def activate(db: Db, game: str, character: Character) -> None:
    update = table.update().where(_owned_by(game, character.player))
    db.execute(update.values(active=table.c.id == character.id))


def activate_first(db: Db, game: str, player: str, npcs_too: bool) -> Character | None:
    """Make a player's first character the active one. With none to choose, none is active."""
    query = _ALL.where(_owned_by(game, player), true() if npcs_too else ~table.c.is_npc)
    first = next(iter(_read(db, query.order_by(table.c.key).limit(1))), None)
    update = table.update().where(_owned_by(game, player))
    db.execute(update.values(active=table.c.id == (first.id if first else "")))
    return first


def delete(db: Db, character: Character) -> None:
    db.execute(table.delete().where(table.c.id == character.id))
