"""The words of /table: a name, any modifiers, and a label."""

import re
from collections.abc import Sequence

from rules.text import limits
from rules.text.errors import Offer, Refusal
from rules.text.names import matching, name_key
from rules.text.phrasing import closest, did_you_mean
from rules.text.typos import HOW_TO_HIDE, SECRET_WORDS, is_slip

_MODIFIER = re.compile(r"(?:(?<![0-9])-|\+) ?[0-9]{1,9}\b")


def read_table_line(text: str, names: Sequence[str]) -> tuple[str, int, str]:
    """Give the table's name, the modifier and the label."""
    line, _, label = (part.strip(" ,.") for part in text.partition("#"))
    # A name that is spelled out keeps its own numbers, as "level-2 monsters" does.
    own = max((len(it) for it in names if re.match(rf"{re.escape(it)}\b", line.lower())), default=0)
    modifier = sum(int(it.replace(" ", "")) for it in _MODIFIER.findall(line, own))
    words = (line[:own] + _MODIFIER.sub(" ", line[own:])).split()
    tail = (f" {modifier:+}" if modifier else "") + (f" # {label}" if label else "")
    for length in range(min(len(words), 12), 0, -1):
        if len(found := matching(" ".join(words[:length]), names, name_key)) == 1:
            break
    else:
        wanted = " ".join(words)
        if not wanted:
            raise Refusal(f"Name a table. {did_you_mean('', names)}") from None
        guess = closest(wanted, names)
        raise Refusal(
            f"“{wanted}” names no one table that you can roll on. {did_you_mean(wanted, names)}",
            *([Offer(guess + tail, guess)] if guess else []),
        )
    extra = " ".join(words[length:])
    if extra.lower() in SECRET_WORDS or any(
        is_slip(extra.lower(), it) for it in ("blind", "private")
    ):
        raise Refusal(
            f"“{extra}” would not hide this roll. {HOW_TO_HIDE}",
            Offer(f"{found[0]} blind{tail}", "blind"),
        )
    if re.search(r"[0-9]", extra):
        raise Refusal(
            f"I can't tell what “{extra}” is for. Write a modifier as +1, and a label after #."
        )
    limits.within(modifier, limits.MODIFIER, "A modifier")
    return found[0], modifier, " · ".join(filter(None, (extra, label)))
