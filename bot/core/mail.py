"""Keeping a reply's DMs and posts in the outbox until they have been delivered."""

from dataclasses import replace

from bot.core.context import Context
from bot.core.reply import (
    Audience,
    Beside,
    Button,
    Control,
    GMs,
    Menu,
    Message,
    Player,
    Reply,
    Row,
    Table,
)
from bot.storage import games, outbox
from bot.storage.connection import Db
from bot.storage.records import Mail, MailControl


def queued(context: Context, reply: Reply) -> Reply:
    """Store each message that cannot go as an answer to the request."""
    if not any(it.is_mail(context.place.channel) for it in reply.messages):
        return reply
    return replace(reply, messages=tuple(_queued(context, it) for it in reply.messages))


def _queued(context: Context, message: Message) -> Message:
    if not (message.is_mail(context.place.channel) and context.game_if_any):
        return message
    controls = tuple(map(_stored_control, message.controls))
    mail = Mail(message.text, message.tone, controls, message.brief, message.ping)
    match message.to:
        case GMs(ids=ids):
            mail = replace(mail, people=ids, gms_only=True)
        case Player(person):
            mail = replace(mail, people=(person,))
        case Table(channel):
            mail = replace(mail, channel=channel)
    mail_id = context.new_id()
    outbox.add(context.db, mail_id, context.game, mail, context.now)
    return replace(message, mail_id=mail_id)


def due(db: Db) -> list[tuple[str, Message]]:
    return [(it.server, _message(db, it)) for it in outbox.due(db)]


def _message(db: Db, due: outbox.Due) -> Message:
    mail = due.mail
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
