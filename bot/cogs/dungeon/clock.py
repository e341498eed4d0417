"""/turn."""

from dataclasses import replace

from bot.cogs.characters import actors
from bot.cogs.dungeon import time, view
from bot.cogs.dungeon.lines import LightLine, Stretch, TimerLine
from bot.cogs.secrets.inbox import gm_button
from bot.core import wording
from bot.core.access import GM, IN_A_GAME
from bot.core.context import Context
from bot.core.declarations import button, command, group
from bot.core.markup import lines, typed
from bot.core.prompts import ask_first
from bot.core.reply import TABLE, Button, Message, Reply, say
from bot.core.topics import DUNGEON
from bot.storage import games
from rules.game.clock import Clock, doused, lit, started, turns_gone
from rules.text.errors import Refusal

group("turn", "The dungeon clock")


@command(
    "turn next",
    "Let a dungeon turn pass",
    DUNGEON,
    who=GM,
    takes="How many turns, if more than one",
    preview=lambda context, line: view.would_pass(line, context.rules),
)
def next_(context: Context, line: Stretch) -> Reply:
    return _pass_turns(context, line)


@button("tick", who=GM, style="primary", did="moved the clock")
def next_turn(context: Context, move: str) -> Reply:
    if games.clock(context.db, context.game).move != move:
        raise Refusal("The clock has moved on since that card. Use the newest one, or /turn next.")
    return _pass_turns(context, Stretch())


@command(
    "turn rest",
    "Spend a turn resting",
    DUNGEON,
    who=GM,
    takes="How long, if more than a turn, and where: 8 hours in town",
    preview=lambda context, line: view.would_pass(replace(line, is_a_rest=True), context.rules),
)
def rest(context: Context, line: Stretch) -> Reply:
    return _pass_turns(context, replace(line, is_a_rest=True))


def _buttons(clock: Clock) -> tuple[Button, ...]:
    return (next_turn.button("Next turn", clock.move),) if clock.running else ()


def _card(context: Context, clock: Clock, event: str = "") -> Reply:
    # The event comes first, since that line is what /undo and a phone's notice quote.
    text = lines(event, view.card(clock, context.rules))
    message = Message(TABLE, text, controls=_buttons(clock))
    return Reply((message,), {"turn": turns_gone(clock, context.rules)})


def _pass_turns(context: Context, stretch: Stretch) -> Reply:
    rules, clock = context.rules, games.clock(context.db, context.game)
    seconds = stretch.turns(rules) * rules.clock.turn
    rested_at = clock.seconds + seconds if stretch.is_a_rest else clock.rested_at
    clock = replace(clock, running=True, move=context.request.id, rested_at=rested_at)
    passage, checks, for_gms = time.let_pass(context, clock, seconds, stretch.is_safe)
    # The GM button is always there, so that it says nothing of whether a check fell due.
    controls = (*_buttons(clock), gm_button(context.request.id))
    card = Message(TABLE, view.stretch(stretch, passage, rules), controls=controls)
    result = {"turn": turns_gone(passage.clock, rules), "wandering": [it.comes for it in checks]}
    return Reply((card, *for_gms), result)


@command(
    "turn light",
    "Light a torch or a lantern",
    DUNGEON,
    who=IN_A_GAME,
    takes="torch or lantern; add out to put one out",
    examples=["torch"],
    preview=lambda context, line: typed(_lighting(context, line)),
)
def light(context: Context, line: LightLine) -> Reply:
    """Light something, or put it out. A GM's light also starts the clock."""
    name, clock = line.light(context.rules), games.clock(context.db, context.game)
    if line.is_put_out:
        clock = doused(clock, name, line.number)
    else:
        for _ in range(line.number or 1):
            clock = lit(clock, name, context.rules)
    event = _lighting(context, line)
    return _changed(context, clock, event, line.label, starts=not line.is_put_out)


def _lighting(context: Context, line: LightLine) -> str:
    return view.lighting(actors.caller(context).name, line, context.rules)


@command(
    "turn timer",
    "Count down a spell or anything else",
    DUNGEON,
    who=IN_A_GAME,
    takes="A name and its turns or time: bless 6. Add off to end one",
    examples=["bless 6"],
    preview=lambda context, line: view.would_time(line, context.rules),
)
def timer(context: Context, line: TimerLine) -> Reply:
    (name, turns), clock = line.name_and_turns(context.rules), games.clock(context.db, context.game)
    if line.is_ended:  # its number, if any, says which of several
        clock = doused(clock, name, turns or None)
    else:
        clock = started(clock, name, line.seconds or 0, is_timer=True)
    event = view.timing(actors.caller(context).name, line)
    return _changed(context, clock, event, line.label, starts=not line.is_ended)


def _changed(context: Context, clock: Clock, event: str, label: str, starts: bool) -> Reply:
    if starts and context.is_gm and not clock.running:
        clock = replace(clock, running=True, move=context.request.id)
    games.save_clock(context.db, context.game, clock)
    return _card(context, clock, lines(typed(f"{event}."), wording.label(label)))


@command("turn show", "See the clock", DUNGEON, who=IN_A_GAME)
def show(context: Context) -> Reply:
    return _card(context, games.clock(context.db, context.game))


@command("turn reset", "Stop and clear the clock", DUNGEON, who=GM)
def reset(context: Context) -> Reply:
    if not context.request.confirmed:
        return ask_first(context, "Stop the clock, and forget its time and its lights?", "Reset")
    games.save_clock(context.db, context.game, Clock())
    return say(TABLE, "⏳ The clock is stopped and cleared.")
