"""The shape of each value that is stored as JSON. Changing one changes the stored format.

If this fails, change the migration of the unreleased format, or add one if all are released. Then
run `python -m tests.storage.test_shapes`. A release adds its format to RELEASED.
"""

import dataclasses
import hashlib
import json
import typing

import pytest
from pydantic import ValidationError

from bot.storage import cards, versions
from bot.storage.schema import Stored, metadata
from tests.support.table import DATA

NEWEST = versions.known_versions()[-1]
RELEASED = {"0002": "d33f8075cc58ce93"}  # the digest of each one's shapes


def snapshot(version):
    return DATA / f"shapes-{version}.json"


def recorded(version):
    return json.loads(snapshot(version).read_text("utf-8"))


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
    assert shapes() == recorded(NEWEST)


@pytest.mark.parametrize("version", RELEASED)
def test_a_released_formats_shapes_are_never_rewritten(version):
    digest = hashlib.sha256(json.dumps(recorded(version)).encode()).hexdigest()
    assert digest[:16] == RELEASED[version]


def test_an_unknown_key_is_an_error_and_not_lost_data(table):
    table("/char new Joe, fighter 4, str 14+1 [belt]")
    with table.database.writing() as db:
        db.exec_driver_sql("UPDATE characters SET sheet = replace(sheet, 'classes', 'vocation')")
        with pytest.raises(ValidationError, match="vocation"):
            db.execute(metadata.tables["characters"].select()).all()


if __name__ == "__main__":
    if NEWEST in RELEASED:
        raise SystemExit(f"Format {NEWEST} is released. Add a migration first.")
    snapshot(NEWEST).write_text(json.dumps(shapes(), indent=1) + "\n", "utf-8")
