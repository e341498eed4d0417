"""The one way that anything here says no."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from rules.text.values import frozen

T = TypeVar("T")
_MOST_DOUBTS = 10


@frozen
class Offer:
    """A corrected line. One with a label is ready to run; one without is only a pattern."""

    line: str
    label: str = ""
    command: str = ""
    quiet: bool = False  # the label says it all, so the line is not spelled out


class Refusal(Exception):
    """Input that cannot be acted on, with the cause in plain text for the person who gave it."""

    typed: tuple[str, str] | None = None  # the command and its words, if a button ran them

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
    return " ".join(f"{before} {words} {after}{mark}{label}".split()).replace(" ,", ",")


class Doubt(Refusal):
    """A line with several readings, each an offer. It is asked about only if they roll differently.

    The first offer is the plainest reading.
    """


class Contradiction(Doubt):
    """Two words that cannot both hold. One is never dropped merely because it would not work."""


def first_reading(read: Callable[[str], T], line: str) -> T:
    """Read words that were stored earlier, when nobody is there to be asked about them."""
    for _ in range(_MOST_DOUBTS):
        try:
            return read(line)
        except Refusal as refusal:
            readings = [it.line for it in refusal.offers if it.label and not it.command]
            if not readings:
                raise
            line = readings[0]
    return read(line)
