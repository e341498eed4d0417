"""/rules. Answers are private, since house rules hold secrets."""

from collections.abc import Iterator

from bot.cogs.house import revising, tables, view
from bot.cogs.house.revising import EDITORS, revise, stored_text
from bot.core.access import ANYONE
from bot.core.context import Context
from bot.core.declarations import command, group
from bot.core.markup import code
from bot.core.reply import CALLER, File, Menu, Message, Reply, say
from bot.core.topics import SERVER
from bot.storage import servers
from rules.game.house_rules import HouseRules
from rules.house.editing import with_setting
from rules.house.layers import default_text, preset_named, preset_texts
from rules.house.paths import choices_at, settings
from rules.house.secrecy import only_for_gms, openness, secrets_in
from rules.house.setting_line import read_setting
from rules.house.table_files import TableFile, is_yaml, read_tables
from rules.text import limits
from rules.text.errors import Refusal

group("rules", "This game's house rules")


def _settings(context: Context, typed: str) -> list[str]:
    if not context.game_if_any:
        return []
    paths = (it for it in settings(context.rules) if len(it) <= 2 or typed.startswith(it[0]))
    presets = (f"preset {name}" for name in preset_texts())
    return [*presets] + [
        f"{'.'.join(path)} {value}".strip()
        for path in paths
        if context.is_gm or openness(path) == "open"
        for value in choices_at(path, context.rules) or [""]
    ]


@command("rules show", "See the house rules", SERVER, who=ANYONE)
def show(context: Context) -> Reply:
    may_edit = context.game_if_any and (context.is_gm or context.person.manager)
    menus = _toggles(context.rules) if may_edit else ()
    return say(CALLER, view.overview(context.rules, context.is_gm), *menus)


def _toggles(rules: HouseRules) -> Iterator[Menu]:
    """Offer each other value of the common settings."""
    values = settings(rules)
    for heading, paths in view.COMMON.items():
        others = (
            (path, it) for path in paths for it in choices_at(path, rules)[:4] if it != values[path]
        )
        options = [
            set_.button(view.setting(path, it), f"{'.'.join(path)} {it}") for path, it in others
        ]
        yield Menu(f"Change: {heading.lower()}", tuple(options[: limits.CHOICES]))
    yield Menu("Another game", tuple(set_.button(it, f"preset {it}") for it in preset_texts()))


@command(
    "rules set",
    "Change one house rule",
    SERVER,
    who=EDITORS,
    takes="A key and its value: contest higher_score, or preset cairn",
    examples=["contest higher_score"],
    complete=_settings,
)
def set_(context: Context, words: str) -> Reply:
    house = context.stored_rules.house or revising.parsed(context, "")
    is_trusted = revising.may_write_secrets(context)
    path, value = read_setting(words, house, only_open=not is_trusted)
    if not is_trusted and any(secrets_in(value, path)):
        raise only_for_gms(path)
    with revising.without_line_numbers():
        text = with_setting(stored_text(context), path, value, house.below)
        return revise(context, "House rule set", text)


def _read_file(context: Context, text: str) -> str | TableFile:
    """Parse the file now, outside the transaction. The rulebook keeps the result."""
    name = context.request.words
    try:
        if not is_yaml(text, name):
            return tables.checked(context, read_tables(text, name))
        revising.parsed(context, revising.keeping_secrets(context, text))
    except Refusal as refusal:
        raise Refusal(f"Nothing was changed.\n{refusal.message}") from None
    return text


@command(
    "rules import",
    "Replace the house rules with a file, or add its tables",
    SERVER,
    who=EDITORS,
    takes="House rules as YAML, or random tables as Markdown, CSV or text",
    read_file=_read_file,
)
def import_(context: Context, file: str | TableFile) -> Reply:
    if isinstance(file, TableFile):
        return tables.add(context, file)
    return revise(context, "House rules imported", revising.keeping_secrets(context, file))


@command("rules export", "Get the house rules as a file", SERVER, who=EDITORS)
def export(context: Context) -> Reply:
    files = [
        revising.as_file(context, "house-rules.yaml", stored_text(context)),
        File("defaults.yaml", default_text().encode()),
    ]
    rules = context.stored_rules.rules
    if (preset := preset_named(rules.preset if rules else None)) and preset_texts()[preset]:
        files.append(File(f"{preset}.yaml", preset_texts()[preset].encode()))
    text = (
        f"📖 Edit **house-rules.yaml**, then {code('/rules import')} it. **defaults.yaml** "
        "explains every key."
    ) + ("" if context.is_gm else " The GM's secret rules are left out, and an import keeps them.")
    return Reply((Message(CALLER, text, files=tuple(files)),))


@command("rules undo", "Take back the last change to the house rules", SERVER, who=EDITORS)
def undo(context: Context) -> Reply:
    """Go back one revision. The undone YAML is attached, so that it is not lost."""
    db, server, game = context.db, context.server, context.game
    if not (revision := revising.revision(context)):
        raise Refusal("There is no change to undo.")
    previous = servers.previous_revision(db, revision)
    undone, earlier = stored_text(context), servers.rules_text(db, previous)
    if not context.is_gm and revising.secrets_of(undone) != revising.secrets_of(earlier):
        raise Refusal("Only this game's GM can undo the last change.")
    restored = context.rulebook.with_text(db, server, game, earlier).rules
    file = revising.as_file(context, "undone.yaml", undone)
    reply = revising.changed(context, "Last change undone", restored, file)
    servers.use_revision(db, server, game, previous)
    return reply


@command("rules reset", "Go back to the default rules", SERVER, who=EDITORS)
def reset(context: Context) -> Reply:
    """Empty the game's own file. This can be undone, so it does not ask."""
    with revising.without_line_numbers():
        return revise(context, "House rules reset", revising.keeping_secrets(context, ""))
