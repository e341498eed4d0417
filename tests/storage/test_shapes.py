"""The shape of each value that is stored as JSON. Changing one changes the stored format.

If this fails, write the migration, then run `python -m tests.storage.test_shapes`.
"""

import dataclasses
import json
import typing

import pytest
from pydantic import ValidationError

from bot.storage import cards
from bot.storage.schema import Stored, metadata
from tests.support.table import DATA

SNAPSHOT = DATA / "shapes.json"


def shape(kind):
    """Describe a type without its classes' names, which are not stored."""
    if dataclasses.is_dataclass(kind):
        return {field.name: shape(field.type) for field in dataclasses.fields(kind)}
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Literal:
        return " | ".join(map(repr, parts))
    if origin is None:
        return "..." if kind is ... else kind.__name__
    described = [origin.__name__ if origin in (tuple, dict) else "any of", *map(shape, parts)]
    return " ".join(described) if all(isinstance(it, str) for it in described) else described


def shapes():
    columns = (column for table in metadata.sorted_tables for column in table.c)
    return {str(it): shape(it.type.kind) for it in columns if isinstance(it.type, Stored)} | {
        f"cards.{tag}": shape(kind) for kind, tag in cards.TAGS.items()
    }


def test_each_stored_shape_is_as_recorded():
    assert shapes() == json.loads(SNAPSHOT.read_text("utf-8"))


def test_an_unknown_key_is_an_error_and_not_lost_data(table):
    table("/char new Joe, fighter 4, str 14+1 [belt]")
    with table.database.writing() as db:
        db.exec_driver_sql("UPDATE characters SET sheet = replace(sheet, 'classes', 'vocation')")
        with pytest.raises(ValidationError, match="vocation"):
            db.execute(metadata.tables["characters"].select()).all()


if __name__ == "__main__":
    SNAPSHOT.write_text(json.dumps(shapes(), indent=1) + "\n", "utf-8")
