"""Characters."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any, TypeAlias

from sqlalchemy import ColumnElement, Select, Text, bindparam, func, select, true, type_coerce

from bot.storage.connection import Db
from bot.storage.queries import Lookup, among, write
from bot.storage.records import Character
from bot.storage.schema import characters as table
from bot.storage.unreadable import readable_page, readable_rows, rows_or_refusal, value_or_refusal
from rules.game.sheet import Sheet
from rules.text.names import NameIndex, name_key
from rules.text.values import field_names

_FIELDS = field_names(Character)
_ALL = select(*(table.c[name] for name in _FIELDS))
_ACTIVE = Lookup(_ALL.filter_by(game=bindparam("game"), active=true(), player=bindparam("player")))
_SHEET_TEXT = type_coerce(table.c.sheet, Text)
_IN_GAME = _ALL.filter_by(game=bindparam("game")).order_by(table.c.key)
_WITH_IDS = _IN_GAME.where(table.c.id.in_(bindparam("ids")))
_PARTY = _IN_GAME.where(
    table.c.active | table.c.is_retainer,
    ~table.c.is_npc,
    table.c.player.not_in(bindparam("left_out")),
    ~_SHEET_TEXT.contains('"absence":"'),
).limit(bindparam("most"))
_MOST_MATCHES = 200
Unparsed: TypeAlias = tuple[Any, ...]


def _owned_by(game: str, player: str | None) -> ColumnElement[bool]:
    return (table.c.game == game) & (true() if player is None else table.c.player == player)


def _characters(rows: Iterable[Any]) -> list[Character]:
    return [Character(*row) for row in rows]


def _page(db: Db, query: Select[*tuple[Any, ...]], most: int, skip: int) -> list[Character]:
    rows = readable_page(lambda most, skip: db.execute(query.limit(most).offset(skip)), most, skip)
    return _characters(rows)


def active(db: Db, game: str, player: str) -> Character | None:
    row = _ACTIVE.row(db, game=game, player=player)
    return Character(*row) if row else None


def active_of(db: Db, game: str, players: Iterable[str]) -> list[Character]:
    query = _ALL.filter_by(game=game, active=True).where(among(db, table.c.player, players))
    return _characters(rows_or_refusal(db.execute(query)))


def plays_an_npc(db: Db, game: str, player: str) -> bool:
    return bool(db.scalar(select(table.c.is_npc).filter_by(game=game, player=player, active=True)))


def with_a_lead(db: Db, game: str, players: Iterable[str]) -> set[str]:
    """Pick out the players whose active character is neither dead nor a retainer."""
    query = select(table.c.player).filter_by(game=game, active=True, is_retainer=False)
    is_alive = ~_SHEET_TEXT.contains('"absence":"dead"')
    return set(db.scalars(query.where(is_alive, among(db, table.c.player, players))))


def party(db: Db, game: str, leaving_out: Iterable[str], most: int) -> list[Character]:
    """List the active characters and retainers, less the dead, the away and some players'."""
    parameters = {"game": game, "left_out": list(leaving_out), "most": most}
    return _characters(readable_rows(db.execute(_PARTY, parameters)))


def with_ids(db: Db, game: str, ids: Iterable[str]) -> list[Character]:
    return _characters(readable_rows(db.execute(_WITH_IDS, {"game": game, "ids": list(ids)})))


def listing(
    db: Db, game: str, player: str | None, most: int | None = None, skip: int = 0
) -> list[Character]:
    """List one player's characters, or everyone's."""
    query = _ALL.where(_owned_by(game, player)).order_by(table.c.player, table.c.key)
    if most is None:
        return _characters(readable_rows(db.execute(query.offset(skip))))
    return _page(db, query, most, skip)


def count(db: Db, game: str, player: str | None) -> int:
    return db.scalar(select(func.count()).where(_owned_by(game, player))) or 0


