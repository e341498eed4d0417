"""Everything stored about one person: finding it, and erasing it."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sqlalchemy import Text, bindparam, select, type_coerce, union

from bot.storage import cards as card_rows
from bot.storage import characters as character_rows
from bot.storage import fights, journal, outbox
from bot.storage import secrets as secret_rows
from bot.storage.database import Db, scrub_after_commit
from bot.storage.games import remove_gm
from bot.storage.records import Call, Contest, Letter, Prompt, Secret
from bot.storage.schema import (
    cards,
    characters,
    games,
    gms,
    log,
    macros,
    picked_kinds,
    secrets,
    things,
)
from bot.storage.schema import journal as journal_table
from rules.game.locks import without_rogues
from rules.text import limits
from rules.text.phrasing import clipped

NOBODY = "Someone"
RECENT_ENTRIES = 5_000
_PERSONAL = [card_rows.TAGS[kind] for kind in (Contest, Letter, Prompt)]
_FROM_THE_GM = ("told", "whisper")  # entries that are a player's, under the GM's name
_NAMES_OTHERS = ("init", "told", "gm", "monsters", "hp")


def games_of(db: Db, player: str, server: str | None) -> list[tuple[str, str, str]]:
    """List (server, game, name) for a server's games, or for every game that knows a person."""
    query = select(games.c.server, games.c.id, games.c.name).order_by(games.c.server, games.c.name)
    if server:
        return list(db.execute(query.where(games.c.server == server)).all())
    tables = (gms, characters, macros, log, secrets, journal_table)
    theirs = union(*(select(table.c.game).where(table.c.player == player) for table in tables))
    return list(db.execute(query.where(games.c.id.in_(theirs), games.c.server.is_not(None))).all())


def players_of(db: Db, game: str) -> list[str]:
    """List who has a character or a macro in a game, or has rolled in it lately."""
    latest = select(log.c.player).filter_by(game=game).order_by(log.c.number.desc())
    sources = (
        select(latest.limit(RECENT_ENTRIES).subquery()),
        *(select(table.c.player).filter_by(game=game) for table in (characters, macros)),
    )
    return sorted(player for player in db.scalars(union(*sources)) if player)


def erase(db: Db, game: str | None, player: str, without_words: Callable[[str], str]) -> None:
    """Take a person out of a game. Its locks, and the numbers in its log, stay as they are.

    `without_words` takes people's own words out of the markup of a hidden result.
    """
    scrub_after_commit(db)
    mentions_them = cards.c.state.contains(json.dumps(player, ensure_ascii=False), autoescape=True)
    db.execute(
        cards.delete().where(cards.c.game == game, cards.c.kind.in_(_PERSONAL), mentions_them)
    )
    if game is None:
        db.execute(log.delete().filter_by(game=None, player=player))
        return
    names = _names_of(db, game, player)
    _close_calls_to_newcomers(db, game, player)
    _erase_from_log(db, game, player, names)
    _erase_secrets(db, game, player, without_words)
    _erase_from_others_secrets(db, game, names)
    outbox.forget(db, game, player, names)
    rogues = {player, *db.scalars(select(characters.c.id).filter_by(game=game, player=player))}
    _forget_rogues(db, game, rogues)
    _erase_from_fight(db, game, rogues)
    _erase_from_journal(db, game, rogues, names)
    remove_gm(db, game, player)
    for table in (characters, macros):
        db.execute(table.delete().filter_by(game=game, player=player))


