"""Rolls beside d20, and exact odds beside icepool, in one run."""

import multiprocessing
import os
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

import d20
import icepool

from bot.cogs.dice.view import roll_line
from rules.dice.odds import odds_of
from rules.dice.parser import parse_dice
from rules.dice.roller import Roller
from rules.dice.source import FairDice

SOURCE = FairDice(os.urandom)
ROLLS = [
    "1d20+5",
    "3d6",
    "4d6kh3",
    "2d20kl1+1d4-2",
    "(1d8+2)*3",
    "8d6mi2",
    "100d6",
    "100d20kh50",
    "1000d6",
]
ODDS = {
    "20d6": lambda d: 20 @ d(6),
    "100d6": lambda d: 100 @ d(6),
    "50d20": lambda d: 50 @ d(20),
    "20d8+20d6": lambda d: 20 @ d(8) + 20 @ d(6),
    "20d6kh3": lambda d: d(6).highest(20, 3),
    "20d10kh10": lambda d: d(10).highest(20, 10),
    "40d20kl10": lambda d: d(20).lowest(40, 10),
    "20d6!": lambda d: 20 @ d(6).explode(depth=12),
    "40d10!": lambda d: 40 @ d(10).explode(depth=10),
    "20d10t8": lambda d: 20 @ (d(10) >= 8),
    "100d6t5": lambda d: 100 @ (d(6) >= 5),
}
WARM_UP = {
    "9d7": lambda d: 9 @ d(7),
    "9d7kh4": lambda d: d(7).highest(9, 4),
    "9d7t5": lambda d: 9 @ (d(7) >= 5),
}
D20_IN_A_TERMINAL = (
    "import sys, d20\nfor line in sys.stdin: print(d20.roll(line.strip()), flush=True)"
)


def seconds_each(work, inputs):
    start = time.perf_counter()
    for each in inputs:
        work(each)
    return (time.perf_counter() - start) / len(inputs)


def ours(text):
    return "\n".join(map(roll_line, Roller(SOURCE).roll_all(parse_dice(text))))


def theirs(text):
    return str(d20.roll(text))


def rolls():
    print("Parse, roll and format, in microseconds: ours / d20 (best of 7)")
    for text in ROLLS:
        count, cells = 40 if text.startswith("100") else 600, []
        for unseen in (False, True):
            batches = [
                [f"{text}+{run * count + n}" if unseen else text for n in range(count)]
                for run in range(7)
            ]
            timings = [
                (seconds_each(ours, batch), seconds_each(theirs, batch)) for batch in batches
            ]
            mine, other = map(min, zip(*timings, strict=True))
            cells.append(f"{mine * 1e6:7.1f} / {other * 1e6:7.1f} = {other / mine:5.1f}x")
        print(f"  {text:15} repeated {cells[0]}   unseen {cells[1]}")


def our_odds(text):
    assert odds_of(parse_dice(text)[0], SOURCE).samples is None


def their_odds(text):
    (ODDS | WARM_UP)[text](icepool.d).mean()


def first_time(work, text):
    for other in [*WARM_UP] * 3:
        work(other)
    return seconds_each(work, [text])


def odds():
    print("Exact odds, in milliseconds: ours / icepool (best of 3)")
    # Each timing gets a new process, since icepool remembers every pool that it has seen. It is
    # not forked, or the copying of its parent's pages would be most of a short timing.
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for text in ODDS:
            mine, other = (
                min(pool.apply(first_time, (work, text)) for _ in range(3))
                for work in (our_odds, their_odds)
            )
            print(f"  {text:15} {mine * 1e3:8.3f} / {other * 1e3:8.3f} = {other / mine:6.1f}x")


def terminal():
    def run(line, lines):
        with TemporaryDirectory() as data:
            start = time.perf_counter()
            subprocess.run(
                line,
                input=lines,
                text=True,
                check=True,
                stdout=subprocess.DEVNULL,
                env=os.environ | {"ROLLUNDER_DATA": data, "PYTHONDONTWRITEBYTECODE": ""},
            )
            return time.perf_counter() - start

    play = [sys.executable, "-m", "bot", "play"]
    print("Through the terminal, from a new data folder")
    for line in ("/check dex 12 level 4 vs 2hd armor chain", "/odds 20d6!", "/odds 100d100kh20"):
        print(f"  start and answer {line}: {min(run([*play, line], '') for _ in range(5)):.2f} s")
    print("  milliseconds a line: play --json, durably logged / a d20 loop that stores nothing")
    for text in ("1d20+5", "100d6", "1000d6"):
        commands = (([*play, "--json"], "/roll "), ([sys.executable, "-c", D20_IN_A_TERMINAL], ""))
        mine, other = (
            (run(line, f"{prefix}{text}\n" * 1001) - run(line, f"{prefix}{text}\n"))
            for line, prefix in commands
        )
        print(f"  {text:15} {mine:6.2f} / {other:6.2f} = {other / mine:5.2f}x")


if __name__ == "__main__":
    rolls()
    odds()
    terminal()
