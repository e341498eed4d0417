"""Every command's name, help and examples. The cogs, the terminal and /help all read this."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Command:
    """A command. `takes` describes its one option, and `option` says what kind it is."""

    name: str
    about: str
    takes: str = ""
    examples: tuple[str, ...] = ("",)
    option: Literal["words", "optional words", "file", "person", "role", "channel"] = "words"
    completes: bool = True


@dataclass(frozen=True, slots=True)
class Topic:
    """A page of /help."""

    name: str
    tip: str
    commands: tuple[Command, ...]


GROUPS = {
    "char": "Your characters",
    "macro": "Named rolls",
    "log": "This game's rolls",
    "privacy": "What the bot holds about you",
    "gm": "Who runs this game, and their hidden results",
    "lock": "Locks that remember",
    "trap": "Traps that remember",
    "turn": "The dungeon clock",
    "rules": "This server's house rules",
    "game": "Several campaigns in one server",
}

TOPICS = (
    Topic(
        "Checks",
        (
            "Roll at or under the target. Words go in any order: a score, a level, a class, a "
            "task, "
            "armour, vs a foe, +2 [a reason], a difficulty, rolled 8, blind, private, # a label."
        ),
        (
            Command(
                "check",
                "Roll under an attribute or a task",
                "For example: dex 12 level 4 vs 2hd armor chain",
                (
                    "dex 12 level 4 vs 2hd armor chain",
                    "dex 12 thief 4 sneak vs 2hd",
                    "str 14 difficult",
                ),
            ),
            Command(
                "save",
                "Make a saving throw",
                "For example: hold person cha 13 level 4 vs level 6",
                ("hold person cha 13 level 4 vs level 6", "vs poison con 12 level 1"),
            ),
            Command(
                "contest",
                "Two checks against each other",
                "For example: str vs @someone, or Joe str 14 vs Pete str 9",
                ("Joe str 14 vs Pete str 9",),
            ),
        ),
    ),
    Topic(
        "Thievery",
        (
            "Say how long you take. If you fail, the failure table is rolled for the GM alone, and "
            "more time makes it kinder."
        ),
        (
            Command(
                "pick",
                "Pick a lock",
                "What, and how long: iron chest 20 min",
                ("iron chest dex 15 thief 4 20 min",),
            ),
            Command(
                "disarm",
                "Disarm a trap",
                "What, and how long: the chest carefully",
                ("the altar dex 15 thief 4 carefully",),
            ),
            Command(
                "attempt",
                "Make a disguise, brew poison and the like",
                "What, and how long: disguise patient",
                ("disguise cha 13 patient",),
            ),
        ),
    ),
    Topic(
        "Characters",
        (
            "Type your numbers once, and /check sneak vs 2hd is enough. A typed word always wins. "
            "Add as NAME to roll for another of your characters."
        ),
        (
            Command(
                "char new",
                "Make a character",
                "A name, then what you know: Sneaky Pete, thief 4, dex 12, leather",
                ("Sneaky Pete, thief 4, str 9 dex 12 con 10 cha 13, leather",),
            ),
            Command(
                "char roll",
                "Roll a new character, 3d6 in order",
                "A name, and a class if you like: Brother Odo, cleric",
                ("Brother Odo, cleric",),
            ),
            Command(
                "char set",
                "Change a sheet",
                "For example: dex 13, or Joe, plate, or str +2 [gauntlets], or name Bob",
                ("wis 11", "str +2 [gauntlets]"),
            ),
            Command(
                "char show",
                "See a sheet, with its targets and odds",
                "Whose, if not your active character's",
                option="optional words",
            ),
            Command("char list", "List your characters (for a GM, everyone's)"),
            Command(
                "char use", "Switch your active character", "The character's name", ("Sneaky Pete",)
            ),
            Command("char levelup", "Gain a level", "The character's name", ("Sneaky Pete",)),
            Command("char delete", "Delete a character", "The character's name", ("Brother Odo",)),
            Command(
                "char import",
                "Read characters from a spreadsheet",
                "A CSV file with a row for each character",
                (),
                "file",
            ),
            Command("char export", "Get characters as a spreadsheet"),
        ),
    ),
    Topic(
        "Dice",
        (
            "k3 keeps, d1 drops, r1 rerolls, ! explodes, t7 counts, adv and dis roll two d20, "
            "6x repeats, <= tests the total."
        ),
        (
            Command(
                "roll",
                "Roll any dice",
                "For example: 2d6+1, or 6x 3d6, or 2-in-6, or a macro's name",
                ("6x 3d6", "4d6d1", "2-in-6", "d20+3 to hit; d8"),
            ),
            Command(
                "damage",
                "Roll a weapon's damage",
                "For example: sword +1, or dagger backstab",
                ("dagger backstab",),
            ),
            Command(
                "macro save",
                "Name a roll (a GM's are for the whole game)",
                "A name, then the roll: sword d20+3; d8",
                ("sword d20+3; d8",),
                completes=False,
            ),
            Command("macro list", "List the named rolls that you can use"),
            Command("macro delete", "Forget a named roll", "Its name", ("sword",)),
            Command(
                "odds",
                "See the exact odds, privately",
                "A check, a save, a contest or any dice: 4d6kh3 >= 15",
                ("dex 12 vs 2hd", "contest str 14 vs str 9", "4d6kh3 >= 15"),
            ),
        ),
    ),
    Topic(
        "Records",
        "Each of these shows you only what you may see, and only you see it.",
        (
            Command("log show", "See the latest rolls"),
            Command("log export", "Get the log as a spreadsheet"),
            Command("luck", "Compare your d20s with a fair die"),
            Command("privacy export", "Get what the bot holds about you"),
            Command("privacy erase", "Erase what the bot holds about you"),
            Command("help", "Learn the commands", "A command or a topic", option="optional words"),
        ),
    ),
    Topic(
        "GM",
        (
            "Hidden results come by DM, sit behind the GM button, and wait in /gm inbox until you "
            "press Reveal, Whisper or Done."
        ),
        (
            Command("gm claim", "Become this game's GM"),
            Command("gm add", "Make someone a GM", "Who", (), "person"),
            Command("gm remove", "Stop someone being a GM", "Who", (), "person"),
            Command("gm role", "Let a role claim to be GM", "Which role", (), "role"),
            Command(
                "gm channel",
                "Send hidden results to a channel, not by DM",
                "A channel that only GMs can read",
                (),
                "channel",
            ),
            Command("gm inbox", "See and settle hidden results"),
            Command(
                "call",
                "Ask everyone for a check or a save",
                "For example: save breath vs 9hd, or listen blind",
                ("save breath vs 9hd", "listen blind"),
            ),
            Command(
                "fail",
                "Roll the failure table alone",
                "A task and the care taken: lock careful",
                ("lock careful",),
            ),
            Command(
                "whisper",
                "Send one player a private note",
                "@someone, then the note",
                (),
                completes=False,
            ),
        ),
    ),
    Topic(
        "Dungeon",
        "Players learn nothing of a lock or a trap until they try it.",
        (
            Command(
                "lock add",
                "Prepare a lock",
                "A name, then any of: a difficulty, kind dwarven, # a note",
                ("vault door arduous kind dwarven # the key is in the font",),
            ),
            Command(
                "lock set",
                "Correct a lock",
                "Its name, then: locked, open, stiff, jammed, or as for add",
                ("vault door stiff",),
            ),
            Command("lock list", "List this game's locks"),
            Command("lock remove", "Remove a lock", "Its name", ("vault door",)),
            Command(
                "trap add",
                "Prepare a trap",
                "A name, then any of: a difficulty, damage 2d6, # a note",
                ("oak chest arduous damage 2d6",),
            ),
            Command(
                "trap set",
                "Correct a trap",
                "Its name, then: armed, disarmed, jammed, sprung, or as for add",
                ("oak chest damage 3d6",),
            ),
            Command("trap list", "List this game's traps"),
            Command("trap remove", "Remove a trap", "Its name", ("oak chest",)),
            Command(
                "turn next",
                "Let a dungeon turn pass",
                "How many turns, if more than one",
                option="optional words",
                completes=False,
            ),
            Command(
                "turn light",
                "Light a torch or a lantern",
                "torch or lantern; add out to put one out",
                ("torch",),
            ),
            Command("turn rest", "Spend a turn resting"),
            Command("turn show", "See the clock"),
            Command("turn reset", "Stop and clear the clock"),
            Command(
                "table",
                "Roll on a random table",
                "Its name, and any modifier: reaction +1",
                ("reaction +1", "surprise"),
            ),
            Command(
                "init",
                "Roll initiative",
                "The foes: goblins, ogre. Add each for a roll per character",
                ("goblins, ogre",),
                completes=False,
            ),
        ),
    ),
    Topic(
        "Server",
        "House rules are for the whole server. A server with one campaign never needs /game.",
        (
            Command("rules show", "See the house rules"),
            Command(
                "rules set",
                "Change one house rule",
                "A key and its value: contest higher_score",
                ("contest higher_score",),
            ),
            Command(
                "rules import", "Replace the house rules with a file", "A YAML file", (), "file"
            ),
            Command("rules export", "Get the house rules as a file"),
            Command("rules undo", "Take back the last change to the house rules"),
            Command("rules reset", "Go back to the default rules"),
            Command(
                "game new", "Start another campaign", "Its name", ("Sunken Keep",), completes=False
            ),
            Command(
                "game bind",
                "Give this channel to a game",
                "The game's name, then category or a #channel if not this one",
                ("default",),
            ),
            Command("game list", "List this server's games"),
            Command(
                "game delete", "Delete a game and all that is in it", "Its name", ("Sunken Keep",)
            ),
        ),
    ),
)

COMMANDS = {command.name: command for topic in TOPICS for command in topic.commands}
