"""What holds for every grammar that a command declares, on seeded lines of likely words."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from bot.cogs import load_features
from bot.core.declarations import COMMANDS
from rules.game.monsters import Group, Kind, Monster
from rules.game.sheet import Sheet
from rules.house.layers import defaults
from rules.text.errors import Refusal
from rules.text.names import NameIndex, name_key
from rules.words.grammar import phrases_of
from rules.words.names import Quoted
from rules.words.reader import reads_back, understand
from rules.words.scope import Scope

load_features()
GRAMMARS = sorted(
    {it.grammar for command in COMMANDS.values() for it in command.meanings},
    key=lambda it: it.__name__,
)
PARTY = [Sheet("Hilda", {"dex": 12}, 3, {"fighter": None}), Sheet("Brother Odo", {}, 2, {})]
GHOULS = Group(Kind("ghoul"), tuple(Monster(number, 5, 5) for number in (1, 2, 3)))
SCOPE = Scope(
    defaults().rules,
    is_gm=lambda: True,
    characters=lambda: NameIndex([name_key(it.name) for it in PARTY], str),
    party=lambda: PARTY,
    groups=lambda: [GHOULS],
    things=lambda: ["iron chest"],
)
PIECES = [
    "2",
    "3",
    "12",
    "+1",
    "-2",
    "plus two",
    "1d6",
    "2d6+1",
    "=4",
    "4/7",
    "50 gp",
    "100 xp",
    "20 min",
    "Hilda",
    "Odo",
    "as Hilda",
    "everyone but Odo",
    "ghoul 2",
    "ghouls",
    "iron chest",
    "old well",
    "ac 6",
    "hd 2",
    "vs 2hd",
    "dex 12",
    "level 3",
    "damage",
    "to hit",
    "for",
    "on",
    "the",
    ",",
    "blind",
    "in the dark",
    "{a note}",
    "2 orcs hd 1 ac 6",
]
NEEDED = {"MonstersSave": "as ghoul 2, {}", "FoesLine": "{} hd 1 ac 6"}


def whole_lines(grammar):
    """List the lines, of many, that would run unasked, each with its reading."""
    chance, found = random.Random(grammar.__name__), []
    own = phrases_of(grammar, SCOPE, "") or PIECES
    for _ in range(200):
        pieces = (chance.choice(chance.choice((own, PIECES))) for _ in range(chance.randint(1, 4)))
        text = NEEDED.get(grammar.__name__, "{}").format(" ".join(pieces))
        text += chance.choice(("", "", " # why not"))
        with suppress(Refusal):
            if (it := understand(grammar, text, SCOPE)) and it.is_whole:
                found.append((text, it.literal))
    assert found
    return found


@pytest.mark.parametrize("grammar", GRAMMARS, ids=lambda it: it.__name__)
def test_a_plain_line_reads_back(grammar):
    for text, line in whole_lines(grammar):
        assert reads_back(line, SCOPE), (text, line.plain())


@pytest.mark.parametrize("grammar", GRAMMARS, ids=lambda it: it.__name__)
def test_unknown_words_are_shown_first_or_are_only_a_label(grammar):
    chance = random.Random(0)
    for _, line in whole_lines(grammar):
        parts = replace(line, label="").plain().partition("#")[0].split(", ")
        parts.insert(chance.randint(0, len(parts)), "zorble if the quux is frob")
        with suppress(Refusal):
            wordy = understand(grammar, ", ".join(parts), SCOPE)
            if not (wordy and wordy.literal):
                continue
            changed = {name for name, it in vars(wordy.literal).items() if it != vars(line)[name]}
            # Where no known name was given they stand for one, which the handler then refuses.
            if "name" not in changed or isinstance(line.name, Quoted):
                assert grammar.leftovers != "preview", parts
                assert changed <= {"label", "foe_words", "source"}, parts