def _names_of(db: Db, game: str, player: str) -> re.Pattern[str]:
    """Match a mention of a person, and every name that they or their characters have had."""
    logged = select(log.c.who).filter_by(game=game, player=player)
    names = set(db.scalars(logged.where(log.c.command.not_in(_FROM_THE_GM)).distinct()))
    for character in character_rows.listing(db, game, player):
        names |= {character.sheet.name, character.player_name}
    names |= {clipped(name, limits.NAME_SHOWN) for name in names} | {f"<@{player}>"}
    longest_first = sorted(filter(None, names), key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")


def _erase_from_fight(db: Db, game: str, ids: set[str]) -> None:
    if current := fights.current(db, game):
        card, fight = current
        engaged = {key: it for key, it in fight.engaged.items() if key not in ids}
        swings = {key: it for key, it in fight.swings.items() if key not in ids}
        card_rows.save(db, card, game, replace(fight, engaged=engaged, swings=swings))


def _erase_from_journal(db: Db, game: str, ids: set[str], names: re.Pattern[str]) -> None:
    """Drop whatever could bring a person back. The rows in it are JSON, inside JSON."""
    quoted = re.compile(rf'"(?:{"|".join(map(re.escape, ids))})\\?"')
    journal.forget(db, game, holds=lambda text: quoted.search(text) or names.search(text))


def _close_calls_to_newcomers(db: Db, game: str, player: str) -> None:
    """Keep someone who has answered a call from answering it again under a new name."""
    answered = select(log.c.call).filter_by(game=game, player=player).where(log.c.call.is_not(None))
    party = [it.id for it in character_rows.party(db, game, [player], limits.CHARACTERS)]
    own = {it.id for it in character_rows.listing(db, game, player)}
    for card in db.scalars(answered.distinct()).all():
        if (call := card_rows.find(db, card, game, Call)) and not call.closed:
            allowed = party if call.only_characters is None else call.only_characters
            only = tuple(it for it in allowed if it not in own)
            card_rows.save(db, card, game, replace(call, only_characters=only))


def _erase_from_log(db: Db, game: str, player: str, names: re.Pattern[str]) -> None:
    theirs = (log.c.game == game) & (log.c.player == player)
    nobody = {"player": None, "who": NOBODY}
    # A change of GMs stays whole, or erasing would cover the tracks of someone who made one.
    db.execute(log.update().where(theirs, log.c.command == "gm").values(nobody))
    db.execute(log.delete().where(theirs, (log.c.dice == "") | (log.c.visibility == "copy")))
    blank = {"summary": "", "subject": "", "label": "", "working": "", "d20s": None}
    db.execute(log.update().where(theirs).values(nobody | blank))

    # A character that a GM handed over has earlier entries under that GM.
    own = [it.sheet.name for it in character_rows.listing(db, game, player)]
    by_a_gm = log.c.player.in_(select(gms.c.player).filter_by(game=game))
    db.execute(
        log.update().filter_by(game=game).where(by_a_gm, log.c.who.in_(own)).values(who=NOBODY)
    )

    of_others = select(log.c.number, log.c.who, log.c.summary).where(
        log.c.game == game, log.c.command.in_(_NAMES_OTHERS) | (log.c.visibility == "copy")
    )
    unnamed = [
        {"row": number, "who": names.sub(NOBODY, who), "summary": names.sub(NOBODY, summary)}
        for number, who, summary in db.execute(of_others)
        if names.search(summary) or (who != "GM" and names.fullmatch(who))
    ]
    if unnamed:
        db.execute(log.update().where(log.c.number == bindparam("row")), unnamed)


def _forget_rogues(db: Db, game: str, rogues: set[str]) -> None:
    db.execute(picked_kinds.delete().filter_by(game=game).where(picked_kinds.c.rogue.in_(rogues)))
    rows = select(things.c.key, things.c.lock, things.c.trap).filter_by(game=game)
    for key, *parts in db.execute(rows).all():
        lock, trap = (part and without_rogues(part, rogues) for part in parts)
        if [lock, trap] != parts:
            db.execute(things.update().filter_by(game=game, key=key).values(lock=lock, trap=trap))


def _erase_secrets(db: Db, game: str, player: str, without_words: Callable[[str], str]) -> None:
    """Delete a person's settled results. The unsettled stay for the GM, as bare numbers."""
    db.execute(secrets.delete().filter_by(game=game, player=player, waiting=False))
    secret: Secret
    for secret in db.scalars(select(secrets.c.secret).filter_by(game=game, player=player)).all():
        if secret.petition or secret.is_confided:
            db.execute(secrets.delete().filter_by(id=secret.id))
            continue
        verdict = secret.verdict
        if verdict and verdict.attempt:
            verdict = replace(verdict, attempt=replace(verdict.attempt, rogue=NOBODY))
        bare = replace(_reworded(secret, without_words), title=f"{NOBODY}'s roll", told_title=None)
        secret_rows.save(db, replace(bare, player=None, verdict=verdict))


def _erase_from_others_secrets(db: Db, game: str, names: re.Pattern[str]) -> None:
    """Take a person's names out of the contests and calls that they shared."""
    shared = type_coerce(secrets.c.secret, Text).contains('"is_shared":true')
    secret: Secret
    for secret in db.scalars(select(secrets.c.secret).filter_by(game=game).where(shared)).all():
        if names.search(secret.title + secret.roll):
            secret_rows.save(db, _reworded(secret, partial(names.sub, NOBODY)))


def _reworded(secret: Secret, change: Callable[[str], str]) -> Secret:
    return replace(
        secret,
        title=change(secret.title),
        roll=change(secret.roll),
        headline=change(secret.headline),
        told_title=secret.told_title and change(secret.told_title),
        told_roll=secret.told_roll and change(secret.told_roll),
    )
