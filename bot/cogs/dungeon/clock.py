"""/turn, and the time that other commands spend."""

import re
from dataclasses import replace
from typing import NamedTuple

from bot.cogs.characters import actors
from bot.cogs.dungeon import view as render
from bot.cogs.secrets.publishing import Account, GmPart, Roll, publish
from bot.cogs.secrets.view import gm_button
from bot.core.context import Context
from bot.core.markup import typed
from bot.core.prompts import ask_first
from bot.core.reply import TABLE, Button, Message, Reply, say
from bot.core.request import Request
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
from rules.text import limits
from rules.text.durations import seconds_in, spoken
from rules.text.errors import Offer, Refusal
from rules.text.names import matching, name_key
from rules.text.phrasing import did_you_mean
from rules.text.tidying import fold


def _buttons(clock: Clock) -> tuple[Button, ...]:
    return (Button("Next turn", "tick", clock.move, "primary"),) if clock.running else ()


def _card(context: Context, clock: Clock, text: str) -> Reply:
    message = Message(TABLE, text, buttons=_buttons(clock))
    return Reply((message,), {"turn": turns_gone(clock, context.rules)})


def _pass(context: Context, clock: Clock, seconds: int) -> tuple[Passage, list[Wandering]]:
    passage = passed(clock, seconds, context.rules)
    games.save_clock(context.db, context.game, passage.clock)
    return passage, wandering_checks(passage, context.rules, context.dice)


def _entries(context: Context, checks: list[Wandering]) -> tuple[Entry, ...]:
    dice = f"1d{context.rules.clock.wandering_chance[1]}"
    return tuple(
        Entry(
            None,
            "Wandering monsters",
            "turn",
            render.what_comes(check),
            subject=f"turn {check.turn}",
            dice=dice,
            total=str(check.face),
        )
        for check in checks
    )


class Spent(NamedTuple):
    """What came of an attempt's time. Only `is_counted` and `news` are for the table."""

    is_counted: bool = False
    news: str = ""
    monsters: tuple[str, ...] = ()
    rolls: tuple[str, ...] = ()
    entries: tuple[Entry, ...] = ()


def spend(context: Context, seconds: int) -> Spent:
    """Spend an attempt's time, if the clock is running."""
    clock = games.clock(context.db, context.game)
    if not clock.running:
        return Spent()
    passage, checks = _pass(context, clock, seconds)
    news = render.passage(passage, context.rules) if passage.turns or passage.gone_out else ""
    monsters, rolls = render.monsters(checks), render.wandering_rolls(checks, context.rules)
    return Spent(
        True,
        news,
        (monsters,) if monsters else (),
        (rolls,) if rolls else (),
        _entries(context, checks),
    )


def _advance(context: Context, turns: int, resting: bool = False) -> Reply:
    rules = context.rules
    clock = games.clock(context.db, context.require_gm())
    seconds = turns * rules.clock.turn
    rested_at = clock.seconds + seconds if resting else clock.rested_at
    clock = replace(clock, running=True, move=context.source, rested_at=rested_at)
    passage, checks = _pass(context, clock, seconds)
    text = render.passage(passage, rules, "🏕️ The party rests" if resting else "")
    # The GM button is always there, so that it says nothing of whether a check fell due.
    messages = [Message(TABLE, text, buttons=(*_buttons(clock), gm_button(context.source)))]
    if checks:
        title = f"Turn {turns_gone(passage.clock, rules)}"
        account = Account(title, render.monsters(checks), _entries(context, checks))
        gm_part = GmPart(
            asides=(render.wandering_rolls(checks, rules),),
            needs_settling=any(check.comes for check in checks),
        )
        roll = Roll((), lambda _: account, "gm only", readers=(), gm_part=gm_part)
        messages += publish(context, roll).messages
    wandering = [check.comes for check in checks]
    return Reply(
        tuple(messages), {"turn": turns_gone(passage.clock, rules), "wandering": wandering}
    )


def next_(context: Context, request: Request) -> Reply:
    """Let one or more turns pass."""
    context.require_gm()
    words, turn = fold(request.words), context.rules.clock.turn
    count = re.fullmatch(r"x?([0-9]{1,9})?(?: ?turns?)?\.?", words)
    seconds = int(count[1] or 1) * turn if count else seconds_in(words)
    if seconds is None or seconds % turn:
        raise Refusal(f"Give a number of turns, each of {spoken(turn)}, or nothing for one.")
    return _advance(context, limits.within(seconds // turn, limits.TURNS, "The number of turns"))


def tick(context: Context, request: Request) -> Reply:
    """Answer the Next turn button, once for each card."""
    if games.clock(context.db, context.require_gm()).move != request.words:
        raise Refusal("The clock has moved on since that card. Use the newest one, or /turn next.")
    return _advance(context, 1)


def rest(context: Context, request: Request) -> Reply:
    """Spend a turn resting."""
    return _advance(context, 1, resting=True)


def light(context: Context, request: Request) -> Reply:
    """Light something, or put it out. A GM's light also starts the clock."""
    lights = context.rules.clock.lights
    name, is_out = re.subn(r"\b(?:put )?out\b|\bdouse\b", "", fold(request.words))
    found = matching(name, lights, name_key) if name.strip() else list(lights)[:1]
    if len(found) != 1:
        hint = did_you_mean(request.words, lights)
        raise Refusal(
            f"What do you light? {hint}",
            *(Offer(name, name, quiet=True) for name in list(lights)[:5]),
        )
    clock = games.clock(context.db, context.game)
    clock = doused(clock, found[0]) if is_out else lit(clock, found[0], context.rules)
    if context.is_gm and not (clock.running or is_out):
        clock = replace(clock, running=True, move=context.source)
    games.save_clock(context.db, context.game, clock)
    event = typed(
        f"{actors.caller(context).name} {'puts out' if is_out else 'lights'} the {found[0]}."
    )
    return _card(context, clock, render.card(clock, context.rules, event))


def show(context: Context, request: Request) -> Reply:
    """Show the clock."""
    clock = games.clock(context.db, context.game)
    return _card(context, clock, render.card(clock, context.rules))


def reset(context: Context, request: Request) -> Reply:
    """Stop and clear the clock."""
    context.require_gm()
    if not request.confirmed:
        return ask_first(
            context, request, "Stop the clock, and forget its time and its lights?", "Reset"
        )
    games.save_clock(context.db, context.game, Clock())
    return say(TABLE, "⏳ The clock is stopped and cleared.")
