"""The names of chests and doors. What the GM has prepared is matched, but never shown."""

import re
from collections.abc import Container, Iterable
from itertools import count
from typing import NamedTuple

from rules.game.line import Line
from rules.text import limits
from rules.text.errors import Offer, Refusal
from rules.text.names import name_key
from rules.text.typos import slips_among
from rules.words import english
from rules.words.labels import unmarked

_VERBS = re.compile(
    r"(?:(?:i|we) )?(?:(?:try|attempt) (?:to )?)?(?:(?:pick|open|unlock|disarm|remove)(?: |$))?",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(
    r"(?:(?:(?:the|a|an|this|that) )?(?:locks?|traps?)(?: (?:on|of|in|at|to)\b ?|$))?"
    r"(?:(?:on |at )?(?:the|this|that) (?=\S))?",
    re.IGNORECASE,
)
_TRAILING_PART = re.compile(r"(?:'s)? (?:lock|trap)$", re.IGNORECASE)
_ANOTHER = re.compile(r" *(?:another|a different|a second)\b(?! (?:try|go|attempt)\b),? *", re.I)
# "The padlock on the iron chest" is the chest, but "the door by the iron chest" is not.
_SET_APART = (english.PREPOSITIONS | english.NEGATIONS | {"and", "or", "other"}) - {"on", "of"}
_PARTS = ("lock", "locks", "trap", "traps")
_SEARCHED = re.compile(r"^(?:on|in|at|around) | ?\bfor traps\b", re.IGNORECASE)
_MANNER = re.compile(
    r"(?:^| )(?=(?:with|using|while|before|after|so) "
    r"|(?:again|once more|one more|please|very|now|for traps"
    r"|(?:quick|slow|quiet|gent|silent|cautious|swift|deft|soft|delicate)ly)\b)",
    re.IGNORECASE,
)


class Known(NamedTuple):
    """A thing's names. It has a public one once it is met: shown, or tried in public."""

    key: str
    public_key: str
    public_name: str
    is_prepared: bool
    nicknames: tuple[str, ...] | None

    @property
    def is_unmet(self) -> bool:
        return self.is_prepared and not self.public_key

    @property
    def players_keys(self) -> tuple[str, ...]:
        """List the names that the table has for this."""
        return (*(self.nicknames or ()), self.public_key) if self.public_key else ()


class Mention(NamedTuple):
    """How a line names a thing. An empty name stands alone."""

    name: str
    manner: str = ""
    quoted: bool = False


def bare_name(typed: str) -> str:
    """Take "the lock on the" off the front of a name."""
    return _LEAD_IN.sub("", typed, count=1)


def mention_in(typed: str) -> Mention:
    """Separate a thing's name from "the lock on" before it and "with my picks" after it."""
    if typed.startswith('"'):
        return Mention(limits.short_name(typed.strip('" ')), quoted=True)
    name, *manner = _MANNER.split(typed, maxsplit=1)
    name = bare_name(_VERBS.sub("", name, count=1))
    if name.lower() in ("it", "this", "that"):
        raise Refusal(f"Name the thing in place of “{name}”, so that I can tell which it is.")
    if not name_key(name):
        name, manner = "", [name, *manner]
    return Mention(limits.short_name(name), " ".join(manner).strip())


def searched_in(line: Line) -> Mention | None:
    """Return the thing that a search's words name, if they name any."""
    words = line.label.partition(" · ")[0]
    name = bare_name(_SEARCHED.sub("", words)).strip()
    return Mention(name[: limits.NAME_LENGTH]) if name_key(name) else None


def shown_in(words: str) -> Mention:
    """Read the name of a thing to show."""
    name = bare_name(words).replace('"', "").strip(" .,")
    if not name_key(name):
        raise Refusal("Name what the party sees.", Offer("oak door"))
    return Mention(limits.short_name(name), quoted=words.startswith('"'))


def spellings(name: str) -> list[str]:
    """Return a name as typed and, as "pit trap" may be "pit", without a closing lock or trap."""
    return list(dict.fromkeys((name, _TRAILING_PART.sub("", name))))


def split_another(text: str) -> tuple[str, bool]:
    """Take the "another" of "another door" off the front of a line."""
    found = _ANOTHER.match(text)
    return (text[found.end() :], True) if found else (text, False)


def likeliest(name: str, known: Iterable[Known]) -> list[Known]:
    """List the things that share a word with a name, or nearly do, the closest first."""
    typed = [word for word in name_key(name).split() if word not in english.BINDING]

    words_of = {it: set(f"{it.key} {it.public_key}".split()) for it in known}
    every = sorted(set().union(*words_of.values()))
    alike = [{it, *(every[place] for place in slips_among(it, every))} for it in typed[:8]]

    def shared(thing: Known) -> int:
        return sum(not words_of[thing].isdisjoint(words) for words in alike)

    scored = [(-shared(it), not it.is_unmet, it.key, it) for it in words_of]
    return [thing for score, _, _, thing in sorted(scored) if score]


def named_whole(mention: Mention, known: Iterable[Known]) -> tuple[Known, str] | None:
    """Find the one thing whose whole name a mention holds, and that name. The longest wins."""
    exact = {name_key(it) for it in spellings(mention.name)}
    exact.add(name_key(f"{mention.name} {mention.manner}"))
    typed, found = name_key(mention.name), []
    for thing in known:
        # On a tie, the players' own words for a thing beat the GM's name for another.
        names = [(2, it) for it in thing.nicknames or ()] + [(1, thing.public_key), (0, thing.key)]
        for rank, name in names:
            # A player's "door" says too little to be taken for the "north door".
            says_enough = " " in name or (thing.is_prepared and name == thing.key)
            is_inside = says_enough and not mention.quoted and stands_in(typed, name)
            if name and (name in exact or is_inside):
                found.append(((name.count(" "), name in exact, rank), thing, name))
    best = max((order for order, _, _ in found), default=None)
    winners = {thing: name for order, thing, name in found if order == best}
    return winners.popitem() if len(winners) == 1 else None


def stands_in(typed: str, name: str) -> bool:
    """Return whether words hold a name, but not as "door 2" or "door behind the altar" do."""
    before, found, after = f" {typed} ".partition(f" {name} ")
    is_something_else = not _SET_APART.isdisjoint(before.split())
    is_one_of_two = after[:1].isdigit() or after.startswith(("and ", "or "))
    return bool(found) and not (is_something_else or is_one_of_two)


def names_a_met_thing(text: str, known: Iterable[Known]) -> bool:
    """Return whether a line, but for its label, has the "chest" of an "iron chest" that is met."""
    typed = set(name_key(unmarked(text).partition("#")[0]).split()) - english.BINDING
    for name in (key for thing in known for key in thing.players_keys):
        words = [word for word in name.split() if word.isalpha() and word not in _PARTS]
        if words and words[-1] in typed:
            return True
    return False


def numbered(name: str, taken: Container[str]) -> str:
    """Return a name, with a number after it if its key is taken."""
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(it for it in names if name_key(it) not in taken)
