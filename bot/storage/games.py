"""Games, their GMs, their clocks and their macros."""

from sqlalchemy import bindparam, select

from bot.storage.connection import Db
from bot.storage.queries import Lookup, insert_new, put
from bot.storage.schema import clocks, games, gms, macros, servers
from bot.storage.unreadable import Unreadable
from rules.game.clock import Clock

WHOLE_GAME = ""  # the owner of a GM's macro
_GMS = Lookup(select(gms.c.player).filter_by(game=bindparam("game")).order_by(gms.c.player))
_CLOCK = Lookup(select(clocks.c.clock).filter_by(game=bindparam("game")))


def names(db: Db, server: str) -> dict[str, str]:
    """Map a server's games to their names."""
    query = select(games.c.id, games.c.name).where(games.c.server == server).order_by(games.c.name)
    return dict(db.execute(query).all())


def with_own_rules(db: Db) -> list[tuple[str, str, str | None, str]]:
    """List the named games that have house rules: server, game, and the revision of each."""
    query = select(servers.c.id, games.c.id, servers.c.rules_revision, games.c.rules_revision)
    query = query.join_from(games, servers).where(games.c.rules_revision.is_not(None))
    return list(db.execute(query).all())


def create(db: Db, game: str, server: str, name: str) -> None:
    db.execute(games.insert().values(id=game, server=server, name=name))


def delete(db: Db, game: str) -> None:
    """Detach a game from its server. Its rows, which can be many, are swept away later."""
    _set(db, game, server=None)


def server_of(db: Db, game: str) -> str | None:
    """Give the server of a game, unless the game has been deleted."""
    return db.scalar(select(games.c.server).where(games.c.id == game))


def _set(db: Db, game: str, **values: object) -> None:
    db.execute(games.update().where(games.c.id == game).values(values))


def gm_ids(db: Db, game: str) -> tuple[str, ...]:
    return tuple(player for (player,) in _GMS.rows(db, game=game))


def add_gm(db: Db, game: str, player: str) -> bool:
    """Make someone a GM. Say whether that is a change."""
    return insert_new(db, gms, game=game, player=player)


def remove_gm(db: Db, game: str, player: str) -> bool:
    """Stop someone being a GM. Say whether that is a change."""
    if removed := db.execute(gms.delete().filter_by(game=game, player=player)).rowcount > 0:
        set_gm_channel(db, game, None)  # they can probably still read it
    return removed


def gm_channel(db: Db, game: str) -> str | None:
    """Give the channel to which hidden results go, if they do not go by DM."""
    return db.scalar(select(games.c.gm_channel).where(games.c.id == game))


def set_gm_channel(db: Db, game: str, channel: str | None) -> None:
    _set(db, game, gm_channel=channel)


def clock(db: Db, game: str) -> Clock:
    """Return a game's clock. A game goes on without an unreadable one, as if it had none."""
    try:
        row = _CLOCK.row(db, game=game)
    except Unreadable:
        row = None
    return row[0] if row else Clock()


def save_clock(db: Db, game: str, value: Clock) -> None:
    _CLOCK.row(db, game=game)  # refuses, rather than overwrite one that is unreadable
    put(db, clocks, game=game, clock=value)


def macros_of(db: Db, game: str, player: str) -> dict[str, str]:
    """Map the names of one owner's macros to their rolls."""
    query = select(macros.c.name, macros.c.roll).filter_by(game=game, player=player)
    return dict(db.execute(query.order_by(macros.c.name)).all())


def save_macro(db: Db, game: str, player: str, name: str, roll: str) -> None:
    put(db, macros, game=game, player=player, name=name, roll=roll)


def delete_macro(db: Db, game: str, player: str, name: str) -> None:
    db.execute(macros.delete().filter_by(game=game, player=player, name=name))
