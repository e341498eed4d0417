"""How much one command may ask for."""

from rules.text.errors import Offer, Refusal

LINE_LENGTH = 1_000
NAME_LENGTH = 80
NAME_SHOWN = 32  # in a list of many names
CHOICES = 25  # that autocomplete offers
ATTRIBUTE = range(1, 100)
LEVEL = range(100)
MODIFIER = range(-99, 100)
ITEMS = 20
LADDER_DICE = range(1, 21)
CONTEST_ROUNDS = 100
LONGEST_ATTEMPT = 24 * 60 * 60

DICE_IN_TERM = 1_000
DICE_THROWN = 10_000
SIDES = 1_000_000
REPEATS = 100
NESTING = 20
NUMBER = 1_000_000_000

UPLOAD_BYTES = 256 * 1024
CHARACTERS = 100
CHARACTERS_IN_GAME = 10_000
RULE_NAMES = 1_200
RULE_FAULTS = 50  # that are looked for in one file
PARTY_ROWS = 1_000
MACROS = 100
LOCKS_AND_TRAPS = 2_000
GAMES = 100
BINDINGS = 1_000  # of channels to games, in one server
GMS = 25
READERS_CHECKED = 100  # against a GM channel, each with a question to Discord
TURNS_IN_TOWN = range(1, 100_001)
TURNS = range(1, 145)
TURNS_AT_ONCE = 1_000  # that a declared time can come to, where a turn is short
LIGHTS = 20
FOES = 30
NAMES_IN_A_LINE = 30
TABLE_ROLLS = 100
DRAWN_TEXT = 10_000  # of tables' entries, in one command
MONSTERS = 50  # in one fight
MONSTERS_KNOWN = 500
ATTACKS = 12  # of one monster


def within(value: int, allowed: range, what: str, *offers: Offer) -> int:
    """Return the value, or refuse it and name the range."""
    if value not in allowed:
        shown = str(value) if abs(value) <= NUMBER else "that"
        raise Refusal(f"{what} must be from {allowed[0]} to {allowed[-1]}, not {shown}.", *offers)
    return value


def short_name(name: str) -> str:
    """Return a name that is fit to store, or refuse it."""
    if len(name) > NAME_LENGTH:
        raise Refusal(f"A name can have {NAME_LENGTH} characters, and this has {len(name)}.")
    return name


def short_line(line: str) -> str:
    """Return a line that is short enough to read, or refuse it."""
    if len(line) > LINE_LENGTH:
        raise Refusal(f"A line can have {LINE_LENGTH:,} characters, and this has {len(line):,}.")
    return line
