"""/turn, and the time that other commands spend."""

from dataclasses import replace
from typing import NamedTuple

from bot.cogs.characters import actors
from bot.cogs.dungeon import view
from bot.cogs.secrets.inbox import gm_button
from bot.cogs.secrets.publishing import Account, GmPart, Roll, publish
from bot.core import wording
from bot.core.access import GM, IN_A_GAME
from bot.core.context import Context
from bot.core.declarations import button, command, group
from bot.core.markup import lines, typed
from bot.core.prompts import ask_first
from bot.core.reply import TABLE, Button, Message, Reply, say
from bot.core.topics import DUNGEON
from bot.storage import games
from bot.storage.records import Entry
from rules.game.clock import (
    Clock,
    Passage,
    Wandering,
    doused,
    lit,
    passed,
    turns_gone,
    wandering_checks,
)
from rules.text.errors import Refusal
from rules.words.clock_line import light_in, turns_in

group("turn", "The dungeon clock")


@command(
    "turn next",
    "Let a dungeon turn pass",
    DUNGEON,
    who=GM,
    takes="How many turns, if more than one",
)
def next_(context: Context, words: str = "") -> Reply:
    turns, label = turns_in(words, context.rules)
    return _advance(context, turns, label=label)


@button("tick", who=GM, style="primary")
def next_turn(context: Context, move: str) -> Reply:
    if games.clock(context.db, context.game).move != move:
        raise Refusal("The clock has moved on since that card. Use the newest one, or /turn next.")
    return _advance(context, 1)


@command("turn rest", "Spend a turn resting", DUNGEON, who=GM)
def rest(context: Context) -> Reply:
    return _advance(context, 1, resting=True)


def _buttons(clock: Clock) -> tuple[Button, ...]:
    return (next_turn.button("Next turn", clock.move),) if clock.running else ()


def _card(context: Context, clock: Clock, event: str = "") -> Reply:
    message = Message(TABLE, view.card(clock, context.rules, event), controls=_buttons(clock))
    return Reply((message,), {"turn": turns_gone(clock, context.rules)})


def _pass(context: Context, clock: Clock, seconds: int) -> tuple[Passage, list[Wandering]]:
    passage = passed(clock, seconds, context.rules)
    games.save_clock(context.db, context.game, passage.clock)
    return passage, wandering_checks(passage, context.rules, context.dice)


class TimeSpent(NamedTuple):
    """What came of an attempt's time. Only the news is for the table."""

    news: str
    monsters: str
    wandering_rolls: str
    entries: tuple[Entry, ...]


def spend(context: Context, seconds: int) -> TimeSpent | None:
    """Spend an attempt's time, if the clock is running."""
    clock, rules = games.clock(context.db, context.game), context.rules
    if not clock.running:
        return None
    passage, checks = _pass(context, clock, seconds)
    news = view.passage(passage, rules) if passage.turns or passage.gone_out else ""
    rolls, entries = view.wandering_rolls(checks, rules), view.wandering_entries(checks, rules)
    return TimeSpent(news, view.monsters(checks), rolls, entries)


def _advance(context: Context, turns: int, resting: bool = False, label: str = "") -> Reply:
    rules, clock = context.rules, games.clock(context.db, context.game)
    seconds = turns * rules.clock.turn
    rested_at = clock.seconds + seconds if resting else clock.rested_at
    clock = replace(clock, running=True, move=context.request.id, rested_at=rested_at)
    passage, checks = _pass(context, clock, seconds)
    turn = turns_gone(passage.clock, rules)
    text = view.passage(passage, rules, "🏕️ The party rests" if resting else wording.label(label))
    # The GM button is always there, so that it says nothing of whether a check fell due.
    messages = [Message(TABLE, text, controls=(*_buttons(clock), gm_button(context.request.id)))]
    if checks:
        account = Account(
            f"Turn {turn}", view.monsters(checks), view.wandering_entries(checks, rules)
        )
        gm_part = GmPart(
            asides=(view.wandering_rolls(checks, rules),),
            needs_settling=any(check.comes for check in checks),
        )
        roll = Roll((), lambda _: account, "gm only", readers=(), gm_part=gm_part)
        messages += publish(context, roll).messages
    return Reply(tuple(messages), {"turn": turn, "wandering": [check.comes for check in checks]})


@command(
    "turn light",
    "Light a torch or a lantern",
    DUNGEON,
    who=IN_A_GAME,
    takes="torch or lantern; add out to put one out",
    examples=["torch"],
    complete=lambda context, _: context.rules.clock.lights,
)
def light(context: Context, words: str) -> Reply:
    """Light something, or put it out. A GM's light also starts the clock."""
    name, count, label = light_in(words, context.rules)
    clock = games.clock(context.db, context.game)
    if count < 0:
        clock = doused(clock, name)
    for _ in range(count):
        clock = lit(clock, name, context.rules)
    if context.is_gm and count > 0 and not clock.running:
        clock = replace(clock, running=True, move=context.request.id)
    games.save_clock(context.db, context.game, clock)
    what = f"{count} × {name}" if count > 1 else f"the {name}"
    event = f"{actors.caller(context).name} {'puts out' if count < 0 else 'lights'} {what}."
    return _card(context, clock, lines(typed(event), wording.label(label)))


@command("turn show", "See the clock", DUNGEON, who=IN_A_GAME)
def show(context: Context) -> Reply:
    clock = games.clock(context.db, context.game)
    return _card(context, clock)


@command("turn reset", "Stop and clear the clock", DUNGEON, who=GM)
def reset(context: Context) -> Reply:
    if not context.request.confirmed:
        return ask_first(context, "Stop the clock, and forget its time and its lights?", "Reset")
    games.save_clock(context.db, context.game, Clock())
    return say(TABLE, "⏳ The clock is stopped and cleared.")
