"""The names of chests and doors. What the GM has prepared is matched, but never shown."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.game.line import Line
from rules.text import limits
from rules.text.errors import Offer, Refusal
from rules.text.names import matching, name_key
from rules.text.phrasing import listed
from rules.text.typos import is_slip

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
_MANNER = re.compile(
    r"(?:^| )(?=(?:with|using|while|before|after|so) "
    r"|(?:again|once more|one more|please|very|now|for traps"
    r"|(?:quick|slow|quiet|gent|silent|cautious|swift|deft|soft|delicate)ly)\b)",
    re.IGNORECASE,
)


class Known(NamedTuple):
    """A thing's keys, as the GM and the players know it. The second is empty until it is tried."""

    key: str
    public_key: str
    public_name: str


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


def spellings(name: str) -> list[str]:
    """Give a name as typed and, as "pit trap" may be "pit", without a closing lock or trap."""
    return list(dict.fromkeys((name, _TRAILING_PART.sub("", name))))


def alike(name: str, keys: Iterable[str]) -> list[str]:
    """List the keys that hold all the words of a name, or whose words it holds."""
    words = set(name_key(name).split())
    return [key for key in keys if words <= set(key.split()) or words >= set(key.split())]


def find_thing(mention: Mention, line: Line, known: Sequence[Known]) -> Known | None:
    """Find the thing that a player means. Only names tried in public can cause a refusal."""
    public = [thing for thing in known if thing.public_key]
    for name in spellings(mention.name):
        key = name_key(name)
        if exact := [it for it in known if it.key == key] or [
            it for it in public if it.public_key == key
        ]:
            return exact[0]
        if mention.quoted:
            return None
        tried = matching(name, public, lambda thing: thing.public_key)
        if len(tried) > 1:
            names = [thing.public_name for thing in tried]
            raise Refusal(
                f"Which one: {listed(names, 'or', most=8)}?",
                *(_renamed(line, mention, name) for name in names[:4]),
                _as_new(line, mention),
            )
        if len(prepared := tried or matching(name, known, lambda thing: thing.key)) == 1:
            return prepared[0]
    for thing in public:
        if _is_slip(name_key(mention.name), thing.public_key):
            raise Refusal(
                f"Is “{mention.name}” the {thing.public_name}?",
                _renamed(line, mention, thing.public_name),
                _as_new(line, mention),
            )
    return None


def _is_slip(typed: str, known: str) -> bool:
    words = known.split()
    strange = [word for word in typed.split() if word not in words]
    if len(strange) != 1 or not strange[0].isalpha():
        return False
    return any(is_slip(strange[0], word) for word in words if word not in typed.split())


def _renamed(line: Line, mention: Mention, name: str) -> Offer:
    return Offer(line.text.replace(mention.name, f'"{name}"', 1), name)


def _as_new(line: Line, mention: Mention) -> Offer:
    return Offer(_renamed(line, mention, mention.name).line, "Another one")
