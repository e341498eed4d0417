"""The dungeon clock, for the table; and wandering monsters, for the GM."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.markup import code, dotted, lines, typed
from bot.storage.records import Entry
from rules.game.clock import Clock, Passage, Wandering, rest_is_due, turns_gone, turns_left
from rules.game.house_rules import HouseRules
from rules.text.durations import spoken
from rules.text.phrasing import counted


def card(clock: Clock, rules: HouseRules, *events: str) -> str:
    """Show the time, the lights and whether a rest is due."""
    if clock.running:
        head = dotted(
            f"⏳ **Turn {turns_gone(clock, rules)}**",
            f"{spoken(clock.seconds)} gone" if clock.seconds else "the clock starts",
        )
    else:
        head = f"⏳ **The clock is not running.** A GM starts it with {code('/turn next')}."
    lights = (_light(it.name, turns_left(it, clock, rules)) for it in clock.lights)
    return lines(head, *events, *lights, "😮‍💨 A rest is due" if rest_is_due(clock, rules) else "")


def _light(name: str, turns: int) -> str:
    if turns == 1:
        return f"⚠️ The {typed(name)} gutters: 1 turn left"
    return f"🔥 {typed(name.capitalize())}: {counted(turns, 'turn')} left"


def passage(time: Passage, rules: HouseRules, *events: str) -> str:
    """Show the clock after time has passed."""
    return card(
        time.clock, rules, *events, *(f"🌑 The {typed(name)} goes out" for name in time.gone_out)
    )


def wandering_rolls(checks: Sequence[Wandering], rules: HouseRules) -> str:
    """Show the GM the dice of some wandering-monster checks."""
    if not checks:
        return ""
    faces, sides = rules.clock.wandering_chance
    rolls = ", ".join(f"**{check.face}** on turn {check.turn}" for check in checks)
    quiet = "" if any(check.comes for check in checks) else ". All quiet."
    return f"👣 Wandering monsters, {faces}-in-{sides}: {rolls}{quiet}"


def wandering_entries(checks: Sequence[Wandering], rules: HouseRules) -> tuple[Entry, ...]:
    """Describe some wandering-monster checks for the log."""
    dice, entries = f"1d{rules.clock.wandering_chance[1]}", []
    for check in checks:
        summary = "something comes" if check.comes else "all quiet"
        entry = Entry(
            None, "Wandering monsters", "turn", check.monster.text if check.monster else summary
        )
        entries.append(
            replace(entry, subject=f"turn {check.turn}", dice=dice, total=str(check.face))
        )
    return tuple(entries)


def monsters(checks: Sequence[Wandering]) -> str:
    """Show what comes."""
    return lines(
        *(
            f"👹 **Something comes** on turn {check.turn}"
            + (f": {typed(check.monster.text)}" if check.monster else "")
            for check in checks
            if check.comes
        )
    )
