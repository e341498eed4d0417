"""Changing a game's file. Its GMs may change all of it, and a manager only what is open."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.cogs.house import view
from bot.core.access import only_if
from bot.core.context import Context
from bot.core.declarations import COMMANDS
from bot.core.markup import code, lines, person, typed
from bot.core.prompts import ask_first
from bot.core.reply import CALLER, TABLE, File, Message, Reply
from bot.storage import servers
from rules.game.house_rules import HouseRules
from rules.house.document import Plain, read_document
from rules.house.doubts import doubts
from rules.house.editing import with_entries, written_out
from rules.house.layers import House
from rules.house.problems import BadRules, Path
from rules.house.secrecy import only_for_gms, open_part, secrets_in, without_secrets

NO_OVERRIDES = "# This game's own house rules. Add only what differs from the defaults.\n"
_MOST_DOUBTS = 8

EDITORS = only_if(
    lambda context: context.is_gm or context.person.manager,
    "Only this game's GM, or a server manager, can do that.",
)


def revision(context: Context) -> str | None:
    if not context.server_if_any:
        return None  # a new server has no row to read until it first writes
    return servers.revision_of(context.db, context.server, context.game)


def stored_text(context: Context) -> str:
    return servers.rules_text(context.db, revision(context))


def secrets_of(text: str) -> dict[Path, Plain]:
    return dict(secrets_in(read_document(text).plain()))


def may_write_secrets(context: Context) -> bool:
    """Let in the GMs, and a manager who sets up a game that has neither a GM nor a secret."""
    return context.is_gm or not (context.gms or secrets_of(stored_text(context)))


def parsed(context: Context, text: str) -> House:
    """Lay a file over the layers below this game's. A manager is told no secret's fault."""
    parse = context.rulebook.parser(context.db, context.server_if_any, context.game_if_any)
    try:
        return parse(text)
    except BadRules as bad:
        if may_write_secrets(context):
            raise
        raise BadRules(without_secrets(bad.problems)) from None


def keeping_secrets(context: Context, text: str) -> str:
    """Give the file to store. A manager's holds no secret of its own, and keeps the GM's."""
    if may_write_secrets(context):
        return text
    for path in secrets_of(text):
        raise only_for_gms(path)
    for path, value in secrets_of(stored_text(context)).items():
        text = with_entries(text, path[:-1], {path[-1]: value})
    return text


def as_file(context: Context, name: str, text: str) -> File:
    """Give a file as the caller may see it. Its comments too are the GM's."""
    if not context.is_gm:
        text = written_out(open_part(read_document(text).plain()))
    return File(name, (text or NO_OVERRIDES).encode())


def changed(context: Context, heading: str, after: HouseRules | None, *files: File) -> Reply:
    """Tell the caller what has changed, and the table what it may know."""
    before = context.stored_rules.rules
    told = view.change(heading, before, after, for_gm=may_write_secrets(context))
    messages = [
        Message(CALLER, lines(told, f"{code('/rules undo')} goes back a step."), files=files)
    ]
    if view.differ_openly(before, after):
        notice = view.change("The house rules have changed", before, after, for_gm=False)
        messages.append(Message(TABLE, lines(notice, f"Changed by {person(context.person.id)}.")))
    return Reply(tuple(messages))


def revise(context: Context, heading: str, text: str, *questions: str) -> Reply:
    """Store a new file, once any doubts about it have been confirmed."""
    new = parsed(context, text)
    if may_write_secrets(context) and not context.request.confirmed:
        asked = [*questions, *doubts(text, context.stored_rules.rules, new.rules)][:_MOST_DOUBTS]
        if asked and context.request.action in COMMANDS:
            question = lines(
                "**Is this as you mean it?** Nothing has changed yet.", *map(typed, asked)
            )
            label = "Import" if context.request.upload else "Save"
            return ask_first(context, question, label, context.request.words)
    reply = changed(context, heading, new.rules)
    servers.revise_rules(context.db, context.server, context.game, text, context.now)
    return reply


@contextmanager
def without_line_numbers() -> Iterator[None]:
    """Leave the lines out of any faults, where the caller wrote no YAML."""
    try:
        yield
    except BadRules as bad:
        raise BadRules([problem._replace(line=0) for problem in bad.problems]) from None
