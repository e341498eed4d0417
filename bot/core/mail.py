"""Keeping a reply's DMs and posts in the outbox until they have been delivered."""

from dataclasses import replace
from itertools import count

from bot.core.context import Context
from bot.core.reply import (
    Audience,
    Beside,
    Button,
    Caller,
    Control,
    GMs,
    Menu,
    Message,
    Player,
    Reply,
    Row,
    Table,
)
from bot.storage import games, journal, outbox
from bot.storage.connection import Db
from bot.storage.records import Mail, MailControl


def queued(context: Context, reply: Reply) -> Reply:
    """Name each message for others than the caller, and store those that are addressed.

    Storing every answer to the table would double the cost of a roll, so one is stored only if it
    fails, by `keep_answer`.
    """
    if not (game := context.game_if_any):
        return reply
    messages, posts = [], count()
    for message in reply.messages:
        if isinstance(message.to, Table):
            message = replace(message, mail_id=outbox.post_id(context.request.id, next(posts)))
        elif not isinstance(message.to, Caller):
            message = replace(message, mail_id=context.new_id())
        if message.is_addressed:
            outbox.add(context.db, message.mail_id, game, _stored(message), context.now)
        messages.append(message)
    return replace(reply, messages=tuple(messages), game=game)


def keep_answer(db: Db, game: str, channel: str, message: Message, now: int) -> None:
    """Store an answer to the table that did not get through, to be posted later."""
    if games.server_of(db, game) and not journal.was_undone(db, outbox.request_of(message.mail_id)):
        outbox.add(db, message.mail_id, game, _stored(replace(message, to=Table(channel))), now)


def _stored(message: Message) -> Mail:
    """Return all that a message shows but its files, which only answers have."""
    controls = tuple(map(_stored_control, message.controls))
    mail = Mail(message.text, message.tone, controls, message.brief, message.ping)
    match message.to:
        case GMs(ids=ids):
            return replace(mail, people=ids, gms_only=True)
        case Player(person):
            return replace(mail, people=(person,))
        case Table(channel):
            return replace(mail, channel=channel)
    raise ValueError("Only an interaction can reach its caller")


def message_of(db: Db, due: outbox.Due) -> Message | None:
    """Return a stored message, or None if it is gone. Raises if it is damaged."""
    if not (mail := outbox.read(db, due.id)):
        return None
    to: Audience
    if mail.gms_only:
        # By DM, and only to those who are GMs still: much can change while a message waits.
        to = GMs(due.server, tuple(it for it in games.gm_ids(db, due.game) if it in mail.people))
    else:
        to = Table(mail.channel) if mail.channel else Player(mail.people[0])
    controls = tuple(map(_control, mail.controls))
    return Message(
        to, mail.text, mail.tone, controls, brief=mail.brief, ping=mail.ping, mail_id=due.id
    )


def _stored_control(control: Control) -> MailControl:
    own = (control,) if isinstance(control, Button) else control.buttons
    buttons = tuple((it.label, it.action, it.argument, it.style) for it in own)
    match control:
        case Button():
            return MailControl("button", buttons)
        case Row():
            return MailControl("row", buttons)
        case Menu(placeholder):
            return MailControl("menu", buttons, placeholder)
        case Beside(passage):
            return MailControl("beside", buttons, passage)


def _control(stored: MailControl) -> Control:
    buttons = tuple(Button(*it) for it in stored.buttons)
    match stored.kind:
        case "button":
            return buttons[0]
        case "row":
            return Row(buttons)
        case "menu":
            return Menu(stored.text, buttons)
        case "beside":
            return Beside(stored.text, buttons[0])
