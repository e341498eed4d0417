"""A roll as a feature describes it to `publish`."""

from collections.abc import Callable
from typing import Literal

from bot.core.actor import Actor
from bot.core.reply import Button, Tone
from bot.storage.records import Entry
from rules.game.finesse import Verdict
from rules.game.line import Secrecy
from rules.text.values import frozen


@frozen
class Sight:
    """What a reader may know of a roll, besides its result."""

    names: tuple[str, ...]  # one for each roller
    words: bool  # the label, the notes, and the working that the typed words make


@frozen
class Account:
    """A roll, told at one sight."""

    title: str
    text: str
    entries: tuple[Entry, ...]
    blind_text: str = ""  # the same without its result
    tone: Tone = "plain"
    brief: str = ""
    headline: str = ""  # its one line in the inbox, or in a call's hidden result


@frozen
class GmPart:
    """What comes with a roll for the GMs alone."""

    verdict: Verdict | None = None
    asides: tuple[str, ...] = ()
    entries: tuple[Entry, ...] = ()
    needs_settling: bool | None = None  # unless said, only a player's blind roll does
    is_news: bool = False  # the GMs are sent it, even if it needs no settling
    finding: str = ""  # what Reveal tells in place of the roll
    buttons: tuple[tuple[str, str, str], ...] = ()  # as a Secret keeps them
    things: tuple[str, ...] = ()
    is_expected: bool = True  # whether the table can tell that the GMs have something to read


@frozen
class Roll:
    """A roll that has been made, and that nobody has seen yet."""

    rollers: tuple[Actor, ...]
    account: Account | Callable[[Sight], Account]  # the whole one, or one for either sight
    secrecy: Secrecy | Literal["gm only"] | None = None  # "gm only" leaves no trace at the table
    author: str | None = None  # who worded it, if not the caller
    by_gm: bool = False  # a GM worded it earlier, whatever they are now
    readers: tuple[str, ...] | None = None  # who is answered, if not just the caller
    buttons: tuple[Button, ...] = ()
    news: str = ""  # what the table hears in any case, such as the time that passed
    notice: str = ""  # what the table hears of a hidden roll, if more than that one was made
    call: str | None = None  # the card that shows it, in place of a message of its own
    has_own_message: bool = False  # as well as its place on that card
    gm_part: GmPart | None = None
    others: tuple[Actor, ...] = ()  # whom its words name, besides the rollers

    @property
    def named(self) -> tuple[Actor, ...]:
        return self.rollers + self.others
