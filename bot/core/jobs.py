"""Slow work that a command needs before it can go on, such as parsing a large file.

A handler asks its request for a job's result. If that is not to hand, the transaction is rolled
back, the job is done elsewhere, and the request is run again with the result. A job is known by its
arguments, so a result is never used if what it was made from has changed meanwhile.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from rules.text.errors import Refusal

T = TypeVar("T")


@dataclass(frozen=True)
class Job(Generic[T]):
    """A function that changes nothing, and its arguments, all of which can be pickled."""

    function: Callable[..., T]
    arguments: tuple[Any, ...]
    is_quick: bool = False  # so quick that it is done on the spot

    def __call__(self) -> T:
        return self.function(*self.arguments)


class Done(NamedTuple):
    """A job with its result, or else with its refusal."""

    job: Job[Any]
    result: Any
    refusal: Refusal | None


class NotReady(Exception):
    """A request needs a job to be done first."""

    def __init__(self, job: Job[Any]) -> None:
        self.job = job
