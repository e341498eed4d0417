"""A line that needs the GM's word: it waits in the inbox, and is run when they answer."""

from collections.abc import Mapping
from dataclasses import replace

from bot.cogs.secrets import gm_mail, view
from bot.cogs.secrets.inbox import gm_button
from bot.cogs.secrets.settling import already_settled, game_of_secret, gm_copy, load_secret
from bot.core.access import GM
from bot.core.actor import Actor
from bot.core.context import Context
from bot.core.declarations import COMMANDS, button
from bot.core.markup import channel, code, lines
from bot.core.reply import CALLER, TABLE, Audience, Message, Player, Reply, Table
from bot.core.request import Person
from bot.storage import secrets
from bot.storage.records import Petition, Secret
from rules.text.errors import Refusal

_BEFORE_REFUSE = 4  # answers, so that Refuse is among the buttons and never in the menu


class NeedsTheGm(Exception):
    """A question for the GM. When the line is run again, its answer is in `request.gm_said`."""

    def __init__(self, topic: str, text: str, answers: Mapping[str, str]) -> None:
        self.topic, self.text = topic, text
        self.answers = answers  # each with its button's label


def ask(context: Context, question: NeedsTheGm, actor: Actor, title: str, is_public: bool) -> Reply:
    """Put a line before the GMs. What its player sees owes nothing to the question."""
    request, is_public = context.request, is_public and not context.is_gm
    petition = Petition(
        request.action,
        request.words,
        context.person.id,
        context.person.name,
        actor.character.id if actor.character and not context.is_gm else None,
        is_public,
        question.topic,
        tuple(question.answers),
        dict(request.gm_said),
    )
    buttons = [(label, answer.name, str(at)) for at, label in enumerate(question.answers.values())]
    buttons.insert(_BEFORE_REFUSE, ("Refuse", refuse.name, ""))
    secret = Secret(
        context.new_id(),
        context.game,
        request.id,
        context.place.channel,
        context.person.id,
        title,
        roll=lines(f"❓ **{title}**", code(f"/{request.action} {request.words}"), question.text),
        at=context.now,
        headline=question.text,
        buttons=tuple(buttons),
        petition=petition,
    )
    secrets.add(context.db, secret)
    result = dict.fromkeys(("target", "dice", "total", "success", "chance")) | {"waiting": True}
    if context.is_gm:
        return Reply((gm_copy(secret),), result)
    for_gms = gm_mail.result(context, secret, is_expected=is_public)
    if request.gm_said:
        return Reply((for_gms,), result)  # its player already knows that it waits
    text = lines(f"⏳ **Waiting for the GM** · {title}", "" if context.gms else view.NO_GM)
    if is_public:
        return Reply((Message(TABLE, text, controls=(gm_button(request.id),)), for_gms), result)
    return Reply((Message(CALLER, text, "secret"), for_gms), result)


@button("petition answer", who=GM, game_of=game_of_secret, did="answered a waiting try")
def answer(context: Context, secret_id: str, place: int) -> Reply:
    secret = load_secret(context.db, secret_id)
    if secret.settled or not (petition := secret.petition):
        return already_settled(secret)
    asked = replace(
        context.request,
        person=Person(petition.player, petition.player_name),
        place=replace(context.place, channel=secret.channel),
        action=petition.command,
        words=petition.words,
        gm_said=petition.said | {petition.topic: petition.answers[place]},
        character=petition.character,
    )
    try:
        with context.standing_in_for(asked):
            reply = COMMANDS[petition.command].run(context, petition.words)
    except Refusal as refusal:
        raise Refusal(f"That cannot be rolled now. {refusal.message}") from None
    sent = (_readdressed(context, secret, message) for message in reply.messages)
    return replace(reply, messages=(_closed(context, secret, "answered"), *sent))


@button("petition refuse", who=GM, game_of=game_of_secret, did="refused a waiting try")
def refuse(context: Context, secret_id: str) -> Reply:
    secret = load_secret(context.db, secret_id)
    if secret.settled or not secret.petition:
        return already_settled(secret)
    to: Audience = TABLE if secret.petition.is_public else CALLER
    said = Message(to, f"🚫 **The GM says no**, so nothing is rolled · {secret.title}")
    return Reply((_closed(context, secret, "refused"), _readdressed(context, secret, said)))


def _closed(context: Context, secret: Secret, how: str) -> Message:
    secret = replace(secret, settled=how)
    secrets.save(context.db, secret)
    return gm_copy(secret, replaces=True)


def _readdressed(context: Context, secret: Secret, message: Message) -> Message:
    """Send a message where it would have gone, had the line been run when it was typed."""
    assert secret.petition
    player = secret.petition.player
    if message.to == TABLE:
        text = f"I cannot post in {channel(secret.channel)}. The result is in {code('/log show')}."
        ping = () if player in context.gms else (player,)
        unsent = Message(CALLER, text, "warning")
        return replace(message, to=Table(secret.channel), ping=ping, fallback=unsent)
    if message.to == CALLER and player != context.person.id:
        unsent = Message(CALLER, view.see_the_log(player), "warning")
        return replace(message, to=Player(player), fallback=unsent)
    # The GM who pressed is the one to hear that a message failed.
    return replace(message, fallback=message.fallback and replace(message.fallback, to=CALLER))
