"""Dungeon time: turns, lights, rests and wandering monsters."""

from dataclasses import replace

from rules.dice.source import DiceSource
from rules.game.house_rules import HouseRules
from rules.game.random_tables import Drawer, Drawn
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.tidying import fold
from rules.text.values import frozen


@frozen
class Light:
    """A burning light or a running timer, and the second at which it ends."""

    name: str
    until: int
    number: int = 1  # among those of its name
    is_timer: bool = False

    def __str__(self) -> str:
        return self.name if self.number == 1 else f"{self.name} {self.number}"


@frozen
class Clock:
    """A game's time. It stands still until a GM starts it."""

    running: bool = False
    seconds: int = 0
    rested_at: int = 0
    lights: tuple[Light, ...] = ()
    # Changes whenever a GM moves the clock, which tells a fresh button from one already used.
    move: str = ""


@frozen
class Passage:
    """What the table sees when time passes. Wandering monsters have no place here."""

    clock: Clock
    turns: int
    gone_out: tuple[Light, ...]


@frozen
class Wandering:
    turn: int
    face: int
    comes: bool
    monster: Drawn | None


def turns_gone(clock: Clock, rules: HouseRules) -> int:
    return clock.seconds // rules.clock.turn


def turns_left(light: Light, clock: Clock, rules: HouseRules) -> int:
    """Count the turns for which a light will still burn, including a part of one."""
    return -((clock.seconds - light.until) // rules.clock.turn)


def rest_is_due(clock: Clock, rules: HouseRules) -> bool:
    after = rules.clock.rest_after
    return after is not None and clock.seconds - clock.rested_at >= after * rules.clock.turn


def lit(clock: Clock, name: str, rules: HouseRules) -> Clock:
    return started(clock, name, rules.clock.lights[name] * rules.clock.turn, is_timer=False)


def started(clock: Clock, name: str, seconds: int, is_timer: bool) -> Clock:
    if len(clock.lights) >= limits.LIGHTS:
        raise Refusal(f"{limits.LIGHTS} lights and timers can run at once.")
    number = 1 + max((it.number for it in _named(clock, name)), default=0)
    light = Light(name, clock.seconds + seconds, number, is_timer)
    return replace(clock, lights=(*clock.lights, light))


def _named(clock: Clock, name: str) -> list[Light]:
    return [light for light in clock.lights if fold(light.name) == fold(name)]


def doused(clock: Clock, name: str, number: int | None = None) -> Clock:
    """End the light or timer with some number, or else the oldest of its name."""
    for light in _named(clock, name):
        if number in (None, light.number):
            place = clock.lights.index(light)
            return replace(clock, lights=clock.lights[:place] + clock.lights[place + 1 :])
    raise Refusal(f"No {name}{f' {number}' if number else ''} is burning or running.")


def advance(
    clock: Clock, seconds: int, rules: HouseRules, source: DiceSource, is_safe: bool = False
) -> tuple[Passage, list[Wandering]]:
    """Let time pass: lights and timers run out and, unless the place is safe, monsters wander."""
    now = clock.seconds + seconds
    after = replace(clock, seconds=now, lights=tuple(it for it in clock.lights if it.until > now))
    gone_out = tuple(light for light in clock.lights if light.until <= now)
    turns = range(turns_gone(clock, rules) + 1, turns_gone(after, rules) + 1)
    checks = [] if is_safe else _wandering_checks(turns, rules, source)
    return Passage(after, len(turns), gone_out), checks


def _wandering_checks(turns: range, rules: HouseRules, source: DiceSource) -> list[Wandering]:
    if len(turns) > limits.TURNS_AT_ONCE:
        raise Refusal(
            f"That is {len(turns):,} turns in this game, and one command can move the clock by "
            f"{limits.TURNS_AT_ONCE:,}."
        )
    every, table = rules.clock.wandering_every, rules.clock.wandering_table
    faces, sides = rules.clock.wandering_chance
    checks, drawer = [], Drawer(rules.tables, source)
    for turn in turns:
        if every and turn % every == 0:
            face = source.throw(1, sides)[0]
            comes = face <= faces
            monster = drawer.draw(table) if comes and table and not drawer.is_spent else None
            checks.append(Wandering(turn, face, comes, monster))
    return checks
