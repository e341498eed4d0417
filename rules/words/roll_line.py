"""The words of /roll that are not notation: secrecy, and the names of macros."""

import re
from collections.abc import Mapping

from rules.dice.parser import parse_dice
from rules.game.line import Secrecy
from rules.text import limits
from rules.text.errors import Offer, Refusal, inside_line
from rules.text.tidying import fold, tidy

# Labels are matched too, so that a word inside one is passed over.
_SECRECY = re.compile(
    r"\[[^\]]*\]|(?<![0-9])#.*|#(?![0-9(d]).*| ! .*|\bthe (?:blind|private) \w"
    r"|,? ?\b(blind|private)(?:ly)?\b",
    re.IGNORECASE,
)
_NOTATION = re.compile(r"[-+(]*(?:[0-9]|d[0-9%]|df\b|m(?:in|ax) ?\()", re.IGNORECASE)


def split_secrecy(text: str) -> tuple[str, Secrecy | None]:
    """Take "blind" or "private" out of a line."""
    said = {word.lower() for word in _SECRECY.findall(text) if word}
    if not said:
        return text, None
    if len(said) > 1:
        raise Refusal("“blind” and “private” contradict each other. Which is it?")
    rest = _SECRECY.sub(lambda found: "" if found[1] else found[0], text)
    return rest.strip(" ,"), "blind" if "blind" in said else "private"


def is_notation(text: str) -> bool:
    """Say whether a line starts as dice do, and not as a name."""
    return bool(_NOTATION.match(text))


def parse_macro(text: str) -> tuple[str, str]:
    """Split "long sword d20+3; d8" into a name and a roll that is known to parse."""
    text = tidy(text)
    starts = [
        at + 1 for at, mark in enumerate(text) if mark in " :=" and is_notation(text[at + 1 :])
    ]
    marked = [at for at in starts if re.search(r"(?<![<>=0-9])[:=] ?$", text[:at])]
    start = (marked or starts or [0])[0] if not is_notation(text) else 0
    name, roll = text[:start].strip(' :="'), text[start:]
    if not name or not re.fullmatch(r"[^\W\d_][\w' -]*", name) or split_secrecy(name)[1]:
        raise Refusal("Give a name in plain words, then the roll.", Offer("sword d20+3; d8"))
    notation, secrecy = split_secrecy(roll)
    with inside_line(before=f"{name} =", after=secrecy or ""):
        parse_dice(notation)
    return limits.short_name(name), roll


def expand_macro(text: str, macros: Mapping[str, str]) -> tuple[str, str] | None:
    """Give the name of the macro that starts a line, and its roll with the line's other words."""
    by_fold = {fold(name): name for name in macros}
    ends = [found.end() for found in re.finditer(r"[\w']+", text[: limits.NAME_LENGTH + 1])]
    end = next((end for end in ends[::-1] if fold(text[:end]) in by_fold), None)
    if end is None:
        return None
    name = by_fold[fold(text[:end])]
    roll, secrecy = split_secrecy(macros[name])
    more = text[end:].strip(" .,")
    first, *others = parse_dice(roll)
    if more and (first.note or ((others or first.comparison) and not more.startswith("#"))):
        raise Refusal(
            f"I can't tell where “{more}” goes in {name}. Type the roll out.", Offer(roll)
        )
    if re.match(r"[*/×÷]|x ?[0-9]", more):
        roll = f"({roll})"
    return name, f"{secrecy or ''} {roll} {more}".strip()
