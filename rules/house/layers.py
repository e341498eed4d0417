"""House rules in layers: the defaults, then the host's file, then a server's."""

import re
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from itertools import islice
from typing import Any

from pydantic import ValidationError

from rules.game.house_rules import HouseRules, RandomTable, Section
from rules.game.rule_values import key_of
from rules.house.consistency import SECTIONS, conflicts, loose_ends
from rules.house.document import Node, Plain, plain_at, read_document
from rules.house.paths import field_homes, section_at, type_at
from rules.house.problems import BadRules, Path, Problem
from rules.house.secrecy import shared
from rules.text import limits
from rules.text.phrasing import closest, did_you_mean, listed
from rules.text.tidying import fold

_REPLACEABLE = (
    *("armor", "ladder", "specialist_scores", "tasks", "classes", "races", "saves"),
    *("other_names", "weapons", "advancement"),
)
_ALWAYS_SHARED = ("poison",)  # the defaults have it as a threat, and as a task's other name


@dataclass(frozen=True, eq=False)
class House:
    """Validated rules, with the merged text values on which a further layer can be laid."""

    written: dict[str, Plain]
    rules: HouseRules
    below: dict[str, Plain]  # what the newest layer was laid on

    def with_layer(self, text: str) -> "House":
        """Lay a YAML file over these rules, or raise BadRules."""
        return _build(self.written, text)

    def for_another_game(self, text: str) -> "House":
        """Lay a named game's file over what it may have of these, which are a server's."""
        return _build(shared(self.written, self.below), text)


def default_text() -> str:
    return files("rules.house").joinpath("defaults.yaml").read_text("utf-8")


@cache
def defaults() -> House:
    house = _build({}, default_text())
    return replace(house, below=house.written)


@cache
def preset_texts() -> dict[str, str]:
    found = sorted(files("rules.house").joinpath("presets").iterdir(), key=lambda it: it.name)
    return {"default": ""} | {it.name.removesuffix(".yaml"): it.read_text("utf-8") for it in found}


def preset_named(typed: str | None) -> str | None:
    """Find a preset by its name as people write it: "B/X", "The Black Hack"."""
    letters = re.sub(r"^the |\W", "", fold(typed or ""))
    return next((name for name in preset_texts() if name.replace("-", "") == letters), None)


@cache
def preset_house(name: str) -> House:
    return _build(defaults().written, preset_texts()[name])


def starting_point(below: dict[str, Plain], document: Node) -> dict[str, Plain]:
    """Give what a file is laid on: its preset or the layers below, less what it replaces."""
    wanted, replaced = (document.descend((key,)) for key in ("preset", "replaces"))
    named = "" if wanted[1] else fold(str(wanted[0].value or ""))
    if named not in ("", "none"):
        if not (name := preset_named(named)):
            message = f"There is no such preset. Choose {listed(preset_texts(), 'or')}."
            raise BadRules([Problem(("preset",), message, wanted[0].line)])
        below = preset_house(name).written
    afresh = set() if replaced[1] else set(map(key_of, _names_in(replaced[0].plain() or []))) - {""}
    if unknown := afresh - set(map(key_of, _REPLACEABLE)):
        message = f"“{unknown.pop()}” cannot be replaced. Choose from {listed(_REPLACEABLE, 'or')}."
        raise BadRules([Problem(("replaces",), message, replaced[0].line)])
    return {key: value for key, value in below.items() if key_of(key) not in (*afresh, "replaces")}


def replaced_whole(path: Path) -> bool:
    """Say whether a layer's mapping takes the place of the one below, instead of joining it."""
    match tuple(map(key_of, path)):
        case ("finesse", "table") | ("tables", _, "entries") | (_, _, "scores", _):
            return True
        case ("advancement", _, _) | (
            "combat",
            "modifiers" | "monster bonus" | "monster saves" | "xp" | "xp with plus",
        ):
            return True
    return False


def _build(below: dict[str, Plain], text: str) -> House:
    document = read_document(text)
    below = starting_point(below, document)
    problems: list[Problem] = []
    written = _merged(below, document.plain(), (), problems)
    assert isinstance(written, dict)
    written = _freeing_own_words(written, document.plain())
    try:
        rules = HouseRules.model_validate(written)
    except ValidationError as error:
        problems += map(_explained, error.errors()[: limits.RULE_FAULTS])
        raise BadRules(_located(problems, document)) from None
    if (
        len(rules.spellings)
        + len(rules.weapons)
        + len(rules.tables)
        + len(rules.clock.lights)
        + len(rules.advancement)
        + len(rules.combat.damage)
        > limits.RULE_NAMES
    ):
        message = (
            f"House rules can hold {limits.RULE_NAMES:,} names of tasks, classes, tables and the "
            "like."
        )
        raise BadRules([Problem((), message)])
    problems += islice(conflicts(rules), limits.RULE_FAULTS)
    ours = (end for end in loose_ends(rules) if _wrote(document, end.path))
    problems += islice(ours, limits.RULE_FAULTS)
    if problems:
        raise BadRules(_located(problems, document))
    return House(written, rules, below)


