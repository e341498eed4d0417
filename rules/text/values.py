"""Declaring a class whose instances are values, which are never changed once made."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """Make a dataclass that mypy keeps frozen. Freezing it at run time triples the cost of one."""
    needs_a_dict = any(isinstance(it, cached_property) for it in vars(cls).values())
    return dataclass(slots=not needs_a_dict, unsafe_hash=True)(cls)


def once(make: Callable[[], T]) -> Callable[[], T]:
    """Put off making a value until it is wanted. This is far cheaper to set up than `cache`."""
    made: list[T] = []

    def value() -> T:
        if not made:
            made.append(make())
        return made[0]

    return value


def field_names(cls: type[Any]) -> tuple[str, ...]:
    return tuple(it.name for it in fields(cls))
