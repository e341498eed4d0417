"""Time passing, whether by /turn or by a roll that takes some."""

from dataclasses import replace

from bot.cogs.dungeon import view
from bot.cogs.secrets.inbox import gm_button
from bot.cogs.secrets.petitions import NeedsTheGm
from bot.cogs.secrets.publishing import Published, publish
from bot.cogs.secrets.rolls import Account, GmPart, Roll
from bot.core.context import Context
from bot.core.markup import lines
from bot.core.reply import Message
from bot.storage import games
from rules.game.clock import Clock, Passage, Wandering, advance
from rules.game.line import Line
from rules.game.table_entries import as_fought, as_seen
from rules.text import limits
from rules.text.durations import spoken
from rules.text.errors import Refusal

FIGHT_THEM = "fight wanderers"  # a button of the fights, which build on this feature
_MOST_ITEMS = 10  # of a long stretch's monsters; the rest share one


def is_running(context: Context) -> bool:
    return bool(context.game_if_any) and games.clock(context.db, context.game).running


def timed(context: Context, line: Line) -> tuple[Line, int]:
    """Take the time that will move the clock out of a check's line, and say so in a note."""
    if not (line.seconds and is_running(context)):
        return line, 0
    if line.seconds > limits.LONGEST_ATTEMPT:
        raise Refusal("A check can take up to 24 hours.")
    notes = (*line.notes, f"It takes {spoken(line.seconds)}.")
    return replace(line, seconds=None, notes=notes), line.seconds


def check_allowed(context: Context, seconds: int) -> None:
    """Ask the GM before a player moves the clock far."""
    most = context.rules.clock.ask_gm_over
    if most is None or seconds <= most or context.is_gm or "time" in context.request.gm_said:
        return
    if is_running(context):
        text = f"This would move the clock by {spoken(seconds)}."
        raise NeedsTheGm("time", text, {"allowed": "Allow"})


def let_pass(
    context: Context, clock: Clock, seconds: int, is_safe: bool = False
) -> tuple[Passage, list[Wandering], tuple[Message, ...]]:
    """Advance and store the clock, as nothing else does. Return also the messages for the GMs."""
    passage, checks = advance(clock, seconds, context.rules, context.dice, is_safe)
    games.save_clock(context.db, context.game, passage.clock)
    return passage, checks, _publish_checks(context, checks) if checks else ()


def spend(context: Context, seconds: int) -> tuple[str, tuple[Message, ...]]:
    """Let a roll's time pass. Return any news for the table, and the messages for the GMs."""
    passage, _, for_gms = let_pass(context, games.clock(context.db, context.game), seconds)
    news = view.passage(passage, context.rules) if passage.turns or passage.gone_out else ""
    return news, for_gms


def publish_timed(context: Context, roll: Roll, seconds: int) -> Published:
    """Publish a roll, and spend any time that it takes if the clock is running."""
    if not (seconds and is_running(context)):
        return publish(context, roll)
    news, for_gms = spend(context, seconds)
    # The GM button is always there, so that it says nothing of whether a check fell due.
    buttons = () if roll.gm_part else (gm_button(context.request.id),)
    published = publish(context, replace(roll, news=lines(news, roll.news), buttons=buttons))
    return replace(published, for_gms=for_gms + published.for_gms)


def _publish_checks(context: Context, checks: list[Wandering]) -> tuple[Message, ...]:
    """Make a hidden result of each monster. The first has all the dice, even if none comes."""
    coming = [check for check in checks if check.comes]
    messages = _publish(context, coming[:1], rolled=checks)
    for check in coming[1 : _MOST_ITEMS - 1]:
        messages += _publish(context, [check], rolled=[])
    if rest := coming[_MOST_ITEMS - 1 :]:
        messages += _publish(context, rest, rolled=[])
    return messages


def _publish(
    context: Context, coming: list[Wandering], rolled: list[Wandering]
) -> tuple[Message, ...]:
    rules, monsters = context.rules, lines(*map(view.monster, coming))
    account = Account("Wandering monsters", monsters, view.wandering_entries(rolled, rules))
    entries = [it.monster.text for it in coming if it.monster][:_MOST_ITEMS]
    labels = ["Fight" if len(entries) == 1 else f"Fight {as_seen(it)}" for it in entries]
    gm_part = GmPart(
        asides=(view.wandering_rolls(rolled, rules),),
        needs_settling=bool(coming),
        finding=lines(*map(view.monster_as_seen, coming)),
        buttons=tuple((label, FIGHT_THEM, str(at)) for at, label in enumerate(labels)),
        things=tuple(map(as_fought, entries)),
    )
    roll = Roll((), account, "gm only", readers=(), gm_part=gm_part)
    return publish(context, roll).messages
