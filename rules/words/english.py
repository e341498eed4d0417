"""What the readers know of ordinary English. All of it is data, and all of it is ours."""

from rules.text.phrasing import ONE_TO_TEN


def _set(words: str) -> frozenset[str]:
    """Split at commas, so that an entry can have spaces in it."""
    return frozenset(" ".join(entry.split()) for entry in words.split(","))


DETERMINERS = _set(
    "a, an, the, this, that, these, those, my, our, your, his, her, its, their, some, any, each, "
    "every, another, other, all, both"
)
PREPOSITIONS = _set(
    "about, above, across, after, against, along, among, around, at, before, behind, below, "
    "beside, between, by, down, for, from, in, inside, into, like, near, of, off, on, onto, out, "
    "outside, over, past, than, through, to, toward, towards, under, up, upon, vs, with, w, w/, "
    "as"
)
CONJUNCTIONS = _set(
    "and, or, but, except, unless, because, so, if, while, when, then, since, now, again, too, "
    "please, pls, lol"
)
NEGATIONS = _set("no, not, non, without, w/o, never, isn't, isnt, doesn't, don't")
# A word of the game that comes straight after one of these is part of a phrase.
BINDING = DETERMINERS | PREPOSITIONS | NEGATIONS | _set("take, takes, taking, lose, suffer, deals")
# The words that sentences are built with. A name that holds one may have run on.
STRUCTURE = (
    BINDING
    | CONJUNCTIONS
    | _set(
        "i, we, you, he, she, it, they, who, which, is, are, was, were, has, have, it's, "
        "he's, she's"
    )
)
RETAINERS = _set("retainer, henchman, hireling")
DESCRIBING = _set(
    "dead, old, young, evil, good, big, little, small, huge, giant, dark, black, white, red, "
    "loose, iron, steel, brass, bronze, copper, silver, gold, golden, wooden, stone, metal, "
    "rusty, heavy, broken, enemy, rival, drunk, fat, poor, pressure, floor, dinner, anchor, "
    "dungeon, next"
)
# In "the guard in chainmail", the armour is the guard's.
WEARERS = _set(
    "guard, knight, soldier, sentry, captain, sergeant, man, men, woman, women, guy, warrior, "
    "bandit, brigand, cultist, priest, lord, orc, goblin, hobgoblin, gnoll, bugbear, kobold, "
    "ogre, skeleton, zombie, wight, statue, corpse, body, figure, mercenary, patrol, watchman, "
    "someone"
)
TAKEN_OFF = _set(
    "no, without, w/o, not wearing, not in, took off, take off, taking off, out of, remove, "
    "removed, removing, left, leaving, dropped, ditched, shed, doffed, stripped off"
)
# Words that only join others. Alone they make no label.
FILLERS = _set(
    "a, an, the, and, with, w, w/, using, for, in, wearing, taking, spending, on, at, to, i, my, "
    "is, about, around, roughly, ~, +, &, /, check, roll, under, as, from, by, now, im, i'm, am, "
    "penalty, bonus"
)

_TRYING = (
    "to",
    "try to",
    "trying to",
    "attempt to",
    "try and",
    "will",
    "want to",
    "roll",
    "for",
    "any",
)
_BEING = _set("a, an, as, as a, as an, im a, im an, i'm a, i'm an, am a, am an, now a")
# With only these before it, a word of each kind still stands clear: "sneak in plate".
LINKS = {
    "class": _BEING,
    "race": _BEING,
    "level": _BEING | _set("at, am, im, i'm, my"),
    "armor": _set("in, wearing, with, w, w/, in my, wearing my, now in"),
    "task": frozenset(_TRYING),
    "finesse": frozenset((*_TRYING, "a", "make a", "the")),
    "attribute": _set("my, with, w, w/, on, use, roll, a, an, with my, vs"),
    "score": _set("my, with, w, w/, on, at, have, a, an"),
    "rung": _set("at, as, on, difficulty"),
    "niche": _set("as, it's, its, is"),
    "skill": _set("am, im, i'm"),
    "weapon": _set("a, my, with, with a, with my, w, w/"),
    "shield": _set("a, with, with a, w, w/"),
}
# These link whatever comes before them: "leap the pit on 4d6".
ENDING_LINKS = {
    "dice": _set("on, using, rolling"),
    "attribute": _set("using, under"),
    "edge": _set("with, w, w/, at, a, an"),
    "oil": _set("with, w, w/, some, the"),
    "care": _set("be, being"),
}
# Phrases that hold a word of the game and never mean it.
IDIOMS = _set(
    "take advantage, taking advantage, advantage of, take it easy, nice and easy, easy does it, "
    "trap door, trap doors, con man, con artist, or die, or death, or sleep, death knight, "
    "chain lightning, level ground, level head, hiding place, hiding spot, leather boots, "
    "plate of, chain of, ring of, dwarf made, stone block, stone wall"
)
# Names that are also everyday words. They count only with no prose on either side.
EVERYDAY = _set("his, will, stone, staff, standard, hold, magic, fall, fort, race, class, v")
# In "a charm spell" or "a poison trap", the other word is the threat.
GENERAL_THREATS = _set("spell, trap")
# What people say for a word of the game. These are always asked about.
NEAR_WORDS = {
    "hard": "difficult",
    "very hard": "very difficult",
    "trained": "skilled",
    "untrained": "unskilled",
    "turn": "turn undead",
    "quietly": "sneak",
    "quiet": "sneak",
    "silently": "sneak",
    "fists": "unarmed",
}
# Armours, classes and races that other games have.
OTHER_ARMOURS = _set(
    "splint, banded, brigandine, lamellar, breastplate, gambeson, padded, scalemail"
)
OTHER_CLASSES = _set(
    "acrobat, barbarian, bard, berserker, cavalier, illusionist, knight, necromancer, scout, "
    "shaman, sorcerer, specialist, warlock, witch"
)
OTHER_RACES = _set("half orc, gnome, orc, goblin, kobold, drow, duergar, tiefling, dragonborn")
CLASS_LETTERS = {"f": "fighter", "t": "thief", "c": "cleric", "m": "magic user"}
RACE_LETTERS = {"e": "elf", "d": "dwarf", "h": "halfling"}
SCORE_LETTERS = {"s": "str", "i": "int", "w": "wis", "d": "dex", "c": "con", "ch": "cha"}

