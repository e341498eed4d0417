"""Changing one setting in a server's YAML while keeping its comments.

The text is edited in place, then parsed again to check that nothing else has changed.
"""

import json
import re

from rules.game.rule_values import key_of
from rules.house.document import Node, Plain, plain_at, read_document
from rules.house.layers import replaced_whole
from rules.house.paths import section_at
from rules.house.problems import BadRules, Path
from rules.text.errors import Refusal

_COMMENT = re.compile(r"(?<=\s)#.*")
_BARE = re.compile(r"[\w+-][\w +'./-]*(?<![ -])|\+")


def with_setting(text: str, path: Path, value: Plain, below: Plain) -> str:
    """Set one value, given the written rules on which this file is laid."""
    if isinstance(value, dict) and value and not replaced_whole(path):
        for key, inner in value.items():  # entries are added, as in a file
            text = with_setting(text, (*path, key), inner, below)
        return text
    for depth in range(len(path)):
        whole = path[:depth]
        inherited = plain_at(below, whole)
        own, unwritten = read_document(text).descend(whole)
        if replaced_whole(whole) and inherited and unwritten and not isinstance(own.value, list):
            text = _spliced(text, whole, inherited)  # or the other rows would be lost
    is_row = replaced_whole(path[:-1])
    if value is None and (is_row or plain_at(below, path) is None):
        return _without(text, path)
    return _spliced(text, path, value)


def with_entries(text: str, heading: Path, entries: dict[str, Plain]) -> str:
    """Write whole entries under a heading, in place of any of the same names."""
    root = read_document(text)
    node, unwritten = root.descend(heading)
    old = {} if unwritten else node.plain()
    old = old if isinstance(old, dict) else {}
    kept = {key: it for key, it in old.items() if key_of(key) not in map(key_of, entries)}
    if old and kept == old and node.block and not node.alias:
        return _verified(_inserted(text, node, entries), text, heading, old | entries)
    if old and len(entries) == 1:
        return _spliced(text, (*heading, *entries), *entries.values())
    return _spliced(text, heading, kept | entries)


def written_out(tree: dict[str, Plain]) -> str:
    return "".join(_block(key, value, 0) for key, value in tree.items())


def _without(text: str, path: Path) -> str:
    """Delete an entry. A null is needed only to hide one that a lower layer has."""
    node, rest = read_document(text).descend(path)
    if rest or not node.key:
        return _spliced(text, path, None)
    siblings = plain_at(read_document(text).plain(), path[:-1])
    assert isinstance(siblings, dict)
    others = {key: value for key, value in siblings.items() if key != node.name}
    before, after = text[: node.key.start], text[node.end :]
    starts_its_line = not before.rpartition("\n")[2].strip()
    after = after.lstrip(" ")
    if others and starts_its_line and (not after or after[0] in "\n#"):
        return _verified(before.rstrip(" ") + after.removeprefix("\n"), text, path[:-1], others)
    return _spliced(text, path[:-1], others)


def _spliced(text: str, path: Path, value: Plain) -> str:
    """Write a value at a path, by replacing a node or adding to the deepest mapping on the way.

    An alias or a list cannot be edited in part, so it is rewritten whole.
    """
    root = read_document(text)
    reached = path
    for depth in range(len(path)):
        node, rest = root.descend(path[: depth + 1])
        if rest or node.alias or isinstance(node.value, list):
            reached = path[:depth] if rest else path[: depth + 1]
            break
    node, rest = root.descend(reached)[0], path[len(reached) :]
    if not rest or node.alias or not isinstance(node.value, dict):
        old = node.plain()
        section = section_at(reached)
        if rest and old and not isinstance(old, dict) and section and section.shorthand:
            old = {section.shorthand: old}
        value, path = _assigned(old, rest, value), reached
        edited = _replaced(text, node, value)
    else:
        edited = _inserted(text, node, {rest[0]: _assigned(None, rest[1:], value)})
    return _verified(edited, text, path, value)


def _verified(edited: str, original: str, path: Path, value: Plain) -> str:
    try:
        if read_document(edited).plain() == _assigned(read_document(original).plain(), path, value):
            return edited
    except BadRules:
        pass
    raise Refusal(
        "I cannot change that without touching something else in this server's file. "
        "Use /rules export, edit the file, and /rules import it."
    )


def _assigned(tree: Plain, path: Path, value: Plain) -> Plain:
    """Give a copy of a tree with one value set. A list's places count from 1."""
    if not path:
        return value
    if isinstance(tree, list) and path[0].isdecimal() and 0 < int(path[0]) <= len(tree) + 1:
        index = int(path[0]) - 1
        replacement = [] if value is None else [value]
        return [*tree[:index], *replacement, *tree[index + 1 :]]
    if isinstance(tree, list):
        raise Refusal(f"That is a plain list, so give a place from 1 to {len(tree) + 1}.")
    entries = tree if isinstance(tree, dict) else {}
    key = next((name for name in entries if key_of(name) == key_of(path[0])), path[0])
    return entries | {key: _assigned(entries.get(key), path[1:], value)}


def _replaced(text: str, node: Node, value: Plain) -> str:
    start = node.start
    if node.key and (node.block or node.start == node.end):
        start = text.find(":", node.key.end) + 1
    gap = "" if text[start - 1 : start] in (" ", "") else " "
    line_end = "\n" if text[node.end - 1 : node.end] == "\n" else ""
    written = gap + _flow(value)
    if node.key and node.block and isinstance(value, dict) and value:
        column = node.key.column + 2
        written = "\n" + "".join(_block(key, it, column) for key, it in value.items()).rstrip()
    edited = f"{text[:start]}{written}{line_end}{text[node.end :]}"
    # The comments inside what is replaced move to just above it.
    line_start = text.rfind("\n", 0, start) + 1
    indent = " " * (node.key.column if node.key else 0)
    comments = "".join(f"{indent}{it}\n" for it in _COMMENT.findall(text, start, node.end))
    return edited[:line_start] + comments + edited[line_start:]


def _inserted(text: str, mapping: Node, entries: dict[str, Plain]) -> str:
    assert isinstance(mapping.value, dict)
    if not mapping.block:
        at = text.index("{", mapping.start) + 1
        return f"{text[:at]}{_flow(entries)[1:-1]}{', ' if mapping.value else ''}{text[at:]}"
    if not text.endswith("\n") and text:
        text += "\n"
    keys = [child.key for child in mapping.value.values() if child.key]
    at = text.index("\n", mapping.end - 1) + 1 if keys else len(text)
    blocks = (_block(key, it, keys[-1].column if keys else 0) for key, it in entries.items())
    return text[:at] + "".join(blocks) + text[at:]


def _block(key: str, value: Plain, indent: int) -> str:
    head = f"{' ' * indent}{_flow(key)}:"
    if isinstance(value, dict) and value:
        return f"{head}\n" + "".join(_block(name, it, indent + 2) for name, it in value.items())
    return f"{head} {_flow(value)}\n"


def _flow(value: Plain) -> str:
    """Write a value as one line of YAML, with quotes only where they are needed."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(one)}" for key, one in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    if value and _BARE.fullmatch(value) and value.lower() != "null" and value[:2] != "- ":
        return value
    return json.dumps(value, ensure_ascii=False)
