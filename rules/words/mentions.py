"""Options that name one person, role or channel."""

import re

from rules.text.errors import Refusal
from rules.text.tidying import fold
from rules.text.tokens import MENTION


def person_in(words: str) -> str:
    """Give the id of the person mentioned."""
    return _id_in(words, MENTION, "Name one person, with @.")


def role_in(words: str) -> str | None:
    """Give the id of the role mentioned, or None for "none"."""
    if fold(words) == "none":
        return None
    return _id_in(words, r"<@&?([^\s<>@&:]+)>", "Name one role, other than @everyone.")


def channel_in(words: str) -> str | None:
    """Give the id of the channel mentioned, or None for "none"."""
    if fold(words) == "none":
        return None
    return _id_in(words, r"<?#([\w-]{1,32})>?", "Name one channel, with #.")


def _id_in(words: str, pattern: str, refusal: str) -> str:
    if found := re.fullmatch(pattern, words.strip()):
        return found[1]
    raise Refusal(refusal)
