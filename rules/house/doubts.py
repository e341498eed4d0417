"""What a file says that is valid, but probably not meant. It is asked about once, on import."""

import re
from collections.abc import Iterator

from rules.game.house_rules import HouseRules
from rules.game.random_tables import dice_of
from rules.game.table_ranges import split_range
from rules.house.document import Node, read_document
from rules.house.table_checks import unreachable_rows
from rules.text.phrasing import clipped, listed

_NO_REMARK = re.compile(r" +#(?:\S| ?[0-9])")  # as in "#AT 2" or "room # 5"


def doubts(text: str, old: HouseRules | None, new: HouseRules) -> Iterator[str]:
    """Yield a sentence for each doubt about the tables that a file changes."""
    document = read_document(text)
    for name, table in new.tables.items():
        if old and old.tables.get(name) == table:
            continue
        if rows := unreachable_rows(table):
            dice = dice_of(table).text
            yield f"In “{name}”, {dice} cannot reach {listed(rows, 'or', most=5)} unmodified."
        node, unwritten = document.descend(("tables", name))
        for entry in () if unwritten else _entries(node):
            rest = text[entry.end :].partition("\n")[0]
            is_quoted = text[entry.start : entry.start + 1] in "\"'|>"
            if _NO_REMARK.match(rest) and not is_quoted:
                yield (
                    f"Line {entry.line}: YAML drops “{clipped(rest.strip(), 40)}” from that entry. "
                    "Put quotes around the entry to keep it."
                )
        leads = [split_range(entry) for entry in table.entries.values()]
        if len(leads) > 1 and all(leads) and any("-" in it[0] for it in leads if it):
            yield f"In “{name}”, the ranges do not follow on from 1, so each entry is as likely."


def _entries(node: Node) -> Iterator[Node]:
    if isinstance(node.value, str):
        yield node
    elif node.value and not node.alias:
        children = node.value.items() if isinstance(node.value, dict) else enumerate(node.value)
        for key, child in children:
            if key not in ("public", "dice"):
                yield from _entries(child)
