"""Living with a stored record that cannot be read, such as one that an older release wrote.

A list goes on without it. Whatever needs that very record is refused, so that it is neither taken
for missing nor overwritten. Either way it is logged, though never its text, which may be secret.
"""

import logging
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias, TypeVar

from pydantic import ValidationError
from sqlalchemy import Result

from bot.storage.schema import from_json
from rules.text.errors import Refusal

T = TypeVar("T")
Rows: TypeAlias = Result[*tuple[Any, ...]]
_log = logging.getLogger("rollunder")


class Unreadable(Refusal):
    """A request needs a record that cannot be read."""


def _report(error: ValidationError) -> None:
    _log.error("A stored record (%s) cannot be read. Run rollunder doctor.", error.title)


def refusal_for(error: ValidationError) -> Unreadable:
    """Log an unreadable record, and return what to raise."""
    _report(error)
    return Unreadable(
        "That needs a stored record that I cannot read, so nothing was rolled or changed. Ask the "
        "host to run rollunder doctor."
    )


def value_or_refusal(text: str, kind: type[T]) -> T:
    try:
        return from_json(text, kind)
    except ValidationError as error:
        raise refusal_for(error) from None


def value_or_none(text: str, kind: type[T]) -> T | None:
    try:
        return from_json(text, kind)
    except ValidationError as error:
        _report(error)
        return None


def rows_or_refusal(result: Rows) -> list[Any]:
    try:
        return list(result.all())
    except ValidationError as error:
        raise refusal_for(error) from None


def readable_rows(result: Rows) -> list[Any]:
    return [row for row in _each_or_none(result) if row is not None]


def readable_page(fetch: Callable[[int, int], Rows], most: int, skip: int) -> list[Any]:
    """Return a page of `fetch(most, skip)`, filled up, since a short page is taken for the last."""
    page: list[Any] = []
    while wanted := most - len(page):
        rows = list(_each_or_none(fetch(wanted, skip)))
        page += (row for row in rows if row is not None)
        skip += len(rows)
        if len(rows) < wanted:
            break
    return page


def _each_or_none(result: Rows) -> Iterator[Any]:
    """Yield each row, or None for an unreadable one. A row is parsed after it has been taken."""
    while True:
        try:
            row = result.fetchone()
        except ValidationError as error:
            _report(error)
            yield None
            continue
        if row is None:
            return
        yield row
