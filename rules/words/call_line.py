"""Words in a call that would hold for only some of those called."""

import re
from collections.abc import Iterator

from rules.game.house_rules import HouseRules
from rules.game.sheet import FIELD_NAMED, listed_as
from rules.text.errors import Refusal
from rules.text.names import singular
from rules.words.labels import as_a_label

_ASIDE = re.compile(r"\{.*?\}|\[.*?\]|#.*")
_CONDITION = re.compile(
    r"[-+][0-9]+ ((?:if|unless) [^,]*)|(?:^|, ?)((?:if|unless) [^,]*?) [-+][0-9]", re.IGNORECASE
)
# Where a class, a race or "retainers" would say whom the call, or its modifier, is for.
_PLACES_FOR_A_KIND = (
    r"(?<!search )(?<!look )(?<!listen )(?<!haggle )"
    r"\b(?:for|except|but|not|only|just) (?:the |all |any )?([\w-]++)(?!')",
    r"(?<!\bthe )(?<!\bvs )\b([\w-]+s) (?:get |have |at )?[-+][0-9]",
    r"[-+][0-9]+ to ([\w-]+)",
)


def ask_about_kinds(text: str, rules: HouseRules) -> None:
    """Ask about "dwarves +4", "-2 if in plate" and "except retainers"."""
    if words := next(_choosing_words(_ASIDE.sub("", text), rules), None):
        raise Refusal(
            f"A call is the same for all in it, so “{words}” cannot choose among them. Call them "
            "apart, with “for” or “except” and their names.",
            as_a_label(text, words),
        )


def _choosing_words(text: str, rules: HouseRules) -> Iterator[str]:
    yield from (found[1] or found[2] for found in _CONDITION.finditer(text))
    for place in _PLACES_FOR_A_KIND:
        for word in re.findall(place, text, re.IGNORECASE):
            one = singular(word.lower())
            if one in FIELD_NAMED["retainer"].spellings or listed_as(one, rules):
                yield word
