"""/rules. Answers are private, since house rules hold the failure table."""

from dataclasses import replace

from bot.cogs.house import view
from bot.core.access import ANYONE, only_if
from bot.core.context import Context
from bot.core.declarations import command, group
from bot.core.markup import code, lines, person
from bot.core.reply import CALLER, TABLE, File, Message, Reply, say
from bot.core.topics import SERVER
from bot.storage import servers
from rules.game.house_rules import HouseRules
from rules.house.editing import with_setting
from rules.house.layers import default_text
from rules.house.paths import choices_at, settings
from rules.house.problems import BadRules
from rules.house.setting_line import read_setting
from rules.text.errors import Refusal

NO_OVERRIDES = "# This server's own house rules. Add only what differs from the defaults.\n"


group("rules", "This server's house rules")


def _may_see_secrets(context: Context) -> bool:
    return bool(context.server_if_any) and (context.is_gm or context.may_edit_rules)


_EDITORS = only_if(
    lambda context: context.may_edit_rules,
    "Only a server manager, or a GM of the default game, can change the house rules.",
)
_READERS = only_if(_may_see_secrets, "Only a server manager or a GM can export the house rules.")


def _settings(context: Context, typed: str) -> list[str]:
    if not context.game_if_any:
        return []
    paths = (it for it in settings(context.rules) if len(it) <= 2 or typed.startswith(it[0]))
    return [
        f"{'.'.join(path)} {value}".strip()
        for path in paths
        for value in choices_at(path, context.rules) or [""]
    ]


def _stored_text(context: Context) -> str:
    return servers.rules_text(context.db, context.server.rules_revision)


def _changed(context: Context, heading: str, after: HouseRules | None, *files: File) -> Reply:
    before = context.stored_rules.rules
    own = lines(view.change(heading, before, after), f"{code('/rules undo')} goes back a step.")
    notice = view.change("The house rules have changed", before, after, for_gm=False)
    messages = [Message(CALLER, own, files=files)]
    if before != after:
        messages.append(Message(TABLE, lines(notice, f"Changed by {person(context.person.id)}.")))
    return Reply(tuple(messages))


def _revise(context: Context, heading: str, text: str) -> Reply:
    new = context.rulebook.parse(text)
    reply = _changed(context, heading, new.rules)
    servers.revise_rules(context.db, context.server, text, context.now)
    return reply


@command("rules show", "See the house rules", SERVER, who=ANYONE)
def show(context: Context) -> Reply:
    return say(CALLER, view.overview(context.rules, _may_see_secrets(context)))


@command(
    "rules set",
    "Change one house rule",
    SERVER,
    who=_EDITORS,
    takes="A key and its value: contest higher_score",
    examples=["contest higher_score"],
    complete=_settings,
)
def set_(context: Context, words: str) -> Reply:
    host = context.rulebook.host
    path, value = read_setting(words, context.stored_rules.house or host)
    try:
        text = with_setting(_stored_text(context), path, value, host)
        return _revise(context, "House rule set", text)
    except BadRules as bad:
        # The caller typed no file, so its line numbers would mean nothing.
        raise BadRules([problem._replace(line=0) for problem in bad.problems]) from None


def _read_file(context: Context, text: str) -> str:
    """Parse the file now, outside the transaction. The rulebook keeps the result."""
    try:
        context.rulebook.parse(text)
    except BadRules as bad:
        raise Refusal(f"Nothing was changed.\n{bad.message}") from None
    return text


@command(
    "rules import",
    "Replace the house rules with a file",
    SERVER,
    who=_EDITORS,
    takes="A YAML file",
    read_file=_read_file,
)
def import_(context: Context, file: str) -> Reply:
    return _revise(context, "House rules imported", file)


@command("rules export", "Get the house rules as a file", SERVER, who=_READERS)
def export(context: Context) -> Reply:
    files = (
        File("house-rules.yaml", (_stored_text(context) or NO_OVERRIDES).encode()),
        File("defaults.yaml", default_text().encode()),
    )
    text = (
        f"📖 Edit **house-rules.yaml**, then {code('/rules import')} it. **defaults.yaml** "
        "explains every key."
    )
    return Reply((Message(CALLER, text, files=files),))


@command("rules undo", "Take back the last change to the house rules", SERVER, who=_EDITORS)
def undo(context: Context) -> Reply:
    """Go back one revision. The undone YAML is attached, so that it is not lost."""
    server = context.server
    if not server.rules_revision:
        raise Refusal("There is no change to undo.")
    previous = servers.previous_revision(context.db, server.rules_revision)
    earlier = replace(server, rules_revision=previous)
    undone = File("undone.yaml", (_stored_text(context) or NO_OVERRIDES).encode())
    restored = context.rulebook.of(context.db, earlier).rules
    reply = _changed(context, "Last change undone", restored, undone)
    servers.save(context.db, earlier)
    return reply


@command("rules reset", "Go back to the default rules", SERVER, who=_EDITORS)
def reset(context: Context) -> Reply:
    """Go back to the host's rules. This can be undone, so it does not ask."""
    return _revise(context, "House rules reset", "")
