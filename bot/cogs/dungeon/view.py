"""The dungeon clock, for the table; and wandering monsters, for the GM."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.dungeon.lines import LightLine, Stretch, TimerLine
from bot.core.markup import code, dotted, lines, typed
from bot.core.wording import label
from bot.storage.records import Entry
from rules.game.clock import Clock, Light, Passage, Wandering, rest_is_due, turns_gone, turns_left
from rules.game.house_rules import HouseRules
from rules.game.table_entries import as_seen
from rules.text import limits
from rules.text.durations import spoken
from rules.text.phrasing import counted

DRAWS_SPENT = (
    f"ℹ️ One command draws {limits.DRAWN_TEXT:,} characters from tables. Use {code('/table')} for "
    "whatever is left unrolled."
)


def card(clock: Clock, rules: HouseRules, *events: str) -> str:
    """Show the time, the lights and whether a rest is due."""
    if clock.running:
        head = dotted(
            f"⏳ **Turn {turns_gone(clock, rules)}**",
            f"{spoken(clock.seconds)} gone" if clock.seconds else "the clock starts",
        )
    else:
        head = f"⏳ **The clock is not running.** A GM starts it with {code('/turn next')}."
    lights = (_light(it, turns_left(it, clock, rules)) for it in clock.lights)
    return lines(head, *events, *lights, "😮‍💨 A rest is due" if rest_is_due(clock, rules) else "")


def _light(light: Light, turns: int) -> str:
    name = str(light)
    if turns == 1 and not light.is_timer:
        return f"⚠️ {typed(_the(light))} gutters: 1 turn left"
    icon = "⏲️" if light.is_timer else "🔥"
    return f"{icon} {typed(name[0].upper() + name[1:])}: {counted(turns, 'turn')} left"


def _the(light: Light) -> str:
    return f"The {light}" if light.number == 1 else str(light).capitalize()


def passage(time: Passage, rules: HouseRules, *events: str) -> str:
    """Show the clock after time has passed."""
    ended = (
        f"⏰ Time is up: {typed(str(it))}" if it.is_timer else f"🌑 {typed(_the(it))} goes out"
        for it in time.gone_out
    )
    return card(time.clock, rules, *events, *ended)


def stretch(line: Stretch, time: Passage, rules: HouseRules) -> str:
    rest = "🏕️ The party rests" if line.is_a_rest else ""
    safety = "🏘️ No monster wanders here" if line.is_safe else ""
    return passage(time, rules, rest, label(line.label), safety)


def would_pass(line: Stretch, rules: HouseRules) -> str:
    rest = ", resting" if line.is_a_rest else ""
    safety = ", where no monster wanders" if line.is_safe else ""
    return f"Let **{counted(line.turns(rules), 'turn')}** pass{rest}{safety}"


def lighting(who: str, line: LightLine, rules: HouseRules) -> str:
    name, number = line.light(rules), line.number
    if line.is_put_out:
        return f"{who} puts out {name} {number}" if number else f"{who} puts out the {name}"
    return f"{who} lights {number} × {name}" if (number or 1) > 1 else f"{who} lights the {name}"


def timing(who: str, line: TimerLine) -> str:
    return f"{who} ends {line.name}" if line.is_ended else f"{who} starts {line.name}"


def would_time(line: TimerLine, rules: HouseRules) -> str:
    name, turns = line.name_and_turns(rules)
    if line.is_ended:
        return f"End **{typed(name)}**"
    return f"Count **{typed(name)}** down from {counted(turns, 'turn')}"


def wandering_rolls(checks: Sequence[Wandering], rules: HouseRules) -> str:
    """Show the GM the dice of some wandering-monster checks."""
    if not checks:
        return ""
    faces, sides = rules.clock.wandering_chance
    rolls = ", ".join(f"**{check.face}** on turn {check.turn}" for check in checks)
    quiet = "" if any(check.comes for check in checks) else ". All quiet."
    is_short = rules.clock.wandering_table and any(it.comes and not it.monster for it in checks)
    text = f"👣 Wandering monsters, {faces}-in-{sides}: {rolls}{quiet}"
    return lines(text, DRAWS_SPENT if is_short else "")


def wandering_entries(checks: Sequence[Wandering], rules: HouseRules) -> tuple[Entry, ...]:
    """Describe some wandering-monster checks for the log."""
    dice, entries = f"1d{rules.clock.wandering_chance[1]}", []
    for check in checks:
        summary = "something comes" if check.comes else "all quiet"
        text = check.monster.text if check.monster else summary
        entry = Entry(None, "Wandering monsters", "turn", text, subject=f"turn {check.turn}")
        entries.append(replace(entry, dice=dice, total=str(check.face)))
    return tuple(entries)


def monster(check: Wandering) -> str:
    """Show the GM what comes."""
    what = f": {typed(check.monster.text)}" if check.monster else ""
    return f"👹 **Something comes** on turn {check.turn}{what}"


def monster_as_seen(check: Wandering) -> str:
    """Show the table what comes."""
    what = as_seen(check.monster.text) if check.monster else ""
    return "👹 **Something comes**" + (f": {typed(what)}" if what else "")
