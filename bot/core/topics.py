"""The pages of /help. Each command names the one that it is on."""

from typing import NamedTuple


class Topic(NamedTuple):
    """A page. Its name is in the ids of buttons already sent."""

    name: str
    tip: str


CHECKS = Topic(
    "Checks",
    "Roll at or under the target. Words go in any order: a score, a level, a class, a task, "
    "armour, vs a foe, +2 [a reason], a difficulty, rolled 8, blind, private, # a label.",
)
THIEVERY = Topic(
    "Thievery",
    "Say how long you take. If you fail, the failure table is rolled for the GM alone, and more "
    "time makes it kinder.",
)
CHARACTERS = Topic(
    "Characters",
    "Type your numbers once, and /check sneak vs 2hd is enough. A typed word always wins. "
    "Add as NAME to roll for another of your characters.",
)
DICE = Topic(
    "Dice",
    "k3 keeps, d1 drops, r1 rerolls, ! explodes, t7 counts, adv and dis roll two d20, "
    "6x repeats, <= tests the total.",
)
RECORDS = Topic("Records", "Each of these shows you only what you may see.")
REFEREEING = Topic(
    "GM",
    "Hidden results come by DM, sit behind the GM button, and wait in /gm inbox until you press "
    "Reveal, Whisper or Done.",
)
DUNGEON = Topic("Dungeon", "Players learn nothing of a lock or a trap until they try it.")
FIGHTS = Topic(
    "Fights",
    "The GM types /fight once, and the rest is on its card. Players learn only hit or miss, and "
    "how hurt a monster looks.",
)
SERVER = Topic(
    "Server", "Each game has its own house rules. A server with one campaign never needs /game."
)
TOPICS = (CHECKS, THIEVERY, CHARACTERS, DICE, RECORDS, REFEREEING, DUNGEON, FIGHTS, SERVER)
