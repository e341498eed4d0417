"""Words in a call that would hold for only some of those called."""

import re

from rules.game.house_rules import HouseRules
from rules.game.sheet import FIELD_NAMED, listed_as
from rules.text.errors import Offer, Refusal
from rules.text.names import singular

_ASIDE = re.compile(r"\{.*?\}|\[.*?\]|#.*")
_MODIFIER = re.compile(r"(?<!\w)[-+] ?[0-9]")
_CONDITION = re.compile(r"\b(?:if|unless)\b.*", re.IGNORECASE)
_CHOOSING = re.compile(r"\b(?:for|except|but|not|only|just) (?:the |all |any )?$", re.IGNORECASE)
_OPPOSING = re.compile(r"\b(?:vs\.?|against) (?:\S+ )?$", re.IGNORECASE)


def ask_about_kinds(text: str, rules: HouseRules) -> None:
    """Ask about "dwarves +4", "-2 if in plate" and "except retainers"."""
    for clause in _ASIDE.sub("", text).split(","):
        has_a_modifier = bool(_MODIFIER.search(clause))
        kinds = (
            word[0]
            for word in re.finditer(r"[\w-]+", clause)
            if _is_a_kind(word[0], rules)
            and not _OPPOSING.search(before := clause[: word.start()])
            and (_CHOOSING.search(before) or (has_a_modifier and word[0] != singular(word[0])))
        )
        condition = _CONDITION.search(clause) if has_a_modifier else None
        if words := _MODIFIER.split(condition[0])[0].strip() if condition else next(kinds, ""):
            raise Refusal(
                f"A call is the same for all in it, so “{words}” cannot choose among them. Call "
                "them apart, with “for” or “except” and their names.",
                Offer(text.replace(words, f"{{{words}}}", 1), "It is only a label"),
            )


def _is_a_kind(word: str, rules: HouseRules) -> bool:
    one = singular(word.lower())
    return one in FIELD_NAMED["retainer"].spellings or bool(listed_as(one, rules))
