"""Finding the words that may be asking for a hidden roll."""

import re
from collections.abc import Iterator

from rules.text.typos import is_slip
from rules.words import english

_ASKING = (*english.SECRECY_ADVERBS, *english.SECRECY_ADJECTIVES, *english.SECRECY_HINTS)
# Most words fail on their first two letters, which spares trying each phrase.
_START = "".join(f"[{''.join(sorted({it[place] for it in _ASKING}))}]" for place in (0, 1))
_PHRASES = "|".join(it.replace(" ", "[ -]") for it in sorted(_ASKING, key=len, reverse=True))
SECRECY = rf"\b(?={_START})(?<!<@)(?P<secrecy>{_PHRASES})\b(?!'s)"
ANY_SECRECY = re.compile(SECRECY, re.IGNORECASE)
NEXT_WORD = re.compile(r"[ -]([^\W\d_]+)\b")
_LAST_WORDS = re.compile(r"(?:([\w']+) )?([\w']+) $")
_OFTEN_MISSPELT = ("secret", "secretly", "private", "privately")
_COULD_BE_ONE = re.compile(r"(?:s[ec]|p[ri])(?<!\w..)[a-z]{3,8}\b")


def word_of_secrecy(text: str) -> str | None:
    """Find the first word that may be asking for secrecy."""
    asking = (it[0] for it in ANY_SECRECY.finditer(text) if not describes_something(text, it))
    return next(asking, None) or next(misspelt_secrecy(text), None)


def misspelt_secrecy(text: str) -> Iterator[str]:
    """Yield words such as "secretely". A leak cannot be undone, so each is asked about."""
    for word in _COULD_BE_ONE.findall(text.lower()):
        is_real = word in _OFTEN_MISSPELT or word in english.NEAR_SECRECY
        if not is_real and any(is_slip(word, it) for it in _OFTEN_MISSPELT):
            yield word


def words_before(text: str, place: int) -> tuple[str, str]:
    found = _LAST_WORDS.search(text, max(0, place - 40), place)
    return ((found[1] or "").lower(), found[2].lower()) if found else ("", "")


def describes_something(text: str, found: re.Match[str]) -> bool:
    """Say whether this is "the blind beggar", "secret doors" or "vs the warden"."""
    if found[0].lower() in english.FOR_THE_GM:
        return not {"vs", "versus", "against"}.isdisjoint(words_before(text, found.start()))
    following = NEXT_WORD.match(text, found.end())
    if not following or found[0].lower() not in english.SECRECY_ADJECTIVES:
        return False
    before, after = words_before(text, found.start())[1], following[1].lower()
    if after in english.DETERMINERS or after in ("him", "it", "them"):
        return before == "to"
    if after in english.AFTER_SECRECY:
        return False
    if before in english.DETERMINERS or before.endswith("'s"):
        return True
    return found[0].lower() in ("secret", "hidden") and after.rstrip("s") in english.HIDDEN_THINGS
