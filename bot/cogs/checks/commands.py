"""/check and /save."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.cogs.characters import actors
from bot.cogs.checks import foes, view
from bot.cogs.dungeon import time
from bot.cogs.secrets.petitions import NeedsTheGm, ask
from bot.cogs.secrets.rolls import Roll
from bot.core.access import ANYONE
from bot.core.context import Context
from bot.core.declarations import command
from bot.core.markup import typed
from bot.core.prompts import run_as_typed
from bot.core.reply import Reply
from bot.core.topics import CHECKS
from bot.storage import things
from rules.game.check import Outcome, roll_check
from rules.game.house_rules import HouseRules
from rules.game.line import Line
from rules.game.target import CHECK, SAVE, Setting, build_check
from rules.text.durations import spoken
from rules.words.check_line import CheckLine, SaveLine
from rules.words.thing_names import names_a_met_thing

# What another feature adds to a task's roll, such as the trap that a search would find.
SEQUELS: dict[str, Callable[[Context, Line, Outcome, Roll], Roll]] = {}


@command(
    "check",
    "Roll under an attribute or a task",
    CHECKS,
    who=ANYONE,
    takes="For example: dex 12 level 4 vs 2hd armor chain",
    examples=[
        "dex 12 level 4 vs 2hd armor chain",
        "dex 12 thief 4 sneak vs 2hd",
        "str 14 difficult",
    ],
    patterns=["{attribute} 12 +1", "{task} {checker}"],
)
def check(context: Context, line: CheckLine) -> Reply:
    return _roll(context, line, CHECK)


@command(
    "save",
    "Make a saving throw",
    CHECKS,
    who=ANYONE,
    takes="For example: hold person cha 13 level 4 vs level 6",
    examples=["hold person cha 13 level 4 vs level 6", "vs poison con 12 level 1"],
    patterns=["{save} {saver}"],
    also=[foes.monsters_save],
)
def save(context: Context, line: SaveLine) -> Reply:
    return _roll(context, line, SAVE)


def _roll(context: Context, words: CheckLine, setting: Setting) -> Reply:
    rules, line, name = context.rules, words.as_line(), words.takes.name
    careful = careful_command(line.task, rules)
    if careful and _names_a_met_thing(context, line):
        return run_as_typed(context, careful, line.without("task"))
    foes.ask_about_monsters(context, words)
    # A button's target leaves no trace, so it must not give the monster's hit dice away.
    hides_hit_dice = context.is_trial and words.faces_a_monster and not context.is_gm
    line = replace(line, foe=None) if hides_hit_dice else line
    line, seconds = time.timed(context, line)
    build = partial(build_check, line, rules=rules, setting=setting)
    actor, built = actors.with_check(context, actors.actor_for(context, line), line, build)
    if careful:
        built = replace(built, notes=(*built.notes, view.plain_check_note(f"/{careful}")))
    try:
        time.check_allowed(context, seconds)
    except NeedsTheGm as question:
        title = typed(f"{actor.name}: {built.subject}, {spoken(seconds)}")
        return ask(context, question, actor, title, is_public=not built.secrecy)

    outcome = roll_check(built, context.dice)
    describe = partial(view.account, actor, name, outcome, rules.show_odds)
    roll = Roll((actor,), describe, built.secrecy)
    if line.task in SEQUELS and context.game_if_any:
        roll = SEQUELS[line.task](context, line, outcome, roll)
    published = time.publish_timed(context, roll, 0 if built.automatic is False else seconds)
    outlook = view.outlook(built) if context.is_trial else ""
    outlook += " − HD" if hides_hit_dice else ""
    return Reply(published.messages, view.result_of(outcome), outlook=outlook)


def careful_command(task: str | None, rules: HouseRules) -> str | None:
    """Name the command that rolls a task with the failure table, on a thing that remembers."""
    commands = {rules.checked_task("lock"): "pick", rules.checked_task("trap"): "disarm"}
    return commands.get(task) if task else None


def _names_a_met_thing(context: Context, line: Line) -> bool:
    known = things.known(context.db, context.game) if context.game_if_any else []
    return names_a_met_thing(line.text, known)
