"""Faults that lie between one house rule and another."""

from collections.abc import Iterable, Iterator, Mapping

from rules.game.house_rules import HouseRules, TaskOrSave
from rules.game.ladder import house_dice
from rules.game.roller_facts import ANYONE
from rules.game.rule_values import SYMBOLS, USUAL_ATTRIBUTES
from rules.game.sheet import FIELDS, Sheet
from rules.house.problems import Path, Problem
from rules.house.table_checks import table_problems
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.phrasing import did_you_mean, listed
from rules.text.tidying import fold
from rules.text.values import field_names
from rules.words.lexicon import RESERVED_WORDS
from rules.words.stat_line import from_the_rules

MOST_CARE_ROWS = 20  # each becomes a button
MOST_ATTRIBUTES = 12
SECTIONS: dict[str, Path] = {
    "attribute": ("attributes",),
    "task": ("tasks",),
    "class": ("classes",),
    "race": ("races",),
    "threat": ("saves",),
    "armor": ("armor",),
    "rung": ("ladder",),
    "care": ("finesse", "table"),
}
_SHEETS_OWN_WORDS = {
    "name",
    "player",
    *field_names(Sheet),
    *(word for it in FIELDS for word in it.spellings),
}
# The command or the words around them tell these apart: "poison" in a save, "hide armor".
_MAY_SHARE_A_NAME = ({"task", "threat"}, {"task", "armor"}, {"threat", "armor"})


def conflicts(rules: HouseRules) -> Iterator[Problem]:
    """Yield the faults that would stop a roll, whichever layer they come from."""
    yield from _attributes(rules)
    yield from _dice_settings(rules)
    yield from _finesse(rules)
    yield from _clashing_names(rules)
    yield from table_problems(rules.tables)
    yield from _monsters(rules)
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
    for path, rolled in _tasks_and_saves(rules).items():
        for owner in rolled.scores:
            if fold(owner) not in (*owners, ANYONE):
                yield _unknown((*path, "scores", owner), owner, "class or race", [*owners, ANYONE])
    for key in ("melee", "aim", "hardiness", "wounds", "morale_save"):
        if (name := getattr(rules.combat, key)) and name not in rules.attributes:
            yield _unknown(("combat", key), name, "attribute", rules.attributes)
    for name in rules.advancement:
        if fold(name) not in (*owners, ANYONE):
            yield _unknown(("advancement", name), name, "class or race", [*owners, ANYONE])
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


def _tasks_and_saves(rules: HouseRules) -> dict[Path, TaskOrSave]:
    sections: dict[str, Mapping[str, TaskOrSave]] = {"tasks": rules.tasks, "saves": rules.saves}
    return {(key, name): it for key, section in sections.items() for name, it in section.items()}


def _attributes(rules: HouseRules) -> Iterator[Problem]:
    if not 1 <= len(set(rules.attributes)) == len(rules.attributes) <= MOST_ATTRIBUTES:
        yield Problem(("attributes",), f"List from 1 to {MOST_ATTRIBUTES} attributes, each once.")
    for name in _SHEETS_OWN_WORDS.intersection(rules.named["attribute"]):
        yield Problem(("attributes",), f"“{name}” already means something on a sheet.")
    stranded = []
    for path, rolled in _tasks_and_saves(rules).items():
        if not (rolled.attribute or rolled.scores):
            yield Problem((*path, "attribute"), "This is needed. Give it an attribute, or scores.")
        elif rolled.attribute in USUAL_ATTRIBUTES and not rules.attribute_of(rolled):
            stranded.append(path)
        elif rolled.attribute and not rules.attribute_of(rolled):
            yield _unknown(
                (*path, "attribute"), rolled.attribute, "attribute", rules.named["attribute"]
            )
    if stranded:
        yield Problem(
            stranded[0] if len(stranded) == 1 else ("attributes",),
            f"{listed((name for _, name in stranded), most=6)} would use attributes that this game "
            "lacks. Give each another, or start afresh with replaces: [tasks, saves].",
        )


def _dice_settings(rules: HouseRules) -> Iterator[Problem]:
    settings: dict[Path, str | None] = {
        ("check_dice",): rules.check_dice,
        ("save_dice",): rules.save_dice,
        **{(*path, "dice"): it.dice for path, it in _tasks_and_saves(rules).items()},
        ("finesse", "dice"): rules.finesse.dice,
        **{("finesse", "tasks", name, "dice"): it.dice for name, it in rules.finesse.tasks.items()},
    }
    for path, word in settings.items():
        if word and not house_dice(word, rules):
            yield _unknown(path, word, "rung or dice", ["d20", "3d6", "d100", *rules.ladder])


def _monsters(rules: HouseRules) -> Iterator[Problem]:
    if len(rules.monsters) > limits.MONSTERS_KNOWN:
        yield Problem(("monsters",), f"A game can know {limits.MONSTERS_KNOWN} monsters.")
        return
    for name, line in rules.monsters.items():
        try:
            from_the_rules(name, line, rules)
        except Refusal as refusal:
            yield Problem(("monsters", name), refusal.message)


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
            spellings: dict[str, Path] = dict.fromkeys(aliases, ("other_names", written))
            if kind == "attribute" and name in USUAL_ATTRIBUTES:
                spellings[USUAL_ATTRIBUTES[name]] = ("attributes",)
            for spelling, path in {**spellings, fold(name): (*section, name)}.items():
                if spelling in RESERVED_WORDS:
                    yield Problem(path, f"“{spelling}” already means something in every line.")
                for other_kind, other, other_path in taken.get(spelling, ()):
                    if {kind, other_kind} not in _MAY_SHARE_A_NAME:
                        message = (
                            f"“{spelling}” would mean both the {other_kind} {other} and the {kind} "
                            f"{name}. Rename one, remove one with null, or change its other_names."
                        )
                        yield from (Problem(path, message), Problem(other_path, message))
                taken.setdefault(spelling, []).append((kind, name, path))
