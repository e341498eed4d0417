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
        if words := _choosing_words(clause, rules):
            raise Refusal(
                f"A call is the same for all in it, so “{words}” cannot choose among them. Call "
                "them apart, with “for” or “except” and their names.",
                Offer(text.replace(words, f"{{{words}}}", 1), "It is only a label"),
            )


def _choosing_words(clause: str, rules: HouseRules) -> str:
    """Give the words of a clause that single some characters out, if any do."""
    has_a_modifier = bool(_MODIFIER.search(clause))
    if has_a_modifier and (condition := _CONDITION.search(clause)):
        return _MODIFIER.split(condition[0])[0].strip()
    for word in re.finditer(r"[\w-]+", clause):
        before = clause[: word.start()]
        if not _is_a_kind(word[0], rules) or _OPPOSING.search(before):
            continue
        is_plural = word[0] != singular(word[0])
        if _CHOOSING.search(before) or (has_a_modifier and is_plural):
            return word[0]
    return ""


def _is_a_kind(word: str, rules: HouseRules) -> bool:
    one = singular(word.lower())
    return one in FIELD_NAMED["retainer"].spellings or bool(listed_as(one, rules))
