"""/turn."""

from dataclasses import replace

from bot.cogs.characters import actors
from bot.cogs.dungeon import time, view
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
from rules.game.clock import (
    Clock,
    doused,
    lit,
    started,
    turns_gone,
    wandering_checks,
)
from rules.text.errors import Refusal
from rules.words.clock_line import Stretch, light_in, timer_in, turns_in

group("turn", "The dungeon clock")


@command(
    "turn next",
    "Let a dungeon turn pass",
    DUNGEON,
    who=GM,
    takes="How many turns, if more than one",
)
def next_(context: Context, words: str = "") -> Reply:
    return _advance(context, turns_in(words, context.rules))


@button("tick", who=GM, style="primary", did="moved the clock")
def next_turn(context: Context, move: str) -> Reply:
    if games.clock(context.db, context.game).move != move:
        raise Refusal("The clock has moved on since that card. Use the newest one, or /turn next.")
    return _advance(context, Stretch())


@command(
    "turn rest",
    "Spend a turn resting",
    DUNGEON,
    who=GM,
    takes="How long, if more than a turn, and where: 8 hours in town",
)
def rest(context: Context, words: str = "") -> Reply:
    return _advance(context, turns_in(words, context.rules, resting=True), resting=True)


def _buttons(clock: Clock) -> tuple[Button, ...]:
    return (next_turn.button("Next turn", clock.move),) if clock.running else ()


def _card(context: Context, clock: Clock, event: str = "") -> Reply:
    # The event comes first, since that line is what /undo and a phone's notice quote.
    message = Message(
        TABLE, lines(event, view.card(clock, context.rules)), controls=_buttons(clock)
    )
    return Reply((message,), {"turn": turns_gone(clock, context.rules)})


def _advance(context: Context, stretch: Stretch, resting: bool = False) -> Reply:
    rules, clock = context.rules, games.clock(context.db, context.game)
    seconds = stretch.turns * rules.clock.turn
    rested_at = clock.seconds + seconds if resting else clock.rested_at
    clock = replace(clock, running=True, move=context.request.id, rested_at=rested_at)
    passage = time.move(context, clock, seconds)
    checks = [] if stretch.is_safe else wandering_checks(passage, rules, context.dice)
    events = (
        "🏕️ The party rests" if resting else "",
        wording.label(stretch.label),
        "🏘️ No monster wanders here" if stretch.is_safe else "",
    )
    # The GM button is always there, so that it says nothing of whether a check fell due.
    controls = (*_buttons(clock), gm_button(context.request.id))
    card = Message(TABLE, view.passage(passage, rules, *events), controls=controls)
    result = {"turn": turns_gone(passage.clock, rules), "wandering": [it.comes for it in checks]}
    return Reply((card, *time.tell_gms(context, checks)), result)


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
    line, clock = light_in(words, context.rules), games.clock(context.db, context.game)
    if line.is_put_out:
        clock, deed = doused(clock, line.name, line.number), "puts out"
        what = f"{line.name} {line.number}" if line.number else f"the {line.name}"
    else:
        for _ in range(line.number or 1):
            clock = lit(clock, line.name, context.rules)
        deed = "lights"
        what = f"{line.number} × {line.name}" if (line.number or 1) > 1 else f"the {line.name}"
    return _changed(context, clock, f"{deed} {what}", line.label, starts=not line.is_put_out)


@command(
    "turn timer",
    "Count down a spell or anything else",
    DUNGEON,
    who=IN_A_GAME,
    takes="A name and its turns or time: bless 6. Add off to end one",
    examples=["bless 6"],
)
def timer(context: Context, words: str) -> Reply:
    line, clock = timer_in(words, context.rules), games.clock(context.db, context.game)
    if line.seconds is None:
        clock, deed = doused(clock, line.name, line.number), "ends"
    else:
        clock, deed = started(clock, line.name, line.seconds, is_timer=True), "starts"
    return _changed(context, clock, f"{deed} {line.name}", line.label, starts=deed == "starts")


def _changed(context: Context, clock: Clock, deed: str, label: str, starts: bool) -> Reply:
    if starts and context.is_gm and not clock.running:
        clock = replace(clock, running=True, move=context.request.id)
    games.save_clock(context.db, context.game, clock)
    event = typed(f"{actors.caller(context).name} {deed}.")
    return _card(context, clock, lines(event, wording.label(label)))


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
