"""Autocomplete. It offers whole lines, and only names that the caller may know."""

from collections.abc import Iterable

from bot.catalog import COMMANDS, TOPICS
from bot.cogs.characters import actors
from bot.cogs.dice import commands
from bot.cogs.dungeon import tables
from bot.core.context import Context
from bot.core.request import Request
from bot.storage import characters, games, things
from rules.game.finesse import care_rows
from rules.house.paths import choices_at, settings
from rules.text.tidying import tidy
from rules.words.completion import completions
from rules.words.damage_line import SIZES
from rules.words.thing_line import STATES
from rules.words.vocabulary import vocabulary_of

MOST = 25
_MODES = {
    **dict.fromkeys(("check", "contest", "odds", "call"), "check"),
    **dict.fromkeys(("char new", "char roll", "char set"), "sheet"),
    **dict.fromkeys(("pick", "disarm"), "thing"),
    **{mode: mode for mode in ("save", "attempt", "fail")},
}


def suggest(context: Context, request: Request) -> list[str]:
    """Offer the line as typed, so that the first choice changes nothing, then its endings."""
    typed, name = request.words, request.action
    lines = completions(typed, _phrases(context, name, typed))
    examples = [] if lines or typed.strip() else list(COMMANDS[name].examples)
    return [line for line in dict.fromkeys([tidy(typed), *lines, *examples]) if line]


def _phrases(context: Context, name: str, typed: str) -> Iterable[str]:
    rules, game = context.rules, context.game_if_any
    group, _, verb = name.partition(" ")
    if name in _MODES:
        return [
            *_names_in_line(context, name, typed),
            *vocabulary_of(rules).phrases(_MODES[name]),
            *_extras(context, name),
        ]
    if name == "help":
        return [*(topic.name for topic in TOPICS), *COMMANDS]
    if name == "damage":
        return [*rules.weapons, "backstab", *SIZES]
    if name == "turn light":
        return rules.clock.lights
    if name == "table":
        return tables.usable(context)
    if name in ("roll", "macro delete"):
        return commands.usable_macros(context)
    if name == "rules set" and game and context.may_edit_rules:
        return _settings(context, typed)
    if group == "char" and game:
        return characters.names_like(
            context.db,
            game,
            context.person.id if verb == "use" else actors.whose(context),
            typed,
            MOST,
        )
    if group in STATES and game and context.is_gm:
        found = things.listing(context.db, game, group, MOST, begun=typed) if verb != "add" else []
        return [
            *(thing.name for thing in found),
            *([] if verb == "remove" or not typed else [*rules.ladder, *STATES[group]]),
        ]
    if group == "game" and verb != "new" and game and context.person.manager:
        return games.names(context.db, context.server.id).values()
    return ()


def _names_in_line(context: Context, name: str, typed: str) -> list[str]:
    game = context.game_if_any
    if not game:
        return []
    _, said_as, begun = f" {typed}".lower().rpartition(" as ")
    if said_as:
        return characters.names_like(context.db, game, actors.whose(context), begun, MOST)
    if _MODES[name] != "thing":
        return []
    last_word = typed.rpartition(" ")[2]
    tried = things.public_names(context.db, game, last_word, MOST) if last_word or not typed else []
    return [*tried, *(care.row for care in care_rows(context.rules))]


def _extras(context: Context, name: str) -> list[str]:
    if name in ("call", "odds"):
        return ["save", *context.rules.saves, *(["contest", "pick"] if name == "odds" else [])]
    return []


def _settings(context: Context, typed: str) -> list[str]:
    paths = [
        path for path in settings(context.rules) if len(path) <= 2 or typed.startswith(path[0])
    ]
    return [
        f"{'.'.join(path)} {value}".strip()
        for path in paths
        for value in choices_at(path, context.rules) or [""]
    ]
