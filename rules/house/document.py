"""YAML text to a tree that remembers where everything was written.

The tree is built from the parser's events. So `no`, `0` and `1:30` stay as typed, duplicate keys
show, and depth and alias expansion are stopped before they cost anything.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import yaml

from rules.game.rule_values import key_of
from rules.house.problems import BadRules, Path, Problem
from rules.text import limits
from rules.text.tidying import tidy, visible

Plain: TypeAlias = "str | list[Plain] | dict[str, Plain] | None"
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f]")


@dataclass(slots=True)
class Node:
    """A value and its span in the text."""

    value: "str | list[Node] | dict[str, Node] | None"
    line: int
    column: int
    start: int
    end: int
    size: int = 1  # roughly its characters, with aliases expanded
    block: bool = False  # laid out by indentation, not in brackets or on one line
    alias: bool = False
    key: "Node | None" = field(default=None, repr=False)

    @property
    def name(self) -> str:
        """Give the key as it was written."""
        return tidy(str(self.key.value)) if self.key else ""

    def plain(self) -> Plain:
        """Strip the positions."""
        if isinstance(self.value, dict):
            return {child.name: child.plain() for child in self.value.values()}
        if isinstance(self.value, list):
            return [child.plain() for child in self.value]
        return self.value

    def descend(self, path: Path) -> tuple["Node", Path]:
        """Follow a path as far as it was written. Give the last node, and what is left."""
        if path and isinstance(self.value, dict) and key_of(path[0]) in self.value:
            return self.value[key_of(path[0])].descend(path[1:])
        if path and isinstance(self.value, list) and path[0].isdecimal():
            for child in self.value[int(path[0]) - 1 :][:1]:
                return child.descend(path[1:])
        return self, path


def plain_at(tree: Plain, path: Path) -> Plain:
    for key in path:
        entries = tree.items() if isinstance(tree, dict) else ()
        tree = next((value for name, value in entries if key_of(name) == key_of(key)), None)
    return tree


def read_document(text: str) -> Node:
    """Parse a file of settings. An empty file is an empty mapping."""
    check_size(text)
    text = text.replace("\xa0", " ")  # as pasted from a web page
    try:
        root = _Builder(yaml.parse(text, Loader=_LOADER)).document()
    except yaml.MarkedYAMLError as error:
        raise BadRules([_syntax_problem(error, text)]) from None
    except (yaml.YAMLError, UnicodeError):
        line = _CONTROL.split(text, maxsplit=1)[0].count("\n") + 1
        message = "There is an invisible control character here. Retype the line."
        raise BadRules([Problem((), message, line)]) from None
    if not root.value:
        return Node({}, 1, 0, root.start, root.end, block=not isinstance(root.value, dict))
    if not isinstance(root.value, dict):
        message = "Write each setting as a key, a colon, a space and a value: contest: margin"
        raise BadRules([Problem((), message, root.line)])
    return root


def check_size(text: str) -> None:
    if len(text.encode(errors="replace")) > limits.UPLOAD_BYTES:
        raise _too_large()


def _too_deep(path: Path, line: int) -> BadRules:
    return BadRules([Problem(path[:1], f"This nests over {limits.NESTING} deep.", line)])


def _too_large() -> BadRules:
    limit = f"{limits.UPLOAD_BYTES // 1024} KiB"
    return BadRules([Problem((), f"House rules can take {limit}, with any aliases expanded.")])


def _syntax_problem(error: yaml.MarkedYAMLError, text: str) -> Problem:
    unfinished = any(what in (error.context or "") for what in ("flow", "quoted", "simple key"))
    mark = (error.context_mark if unfinished else None) or error.problem_mark
    number = mark.line if mark else 0
    lines = [*text.split("\n"), ""]
    line = lines[min(number, len(lines) - 1)]
    above = next((old for old in lines[:number][::-1] if old.strip()), "#")
    if line.startswith("```"):
        fix = "Remove the ``` lines."
    elif "\t" in line:
        fix = "YAML cannot indent with tabs. Use spaces."
    elif "mapping values" in (error.problem or "") and line.count(": ") < 2 and ": " not in above:
        fix = "The line above needs a colon and a space after its key, or a # if it is a remark."
    elif unfinished:
        fix = "Close each bracket and quote, put a space after a colon, and start remarks with #."
    else:
        fix = "Line up the indentation, and put quotes around text with a colon or odd signs in it."
    key = line.partition(":")[0].strip() if ":" in line else ""
    return Problem((key,) if key else (), f"This is not valid YAML. {fix}", number + 1)


class _Builder:
    def __init__(self, events: Iterator[Any]) -> None:
        self._events = events
        self._anchors: dict[str, Node] = {}

    def document(self) -> Node:
        found = Node(None, 1, 0, 0, 0)
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                node = self._node(next(self._events), ())
                if found.value and node.value:
                    message = "A --- line starts a second document here. Remove it."
                    raise BadRules([Problem((), message, node.line)])
                found = found if found.value else node
        return found

    def _node(self, event: Any, path: Path) -> Node:
        mark = event.start_mark
        node = Node(None, mark.line + 1, mark.column, mark.index, event.end_mark.index)
        if len(path) > limits.NESTING:
            raise _too_deep(path, node.line)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), node, path)
        if event.tag and not event.tag.startswith("tag:yaml.org,2002:str"):
            message = (
                "YAML takes a word that starts with ! as an order. Put quotes around the text."
            )
            raise BadRules([Problem(path, message, node.line)])
        if isinstance(event, yaml.ScalarEvent):
            is_null = not event.style and event.value.lower() in ("null", "~")
            node.value = None if is_null else visible(event.value).strip()
            node.size += len(event.value)
            node.block = event.style in ("|", ">")
        else:
            self._fill(node, event, path)
        if node.size == 1 and node.end > node.start:
            node.size += len("[]")  # an empty one is no cheaper to hold, or to write out
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _alias(self, anchor: str, here: Node, path: Path) -> Node:
        if anchor not in self._anchors:
            message = (
                f"Nothing above is marked &{anchor}. Put quotes around text that starts with *."
            )
            raise BadRules([Problem(path, message, here.line)])
        target = self._anchors[anchor]
        if len(path) + _depth(target) > limits.NESTING:
            raise _too_deep(path, here.line)
        return replace(here, value=target.value, size=target.size, alias=True)

    def _fill(self, node: Node, opening: Any, path: Path) -> None:
        node.block = not opening.flow_style
        items: list[Node] = []
        entries: dict[str, Node] = {}
        is_list = isinstance(opening, yaml.SequenceStartEvent)
        event: Any
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            if is_list:
                items.append(child := self._node(event, (*path, str(len(items) + 1))))
                _check_thousands(items, path)
            else:
                child = self._entry(self._node(event, (*path, "")), entries, path)
            node.size += child.size + (child.key.size if child.key else 0)
            node.end = child.end
            if node.size > limits.UPLOAD_BYTES:
                raise _too_large()
        if not node.block:
            node.end = event.end_mark.index if event.end_mark else node.end
        shared = entries.get("<<")
        if shared and isinstance(shared.value, dict):
            entries = shared.value | {key: one for key, one in entries.items() if key != "<<"}
        node.value = items if is_list else entries

    def _entry(self, key: Node, entries: dict[str, Node], path: Path) -> Node:
        if not isinstance(key.value, str) or not key.value:
            raise BadRules([Problem(path, "A key must be a word or a number.", key.line)])
        path = (*path, key.value)
        if len(tidy(key.value)) > limits.LINE_LENGTH:  # each fault below it would repeat it
            message = f"A name can have {limits.NAME_LENGTH} characters."
            raise BadRules([Problem(path, message, key.line)])
        if earlier := entries.get(key_of(key.value)):
            message = f"This is already set on line {earlier.line}. Keep only one."
            raise BadRules([Problem(path, message, key.line)])
        child = self._node(next(self._events), path)
        child.key, child.line = key, key.line
        entries[key_of(key.value)] = child
        return child


def _check_thousands(items: list[Node], path: Path) -> None:
    """Refuse [1,000 gold], which YAML would read as two entries."""
    if len(items) < 2:
        return
    before, after = items[-2:]
    if before.end + 1 != after.start:  # more than a comma lies between them
        return
    is_unquoted = after.end - after.start == len(str(after.value))
    joined = f"{str(before.value)[-1:]},{str(after.value)[:4]}"
    if is_unquoted and re.search(r"[0-9],[0-9]{3}\b", joined):
        message = "A comma inside a number splits this list. Put quotes around that entry."
        raise BadRules([Problem(path, message, after.line)])


def _depth(node: Node) -> int:
    if isinstance(node.value, dict | list):
        children = node.value.values() if isinstance(node.value, dict) else node.value
        return 1 + max(map(_depth, children), default=0)
    return 0
