"""The readers, directly."""

import pytest

from rules.game.line import Foe
from rules.house.layers import defaults
from rules.text.errors import Doubt, Refusal
from rules.text.names import NameIndex
from rules.words.check_line import parse_line
from rules.words.clock_line import light_in, timer_in, turns_in
from rules.words.initiative_line import parse_foes
from rules.words.roll_line import parse_macro
from rules.words.shared import read_shared
from rules.words.table_line import read_table_line
from rules.words.takes import TAKES
from rules.words.thing_line import parse_thing
from rules.words.vocabulary import vocabulary_of

RULES = defaults().rules


def shared(text):
    return read_shared(
        text, TAKES["roll"], vocabulary_of(RULES), lambda: NameIndex(["brother odo"], str)
    )


@pytest.mark.parametrize(
    "text, parts",
    [
        ("d6 # why", ("d6", "why", None, None, None)),
        ("2#d6", ("2#d6", "", None, None, None)),
        ("blind d6 as Brother Odo ambush", ("d6 ambush", "", "blind", "Brother Odo", None)),
        ("d6 in secret as odo", ("d6", "", "private", "odo", None)),
        ("gmroll d6 <@7>", ("d6", "", "private", None, "7")),
        ("d6 hit the blind beggar", ("d6 hit the blind beggar", "", None, None, None)),
        ("d6 secret doors", ("d6 secret doors", "", None, None, None)),
        ("d6 as fast as I can", ("d6 as fast as I can", "", None, None, None)),
        ("publicly, d6 # blind", ("d6", "blind", None, None, None)),
    ],
)
def test_the_shared_pass(text, parts):
    found = shared(text)
    assert (found.rest, found.label, found.secrecy, found.character, found.person) == parts


@pytest.mark.parametrize("text", ["d6 # ambush blind", "d6 [blind]", "d6 hidden", "d6 or go blind"])
def test_the_shared_pass_asks_about_doubtful_secrecy(text):
    with pytest.raises(Refusal) as raised:
        shared(text)
    assert [it.label for it in raised.value.offers] == ["Blind", "Private", "Roll in public"]


@pytest.mark.parametrize(
    "text, field, value",
    [
        ("sneak, plate", "armor", "plate"),
        ("sneak vs 2hd chain", "armor", "chain"),
        ("sneak past the guard in chainmail", "armor", None),
        ("swim, took off my chain", "armor", "none"),
        ("listen for human voices", "race", None),
        ("listen on level 2", "level", None),
        ("dex 20 foot drop", "scores", {}),
        ("dex or take 2d6", "dice", None),
        ("search the chest for traps", "task", "find traps"),
        ("listen for anyone sneaking up", "task", "listen"),
        ("sneak past 4 gnolls 2hd each", "foe", Foe(2, "HD")),
        ("sneak v two hd", "foe", Foe(2, "HD")),
        ("sneak vs a 3rd level fighter", "foe", Foe(3, "level")),
        ("fighter 3 thief 4 sneak", "classes", {"fighter": 3, "thief": 4}),
        ("under 12", "flat", 12),
        ("climb {chain} ladder", "label", "chain ladder"),
    ],
)
def test_prose_and_vocabulary(text, field, value):
    assert getattr(parse_line(text, RULES), field) == value


@pytest.mark.parametrize(
    "text", ["climb the wall plate", "climb chain ladder", "dex 3 doors", "dex hard"]
)
def test_a_word_that_a_person_could_not_place_is_a_doubt(text):
    with pytest.raises(Doubt) as raised:
        parse_line(text, RULES)
    assert len({parse_line(it.line, RULES).text for it in raised.value.offers}) == 2


@pytest.mark.parametrize(
    "read, text, value",
    [
        (turns_in, "half an hour", (3, "", False)),
        (turns_in, "8 hours in town", (48, "town", True)),
        (turns_in, "3 in the ruined town square", (3, "ruined town square", False)),
        (timer_in, "light spell for 2 hours", ("light spell", 7200, None, "")),
        (timer_in, "potion 2 3", ("potion 2", 1800, None, "")),
        (timer_in, "bless 2 off", ("bless", None, 2, "")),
        (turns_in, "two turns searching", (2, "searching", False)),
        (light_in, "2 torches", ("torch", False, 2, "")),
        (light_in, "put out the lantern", ("lantern", True, None, "")),
        (parse_foes, "each vs 6 orcs and ogre minus 1", (True, ["6 orcs", "ogre -1"], "", None)),
        (parse_macro, "2d6+1 as war hammer", ("war hammer", "2d6+1")),
        (parse_macro, "spot d6 blind", ("spot", "blind, d6")),
    ],
)
def test_the_small_readers(read, text, value):
    assert read(text, RULES) == value


def test_a_table_and_a_trap():
    assert read_table_line("Reactions plus 1 goblins", RULES, ["reaction"])[:3] == (
        "reaction",
        1,
        "goblins",
    )
    trap = parse_thing("the stairs does 2d8 + 1 damage, sprung # creaks", "trap", RULES, [])
    assert (trap.name, trap.changes) == (
        "stairs",
        {"damage": "2d8 + 1", "state": "sprung", "note": "creaks"},
    )