def _freeing_own_words(written: dict[str, Plain], layer: Plain) -> dict[str, Plain]:
    """Take the words that a layer uses away from the other names that it inherits.

    So a server's own class or threat stays valid when the defaults learn the same word.
    """
    others, own_others = written.get("other_names"), plain_at(layer, ("other_names",))
    if not isinstance(others, dict):
        return written
    own_others = own_others if isinstance(own_others, dict) else {}
    sections = (plain_at(layer, path) for path in SECTIONS.values())
    own = {fold(name) for section in sections if isinstance(section, dict) for name in section}
    own |= set(map(fold, _names_in(plain_at(layer, ("attributes",)) or [])))
    own |= {fold(name) for names in own_others.values() for name in _names_in(names)}
    rewritten = set(map(fold, own_others))
    kept: dict[str, Plain] = {}
    for name, names in others.items():
        free: list[Plain] = [
            it for it in _names_in(names) if fold(it) not in own or fold(it) in _ALWAYS_SHARED
        ]
        kept[name] = (
            names if fold(name) in rewritten or len(free) == len(_names_in(names)) else free
        )
    return written | {"other_names": kept}


def _names_in(names: Plain) -> list[str]:
    return list(map(str, names)) if isinstance(names, list) else re.split("[,;]", str(names))


def _merged(below: object, layer: Plain, path: Path, problems: list[Problem]) -> Plain:
    """Lay one layer's value over the value below. Mappings join, and a null removes an entry."""
    section = section_at(path)
    layer = _in_full(layer, section)
    is_listed = isinstance(layer, dict) and isinstance(layer.get("entries"), list)
    if section is RandomTable and is_listed and isinstance(below, dict):
        # The old dice would not fit a new list, whose length gives its own.
        below = {key: value for key, value in below.items() if key_of(key) != "dice"}
    if layer == "" and isinstance(below, dict):
        return below  # a heading whose entries are all commented out
    if not isinstance(layer, dict):
        return layer
    merged = dict(below) if isinstance(below, dict) else {}
    spelled = {key_of(key): key for key in merged}
    if replaced_whole(path):
        merged = {}
    for written, value in layer.items():
        key = spelled.get(key_of(written), written)
        if value is not None:
            merged[key] = _merged(merged.get(key), value, (*path, key), problems)
        elif key_of(written) in spelled:
            merged.pop(key, None)
        elif len(problems) < limits.RULE_FAULTS and not (section and type_at((*path, key))):
            hint = did_you_mean(written, spelled.values())
            problems.append(Problem((*path, key), f"There is no such entry to remove. {hint}"))
    return merged


def _in_full(layer: Plain, section: type[Section] | None) -> Plain:
    """Expand a section's short forms, so that it can be merged key by key."""
    if section and section.shorthand and layer and not isinstance(layer, dict):
        layer = {section.shorthand: layer}
    if section is RandomTable and isinstance(layer, dict):
        return _with_entries(layer)
    return layer


def _with_entries(table: dict[str, Plain]) -> dict[str, Plain]:
    """Move ranges that stand directly under a table's name into its entries."""
    ranges = {key: entry for key, entry in table.items() if key.lstrip("-")[:1].isdecimal()}
    others = {key_of(key): value for key, value in table.items() if key not in ranges}
    entries = others.get("entries") or {}
    return others | {"entries": ranges | entries} if ranges and isinstance(entries, dict) else table


def _explained(error: Any) -> Problem:
    path = tuple(str(part) for part in error["loc"] if part != "[key]")
    if error["type"] == "value_error":
        return Problem(path, str(error["ctx"]["error"]))
    if error["type"] == "missing":
        return Problem(path, f"This is needed. Give {path[-1]} a value.")
    if error["type"] != "extra_forbidden":
        return Problem(path, "This takes entries of the form key: value, indented below it.")
    section = section_at(path[:-1])
    known = list(section.model_fields) if section else []
    key = path[-1].rpartition(".")[2]
    home = field_homes().get(key)
    if home is not None and not closest(path[-1], known, cutoff=0.85):
        where = f"indented under {home}" if home else "at the left edge, not indented"
        return Problem(path, f"Unknown key here. {key} belongs {where}.")
    return Problem(path, f"Unknown key. {did_you_mean(path[-1], known)}")


def _wrote(document: Node, path: Path) -> bool:
    """Say whether this file sets a path, itself or through a short form above it."""
    node, rest = document.descend(path)
    return not rest or (node is not document and not isinstance(node.value, dict))


def _located(problems: list[Problem], document: Node) -> list[Problem]:
    located = []
    for problem in problems:
        node, rest = document.descend(problem.path)
        if rest[:1] == ("entries",):
            node, _ = node.descend(rest[1:])
        located.append(problem._replace(line=node.line))
    # A clash between two names is reported at both; only the one in this file is of use.
    here = {problem.message for problem in located if _wrote(document, problem.path)}
    return [one for one in located if one.message not in here or _wrote(document, one.path)]
