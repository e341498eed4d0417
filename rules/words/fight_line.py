"""The words of /fight that bring no new monster: its end, morale, and monsters that leave."""

import re
from typing import Literal, NamedTuple

from rules.text.errors import Offer, Refusal
from rules.text.tidying import fold
from rules.words import english
from rules.words.secrecy_words import word_of_secrecy


class Order(NamedTuple):
    kind: Literal["end", "forget", "morale", "leave", "join"]
    names: str = ""


_ENDING = ("end", "over", "stop", "done", "finish", "end fight", "ends")
_JOINING = re.compile(r"^(?:(?:add|start|with|vs\.?|against|also|another) )+", re.IGNORECASE)
_LEAVING = r"flees?|fled|runs?(?: away| off)?|leaves?|surrenders?|remove"


def read_order(text: str) -> Order:
    words = text.strip(" .!")
    if fold(words) in _ENDING:
        return Order("end")
    if found := re.fullmatch(r"(?i)forget (.+)", words):
        return Order("forget", found[1])
    # "ghouls morale 9" gives a figure, and asks for no roll.
    if found := re.fullmatch(r"(?i)(?:roll )?morale(?: for)?(\D.*|)|(\D+) morale", words):
        return Order("morale", found[1] or found[2] or "")
    if found := re.fullmatch(
        rf"(?i)(?:{_LEAVING})( [^:;]{{1,60}}|)|([^:;]{{1,60}}) (?:{_LEAVING})", words
    ):
        return Order("leave", found[1] or found[2] or "")
    if said := re.match(r"(?i)publicly\b,? ", text):
        return Order("join", text[said.end() :])
    _refuse_secrecy(text)
    return Order("join", _JOINING.sub("", text.strip()))


def _refuse_secrecy(text: str) -> None:
    """Refuse "secretly" anywhere, and "blind" or "hidden" unless it is in a name or a stat line."""
    word = word_of_secrecy(text)
    if word and word.lower() in english.SECRECY_ADJECTIVES:
        stands_apart = re.search(rf"^{word}(?:,| [0-9])|[0-9,)] {word}$", text.strip())
        word = word if stands_apart else None
    if word:
        raise Refusal(
            f"The table sees a fight's card, so “{word}” cannot hide it.",
            Offer(f"publicly, {text}", "Post the card", quiet=True),
        )
