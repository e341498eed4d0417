"""The one way that anything here says no."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Offer:
    """A corrected line. One with a label is ready to run; one without is only a pattern."""

    line: str
    label: str = ""
    command: str = ""
    quiet: bool = False  # the label says it all, so the line is not spelled out


class Refusal(Exception):
    """Input that cannot be acted on, with the cause in plain text for the person who gave it."""

    def __init__(self, message: str, *offers: Offer) -> None:
        super().__init__(message)
        self.message = message
        self.offers = offers


@contextmanager
def inside_line(before: str = "", after: str = "", command: str = "") -> Iterator[None]:
    """Turn corrections of a part of a line into corrections of the whole line."""
    try:
        yield
    except Refusal as refusal:
        refusal.offers = tuple(
            offer
            if offer.command
            else replace(offer, line=_surround(before, offer.line, after), command=command)
            for offer in refusal.offers
        )
        raise


def _surround(before: str, line: str, after: str) -> str:
    words, mark, label = line.partition(" # ")
    return " ".join(f"{before} {words} {after}{mark}{label}".split())