def counts(db: Db, game: str) -> Counter[str]:
    """Count each player's characters."""
    query = select(table.c.player, func.count()).filter_by(game=game).group_by(table.c.player)
    return Counter(dict(db.execute(query).all()))


def names(db: Db, game: str, player: str | None, npcs_too: bool = True) -> NameIndex[str]:
    """Give the keys of one player's characters, or of everyone's."""
    keys = db.scalar(_names(player is None, npcs_too), {"game": game, "player": player})
    found = dict.fromkeys(keys.split("\n") if keys else ())
    db.rows_read += len(found)
    return NameIndex(found, str)


@cache
def _names(of_everyone: bool, npcs_too: bool) -> Select[str]:
    return select(func.aggregate_strings(table.c.key, "\n")).where(
        table.c.game == bindparam("game"),
        true() if of_everyone else table.c.player == bindparam("player"),
        true() if npcs_too else ~table.c.is_npc,
    )


def with_keys(db: Db, game: str, player: str | None, keys: Iterable[str]) -> list[Character]:
    query = _ALL.where(_owned_by(game, player), table.c.key.in_(list(keys)[:_MOST_MATCHES]))
    return _characters(rows_or_refusal(db.execute(query.limit(_MOST_MATCHES))))


def names_like(db: Db, game: str, player: str | None, begun: str, most: int) -> list[str]:
    holds = table.c.key.contains(name_key(begun), autoescape=True)
    query = select(table.c.sheet).where(_owned_by(game, player), holds).limit(most)
    return [sheet.name for (sheet,) in readable_rows(db.execute(query))]


def unparsed_with_keys(
    db: Db, game: str, player: str | None, keys: Iterable[str], most: int
) -> list[Unparsed]:
    """List characters as they are stored, for a job to parse."""
    columns = (_SHEET_TEXT if it == "sheet" else table.c[it] for it in _FIELDS)
    query = select(*columns).where(_owned_by(game, player), among(db, table.c.key, keys))
    return list(map(tuple, db.execute(query.order_by(table.c.id).limit(most)).all()))


def parsed(row: Unparsed) -> Character:
    values = dict(zip(_FIELDS, row, strict=True))
    values["sheet"] = value_or_refusal(values["sheet"], Sheet)
    return Character(**values)


def players(db: Db, game: str) -> dict[str, str]:
    """Map the players who have characters to their names, as their active ones have them."""
    query = select(table.c.player, table.c.player_name, table.c.active).filter_by(game=game)
    rows = db.execute(query.distinct().order_by(table.c.active))
    return {player: name for player, name, _ in rows}


def save(db: Db, game: str, *characters: Character) -> None:
    rows = [
        {name: getattr(it, name) for name in _FIELDS}
        | {"game": game, "key": name_key(it.sheet.name), "is_retainer": it.sheet.retainer}
        for it in characters
    ]
    write(db, table, rows, "overwrite")


def save_sheets(db: Db, characters: Iterable[Character]) -> None:
    """Write sheets whose names and players are as they were. It spares the indexes."""
    rows = [{"id": it.id, "sheet": it.sheet, "is_retainer": it.sheet.retainer} for it in characters]
    write(db, table, rows, "update")


def activate(db: Db, game: str, character: Character) -> None:
    update = table.update().where(_owned_by(game, character.player))
    db.execute(update.values(active=table.c.id == character.id))


def activate_first(db: Db, game: str, player: str, npcs_too: bool) -> Character | None:
    """Make a player's first character the active one. With none to choose, none is active."""
    query = _ALL.where(_owned_by(game, player), true() if npcs_too else ~table.c.is_npc)
    first = next(iter(_page(db, query.order_by(table.c.key), 1, 0)), None)
    update = table.update().where(_owned_by(game, player))
    db.execute(update.values(active=table.c.id == (first.id if first else "")))
    return first


def delete(db: Db, character: Character) -> None:
    db.execute(table.delete().where(table.c.id == character.id))
