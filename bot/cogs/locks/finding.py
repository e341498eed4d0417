"""Which thing a try is at. It is never guessed: a whole name finds it, or else the GM says."""

from dataclasses import replace
from typing import NamedTuple

from bot.cogs.secrets.petitions import NeedsTheGm
from bot.core.context import Context
from bot.core.markup import lines, typed
from bot.storage import things
from rules.game.line import Line
from rules.game.locks import Thing
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.names import matching, name_key
from rules.words.thing_names import Known, Mention, likeliest, met_thing, named_whole, numbered

_TOPIC, _A_NEW_ONE = "thing", ""
_LIKELY_SHOWN, _MOST_OFFERED = 3, 25


class Found(NamedTuple):
    thing: Thing
    called: str  # in words that the player already knows
    is_familiar: bool  # the table has met it, and knows it by these words
    by_gm: bool = False
    takes_over: str = ""  # words by which the table knew some other thing


def find(
    context: Context, mention: Mention, line: Line, known: list[Known], is_another: bool
) -> Found:
    """Give the thing that a player means, or raise a question for them or for the GM."""
    said = context.request.gm_said.get(_TOPIC)
    if said:
        chosen = _stored(context, said, mention.name, is_familiar=False).thing
        return _newly_named(chosen, mention.name, known)._replace(by_gm=True)
    if said is None:
        if not is_another and (whole := named_whole(mention, known)):
            meant, name = whole
            is_familiar = bool(matching(name, meant.players_keys, str))
            called = meant.public_name if is_familiar else mention.name
            return _stored(context, meant.key, called, is_familiar)
        if any(it.is_unmet for it in known):
            candidates = [it for it in known if it.is_unmet or not is_another]
            raise which_one(context, mention.name, candidates)
        if not is_another and (met := met_thing(mention, line, known)):
            return _stored(context, met.key, met.public_name, is_familiar=True)
    new = Thing(numbered(mention.name, {it.key for it in things.known(context.db, context.game)}))
    return _newly_named(new, mention.name, known)


def _stored(context: Context, key: str, called: str, is_familiar: bool) -> Found:
    if not (thing := things.find(context.db, context.game, key)):
        raise Refusal("That lock or trap has been removed.")
    return Found(thing, called, is_familiar)


def _newly_named(thing: Thing, words: str, known: list[Known]) -> Found:
    """Number a second "door", so that the table can tell it from the first."""
    others = {key for it in known if it.key != thing.key for key in it.players_keys}
    takes_over = words if name_key(words) in others else ""
    return Found(thing, numbered(words, others), is_familiar=False, takes_over=takes_over)


def name_it(context: Context, found: Found, in_public: bool) -> Thing:
    """Let the words of a try name its thing from now on, and no other."""
    if not (in_public or found.by_gm):
        return found.thing
    thing = found.thing.also_called(found.called, in_public)
    if found.takes_over:
        thing = thing.also_called(found.takes_over, in_public=False)
        for other in things.known(context.db, context.game):
            if other.key != thing.key and name_key(found.takes_over) in other.players_keys:
                _give_up(context, other, name_key(found.takes_over))
    return thing


def _give_up(context: Context, other: Known, key: str) -> None:
    old = _stored(context, other.key, "", is_familiar=False).thing
    kept = tuple(it for it in old.nicknames or () if it != key)
    public_name = f"{old.public_name} 1" if other.public_key == key else old.public_name
    things.save(context.db, context.game, replace(old, nicknames=kept, public_name=public_name))


def which_one(
    context: Context, words: str, known: list[Known], why: str = "", first: str = ""
) -> NeedsTheGm:
    """Ask the GM, with the likeliest names first and then the rest of the unmet."""
    likely = sorted(likeliest(words, known), key=lambda it: it.key != first)
    likely[:0] = [it for it in known if it.key == first and it not in likely]
    unmet = sorted((it for it in known if it.is_unmet and it not in likely), key=lambda it: it.key)
    keys = [it.key for it in (*likely, *unmet)[:_MOST_OFFERED]]
    names = [(key, _stored(context, key, "", False).thing.name) for key in keys]
    names.insert(min(len(names), _LIKELY_SHOWN), (_A_NEW_ONE, "A new one"))
    is_cut = len(likely) + len(unmet) > _MOST_OFFERED
    hint = "If it is none of these, press Refuse and use /lock show." if is_cut else ""
    return NeedsTheGm(_TOPIC, lines(f"Which is “{typed(words)}”?", why, hint), dict(names))


def check_room(context: Context) -> None:
    """Refuse one more lock or trap than a game can hold."""
    if things.count_parts(context.db, context.game) >= limits.LOCKS_AND_TRAPS:
        raise Refusal(
            f"A game can hold {limits.LOCKS_AND_TRAPS:,} locks and traps. The GM can remove old "
            "ones."
        )
