"""The slowest and largest /odds among many generated ones, pictures included. Linux only."""

import random
import resource
import sys
import time

from bot.cogs.odds.view import of_dice
from bot.core.reply import CALLER
from rules.dice.parser import parse_dice
from rules.text.errors import Refusal


def expression(chance):
    def term():
        number, sides = (
            int(most ** chance.random()) for most in (1001, chance.choice([100, 1000, 10**6]))
        )
        face, kept = chance.randint(1, sides), chance.randint(1, number)
        reroll = chance.choice(["", "", "", f"r<{face}", f"rr>{face}"])
        explode = chance.choice(["", "", "", "!", "!!", "!p", f"!>{face}", f"!{face}"])
        keep = chance.choice(["", "", f"kh{kept}", f"dl{kept}", f"t{face}", f"min{face}"])
        return f"{number}d{sides}{reroll}{explode}{keep}"

    more = (chance.choice("+++-*/") + term() for _ in range(chance.choice([0, 0, 0, 1, 2, 8])))
    return term() + "".join(more) + chance.choice(["", "", f" >= {term()}"])


def main(seed="1"):
    chance, timings = random.Random(seed), {}
    while len(timings) < 300:
        text = expression(chance)
        try:
            start = time.perf_counter()
            of_dice(CALLER, parse_dice(text)[0])
        except Refusal:
            continue
        timings[text] = time.perf_counter() - start
    for text in sorted(timings, key=timings.get, reverse=True)[:6]:
        print(f"{timings[text]:.2f} s  {text[:100]}")
    print(
        f"Peak memory over all {len(timings)}: "
        f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
