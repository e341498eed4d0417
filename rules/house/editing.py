"""Changing settings in a server's YAML while keeping its comments.

The change is made to the file's plain tree. The text is then edited wherever it differs from that,
and parsed again to check it. So the file is parsed twice, however many entries change.
"""

import json
import re
from collections.abc import Callable
from contextlib import suppress

from rules.game.rule_values import key_of
from rules.house.document import Node, Plain, check_size, plain_at, read_document
from rules.house.layers import replaced_whole
from rules.house.paths import section_at
from rules.house.problems import BadRules, Path
from rules.text.errors import Refusal

_COMMENT = re.compile(r"(?<=\s)#.*")
_BARE = re.compile(r"[\w+-][\w +'./-]*(?<![ -])|\+")


def with_setting(text: str, path: Path, value: Plain, below: Plain) -> str:
    """Set one value, given the written rules on which this file is laid."""
    return _rewritten(text, lambda tree: _set(tree, path, value, below))


def with_entries(text: str, entries: dict[Path, Plain]) -> str:
    """Write whole entries, in place of any at the same paths."""

    def with_them(tree: Plain) -> Plain:
        for path, value in entries.items():
            tree = _assigned(tree, path, value)
        return tree

    return _rewritten(text, with_them)


def written_out(tree: dict[str, Plain]) -> str:
    return "".join(_block(key, value, 0) for key, value in tree.items())


def _set(tree: Plain, path: Path, value: Plain, below: Plain) -> Plain:
    if isinstance(value, dict) and value and not replaced_whole(path):
        for key, inner in value.items():  # entries are added, as in a file
            tree = _set(tree, (*path, key), inner, below)
        return tree
    for whole in filter(replaced_whole, (path[:depth] for depth in range(len(path)))):
        is_written = plain_at(tree, whole) or isinstance(plain_at(tree, whole[:-1]), list)
        if not is_written and (inherited := plain_at(below, whole)):
            tree = _assigned(tree, whole, inherited)  # or the other rows would be lost
    # A null is needed only to hide an entry that a lower layer has.
    if value is None and (replaced_whole(path[:-1]) or plain_at(below, path) is None):
        siblings = plain_at(tree, path[:-1])
        if isinstance(siblings, dict) and (key := _spelled(path[-1], siblings)) in siblings:
            return _assigned(tree, path[:-1], {it: siblings[it] for it in siblings if it != key})
    return _assigned(tree, path, value)


def _spelled(key: str, entries: dict[str, Plain]) -> str:
    wanted = key_of(key)
    return next((name for name in entries if key_of(name) == wanted), key)


def _assigned(tree: Plain, path: Path, value: Plain, depth: int = 0) -> Plain:
    """Give a copy of a tree with one value set. A list's places count from 1."""
    if depth == len(path):
        return value
    section, key = section_at(path[:depth]), path[depth]
    if tree and not isinstance(tree, dict) and section and section.shorthand:
        tree = {section.shorthand: tree}
    if isinstance(tree, list):
        if not (key.isdecimal() and 0 < int(key) <= len(tree) + 1):
            raise Refusal(f"That is a plain list, so give a place from 1 to {len(tree) + 1}.")
        return [*tree[: int(key) - 1], *([] if value is None else [value]), *tree[int(key) :]]
    entries = tree if isinstance(tree, dict) else {}
    key = _spelled(key, entries)
    return entries | {key: _assigned(entries.get(key), path, value, depth + 1)}


def _rewritten(text: str, change: Callable[[Plain], Plain]) -> str:
    root = read_document(text)
    tree = change(root.plain())
    edited = _edited(text, root, tree)
    del root  # a large file's nodes take a hundred times its size, so hold one set at a time
    with suppress(BadRules):
        if read_document(edited).plain() == tree:
            return edited
    check_size(edited)
    raise Refusal(
        "I cannot change that without touching something else in this server's file. "
        "Use /rules export, edit the file, and /rules import it."
    )


def _edited(text: str, node: Node, wanted: Plain) -> str:
    """Make one node's text say what is wanted. It works backwards, so that positions hold."""
    if node.plain() == wanted:
        return text
    if node.alias or not (isinstance(node.value, dict) and isinstance(wanted, dict)):
        return _replaced(text, node, wanted)
    children = {child.name: child for child in node.value.values()}
    dropped = [child for name, child in children.items() if name not in wanted]
    if dropped and (len(dropped) == len(children) or not node.block):
        return _replaced(text, node, wanted)
    added = {name: value for name, value in wanted.items() if name not in children}
    if added and node.block:
        text = _inserted(text, node, added)
    for name, child in reversed(children.items()):
        text = _edited(text, child, wanted[name]) if name in wanted else _deleted(text, child)
    return _inserted(text, node, added) if added and not node.block else text


def _deleted(text: str, node: Node) -> str:
    """Delete an entry that has lines of its own. A comment after it stays."""
    assert node.key
    before, after = text[: node.key.start], text[node.end :].lstrip(" ")
    return (
        before + after if after.startswith("#") else before.rstrip(" ") + after.removeprefix("\n")
    )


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
