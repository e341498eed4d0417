"""The words of /award: gold, XP or both, and whom they are for."""

import re
from typing import NamedTuple

from rules.game.house_rules import HouseRules
from rules.text import limits
from rules.text.errors import Offer, Refusal, inside_line
from rules.text.tidying import tidy
from rules.words.labels import as_a_label, unmarked
from rules.words.name_lists import NameList, check_together, names_at, split_called
from rules.words.shared import CharacterNames, read_shared
from rules.words.takes import TAKES
from rules.words.vocabulary import vocabulary_of

_NUMBER = r"[0-9]{1,3}(?:[,. ][0-9]{3})+(?![0-9])|[0-9]{1,9}"
_UNIT = r"gp|gold(?: pieces)?|xp|exp(?:erience)?"
_AMOUNT = re.compile(
    rf"(?<![\w.-])(?:(?P<number>{_NUMBER}) ?(?P<unit>{_UNIT})\b"
    rf"|(?P<first>{_UNIT}):? (?P<second>{_NUMBER})\b)",
    re.IGNORECASE,
)
_NO_XP = re.compile(r"\b(?:no|without|not? for) (?:xp|exp(?:erience)?)\b", re.IGNORECASE)
_XP_ONLY = re.compile(r"\b(?:xp only|(?:only|in|worth of) xp)\b", re.IGNORECASE)
_LOOSE_NUMBER = re.compile(r"(?P<number>[-+]?[0-9][\w.,]*(?: [a-z]p\b)?)(?P<things> [a-z]{2,}s\b)?")
_BEFORE_NAMES = re.compile(r"(?:^|,|\b(?:for|with)) ?$", re.IGNORECASE)
_A_PORTION = re.compile(  # in the same clause, as in "half a share for"
    r"\b(?:none|nothing|nil|zero|not?|half|quarter|third|double|twice|less)\b[^,]*$", re.IGNORECASE
)
_AWARDS = range(1, 10**8)


class Award(NamedTuple):
    gold: int
    xp: int
    is_for_each: bool
    who: NameList
    label: str
    gold_is_xp: bool


def read_award(text: str, rules: HouseRules, characters: CharacterNames, known: list[str]) -> Award:
    vocabulary = vocabulary_of(rules)
    shared = read_shared(text, TAKES["award"], vocabulary)
    words, totals = tidy(shared.body.replace("\0", " ")), {"gold": 0, "xp": 0}
    _ask_whose_xp(shared.text, characters)
    words, no_xp = _NO_XP.subn("", words)
    for found in _AMOUNT.finditer(words):
        unit = "gold" if (found["unit"] or found["first"])[0] in "gG" else "xp"
        amount = int(re.sub(r"\D", "", found["number"] or found["second"]))
        totals[unit] += limits.within(amount, _AWARDS, "An award")
    amounts = ", ".join(found[0] for found in _AMOUNT.finditer(words))
    rest = _with_for(tidy(_AMOUNT.sub("", words)).replace(" ,", ","), characters)
    if loose := _LOOSE_NUMBER.search(unmarked(rest)):
        raise _number_with_no_unit(loose, shared.text)
    if totals["gold"] and not totals["xp"] and (only := _XP_ONLY.search(rest)):
        raise Refusal(f"Gold would be paid out too, so “{only[0]}” cannot hold. Give it in xp.")
    if not amounts:
        raise Refusal("Say how much is shared out.", Offer("600 gp"), Offer("300 xp"))
    if no_xp and totals["xp"]:
        raise Refusal("That gives XP, and says no XP. Award the gold and the XP on two lines.")
    rest, each = re.subn(r"(?i)\b(?:each|apiece)\b", "", rest)
    with inside_line(before=f"{amounts}{' each' * bool(each)}{' no xp' * bool(no_xp)},"):
        label, who = split_called(tidy(rest), characters, known, vocabulary)
        _ask_if_only_mentioned(tidy(rest).strip(" ,"), who)
    check_together(who, words)
    label = re.sub(r"(?i)^(?:and\b|[ ,&])+|[{}]", "", label)
    label = " · ".join(filter(None, (label, shared.label)))
    return Award(totals["gold"], totals["xp"], bool(each), who, label, gold_is_xp=not no_xp)


def _with_for(words: str, characters: CharacterNames) -> str:
    """Write "for" in place of the other words that can come before the names."""

    def link(found: re.Match[str]) -> str:
        who = names_at(words, found.end(), characters)
        return "for " if found[1] or who.names or who.people else found[0]

    return re.sub(r"(?i)\b(?:(to)|among|amongst|between) ", link, words)


def _number_with_no_unit(loose: re.Match[str], text: str) -> Refusal:
    number = loose["number"]
    if number.startswith("-"):
        return Refusal("An award cannot be negative. Use /undo, or /char set Hilda, xp -100.")
    if loose["things"]:
        is_a_price = re.search(r"(?i)\b(?:each|apiece)\b", text)
        label = as_a_label(text, loose[0], "That is the total")
        return Refusal(
            f"I do not multiply by “{loose[0]}”. Give the total.", *([] if is_a_price else [label])
        )
    alone = re.compile(rf"(?i)(?<![\w,.]){re.escape(number)}(?![0-9]| ?(?:{_UNIT}))")
    units = ("gp", "xp") if number.replace(",", "").isdecimal() else ()
    return Refusal(
        f"Is “{number}” gold or XP? Give it in gp or xp, or put it after a #.",
        *(Offer(alone.sub(rf"\g<0> {it}", text, 1), it) for it in units),
    )


def _ask_whose_xp(text: str, characters: CharacterNames) -> None:
    """Ask about "300 gp, no xp for Wat", which would give Wat all the gold."""
    said = re.search(rf"(?i){_NO_XP.pattern}(?= (?:for|to) )", text)
    who = names_at(text, text.index(" ", said.end() + 1) + 1, characters) if said else NameList()
    if said and not (who.is_empty or who.is_everyone):
        raise Refusal(
            f"A line's figures hold for everyone in it. Is this one for {who.text} alone?",
            Offer(f"{text[: said.end()]},{text[said.end() :]}", f"Only {who.text}", quiet=True),
        )


def _ask_if_only_mentioned(words: str, who: NameList) -> None:
    """Ask about "for rescuing Odo" and "none for Odo", which would give Odo everything."""
    if who.is_empty or who.is_everyone or who.is_left_out:
        return
    before, _, after = words.partition(who.text)
    is_first = _BEFORE_NAMES.search(before) and not _A_PORTION.search(before)
    if not (is_first and re.match(r"(?i) ?(?:$|[,:(]|for\b|only\b)", after)):
        raise Refusal(
            f"Is this for {who.text} alone?",
            Offer(f"{{{words}}}", "Share it", quiet=True),
            Offer(f"for {who.text}, {{{words}}}", f"Only {who.text}", quiet=True),
            Offer(f"except {who.text}, {{{words}}}", f"All but {who.text}", quiet=True),
        )
