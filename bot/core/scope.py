"""Fetching the names that a caller's line can refer to."""

from bot.core.context import Context
from bot.storage import characters, fights, things
from rules.game.monsters import Group
from rules.game.sheet import Sheet
from rules.text import limits
from rules.text.values import once
from rules.words.mentions import with_mentions
from rules.words.scope import Scope


def whose(context: Context) -> str | None:
    """Give the player whose characters the caller may use. None, for a GM, is anyone's."""
    return None if context.is_gm else context.person.id


def scope_of(context: Context) -> Scope:
    """Give a scope. What the GM has prepared is in it for the GM alone."""
    if not (game := context.game_if_any):
        return Scope(context.rules)
    db = context.db

    def party() -> list[Sheet]:
        return [it.sheet for it in characters.party(db, game, context.gms, limits.CHARACTERS)]

    def groups() -> tuple[Group, ...]:
        current = fights.current(db, game)
        return current[1].groups if current else ()

    def monsters() -> list[str]:
        return [*fights.keys(db, game), *context.rules.monsters] if context.is_gm else []

    def prepared() -> list[str]:
        return [it.key for it in things.known(db, game)] if context.is_gm else []

    return Scope(
        context.rules,
        lambda: context.is_gm,
        once(lambda: characters.names(db, game, whose(context))),
        lambda begun: characters.names_like(db, game, whose(context), begun, limits.CHOICES),
        once(party),
        once(groups),
        once(monsters),
        once(prepared),
    )


def with_players_mentioned(context: Context, words: str) -> str:
    """Turn each "@joe" that was typed without Discord's list into a mention."""
    if "@" not in words or not context.game_if_any:
        return words
    return with_mentions(words, characters.players(context.db, context.game))
