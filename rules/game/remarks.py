"""What a check says of the words that it did not count, and of those that it lacks."""

from collections.abc import Iterator

from rules.game.house_rules import HouseRules
from rules.game.line import Line
from rules.text.durations import spoken
from rules.text.errors import Offer, Refusal
from rules.text.phrasing import listed

_MOST_OFFERED = 20


def level_left_out(line: Line, rules: HouseRules) -> Iterator[str]:
    """Say why a typed level, class or skill added nothing."""
    typed = listed(filter(None, (line.race, *line.classes)))
    if line.level is None and not typed and line.skilled is None:
        return
    head = "Level not added" if line.level is None else f"Level {line.level} not added"
    if line.skilled is False:
        yield f"{head}: unskilled."
    elif not line.task:
        example = "“skilled”, or a class and its task such as “thief sneak”"
        yield f"{head}: no class ability was named. {example}, would add it."
    else:
        owners = listed(rules.specialists[line.task], most=6) or "no class"
        whose = f", not of {typed}" if typed and rules.specialists[line.task] else ""
        yield f"{head}: {line.task} is an ability of {owners}{whose}. “skilled” would add it."


def leftovers(line: Line, is_timed: bool, is_alike_for_all: bool) -> Iterator[str]:
    if not is_timed and line.care:
        yield f"“{line.care}” not counted: care matters in /pick, /disarm and /attempt."
    if not is_timed and line.seconds is not None:
        yield f"“{spoken(line.seconds)}” not counted: no clock is moved."
    if line.flat is not None and (line.level is not None or line.classes):
        yield "Level and class not counted: a bare number is the whole score."
    if is_alike_for_all:
        skill = {True: "skilled", False: "unskilled", None: None}[line.skilled]
        callings = (line.race, *line.classes) if line.level is None else ()
        if unused := [word for word in (skill, line.niche, *callings) if word]:
            yield f"“{' '.join(unused)}” not counted: everyone saves alike."


def nothing_to_roll(line: Line, rules: HouseRules, is_save: bool) -> Refusal:
    kind, names = ("threat", rules.saves) if is_save else ("task", rules.tasks)
    by_row = is_save and names and all(it.scores for it in names.values())
    choices = list(names if by_row else map(str.upper, rules.attributes))[:_MOST_OFFERED]
    offers = (Offer(line.plus(it.lower()), it, quiet=True) for it in choices)
    if by_row:
        return Refusal("What is the save against?", *offers)
    attribute = rules.agility if rules.agility in rules.attributes else rules.attributes[0]
    example = "poison" if is_save and "poison" in names else next(iter(names), "")
    other = f", or a {kind}, such as “{example}”" if example else ""
    return Refusal(
        f"What is this rolled under? Name an attribute, such as “{attribute} 12”{other}.", *offers
    )
