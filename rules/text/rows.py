"""The rows of a Markdown table, or of CSV as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterator

from rules.text.errors import Refusal
from rules.text.spreadsheet import unguarded
from rules.text.tidying import tidy

_RULED = re.compile(r":?-+:?")  # the line under a Markdown table's headings


def rows(text: str, separator: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    """Yield each row with its number, as a spreadsheet counts them."""
    number = 0
    try:
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
        )
        for number, row in enumerate(reader, 1):
            cells = [tidy(unguarded(cell.strip())) for cell in row]
            if separator == "|":
                cells = (
                    []
                    if all(map(_RULED.fullmatch, filter(None, cells)))
                    else [it.strip("*") for it in cells]
                )
            yield number, cells
    except csv.Error:
        raise Refusal(
            f"Row {number + 1} is not CSV. Look for a quote that is never closed."
        ) from None
