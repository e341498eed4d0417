"""Which lock or trap some words mean."""

import pytest

from rules.words.thing_names import Known, Mention
from rules.words.which_thing import (
    A_NEW_ONE,
    AskTheGm,
    AskThePlayer,
    Found,
    New,
    ask_the_gm,
    which_thing,
)


def unmet(name):
    return Known(name, "", "", True, None)


def met(name, shown_as="", nicknames=None):
    return Known(name, shown_as or name, shown_as or name, True, nicknames)


def which(words, *known, **more):
    return which_thing(Mention(words.strip('"'), quoted=words.startswith('"')), [*known], **more)


def test_with_nothing_prepared_a_name_is_new():
    assert which("door") == New("door")
    assert which("door", met("iron chest")) == New("door")


@pytest.mark.parametrize(
    "words, key",
    [
        ("Iron Chest", "iron chest"),
        ("iron chest lock", "iron chest"),
        ("padlock on the iron chest", "iron chest"),
        ("small iron chest", "small iron chest"),
    ],
)
def test_the_longest_whole_name_wins_and_keeps_the_players_words(words, key):
    assert which(words, unmet("iron chest"), unmet("small iron chest")) == Found(key, words)


@pytest.mark.parametrize(
    "words",
    ["chest", "iron chets", "iron chest 2", "door by the iron chest", '"old iron chest"', "gate"],
)
def test_any_other_words_go_to_the_gm_whether_or_not_they_are_near(words):
    assert which(words, unmet("iron chest")) == AskTheGm(["iron chest"])


def test_the_player_is_asked_nothing_while_anything_is_unmet():
    doors = met("north door"), met("south door")
    assert which("door", *doors) == AskThePlayer(["north door", "south door"])
    assert which("door", *doors, unmet("vault")) == AskTheGm(["north door", "south door", "vault"])


def test_the_gm_is_offered_the_likeliest_first_and_nothing_met_that_is_unlike():
    known = unmet("altar"), met("gate"), met("oak chest"), unmet("iron chest")
    assert which("chest", *known) == AskTheGm(["iron chest", "oak chest", "altar"])
    assert ask_the_gm("chest", [*known], first="gate").keys[:2] == ["gate", "iron chest"]


@pytest.mark.parametrize("words", ["old box", "box", "coffer"])
def test_a_met_thing_goes_by_the_tables_name(words):
    mimic = met("mimic", shown_as="old box", nicknames=("coffer",))
    assert which(words, mimic) == Found("mimic", "old box", is_familiar=True)


def test_a_guess_at_the_gms_name_is_not_confirmed():
    mimic = met("hungry mimic", shown_as="box")
    assert which("hungry mimic", mimic) == Found("hungry mimic", "hungry mimic")
    assert which("mimic", mimic) == New("mimic")


def test_the_tables_name_beats_the_gms_name_for_another():
    assert which("door", unmet("door"), met("vault", shown_as="door")).key == "vault"


@pytest.mark.parametrize("words, shown_as", [("north door", "door"), ("oak chets", "oak chest")])
def test_the_player_is_asked_about_a_near_miss_by_its_public_name(words, shown_as):
    assert which(words, met("mimic", shown_as)) == AskThePlayer([shown_as])
    assert which(f'"{words}"', met("mimic", shown_as)) == New(words)


def test_another_is_numbered_and_is_never_one_that_is_met():
    assert which("door", met("door"), is_another=True) == New("door 2", takes_over="door")
    assert which("door", met("door"), unmet("vault"), is_another=True) == AskTheGm(["vault"])


def test_the_gms_answer_is_final_and_keeps_the_players_words():
    known = met("door"), unmet("vault")
    assert which("gate", *known, gm_said="vault") == Found("vault", "gate", by_gm=True)
    assert which("door", *known, gm_said="door") == Found("door", "door", by_gm=True)
    assert which("door", *known, gm_said="vault") == Found("vault", "door 2", "door", by_gm=True)
    assert which("vault", *known, gm_said=A_NEW_ONE) == New("vault")
