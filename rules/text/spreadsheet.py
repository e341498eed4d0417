"""CSV that a spreadsheet opens as text, never as formulas."""

import csv
import io
from collections.abc import Iterable

_RISKY = ("=", "+", "-", "@", "\t", "\r", "'")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Write rows. Text is always quoted, so that it stays in one cell whatever the separator."""
    out = io.StringIO()
    guarded = ([_guarded(cell) for cell in row] for row in rows)
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(guarded)
    return out.getvalue()


def _guarded(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_RISKY) else cell


def unguarded(cell: str) -> str:
    """Take off the apostrophe that kept a cell from being a formula."""
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_RISKY) else cell
