"""Taking a person out of a game. Its locks, and the numbers in its log, stay as they are.

Records are found by the ids of the person and of their characters. Names are replaced only inside
those, so a monster that shares a character's name keeps it.

A long game has too many rows for one transaction, so this goes in steps. One that is broken off
can be begun again, since the entries that give their names are the last to go.
"""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from sqlalchemy import Column, ColumnElement, Text, bindparam, select, type_coerce

from bot.storage import audit, journal, outbox, servers
from bot.storage import cards as card_rows
from bot.storage import characters as character_rows
from bot.storage import secrets as secret_rows
from bot.storage.connection import Db
from bot.storage.leaving import NOBODY, close_calls_to_newcomers, forget_rogues, leave_the_fight
from bot.storage.records import Contest, Letter, Prompt, Secret
from bot.storage.schema import (
    cards,
    characters,
    gms,
    log,
    macros,
    secrets,
)
from bot.storage.schema import journal as journal_table
from bot.storage.schema import outbox as outbox_table
from bot.storage.unreadable import value_or_none
from rules.text import limits
from rules.text.phrasing import clipped

_PERSONAL = [card_rows.TAGS[kind] for kind in (Contest, Letter, Prompt)]
_FROM_THE_GM = ("told", "whisper")  # entries that are a player's, under the GM's name
_NAMES_OTHERS = ("init", "told", "monsters", "hp")  # of the entries that are too old to say whom
_ENTRIES_A_STEP, _SECRETS_A_STEP = 2_000, 100
_USUAL_NAMES = 50  # with more to look for, a step takes fewer rows
_MOST_SPARED = 10


