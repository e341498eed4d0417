"""The worst that one person can ask for, within the limits. Each case has a server to itself."""

from typing import NamedTuple

from benchmarks.support import own_word
from rules.text import limits


class Step(NamedTuple):
    """A GM's command, with its file if it takes one, and any button of its answer to press."""

    command: str
    words: str | None = None
    file: str = ""
    press: str = ""


class Case(NamedTuple):
    set_up: list[Step]
    steps: list[Step]  # done over and over, as fast as the limit on commands allows


def rules(yaml):
    return Step("rules import", "rules.yaml", yaml, press="Import")


def party(rows, hp=9, players=1_000, start=0):
    lines = (
        f"Hero {own_word(at)},<@{5000 + at % players}>,thief,4,{hp},9,10,11,12,13,14,leather,"
        f"{'a long history ' * 11}"
        for at in range(start, start + rows)
    )
    text = "\n".join(["name,player,class,level,hp,str,int,wis,dex,con,cha,armor,notes", *lines])
    return Step("char import", "party.csv", text, press="Overwrite")


def game(name):
    return [Step("game new", name), Step("game bind", name), Step("gm claim")]


def filled(pattern):
    """Repeat some words, numbered apart, for as long as a line can be."""
    words = " ".join(pattern.format(own_word(at)) for at in range(500))
    return words[: limits.LINE_LENGTH - 40].rpartition(" ")[0]


WANDERING = "clock: {wandering_every: 1, wandering_chance: 6-in-6, wandering_table: top"
NESTED = f"tables:\n  leaf: [{'a,' * 399}a]\n  top: [{'<leaf> ' * 99}]\n{WANDERING}}}"
WORDY = f"tables:\n  leaf: [{'d6 ' * 99}{'x' * 690}]\n  top: [{'<leaf> ' * 99}]\n"
WORDY += f"{WANDERING}, turn: 1s}}"
LARGE = "tables:\n" + "".join(f"  {own_word(at)}: [{'a,' * 999}a]\n" for at in range(115))
NAMES = "armor: {" + ", ".join(f"go {own_word(at)}: 1" for at in range(450)) + "}\n"
NAMES += "tasks: {" + ", ".join(f"go {own_word(at)} on: dex" for at in range(450)) + "}"
ARMOURS = "armor {" + ", ".join(f"{a}{b}x: 1" for a in "bdfgklmnpr" for b in "abcdefghijkl") + "}"
HORDE = Step("fight", f"50 hydras hd 9 ac 5 hp 900 {'/'.join(['1d2'] * 12)}")
LOCKS = [Step("lock add", f"old door {own_word(at)}") for at in range(limits.LOCKS_AND_TRAPS - 50)]
GAMES = [step for at in range(99) for step in game(own_word(at))]
CROWD = [party(1_000, start=at) for at in range(0, 9_000, 1_000)]

CASES = {
    "nested tables, 144 turns": Case([rules(NESTED)], [Step("turn next", "144")]),
    "one-second turns": Case(
        [rules(WORDY), Step("turn next")], [Step("check", "dex 12, 16 min"), Step("table", "top")]
    ),
    "120 settings on a large file": Case(
        [rules(LARGE)], [Step("rules set", ARMOURS), Step("rules undo")]
    ),
    "large house rules, imported": Case(
        [], [rules(LARGE), rules(f"{LARGE}own_dice: no"), Step("check", "dex 12")]
    ),
    "large house rules, read": Case(
        [rules(LARGE)], [Step("rules show"), Step("rules export"), Step("rules table", "zoba")]
    ),
    "1,000 characters, imported": Case(CROWD, [party(1_000, hp=8), party(1_000, hp=7)]),
    "1,000 characters, undone": Case(
        CROWD, [party(1_000, start=9_000), Step("undo", press="Undo")]
    ),
    "9,000 characters": Case(
        CROWD,
        [
            Step("char export"),
            Step("party"),
            Step("check", "sneak as hero"),
            Step("hp", "@hero -1"),
        ],
    ),
    "heavy odds": Case([], [Step("odds", "200d200kh100+300d300!")]),
    "long lines, 900 names": Case(
        [rules(NAMES)],
        [Step(name, filled("go {}a")) for name in ("check", "pick", "char new", "attack")],
    ),
    "long lines of doubts": Case(
        [], [Step("check", filled("dex or str, climb chain {}")), Step("fight", filled("{} hd 1;"))]
    ),
    "600 attacks on 100 characters": Case(
        [party(100, hp=900), HORDE], [Step("attack", "hydras on everyone"), Step("fight")]
    ),
    "a call and an award for 100": Case(
        [party(100), Step("trap add", "pit damage 2d6")],
        [
            Step("call", "save poison blind", press="Roll for the absent"),
            Step("award", "9000 gp"),
            Step("trap spring", "pit on everyone", press="Spring it"),
        ],
    ),
    "2,000 locks": Case(LOCKS, [Step("pick", filled("odl dor {}") + ", dex 9 careful")]),
    "10,000 dice, 100 results": Case([], [Step("roll", "100x 100d1000000kh50")]),
    "erasing a GM of 100 games": Case(GAMES, [Step("privacy erase", press="Erase")]),
    "erasing 20,000 entries": Case(
        [Step("roll", "d6")] * 20_000, [Step("privacy erase", press="Erase")]
    ),
}
