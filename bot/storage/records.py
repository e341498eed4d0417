"""What is stored besides the rules' own values. Changing a field here changes the stored format."""

from dataclasses import field
from typing import Literal, TypeAlias

from rules.game.check import Check
from rules.game.finesse import Verdict
from rules.game.line import Secrecy
from rules.game.monsters import Group
from rules.game.sheet import Sheet
from rules.text.values import frozen

# GMs see all but a "copy", which is one player's lesser view of an entry that they have whole.
Visibility: TypeAlias = Literal["table", "player", "gm", "copy"]
Tone: TypeAlias = Literal["plain", "success", "failure", "secret", "warning"]
ButtonStyle: TypeAlias = Literal["secondary", "primary", "danger"]


@frozen
class Server:
    """A Discord server, or the terminal's table."""

    id: str
    default_game: str
    rules_revision: str | None = None
    gm_role: str | None = None
    bindings: dict[str, str] = field(default_factory=dict)  # channel or category -> game


@frozen
class Character:
    """A sheet and whose it is."""

    id: str
    player: str
    player_name: str
    active: bool
    sheet: Sheet
    is_npc: bool = False  # made by or for a GM, so it stays out of the party when they step down


@frozen
class Entry:
    """A line of the log."""

    player: str | None
    who: str
    command: str
    summary: str
    visibility: Visibility = "table"
    subject: str = ""
    label: str = ""
    working: str = ""
    dice: str = ""
    total: str = ""  # text, since a roll's total can outgrow any integer column
    target: int | None = None
    success: bool | None = None
    d20s: str | None = None  # the faces of the d20s that the bot threw in public
    call: str | None = None
    at: int = 0
    is_undone: bool = False
    # The ids, between spaces, of the players and characters whom it names, where `player` does not
    # say. An entry from before format 0003 has None.
    involves: str | None = ""


@frozen
class Petition:
    """A line that waits for the GM's word before it is run."""

    command: str
    words: str
    player: str
    player_name: str
    character: str | None
    is_public: bool  # whether the table knows that it waits
    topic: str
    answers: tuple[str, ...]  # one for each of its buttons
    said: dict[str, str]  # the GM's earlier answers, by topic


@frozen
class Secret:
    """A hidden result. Its texts are in markup."""

    id: str
    game: str
    source: str  # what the GM button names: the request that made it, or a /call
    channel: str
    player: str | None
    title: str
    roll: str = ""
    roll_was_hidden: bool = True
    asides: tuple[str, ...] = ()  # for the GM alone, even once this is revealed
    verdict: Verdict | None = None
    words: str = ""  # the GM's own, as plain text
    settled: str | None = None
    at: int = 0
    # What Reveal and Whisper tell, where that is less than the title and the roll.
    told_title: str | None = None
    told_roll: str | None = None
    headline: str = ""  # for the inbox, where that is less than the roll's first line
    is_shared: bool = False  # it names more than one roller
    # A feature's own buttons: each a label, an action, and what follows this id in its argument.
    buttons: tuple[tuple[str, str, str], ...] = ()
    things: tuple[str, ...] = ()  # what those buttons concern: locks' keys, or stat lines
    petition: Petition | None = None
    is_confided: bool = False  # a player's whisper, which no slip of the thumb may publish
    involves: tuple[str, ...] | None = None  # as for an Entry

    @property
    def is_open(self) -> bool:
        """Say whether this can still be told: it waits, or it is hidden and needs no decision."""
        is_hidden_record = self.settled == "noted" and self.roll_was_hidden and bool(self.roll)
        return (not self.settled or is_hidden_record) and not (self.petition or self.is_confided)

    @property
    def blocks_play(self) -> bool:
        """Say whether a player, a lock or a trap is held up until this is settled."""
        verdict = self.verdict
        has_effect = verdict and (verdict.thing or verdict.damage_dealt)
        is_pending = verdict and (self.roll_was_hidden or verdict.rolled != "success")
        return bool(self.petition or (has_effect and is_pending))


