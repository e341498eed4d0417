"""Taking an erased person out of what is in play: the fight, open calls, locks and traps."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from sqlalchemy import Text, literal, select, type_coerce

from bot.storage import cards as card_rows
from bot.storage import characters as character_rows
from bot.storage import fights
from bot.storage.connection import Db
from bot.storage.records import Call
from bot.storage.schema import (
    log,
    picked_kinds,
    things,
    to_json,
)
from bot.storage.unreadable import Unreadable, value_or_none
from rules.game.locks import Lock, Trap, without_rogues
from rules.text import limits

NOBODY = "Someone"
_RECENT_CALLS = 50
_RECENT_ANSWERS = 2_000


def leave_the_fight(db: Db, game: str, ids: set[str]) -> None:
    if current := fights.current(db, game):
        card, fight = current
        engaged = {key: it for key, it in fight.engaged.items() if key not in ids}
        swings = {key: it for key, it in fight.swings.items() if key not in ids}
        card_rows.save(db, card, game, replace(fight, engaged=engaged, swings=swings))


def close_calls_to_newcomers(db: Db, game: str, player: str, own: set[str]) -> None:
    """Keep someone who has answered a recent call from answering it again under a new name."""
    answers = select(log.c.call).filter_by(game=game, player=player).order_by(log.c.number.desc())
    answered = list(dict.fromkeys(filter(None, db.scalars(answers.limit(_RECENT_ANSWERS)))))
    party = [it.id for it in character_rows.party(db, game, [player], limits.CHARACTERS)]
    for card in answered[:_RECENT_CALLS]:
        with suppress(Unreadable):  # nobody can answer that one
            if (call := card_rows.find(db, card, game, Call)) and not call.closed:
                allowed = party if call.only_characters is None else call.only_characters
                only = tuple(it for it in allowed if it not in own)
                card_rows.save(db, card, game, replace(call, only_characters=only))


def forget_rogues(db: Db, game: str, rogues: set[str]) -> None:
    db.execute(picked_kinds.delete().filter_by(game=game).where(picked_kinds.c.rogue.in_(rogues)))
    for column, kind in ((things.c.lock, Lock), (things.c.trap, Trap)):
        stored = type_coerce(column, Text)
        rows = select(things.c.key, stored).where(things.c.game == game, stored.is_not(None))
        for key, text in db.execute(rows).all():
            if (bare := _text_without_rogues(text, kind, rogues)) != text:
                update = things.update().filter_by(game=game, key=key)
                db.execute(update.values({column: literal(bare)}))


def _text_without_rogues(text: str, kind: type[Lock] | type[Trap], rogues: set[str]) -> str:
    """Return a stored lock or trap less some rogues. An unreadable one loses only their ids."""
    part: Any = value_or_none(text, kind)
    if part:
        bare = without_rogues(part, rogues)
        return text if bare == part else to_json(bare, kind)
    for rogue in rogues:
        text = text.replace(json.dumps(rogue, ensure_ascii=False), json.dumps(NOBODY))
    return text
