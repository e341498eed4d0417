"""What a line can refer to. It holds only the names that whoever typed it may know."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from rules.game.house_rules import HouseRules
from rules.game.monsters import Group
from rules.game.sheet import Sheet
from rules.text.names import NameIndex

CharacterNames: TypeAlias = Callable[[], NameIndex[str]]


def no_characters() -> NameIndex[str]:
    return NameIndex((), str)


class Scope(NamedTuple):
    """Each function fetches its names only if a line needs them."""

    rules: HouseRules
    is_gm: Callable[[], bool] = lambda: False
    characters: CharacterNames = no_characters  # that the caller may roll for
    characters_like: Callable[[str], Sequence[str]] = lambda _: ()  # some of those, in full
    party: Callable[[], Sequence[Sheet]] = tuple
    groups: Callable[[], Sequence[Group]] = tuple  # the monsters in the fight
    monsters: Callable[[], Sequence[str]] = tuple  # those that a GM can bring in by name
    things: Callable[[], Sequence[str]] = tuple  # with a lock or a trap
