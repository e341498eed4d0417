"""/rules. Answers are private, since house rules hold the failure table."""

from dataclasses import replace

from bot.cogs.house import view as render
from bot.core.context import Context
from bot.core.markup import code, lines, person
from bot.core.reply import CALLER, TABLE, File, Message, Reply, say
from bot.core.request import Request
from bot.storage import servers
from rules.house.editing import with_setting
from rules.house.layers import House, default_text
from rules.house.problems import BadRules
from rules.house.setting_line import read_setting
from rules.text.errors import Refusal

NO_OVERRIDES = "# This server's own house rules. Add only what differs from the defaults.\n"


def _require_editor(context: Context) -> None:
    if not context.may_edit_rules:
        raise Refusal(
            "Only a server manager, or a GM of the default game, can change the house rules."
        )


def _may_see_secrets(context: Context) -> bool:
    return bool(context.server_if_any) and (context.is_gm or context.may_edit_rules)


def _stored_text(context: Context) -> str:
    return servers.rules_text(context.db, context.server.rules_revision)


def _changed(context: Context, heading: str, new: House | BadRules, *files: File) -> Reply:
    before = context.house.rules if context.house else None
    after = new.rules if isinstance(new, House) else None
    own = lines(render.change(heading, before, after), f"{code('/rules undo')} goes back a step.")
    notice = render.change("The house rules have changed", before, after, for_gm=False)
    public = Message(TABLE, lines(notice, f"Changed by {person(context.person.id)}."))
    return Reply((Message(CALLER, own, files=files), *([public] if before != after else [])))


def _revise(context: Context, heading: str, text: str) -> Reply:
    new = context.rulebook.parse(text)
    reply = _changed(context, heading, new)
    servers.revise_rules(context.db, context.server, text, context.now)
    return reply


def show(context: Context, request: Request) -> Reply:
    """Show the house rules."""
    return say(CALLER, render.overview(context.rules, _may_see_secrets(context)))


def set_(context: Context, request: Request) -> Reply:
    """Change one house rule, keeping the comments in the server's YAML."""
    _require_editor(context)
    host = context.rulebook.host
    path, value = read_setting(request.words, context.house or host)
    try:
        return _revise(
            context, "House rule set", with_setting(_stored_text(context), path, value, host)
        )
    except BadRules as bad:
        raise BadRules([problem._replace(line=0) for problem in bad.problems]) from None


def read_upload(context: Context, request: Request) -> House:
    """Parse the file, which needs no transaction. The rulebook keeps the result for `import_`."""
    if context.server_if_any:
        _require_editor(context)
    try:
        return context.rulebook.parse(request.upload or "")
    except BadRules as bad:
        raise Refusal(f"Nothing was changed.\n{bad.message}") from None


def import_(context: Context, request: Request) -> Reply:
    """Replace the server's YAML with a file."""
    _require_editor(context)
    return _revise(context, "House rules imported", request.upload or "")


def export(context: Context, request: Request) -> Reply:
    """Give the server's YAML, and the defaults to copy from."""
    if not (context.server and _may_see_secrets(context)):
        raise Refusal("Only a server manager or a GM can export the house rules.")
    files = (
        File("house-rules.yaml", (_stored_text(context) or NO_OVERRIDES).encode()),
        File("defaults.yaml", default_text().encode()),
    )
    text = (
        f"📖 Edit **house-rules.yaml**, then {code('/rules import')} it. **defaults.yaml** "
        "explains every key."
    )
    return Reply((Message(CALLER, text, files=files),))


def undo(context: Context, request: Request) -> Reply:
    """Go back one revision. The undone YAML is attached, so that it is not lost."""
    _require_editor(context)
    server = context.server
    if not server.rules_revision:
        raise Refusal("There is no change to undo.")
    earlier = replace(
        server, rules_revision=servers.previous_revision(context.db, server.rules_revision)
    )
    undone = File("undone.yaml", (_stored_text(context) or NO_OVERRIDES).encode())
    reply = _changed(
        context, "Last change undone", context.rulebook.of(context.db, earlier), undone
    )
    servers.save(context.db, earlier)
    return reply


def reset(context: Context, request: Request) -> Reply:
    """Go back to the host's rules. This can be undone, so it does not ask."""
    _require_editor(context)
    return _revise(context, "House rules reset", "")
