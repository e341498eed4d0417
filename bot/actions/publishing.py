"""Storing a hidden result, and addressing it to the GMs."""

from dataclasses import dataclass, replace

from bot.actions.cast import Actor
from bot.actions.context import Context
from bot.markup import lines, typed
from bot.records import Entry, Secret
from bot.render import secrets as render
from bot.reply import CALLER, TABLE, GMs, Message
from bot.storage import characters, games, log, secrets
from rules.errors import Refusal
from rules.words.line import Secrecy

_WITNESSES = 3


@dataclass(frozen=True, slots=True)
class Shown:
    """A roll in the forms that different people may get."""

    title: str
    message: Message  # for whoever may see the result
    unseen: str  # for the roller, if it is blind


def new_secret(context: Context, player: str | None, title: str, source: str = "") -> Secret:
    """Begin a hidden result. It is stored by `keep`."""
    place = context.place.channel
    return Secret(
        context.new_id(),
        context.game,
        source or context.source,
        place,
        player,
        title,
        at=context.now,
    )


def copy_of(secret: Secret, replaces: bool = False, with_place: bool = False) -> Message:
    """Give the GM's copy of a result, addressed to the caller."""
    text = render.gm_copy(secret, with_place)
    return Message(CALLER, text, "secret", render.buttons(secret), replaces=replaces)


def keep(context: Context, secret: Secret) -> Message:
    """Store a result, and give the message that takes it to the GMs."""
    secrets.add(context.db, secret)
    return sent_to_gms(context, secret)


def sent_to_gms(context: Context, secret: Secret) -> Message:
    """Address a stored result to the GMs. It says where it is from, as it arrives elsewhere."""
    return to_gms(context, copy_of(secret, with_place=True), secret.source, secret.player)


def keep_for_caller(context: Context, secret: Secret) -> tuple[Message, ...]:
    """Store a GM's own roll, and answer with it. Any other GMs are sent it as usual."""
    secrets.add(context.db, secret)
    return to_caller_and_gms(context, copy_of(secret), secret.source)


def to_caller_and_gms(context: Context, message: Message, source: str) -> tuple[Message, ...]:
    """Answer a GM with a message, and send it to any other GMs."""
    sent = to_gms(context, message, source, None)
    assert isinstance(sent.to, GMs)
    others = replace(sent.to, ids=tuple(gm for gm in sent.to.ids if gm != context.person.id))
    return message, *([replace(sent, to=others)] if others.ids else [])


def to_gms(context: Context, message: Message, source: str, roller: str | None) -> Message:
    """Address a message to the GMs, with a bare button for a channel that is not safe."""
    channel = games.gm_channel(context.db, context.game)
    players = [
        it for it in dict.fromkeys((roller, context.person.id)) if it and it not in context.gms
    ]
    if channel and not players:
        # With no roller to check the channel against, some who play here stand in.
        party = characters.party(context.db, context.game, context.gms, _WITNESSES)
        others = [*log.recent_players(context.db, context.game), *(it.player for it in party)]
        players = [it for it in dict.fromkeys(others) if it not in context.gms][:_WITNESSES]
    notice = "🔒 A hidden result. Players can read this channel, so it is behind the button."
    fallback = Message(TABLE, notice, "secret", (render.gm_button(source),))
    return replace(message, to=GMs(context.gms, channel, tuple(players)), fallback=fallback)


def public_notice(context: Context, text: str) -> Message:
    """Tell the table that something is hidden, with the button that only a GM can open."""
    text = lines(text, "" if context.gms else render.NO_GM)
    return Message(TABLE, text, "secret", (render.gm_button(context.source),))


def made_a_roll(context: Context, actor: Actor, secrecy: Secrecy) -> str:
    """Say that a roll was made, naming only a player's own character: a GM's may be secret."""
    is_players_own = actor.player == context.person.id and not context.is_gm
    who = actor.name if is_players_own else context.person.name
    return f"🙈 {typed(who)} made a {secrecy} roll."


def log_roll(context: Context, entry: Entry, secrecy: Secrecy | None) -> int:
    """Log a roll where only those who may see it can."""
    if secrecy:
        is_rollers_own = secrecy == "private" and entry.player == context.person.id
        entry = replace(entry, visibility="player" if is_rollers_own else "gm", d20s=None)
    return context.log(entry)


def publish(
    context: Context, actor: Actor, shown: Shown, secrecy: Secrecy | None
) -> tuple[Message, ...]:
    """Send a roll to the table or, if it is secret, to those who may see it."""
    if not secrecy:
        return (shown.message,)
    if not context.game_if_any and secrecy == "blind":
        raise Refusal("A blind roll needs a game with a GM, in a server that has added rollunder.")
    own = replace(shown.message, to=CALLER, buttons=())
    if not context.game_if_any:
        return (own,)
    secret = replace(new_secret(context, actor.player, shown.title), roll=shown.message.text)
    # The answer is private, because Discord shows a command's words under a public one.
    return (
        own if secrecy == "private" else Message(CALLER, shown.unseen, "secret"),
        public_notice(context, made_a_roll(context, actor, secrecy)),
        keep(context, secret),
    )
