"""/rules. Answers are private, since house rules hold secrets."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from bot.cogs.house import drafts, table_drafts, view
from bot.cogs.house.drafts import Draft, Editor
from bot.cogs.house.revising import EDITORS, announced, editor_of, on_the_files, revise
from bot.core.access import ANYONE
from bot.core.context import Context
from bot.core.declarations import command, group
from bot.core.jobs import Job
from bot.core.markup import code
from bot.core.prompts import run_as_typed
from bot.core.reply import CALLER, File, Menu, Message, Reply
from bot.core.topics import SERVER
from bot.storage import servers
from rules.game.house_rules import HouseRules
from rules.house.layers import default_text, preset_named, preset_texts
from rules.house.paths import choices_at, outline, settings
from rules.house.secrecy import openness
from rules.house.table_files import is_yaml
from rules.text import limits
from rules.text.errors import Refusal

group("rules", "This game's house rules")
_MOST_PATHS = 1_000


def _settings(context: Context, typed: str) -> list[str]:
    if not context.game_if_any:
        return []
    paths = islice(outline(context.rules, typed), _MOST_PATHS)
    presets = (f"preset {name}" for name in preset_texts())
    return [*presets] + [
        f"{'.'.join(path)} {value}".strip()
        for path in paths
        if context.is_gm or openness(path) == "open"
        for value in choices_at(path, context.rules) or [""]
    ]


@command("rules show", "See the house rules", SERVER, who=ANYONE)
def show(context: Context) -> Reply:
    """Show the rules. A pick from its menus comes back here, with a setting as its words."""
    if not (picked := context.request.words):
        return Reply((_card(context),))
    changed = run_as_typed(context, "rules set", picked)
    context.visit(context.game)  # to read its rules afresh
    return replace(changed, messages=(replace(_card(context), replaces=True), *changed.messages))


def _card(context: Context) -> Message:
    may_edit = context.game_if_any and (context.is_gm or context.person.manager)
    context.check_rules()
    menus = tuple(_toggles(context.rules)) if may_edit else ()
    return Message(CALLER, on_the_files(context, _overview), controls=menus)


def _overview(editor: Editor) -> str:
    return view.overview(editor.rules(), editor.is_gm)


def _toggles(rules: HouseRules) -> Iterator[Menu]:
    """Offer each other value of the common settings."""
    values = settings(rules, {path[0] for paths in view.COMMON.values() for path in paths})
    for heading, paths in view.COMMON.items():
        others = (
            (path, it) for path in paths for it in choices_at(path, rules)[:4] if it != values[path]
        )
        options = [
            show.button(view.setting(path, it), f"{'.'.join(path)} {it}") for path, it in others
        ]
        yield Menu(f"Change: {heading.lower()}", tuple(options[: limits.CHOICES]))
    yield Menu("Another game", tuple(show.button(it, f"preset {it}") for it in preset_texts()))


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
    return revise(context, on_the_files(context, drafts.setting, words))


@command(
    "rules import",
    "Replace the house rules with a file, or add its tables",
    SERVER,
    who=EDITORS,
    takes="House rules as YAML, or random tables as Markdown, CSV or text",
)
def import_(context: Context, file: str) -> Reply:
    editor, name = editor_of(context), context.request.words
    is_quick = editor.files.are_quick_to_read(file) and is_yaml(file, name)
    job = Job(_imported, (editor, file, name), is_quick)
    return revise(context, context.request.result_of(job))


def _imported(editor: Editor, text: str, name: str) -> Draft:
    try:
        if is_yaml(text, name):
            return drafts.replacement(editor, text)
        return table_drafts.added(editor, text, name)
    except Refusal as refusal:
        raise Refusal(f"Nothing was changed.\n{refusal.message}") from None


@command("rules export", "Get the house rules as a file", SERVER, who=EDITORS)
def export(context: Context) -> Reply:
    files = [
        on_the_files(context, Editor.own_file, "house-rules.yaml"),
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
    db, server, game = context.db, context.server, context.game
    if not (revision := servers.revision_of(db, server, game)):
        raise Refusal("There is no change to undo.")
    earlier = servers.text_before(db, revision)
    if earlier is None:
        raise Refusal("This is the oldest version of the rules that I have kept.")
    reply = announced(context, on_the_files(context, drafts.undoing, earlier))
    servers.undo_revision(db, server, game, revision)
    return reply


@command("rules reset", "Go back to the default rules", SERVER, who=EDITORS)
def reset(context: Context) -> Reply:
    """Empty the game's own file. This can be undone, so it does not ask."""
    return revise(context, on_the_files(context, drafts.reset))
