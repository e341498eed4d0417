"""Examples in the words of a game that is not the one of the two posts."""

from collections.abc import Sequence
from contextlib import suppress

from rules.game.house_rules import HouseRules, TaskOrSave
from rules.game.roller_facts import ANYONE
from rules.game.rule_values import USUAL_ATTRIBUTES


def is_usual(rules: HouseRules) -> bool:
    """Say whether the commands' own examples hold under some rules."""
    has_rows = any(it.scores for it in (*rules.tasks.values(), *rules.saves.values()))
    has_words = "sneak" in rules.tasks and "thief" in rules.classes and "hold person" in rules.saves
    has_attributes = USUAL_ATTRIBUTES.keys() <= set(rules.attributes)
    return has_attributes and has_words and rules.level_bonus != "never" and not has_rows


def filled(patterns: Sequence[str], rules: HouseRules) -> list[str]:
    """Fill in each pattern's blanks, and leave out any that these rules cannot fill."""
    first, calling = rules.attributes[0], next(iter(rules.classes), None)
    scores = " ".join(f"{name} {10 + place % 4}" for place, name in enumerate(rules.attributes))
    blanks = {
        "attribute": first,
        "sheet": f"{calling} 2, {scores}" if calling else scores,
        "save": first,
        "saver": _roller(None, rules, rules.saves_add_level),
    }
    for name, task in list(rules.tasks.items())[:1]:
        blanks |= {"task": name, "checker": _roller(task, rules, rules.level_bonus == "always")}
    for name, save in list(rules.saves.items())[:1]:
        blanks |= {"save": name, "saver": _roller(save, rules, rules.saves_add_level)}
    for name in list(rules.finesse.tasks):
        task = rules.tasks[rules.checked_task(name) or ""]
        roller = _roller(task, rules, rules.level_bonus == "always")
        is_thing = name in ("lock", "trap")
        blanks.setdefault(
            name if is_thing else "attempt", roller if is_thing else f"{name} {roller}"
        )
    blanks["monster"] = (
        "4 hp, 1 armor, spear (d8)" if rules.combat.attacks == "always_hit" else "hd 1 ac 13"
    )
    if rules.combat.attacks != "checks":
        blanks["attack"] = "sword" if rules.combat.attacks == "always_hit" else "ac 13 sword"
    blanks["care"] = list(rules.finesse.table)[-1]
    examples = []
    for pattern in patterns:
        with suppress(KeyError):
            examples.append(pattern.format_map(blanks))
    return examples


def _roller(rolled: TaskOrSave | None, rules: HouseRules, adds_level: bool) -> str:
    """Give the words that stand in for a sheet."""
    if calling := next((it for it in (rolled.scores if rolled else ()) if it != ANYONE), None):
        return f"{calling} 3"
    attribute = rules.attribute_of(rolled) or rules.attributes[0]
    return f"{attribute} 12" + (" level 3" if adds_level else "")