class Erasure:
    """One person's erasure from one game or, given none, from the rolls made outside any.

    `without_words` takes people's own words out of the markup of a hidden result.
    """

    def __init__(
        self, server: str | None, game: str | None, player: str, without_words: Callable[[str], str]
    ) -> None:
        self._server, self._game, self._player = server, game, player
        self._without_words = without_words
        self._names, self._rogues = {f"<@{player}>"}, {player}
        self._spared: set[str] = set()  # others' names that hold one of theirs: Little John
        self._after = 0  # how far the present stage has got
        self._stages: list[Callable[[Db], bool]] = [self._erase_outside_games]
        if game:
            self._stages = [
                self._learn_names,
                partial(self._erase_characters, game),
                partial(self._erase_secrets, True),
                partial(self._erase_secrets, False),
                self._unname_entries,
                self._blank_entries,
                partial(self._erase_the_rest, game),
            ]

    def advance(self, db: Db) -> bool:
        """Take one step. Say whether there are more."""
        if self._server:
            servers.lock(db, self._server)
        if self._stages[0](db):
            self._after = 0
            del self._stages[0]
        db.needs_scrubbing |= not self._stages
        return bool(self._stages)

    def _in_steps(
        self,
        db: Db,
        number: Column[int],
        rows: ColumnElement[bool],
        most: int,
        work: Callable[[ColumnElement[bool]], None],
    ) -> bool:
        """Work on the next few of some rows. Say whether they were the last."""
        most = max(most * _USUAL_NAMES // max(len(self._names), _USUAL_NAMES), 1)
        rest = rows & (number > self._after)
        last = db.scalar(select(number).where(rest).order_by(number).offset(most - 1).limit(1))
        work(rest if last is None else rest & (number <= last))
        self._after = last or 0
        return last is None

    def _unnamed(self, text: str) -> str:
        """Replace a mention of them, and every name that they or their characters have had."""
        if not any(name in text for name in self._names):
            return text
        present = (name for name in (*self._names, *self._spared) if name in text)
        longest_first = "|".join(map(re.escape, sorted(present, key=len, reverse=True)))
        names = rf"(?<!\w)(?:{longest_first})(?!\w)"
        return re.sub(names, lambda found: NOBODY if found[0] in self._names else found[0], text)

    def _names_them(self, text: str) -> bool:
        return self._unnamed(text) != text

    def _learn(self, names: Iterable[str]) -> None:
        for name in filter(None, names):
            self._names |= {name, clipped(name, limits.NAME_SHOWN)}

    def _erase_outside_games(self, db: Db) -> bool:
        def erase(entries: ColumnElement[bool]) -> None:
            db.execute(log.delete().where(entries))

        self._erase_cards(db)
        theirs = log.c.game.is_(None) & (log.c.player == self._player)
        return self._in_steps(db, log.c.number, theirs, _ENTRIES_A_STEP, erase)

    def _erase_cards(self, db: Db) -> None:
        quoted = json.dumps(self._player, ensure_ascii=False)
        theirs = cards.c.kind.in_(_PERSONAL) & cards.c.state.contains(quoted, autoescape=True)
        db.execute(cards.delete().where(cards.c.game == self._game, theirs))

    def _learn_names(self, db: Db) -> bool:
        def learn(entries: ColumnElement[bool]) -> None:
            query = select(log.c.who).where(entries, log.c.command.not_in(_FROM_THE_GM))
            self._learn(db.scalars(query.distinct()))

        theirs = (log.c.game == self._game) & (log.c.player == self._player)
        return self._in_steps(db, log.c.number, theirs, _ENTRIES_A_STEP, learn)

    def _erase_characters(self, game: str, db: Db) -> bool:
        self._learn(it.sheet.name for it in character_rows.listing(db, game, self._player))
        # The list leaves out a character whose sheet is unreadable.
        rows = select(characters.c.id, characters.c.player_name)
        for character, name in db.execute(rows.filter_by(game=game, player=self._player)):
            self._learn([name])
            self._rogues.add(character)
        # What is unreadable here can be neither sent nor undone, and may be about them.
        for column in (outbox_table.c.mail, journal_table.c.action):
            for damage in audit.damage_in(db, column, game):
                audit.discard(db, damage)
        self._erase_cards(db)
        close_calls_to_newcomers(db, game, self._player, self._rogues)
        leave_the_fight(db, game, self._rogues)
        forget_rogues(db, game, self._rogues)
        for table in (characters, macros):
            db.execute(table.delete().filter_by(game=game, player=self._player))
        for name in sorted(self._names, key=len)[:_MOST_SPARED]:
            self._spared.update(character_rows.names_like(db, game, None, name, _MOST_SPARED))
        self._erase_from_journal(db, game)  # now, or an undo could bring a character back
        return True

    def _erase_the_rest(self, game: str, db: Db) -> bool:
        outbox.forget(db, game, self._player, self._names_them)
        self._erase_from_journal(db, game)
        return True

    def _erase_from_journal(self, db: Db, game: str) -> None:
        """Drop whatever could bring them back. The rows in it are JSON, inside JSON."""
        quoted = re.compile(rf'"(?:{"|".join(map(re.escape, self._rogues))})\\?"')
        mention = f"<@{self._player}>"
        journal.forget(db, game, holds=lambda text: quoted.search(text) or mention in text)

    def _erase_secrets(self, waiting: bool, db: Db) -> bool:
        """Delete their settled results. The unsettled stay for the GM, as bare numbers."""

        def erase(rows: ColumnElement[bool]) -> None:
            if not waiting:
                db.execute(secrets.delete().where(rows, secrets.c.player == self._player))
            query = select(secrets.c.id, secrets.c.player, type_coerce(secrets.c.secret, Text))
            for secret_id, player, text in db.execute(query.where(rows)).all():
                if secret := value_or_none(text, Secret):
                    self._erase_from_secret(db, secret)
                elif player == self._player or any(name in text for name in self._names):
                    db.execute(secrets.delete().filter_by(id=secret_id))

        rows = (secrets.c.game == self._game) & (secrets.c.waiting == waiting)
        return self._in_steps(db, secrets.c.number, rows, _SECRETS_A_STEP, erase)

    def _erase_from_secret(self, db: Db, secret: Secret) -> None:
        if secret.player != self._player:
            if secret.involves is None:  # too old to say whom it names
                is_theirs_too = secret.is_shared or (secret.settled == "noted" and secret.asides)
            else:
                is_theirs_too = not self._rogues.isdisjoint(secret.involves)
            if is_theirs_too:
                secret_rows.save(db, self._without_ids(_reworded(secret, self._unnamed)))
        elif secret.petition or secret.is_confided:
            db.execute(secrets.delete().filter_by(id=secret.id))
        else:
            verdict = secret.verdict
            if verdict and verdict.attempt:
                verdict = replace(verdict, attempt=replace(verdict.attempt, rogue=NOBODY))
            bare = _reworded(secret, lambda text: self._unnamed(self._without_words(text)))
            bare = replace(bare, asides=tuple(map(self._unnamed, secret.asides)))  # the GM's notes
            bare = replace(bare, title=f"{NOBODY}'s roll", told_title=None)
            secret_rows.save(db, self._without_ids(replace(bare, player=None, verdict=verdict)))

    def _without_ids(self, secret: Secret) -> Secret:
        others = secret.involves and tuple(it for it in secret.involves if it not in self._rogues)
        return replace(secret, involves=others)

    def _blank_entries(self, db: Db) -> bool:
        theirs = (log.c.game == self._game) & (log.c.player == self._player)
        return self._in_steps(db, log.c.number, theirs, _ENTRIES_A_STEP, partial(_blank, db))

    def _unname_entries(self, db: Db) -> bool:
        unname = partial(self._unname_others_entries, db)
        return self._in_steps(db, log.c.number, log.c.game == self._game, _ENTRIES_A_STEP, unname)

    def _unname_others_entries(self, db: Db, entries: ColumnElement[bool]) -> None:
        is_old = log.c.involves.is_(None)
        # A character that a GM handed over has earlier entries under that GM.
        by_a_gm = log.c.player.in_(select(gms.c.player).filter_by(game=self._game))
        by_name = by_a_gm & log.c.who.in_(list(self._names)[:_ENTRIES_A_STEP])
        by_kind = log.c.command.in_(_NAMES_OTHERS) | (log.c.visibility == "copy")
        may_name = (log.c.involves != "") | (is_old & (by_name | by_kind)) | (log.c.command == "gm")
        query = select(log.c.number, log.c.who, log.c.summary, log.c.involves)
        unnamed = []
        for number, who, summary, involves in db.execute(query.where(entries, may_name)):
            ids = (involves or "").split()
            others = [it for it in ids if it not in self._rogues]
            if involves is None or others != ids:
                who, summary = who if who == "GM" else self._unnamed(who), self._unnamed(summary)
            elif (mention := f"<@{self._player}>") in summary:
                summary = summary.replace(mention, NOBODY)
            else:
                continue
            involves = involves and " ".join(others)
            unnamed.append({"row": number, "who": who, "summary": summary, "involves": involves})
        if unnamed:
            db.execute(log.update().where(log.c.number == bindparam("row")), unnamed)


def _blank(db: Db, theirs: ColumnElement[bool]) -> None:
    nobody = {"player": None, "who": NOBODY}
    # A change of GMs stays whole, or erasing would cover the tracks of someone who made one.
    db.execute(log.update().where(theirs, log.c.command == "gm").values(nobody))
    db.execute(log.delete().where(theirs, (log.c.dice == "") | (log.c.visibility == "copy")))
    blank = {"summary": "", "subject": "", "label": "", "working": "", "d20s": None, "involves": ""}
    db.execute(log.update().where(theirs).values(nobody | blank))


def _reworded(secret: Secret, change: Callable[[str], str]) -> Secret:
    return replace(
        secret,
        title=change(secret.title),
        roll=change(secret.roll),
        headline=change(secret.headline),
        asides=tuple(map(change, secret.asides)),
        told_title=secret.told_title and change(secret.told_title),
        told_roll=secret.told_roll and change(secret.told_roll),
    )