@frozen
class Prompt:
    """Lines that a person can run with one press."""

    player: str
    choices: tuple[tuple[str, str], ...]  # a command and its words
    upload: str | None = None
    confirms: bool = False
    reusable: bool = False


@frozen
class Call:
    """A roll that the GM has asked everyone for. The rolls themselves are in the log."""

    words: str
    save: bool
    secrecy: Secrecy | None
    heading: str
    notes: tuple[str, ...] = ()
    closed: bool = False
    # Set for a call on some of the party, and once someone who rolled has been erased.
    only_characters: tuple[str, ...] | None = None
    called: tuple[str, ...] = ()  # the characters in the party when it was made
    rolled: tuple[str, ...] = ()
    caller: str | None = None
    damage: tuple[int, int] | None = None  # to those who fail, and to those who succeed


@frozen
class Side:
    """One side of a contest. It has no check until its player has answered."""

    name: str
    player: str | None
    check: Check | None = None
    was_asked: bool = False  # mentioned, and not just rolled for


@frozen
class Contest:
    """A contest that waits for an answer or for its next round."""

    words: str
    starter: str
    sides: tuple[Side, Side]
    rounds: int = 0
    by_gm: bool = False

    @property
    def checks(self) -> tuple[Check, Check]:
        """Give both sides' checks, once both have answered."""
        first, second = (side.check for side in self.sides)
        assert first and second
        return first, second


@frozen
class Letter:
    """A GM's words for one player, in markup."""

    player: str
    text: str


@frozen
class Fight:
    """Who rolls initiative, the round that was last rolled, and any monsters. Blows are logged."""

    each: bool
    foes: tuple[str, ...]  # those that are only names
    label: str
    round: int = 1
    groups: tuple[Group, ...] = ()
    # By character: the group and the number that they last fought, and their attacks this round.
    engaged: dict[str, tuple[int, int]] = field(default_factory=dict)
    swings: dict[str, int] = field(default_factory=dict)
    monsters_have_acted: bool = False


@frozen
class MailControl:
    """A button, or a row or a menu of them, in a message that is due."""

    kind: Literal["button", "row", "menu", "beside"]
    buttons: tuple[tuple[str, str, str, ButtonStyle], ...]  # label, action, argument and style
    text: str = ""  # a menu's placeholder, or the passage that a button stands beside


@frozen
class Mail:
    """A message that is due outside any interaction: to a channel, or else by DM."""

    text: str
    tone: Tone
    controls: tuple[MailControl, ...]
    brief: str = ""
    ping: tuple[str, ...] = ()
    channel: str | None = None
    people: tuple[str, ...] = ()
    gms_only: bool = False


@frozen
class Action:
    """Something that changed a game, as /undo knows it. Its texts are in markup."""

    id: str  # of its request
    player: str
    by_gm: bool
    threw_dice: bool
    deed: str  # the command, or what the button did
    gist: str  # the first line of its answer
    seen: str  # the first line that was sent to the table, if any was
    channel: str
    at: int
    pressed: tuple[str, str] | None = None  # a button's action and its first argument
    touched: tuple[str, ...] = ()  # what a later action must leave alone, for this to stand apart
    logged: tuple[int, ...] = ()  # the numbers of its first and last entries in the log
    retold_by: tuple[str, ...] = ()  # later requests that posted `seen` again
    lost_by: tuple[str, ...] = ()  # those requests, or its own, whose post never arrived
    involves: tuple[str, ...] = ()  # the players and characters whom its entries name

    @property
    def requests(self) -> tuple[str, ...]:
        """List the requests whose messages tell of this."""
        return (self.id, *self.retold_by)

    @property
    def never_arrived(self) -> bool:
        """Say whether the table was to hear of this, and did not."""
        return set(self.requests) <= set(self.lost_by)
