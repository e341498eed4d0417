"""Dungeon time: turns, lights, rests and wandering monsters."""

from dataclasses import dataclass, replace

from rules.dice.roller import Roller
from rules.dice.source import DiceSource
from rules.game.house_rules import HouseRules
from rules.game.random_tables import Drawn, draw
from rules.text import limits
from rules.text.errors import Refusal


@dataclass(frozen=True, slots=True)
class Light:
    """A burning light, and the second at which it goes out."""

    name: str
    until: int


@dataclass(frozen=True, slots=True)
class Clock:
    """A game's time. It stands still until a GM starts it."""

    running: bool = False
    seconds: int = 0
    rested_at: int = 0
    lights: tuple[Light, ...] = ()
    # Changes whenever a GM moves the clock, which tells a fresh button from one already used.
    move: str = ""


@dataclass(frozen=True, slots=True)
class Passage:
    """What the table sees when time passes. Wandering monsters have no place here."""

    clock: Clock
    turns: int
    gone_out: tuple[str, ...]


@dataclass(frozen=True, slots=True)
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
    if len(clock.lights) >= limits.LIGHTS:
        raise Refusal(f"{limits.LIGHTS} lights can burn at once.")
    until = clock.seconds + rules.clock.lights[name] * rules.clock.turn
    return replace(clock, lights=(*clock.lights, Light(name, until)))


def doused(clock: Clock, name: str) -> Clock:
    """Put out the oldest light of a kind."""
    for place, light in enumerate(clock.lights):
        if light.name == name:
            return replace(clock, lights=clock.lights[:place] + clock.lights[place + 1 :])
    raise Refusal(f"No {name} is burning.")


def passed(clock: Clock, seconds: int, rules: HouseRules) -> Passage:
    now = clock.seconds + seconds
    after = replace(clock, seconds=now, lights=tuple(it for it in clock.lights if it.until > now))
    gone_out = tuple(light.name for light in clock.lights if light.until <= now)
    return Passage(after, turns_gone(after, rules) - turns_gone(clock, rules), gone_out)


def wandering_checks(passage: Passage, rules: HouseRules, source: DiceSource) -> list[Wandering]:
    """Roll each check that fell due while the time passed."""
    every, table = rules.clock.wandering_every, rules.clock.wandering_table
    faces, sides = rules.clock.wandering_chance
    last = turns_gone(passage.clock, rules)
    checks = []
    for turn in range(last - passage.turns + 1, last + 1):
        if every and turn % every == 0:
            face = source.throw(1, sides)[0]
            monster = draw(table, rules.tables, Roller(source)) if table and face <= faces else None
            checks.append(Wandering(turn, face, face <= faces, monster))
    return checks
