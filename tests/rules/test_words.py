"""The readers, directly."""

import pytest

from rules.game.line import Foe
from rules.house.layers import defaults
from rules.text.errors import Doubt, Refusal
from rules.text.names import NameIndex
from rules.words.check_line import CheckLine, line_of
from rules.words.roll_line import parse_macro
from rules.words.scope import Scope
from rules.words.shared import read_shared
from rules.words.takes import Takes

RULES = defaults().rules


def shared(text):
    scope = Scope(RULES, characters=lambda: NameIndex(["brother odo"], str))
    return read_shared(text, Takes(secrecy=True, roller=True, mention=True), scope)


def parse_line(text):
    return line_of(CheckLine, text, Scope(RULES))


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
    assert getattr(parse_line(text), field) == value


@pytest.mark.parametrize(
    "text", ["climb the wall plate", "climb chain ladder", "dex 3 doors", "dex hard"]
)
def test_a_word_that_a_person_could_not_place_is_a_doubt(text):
    with pytest.raises(Doubt) as raised:
        parse_line(text)
    assert len({parse_line(it.line).text for it in raised.value.offers}) == 2


@pytest.mark.parametrize(
    "text, macro",
    [("2d6+1 as war hammer", ("war hammer", "2d6+1")), ("spot d6 blind", ("spot", "blind, d6"))],
)
def test_a_macros_name_comes_first_or_last(text, macro):
    assert parse_macro(text, RULES) == macro
