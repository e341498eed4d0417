"""Long lists, a page at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.core.reply import Button

T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    """Some items, and the buttons that turn to the pages beside them."""

    items: list[T]
    turns: tuple[Button, ...]


def page_of(
    fetch: Callable[[int, int], list[T]], number: int, size: int, turn: Callable[[str, int], Button]
) -> Page[T]:
    """Read a page. `fetch` takes how many items to give and to skip; `turn` makes a button."""
    found = fetch(size + 1, max(number, 0) * size)
    previous = [turn("Previous", number - 1)] if number > 0 else []
    more = [turn("More", number + 1)] if len(found) > size else []
    return Page(found[:size], (*previous, *more))
