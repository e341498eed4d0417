"""Faults that lie between one house rule and another."""

from collections.abc import Iterable, Iterator

from rules.game.house_rules import HouseRules
from rules.game.ladder import dice_named
from rules.game.rule_values import SYMBOLS
from rules.house.problems import Path, Problem
from rules.house.table_checks import table_problems
from rules.text.phrasing import did_you_mean
from rules.text.tidying import fold
from rules.words.vocabulary import GRAMMAR

MOST_CARE_ROWS = 20  # each becomes a button
SECTIONS: dict[str, Path] = {
    "task": ("tasks",),
    "class": ("classes",),
    "race": ("races",),
    "threat": ("saves",),
    "armor": ("armor",),
    "rung": ("ladder",),
    "care": ("finesse", "table"),
}
# The command or the words around them tell these apart: "poison" in a save, "hide armor".
_MAY_SHARE_A_NAME = ({"task", "threat"}, {"task", "armor"}, {"threat", "armor"})


def conflicts(rules: HouseRules) -> Iterator[Problem]:
    """Yield the faults that would stop a roll, whichever layer they come from."""
    yield from _dice_settings(rules)
    yield from _finesse(rules)
    yield from _clashing_names(rules)
    yield from table_problems(rules.tables)
    wandering = rules.clock.wandering_table
    if wandering and wandering not in map(fold, rules.tables):
        yield _unknown(("clock", "wandering_table"), wandering, "table", rules.tables)


def loose_ends(rules: HouseRules) -> Iterator[Problem]:
    """Yield references to unknown names. They are faults only in the layer that wrote them."""
    yield from _unknown_abilities(rules)
    owners = rules.named["class"] | rules.named["race"]
    for name, task in rules.tasks.items():
        for owner in task.ability_of:
            if owner not in owners:
                yield _unknown(("tasks", name, "ability_of"), owner, "class or race", owners)
    everything = {fold(name) for _, _, name in rules.spellings}
    for name in rules.other_names:
        if fold(name) not in everything:
            yield _unknown(("other_names", name), name, "name", sorted(everything))


def _unknown_abilities(rules: HouseRules) -> Iterator[Problem]:
    for section, entries in (("classes", rules.classes), ("races", rules.races)):
        for name, entry in entries.items():
            for ability in entry.abilities:
                if ability not in rules.named["task"]:
                    yield _unknown((section, name, "abilities"), ability, "task", rules.tasks)


def _unknown(path: Path, word: str, kind: str, known: Iterable[str]) -> Problem:
    return Problem(path, f"There is no {kind} “{word}”. {did_you_mean(word, known)}")


def _dice_settings(rules: HouseRules) -> Iterator[Problem]:
    settings: dict[Path, str | None] = {
        ("check_dice",): rules.check_dice,
        ("finesse", "dice"): rules.finesse.dice,
        **{("finesse", "tasks", name, "dice"): it.dice for name, it in rules.finesse.tasks.items()},
    }
    for path, word in settings.items():
        if word and not dice_named(word, rules):
            yield _unknown(path, word, "rung or dice", ["d20", "3d6", *rules.ladder])


def _finesse(rules: HouseRules) -> Iterator[Problem]:
    table, tasks = rules.finesse.table, rules.finesse.tasks
    if not 1 <= len(table) <= MOST_CARE_ROWS:
        yield Problem(("finesse", "table"), f"The table needs from 1 to {MOST_CARE_ROWS} rows.")
    times: dict[int, str] = {}
    for name, row in table.items():
        if (other := times.setdefault(row.time, name)) != name:
            message = f"This takes the same time as {other}. Give each row its own."
            yield Problem(("finesse", "table", name, "time"), message)
    for name in sorted({"lock", "trap"} - set(tasks)):
        yield Problem(("finesse", "tasks", name), "/pick and /disarm need this. Leave it in.")
    for name, task in tasks.items():
        path = ("finesse", "tasks", name)
        if missing := [symbol for symbol in SYMBOLS if symbol not in task.outcomes]:
            yield Problem((*path, "outcomes"), f"Add the outcome for {' and '.join(missing)}.")
        if not rules.checked_task(name):
            wanted = task.check or name
            yield Problem(
                (*path, "check"),
                f"This rolls the task “{wanted}”, which is not under tasks. Add it there, name "
                "another with check, or remove this with null. "
                f"{did_you_mean(wanted, rules.tasks)}",
            )


def _clashing_names(rules: HouseRules) -> Iterator[Problem]:
    others = {fold(name): (name, names) for name, names in rules.other_names.items()}
    taken: dict[str, list[tuple[str, str, Path]]] = {}
    for kind, section in SECTIONS.items():
        for name in dict.fromkeys(rules.named[kind].values()):
            written, aliases = others.get(fold(name), ("", ()))
            spellings = dict.fromkeys(aliases, ("other_names", written))
            for spelling, path in {**spellings, fold(name): (*section, name)}.items():
                if spelling in GRAMMAR:
                    yield Problem(path, f"“{spelling}” already means something in every line.")
                for other_kind, other, other_path in taken.get(spelling, ()):
                    if {kind, other_kind} not in _MAY_SHARE_A_NAME:
                        message = (
                            f"“{spelling}” would mean both the {other_kind} {other} and the {kind} "
                            f"{name}. Rename one, remove one with null, or change its other_names."
                        )
                        yield from (Problem(path, message), Problem(other_path, message))
                taken.setdefault(spelling, []).append((kind, name, path))
