"""Coverage-guided fuzzing: `python -m tests.fuzz PARSER -max_total_time=180`. Needs atheris."""

import random
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["rules"]):
    from rules.dice.bounds import bounds
    from rules.dice.parser import parse_dice
    from rules.dice.roller import Roller
    from rules.dice.source import FairDice
    from rules.game.amending import amended
    from rules.game.monsters import Group, Kind, Monster
    from rules.game.random_tables import Drawer
    from rules.game.sheet import Sheet
    from rules.game.target import SAVE, build_check
    from rules.house.editing import with_entries, with_setting
    from rules.house.layers import default_text, defaults, preset_house
    from rules.house.setting_line import read_setting
    from rules.house.table_files import read_tables
    from rules.party.members import read_party
    from rules.text.errors import Refusal
    from rules.text.names import NameIndex
    from rules.words.blows import blow_of
    from rules.words.check_line import AttemptLine, CheckLine, SaveLine, TryLine, line_of
    from rules.words.contest_line import parse_contest
    from rules.words.damage_line import DamageLine
    from rules.words.mentions import whisper_in
    from rules.words.reader import read, understand
    from rules.words.roll_kinds import implied_kind
    from rules.words.roll_line import parse_macro, read_roll
    from rules.words.scope import Scope
    from rules.words.sheet_grammar import SheetChange
    from rules.words.stat_line import kind_of, read_monsters
    from rules.words.thing_names import mention_in

from bot.cogs import load_features
from bot.cogs.dice.view import result
from bot.core.declarations import COMMANDS
from tests.support.table import cases

load_features()
HOUSE = defaults()
RULES, DICE = HOUSE.rules, FairDice(random.Random(0).randbytes)
GRAMMARS = {it.grammar for command in COMMANDS.values() for it in command.meanings}
KEYS = ["iron chest", "door 3", "joe"]
PETE = Sheet("Pete", {"dex": 12}, 4, {"thief": None})


def dice(text):
    statements = parse_dice(text)
    results = Roller(DICE).roll_all(statements)
    result("", results)
    low, high = bounds(statements[0].node)
    assert low <= results[0].total <= high


def scope_in(rules):
    groups = [Group(Kind("ghoul"), (Monster(1, 5, 5), Monster(2, 5, 5)))]
    names = NameIndex(KEYS, str)
    return Scope(
        rules, lambda: True, lambda: names, party=lambda: [PETE], groups=lambda: groups,
        things=lambda: KEYS,
    )  # fmt: skip


def words(text):
    scope = scope_in(RULES)
    for grammar in GRAMMARS:
        with suppress(Refusal):
            for line in ((it := understand(grammar, text, scope)) and it.readings) or ():
                line.plain()
    for parse in (
        lambda: build_check(line_of(CheckLine, text, scope), PETE, RULES),
        lambda: build_check(line_of(SaveLine, text, scope), None, RULES, SAVE),
        lambda: mention_in(line_of(TryLine, text, scope).name),
        lambda: line_of(AttemptLine, text, scope),
        lambda: parse_contest(text, scope),
        lambda: amended(PETE, read(SheetChange, text, scope).amendment, RULES),
        lambda: parse_macro(text, RULES),
        lambda: read_roll(text, scope, lambda: {"sword": "d8", "axe": "d20>=9 hit; d6"}),
        lambda: implied_kind(text, RULES),
        lambda: whisper_in(text, {"Joe": "1"}),
    ):
        with suppress(Refusal):
            parse()


def house(text):
    """The first line is for /rules set, and the rest is the server's file."""
    line, _, yaml = text.partition("\n")
    own = HOUSE.with_layer(yaml)
    for name in own.rules.tables:
        Drawer(own.rules.tables, DICE).draw(name)
    HOUSE.with_layer(with_setting(yaml, *read_setting(line, own), own.below))


def fights(text):
    for rules in (RULES, CAIRN):
        with suppress(Refusal):
            for line in read_monsters(text, rules):
                kind_of(line, None, rules, text)
        with suppress(Refusal):
            blow_of(read(DamageLine, text, scope_in(rules)), PETE, rules)


def tables(text):
    for name in ("t.md", "t.csv"):
        with suppress(Refusal):
            HOUSE.with_layer(with_entries("", {("tables",): read_tables(text, name).tables}))


def party(text):
    read_party(text, RULES, ())


CAIRN = preset_house("cairn").rules
SETTINGS = (
    "armor chain -3",
    "tables crypt [1d4 rats, <surprise>]",
    "finesse table careful null",
    "classes bard listen",
)
SEEDS = {
    dice: [case["expression"] for case in cases("dice.tsv")] + ["6x max(d20 adv, 2) >= 3; 2-in-6"],
    words: [case["line"].partition(" ")[2] for case in cases("lines.tsv")]
    + [it for c in COMMANDS.values() for it in c.examples],
    house: [
        f"{line}\n{part[-400:]}"
        for line in SETTINGS
        for part in ["armor: &a {ring: 1}", *default_text().split("\n\n")]
    ],
    fights: [case["line"] for case in cases("statlines.tsv")]
    + [
        "ghoul 2 +1 rolled 9 axe",
        "ghouls on Joe -2",
        "600 gp each for Joe",
        "4 HP, 1 Armor, 8 STR",
    ],
    tables: ["# Fen (d6)\n| d6 | a |\n|-|-|\n| 1-4 | 1d8 - 1 b |\n5;c\n- d\n6-0 (HD 1, D 1d3) e"],
    party: [
        "Party\nName;Class;Level;STR;Armor;Items\n"
        '"Joe";elf thief;4;9 (+1);chain;str +2 [belt]\nTotal;;4'
    ],
}

if __name__ == "__main__":
    parser = next(it for it in SEEDS if it.__name__ == sys.argv[1])

    def one_input(data):
        with suppress(Refusal):
            parser(data.decode(errors="ignore"))

    corpus = tempfile.mkdtemp()
    for number, seed in enumerate(SEEDS[parser]):
        Path(corpus, str(number)).write_text(seed, encoding="utf-8")
    atheris.Setup(
        [sys.argv[0], corpus, "-max_len=600", "-timeout=2", "-rss_limit_mb=1024", *sys.argv[2:]],
        one_input,
    )
    atheris.Fuzz()