# A number before one of these is an amount of something.
LENGTHS_AND_WEIGHTS = _set(
    "ft, foot, feet, footer, yd, yds, yard, yards, inch, inches, meter, meters, metre, metres, "
    "mile, miles, lb, lbs, pound, pounds, kg"
)
MEASURES = LENGTHS_AND_WEIGHTS | _set(
    "gp, sp, cp, gold, coins, hp, damage, dmg, points, times, round, rounds, squares, steps, "
    "more, x, %"
)
NUMBER_WORDS = {
    **ONE_TO_TEN,
    "eleven": 11,
    "twelve": 12,
    "fifteen": 15,
    "twenty": 20,
    "thirty": 30,
}
COUNTING_WORDS = NUMBER_WORDS.keys() - {"one"} | _set("twice, thrice, max, maximum, minimum")
SIGN_WORDS = {"plus": "+", "minus": "-", "bonus": "+", "penalty": "-"}
MULTIPLIERS = {
    **dict.fromkeys(("half", "halved", "halve"), "/2"),
    **dict.fromkeys(("double", "doubled", "crit", "critical"), "*2"),
    **dict.fromkeys(("triple", "tripled"), "*3"),
}

# Secrecy. These always ask for it, and the adjectives do unless they describe something.
SECRECY_ADVERBS = {
    **dict.fromkeys(
        _set("blindroll, blind roll, gm only, dm only, only gm, only dm, gm eyes only"), "blind"
    ),
    **dict.fromkeys(
        _set(
            "privately, secretly, in secret, gmroll, gm roll, secret roll, hidden roll, "
            "private roll, whisper to gm, whisper to dm, whisper to the gm, behind the screen"
        ),
        "private",
    ),
}
SECRECY_ADJECTIVES = _set("blind, private, secret, hidden")
FOR_THE_GM = _set("gm, dm, referee, ref, judge, warden, keeper, game master, dungeon master")
SECRECY_HINTS = FOR_THE_GM | _set(
    "blindly, whisper, whispered, eyes only, don't tell, dont tell, do not tell, don't show, "
    "dont show, hide this, hide it from, hide the roll, hide the result, shh, shhh, blnd, "
    "bilnd, blidn"
)
# Real words that lie near "secret" or "private".
NEAR_SECRECY = _set(
    "secrets, secrete, secretes, secreted, secretary, secure, securely, secured, sect, sects, "
    "serpent, privates, privateer, privateers, primate, pirate, pirates, privet, primarily"
)
# "go blind" may be what happens to the roller, and not how to roll.
STATE_VERBS = _set(
    "go, goes, going, be, am, is, im, i'm, struck, turn, fight, fighting, shooting, firing, "
    "running, while, vs, or, not, in"
)
HIDDEN_THINGS = _set(
    "door, passage, passageway, compartment, panel, room, chamber, stair, tunnel, entrance, exit, "
    "drawer, cache, stash, treasure, treasury, vault, chest, safe, trap, trapdoor, pit, lever, "
    "switch, catch, latch, lock, gate, hatch, needle, blade, dagger, message, path, way, thing, "
    "loot, alley, spot, corner, quarter, pocket, button, wire, enemy, enemie, foe"
)


# What can follow a word of secrecy that still stands alone, and an "as" that names nobody.
AFTER_SECRECY = PREPOSITIONS | CONJUNCTIONS | _set("check, roll, d, adv, dis")
AFTER_AS = DETERMINERS | _set(
    "i, we, he, she, it, they, you, if, usual, always, well, before, normal, possible, planned"
)


SHEET_FILLERS = FILLERS | _set(
    "now, set, has, have, he, she, got, change, swap, new, up, make, it, of, into, wears, put, "
    "go, goes, went, point, points, switch, upgrade, played, give, belongs, player"
)


# How a change to a sheet says which way a number goes, and which of two values is the old one.
DIRECTIONS = {
    **dict.fromkeys(
        _set(
            "increase, increased, raise, raised, add, gain, gains, gained, up, boost, bump, "
            "earned, found, heal, healed"
        ),
        "+",
    ),
    **dict.fromkeys(
        _set(
            "decrease, decreased, lower, lowered, reduce, reduced, subtract, lose, loses, lost, "
            "down, drop, drops, dropped, drain, drained, spend, spent, paid"
        ),
        "-",
    ),
}
BEFORE_NEW_VALUES = _set(">, →, to, for")
BEFORE_OLD_VALUES = _set("instead of, rather than, not, was, replaces, replacing")
