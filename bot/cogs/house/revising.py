"""Running a job on a game's files, and storing the change that it drafts."""

from collections.abc import Callable
from typing import TypeVar

from bot.cogs.house.drafts import Draft, Editor
from bot.core import wording
from bot.core.access import only_if
from bot.core.context import Context
from bot.core.declarations import COMMANDS
from bot.core.jobs import Job
from bot.core.markup import code, lines, person, typed
from bot.core.prompts import ask_first
from bot.core.reply import CALLER, TABLE, Message, Reply
from bot.storage import servers

T = TypeVar("T")
_MOST_QUESTIONS = 8

EDITORS = only_if(
    lambda context: context.is_gm or context.person.manager,
    "Only this game's GM, or a server manager, can do that.",
)


def editor_of(context: Context) -> Editor:
    return Editor(context.rule_files(), context.is_gm, bool(context.gms))


def on_the_files(context: Context, work: Callable[..., T], *words: str) -> T:
    """Give the result of a job that takes the caller as an Editor, and then some words."""
    editor = editor_of(context)
    job = Job(work, (editor, *words), editor.files.are_quick_to_read(" ".join(words)))
    return context.request.result_of(job)


def announced(context: Context, draft: Draft) -> Reply:
    """Tell the caller what has changed, and the table what it may know."""
    told = lines(draft.told, f"{code('/rules undo')} goes back a step.", wording.notes(draft.notes))
    messages = [Message(CALLER, told, files=draft.files)]
    if draft.notice:
        messages.append(
            Message(TABLE, lines(draft.notice, f"Changed by {person(context.person.id)}."))
        )
    return Reply(tuple(messages))


def revise(context: Context, draft: Draft) -> Reply:
    """Store a new file, once any doubts about it have been confirmed."""
    request = context.request
    if draft.questions and not request.confirmed and request.action in COMMANDS:
        asked = map(typed, draft.questions[:_MOST_QUESTIONS])
        question = lines("**Is this as you mean it?** Nothing has changed yet.", *asked)
        return ask_first(context, question, "Import" if request.upload else "Save", request.words)
    servers.revise_rules(context.db, context.server, context.game, draft.text, context.now)
    return announced(context, draft)
