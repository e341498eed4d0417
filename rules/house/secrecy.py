"""Which house rules anyone may know, and which belong to one game's GMs."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, get_origin

from rules.game.rule_values import is_yes, key_of
from rules.house.document import Plain, plain_at
from rules.house.paths import section_at, type_at
from rules.house.problems import Path, Problem
from rules.text.errors import Refusal


@lru_cache(maxsize=4096)
def openness(path: Path) -> Literal["open", "mixed", "secret"]:
    """Say who may know a setting. Whatever the schema does not mark as open is secret."""
    for depth, key in enumerate(path):
        section, name = section_at(path[:depth]), key_of(key).replace(" ", "_")
        if section and name in section.model_fields and name not in section.open_keys:
            return "secret"
    if get_origin(type_at(path)) is dict:
        inner = ["any name"]
    else:
        inner = list(section.model_fields) if (section := section_at(path)) else []
    return "open" if all(openness((*path, key)) == "open" for key in inner) else "mixed"


def secrets_in(tree: Plain, path: Path = ()) -> Iterator[tuple[Path, Plain]]:
    """Yield the secret parts of a file. To remove a section that has some is one too."""
    kind = openness(path)
    if kind == "mixed" and isinstance(tree, dict):
        for key, value in tree.items():
            yield from secrets_in(value, (*path, key))
    elif kind != "open" and tree != "":
        yield path, tree


def open_part(tree: Plain, path: Path = ()) -> dict[str, Plain]:
    """Give a file without its secrets, or any heading that stood only above them."""
    kept: dict[str, Plain] = {}
    for key, value in tree.items() if isinstance(tree, dict) else ():
        kind = openness((*path, key))
        if kind == "open":
            kept[key] = value
        elif kind == "mixed" and (inner := open_part(value, (*path, key))):
            kept[key] = inner
    return kept


def shared(server: dict[str, Plain], below: dict[str, Plain]) -> dict[str, Plain]:
    """Give what a server's other games inherit: its open rules and public tables.

    For each secret they get what lay below the server's own.
    """
    own, inherited = (plain_at(it, ("tables",)) for it in (server, below))
    tables = dict(inherited) if isinstance(inherited, dict) else {}
    for name, table in own.items() if isinstance(own, dict) else ():
        if is_yes(plain_at(table, ("public",))):
            tables[name] = table
    others = {
        key: value
        for key, value in _with_secrets_of(below, server, ()).items()
        if key_of(key) != "tables"
    }
    return others | {"tables": tables}


def _with_secrets_of(below: Plain, tree: dict[str, Plain], path: Path) -> dict[str, Plain]:
    kept = {
        key: it
        for key, it in (below.items() if isinstance(below, dict) else ())
        if openness((*path, key)) == "secret"
    }
    for key, value in tree.items():
        kind, under = openness((*path, key)), plain_at(below, (key,))
        if kind == "open":
            kept[key] = value
        elif kind == "mixed" and isinstance(value, dict) and under is not None:
            kept[key] = _with_secrets_of(under, value, (*path, key))
    return kept


def without_secrets(problems: Sequence[Problem]) -> tuple[Problem, ...]:
    """Give the problems that quote no secret, and one for all the rest."""
    # A clash between two names is reported at both, in the same words.
    secret = {it.message for it in problems if it.path and openness(it.path) != "open"}
    kept = tuple(it for it in problems if it.message not in secret)
    clash = Problem((), "This does not fit the secret rules, which only this game's GM can see.")
    return (*kept, clash) if secret else kept


def only_for_gms(path: Path) -> Refusal:
    return Refusal(f"Only this game's GM can change “{'.'.join(path)}”, which is secret.")
