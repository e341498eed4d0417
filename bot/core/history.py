"""Writing each action that changes a game into its journal, for /undo."""

from bot.core.context import Context
from bot.core.declarations import ACTIONS, Press
from bot.core.markup import code, typed
from bot.core.reply import CALLER, Message, Reply, Table
from bot.storage import journal, log
from bot.storage.recording import Recording, Row
from bot.storage.records import Action
from rules.text.phrasing import clipped


def record(context: Context, recording: Recording, reply: Reply) -> None:
    images, game, request = recording.stop(), context.game_if_any, context.request
    if not game:
        return
    if not images:
        _note_any_retelling(context, reply)
        return
    if recording.is_final:
        journal.forget(context.db, game, recording.touched)
        return
    public = [it for it in reply.messages if isinstance(it.to, Table)]
    answers = [it for it in reply.messages if it.to == CALLER and not it.replaces]
    shown = next((it.to for it in public if isinstance(it.to, Table)), Table())
    rolls = [it for it in recording.logged if it["visibility"] == "table"]
    line = clipped(f"/{request.action} {request.words}".strip(), 200)
    press = ACTIONS[request.action]
    action = Action(
        id=request.id,
        player=context.person.id,
        by_gm=context.is_gm,
        threw_dice=context.has_rolled,
        deed=press.did if isinstance(press, Press) else code(line),
        pressed=(press.name, request.words.partition(":")[0]) if isinstance(press, Press) else None,
        gist=_first_line(
            answers or public or [it for it in reply.messages if it.to == CALLER], rolls
        ),
        seen=_first_line(public, rolls),
        channel=shown.channel or context.place.channel,
        at=context.now,
        touched=tuple(sorted(recording.touched)),
        logged=log.span_of_latest(context.db, game, len(recording.logged)),
        involves=tuple(
            {each for it in recording.logged for each in (it["involves"] or "").split()}
        ),
    )
    journal.add(context.db, game, action, images)


def _note_any_retelling(context: Context, reply: Reply) -> None:
    """Let an action answer for a press that changes nothing, but posts its words again."""
    request = context.request
    for message in reply.messages:
        if isinstance(message.to, Table) and message.to.channel:
            subject, line = request.words.partition(":")[0], _first_line([message], [])
            journal.note_retelling(context.db, context.game, request.id, subject, line)
            return


def _first_line(messages: list[Message], rolls: list[Row]) -> str:
    """Say what some messages told. If that was an edit of a card, a lone roll says it better."""
    if not messages:
        return ""
    line = messages[0].text.partition("\n")[0]
    if not messages[0].replaces or messages[0].to == CALLER:
        return line
    if len(rolls) == 1 and rolls[0]["subject"]:
        return typed("{who} · {subject} · {summary}".format_map(rolls[0]))
    return f"the last change to {line}"
