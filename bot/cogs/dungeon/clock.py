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
from rules.game.clock import (
    Clock,
    doused,
    lit,
    started,
    turns_gone,
    wandering_checks,
)
from rules.text.errors import Refusal
from rules.text.phrasing import counted

group("turn", "The dungeon clock")


def _would_pass(context: Context, line: Stretch) -> str:
    how = (", resting" if line.is_a_rest else "") + (
        ", where no monster wanders" if line.is_safe else ""
    )
    return f"Let **{counted(line.turns(context.rules), 'turn')}** pass{how}"


@command(
    "turn next",
    "Let a dungeon turn pass",
    DUNGEON,
    who=GM,
    takes="How many turns, if more than one",
    preview=_would_pass,
)
def next_(context: Context, line: Stretch) -> Reply:
    return _advance(context, line)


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
    preview=lambda context, line: _would_pass(context, replace(line, is_a_rest=True)),
)
def rest(context: Context, line: Stretch) -> Reply:
    return _advance(context, replace(line, is_a_rest=True))


def _buttons(clock: Clock) -> tuple[Button, ...]:
    return (next_turn.button("Next turn", clock.move),) if clock.running else ()


def _card(context: Context, clock: Clock, event: str = "") -> Reply:
    # The event comes first, since that line is what /undo and a phone's notice quote.
    message = Message(
        TABLE, lines(event, view.card(clock, context.rules)), controls=_buttons(clock)
    )
    return Reply((message,), {"turn": turns_gone(clock, context.rules)})


def _advance(context: Context, stretch: Stretch) -> Reply:
    rules, clock = context.rules, games.clock(context.db, context.game)
    seconds, resting = stretch.turns(rules) * rules.clock.turn, stretch.is_a_rest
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
    preview=lambda context, line: typed(f"{actors.caller(context).name} {_deed_of(context, line)}"),
)
def light(context: Context, line: LightLine) -> Reply:
    """Light something, or put it out. A GM's light also starts the clock."""
    name, clock = line.light(context.rules), games.clock(context.db, context.game)
    if line.is_put_out:
        clock = doused(clock, name, line.number)
    for _ in range(0 if line.is_put_out else line.number or 1):
        clock = lit(clock, name, context.rules)
    return _changed(context, clock, _deed_of(context, line), line.label, starts=not line.is_put_out)


def _deed_of(context: Context, line: LightLine) -> str:
    name, number = line.light(context.rules), line.number
    if line.is_put_out:
        return f"puts out {name} {number}" if number else f"puts out the {name}"
    return f"lights {number} × {name}" if (number or 1) > 1 else f"lights the {name}"


def _would_time(context: Context, line: TimerLine) -> str:
    name, turns = line.name_and_turns(context.rules)
    return (
        f"End **{typed(name)}**"
        if line.is_ended
        else f"Count **{typed(name)}** down from {counted(turns, 'turn')}"
    )


@command(
    "turn timer",
    "Count down a spell or anything else",
    DUNGEON,
    who=IN_A_GAME,
    takes="A name and its turns or time: bless 6. Add off to end one",
    examples=["bless 6"],
    preview=_would_time,
)
def timer(context: Context, line: TimerLine) -> Reply:
    (name, turns), clock = line.name_and_turns(context.rules), games.clock(context.db, context.game)
    if line.is_ended:  # its number, if any, says which of several
        return _changed(
            context, doused(clock, name, turns or None), f"ends {name}", line.label, starts=False
        )
    clock = started(clock, name, line.seconds or 0, is_timer=True)
    return _changed(context, clock, f"starts {name}", line.label, starts=True)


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
