"""Addressing a message to a game's GMs."""

from collections.abc import Iterable
from dataclasses import replace

from bot.cogs.secrets import view
from bot.cogs.secrets.inbox import gm_button
from bot.cogs.secrets.settling import gm_copy
from bot.core.context import Context
from bot.core.reply import CALLER, TABLE, GmChannel, GMs, Message, Player
from bot.storage import games, people
from bot.storage.records import Secret


def result(context: Context, secret: Secret, is_expected: bool) -> Message:
    """Address a hidden result to the GMs.

    Unless the table expects it, the players must not learn that it was sent at all: no button
    stands in for it where they can read, and they are not told if it fails to arrive.
    """
    button = gm_button(secret.source)
    undelivered = Message(CALLER if context.is_gm else TABLE, view.UNDELIVERED, "warning")
    return replace(
        gm_copy(secret, with_place=True),
        to=_gms(context, context.gms, secret.source if is_expected else None, secret.player),
        fallback=replace(undelivered, controls=(button,)) if is_expected or context.is_gm else None,
    )


def with_other_gms(context: Context, message: Message) -> tuple[Message, ...]:
    """Answer a GM with a message, and send it to any other GMs."""
    others = tuple(gm for gm in context.gms if gm != context.person.id)
    if not others:
        return (message,)
    return message, replace(message, to=_gms(context, others, None, None))


def test(context: Context, text: str, if_refused: Message) -> tuple[Message, ...]:
    """Send the caller a message by DM and, if there is one, through the GM channel."""
    caller, through = context.person.id, _gms(context, (context.person.id,), None, None)
    direct = Message(Player(caller), text, "secret", fallback=if_refused)
    return (direct, Message(through, text, "secret")) if through.channel else (direct,)


def by_dm(context: Context, gms: Iterable[str], text: str) -> tuple[Message, ...]:
    """Tell some GMs, other than the caller, by DM: the GM channel may be what has changed."""
    others = tuple(gm for gm in gms if gm != context.person.id)
    return (Message(GMs(context.server.id, others), text, "warning"),) if others else ()


def _gms(context: Context, ids: tuple[str, ...], source: str | None, roller: str | None) -> GMs:
    channel = games.gm_channel(context.db, context.game)
    if not channel:
        return GMs(context.server.id, ids)
    known = (roller, context.person.id, *people.players_of(context.db, context.game))
    players = tuple(it for it in dict.fromkeys(known) if it and it not in context.gms)
    # With nobody to check it against, the channel that is played in is taken to be the players'.
    is_shared = not players and channel == context.place.channel
    button = gm_button(source) if source else None
    return GMs(context.server.id, ids, GmChannel(channel, players, is_shared, button))
