"""Declaring a class whose instances are values, which are never changed once made."""

from dataclasses import dataclass, field, fields
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """Make a dataclass that mypy keeps frozen. Freezing it at run time triples the cost of one."""
    return dataclass(slots=True, unsafe_hash=True)(cls)


def field_names(cls: type[Any]) -> tuple[str, ...]:
    return tuple(it.name for it in fields(cls))
