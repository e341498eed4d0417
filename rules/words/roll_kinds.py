"""Telling what kind of roll a line is, for the commands that take more than one kind."""

import re
from itertools import pairwise

from rules.game.house_rules import HouseRules
from rules.text.tidying import tidy
from rules.text.tokens import Word
from rules.words.check_line import CheckLine, SaveLine
from rules.words.phrases import find_phrases
from rules.words.reading import Reading
from rules.words.scope import Scope
from rules.words.takes import Takes

_PUBLIC = re.compile(r"^public(?:ly)?,? |,? (?:in )?public(?:ly)?\.?$", re.IGNORECASE)
_TASK_AND_NOT_COMMAND = re.compile(r"pick pockets?\b", re.IGNORECASE)
_POCKETS = re.compile(
    r"^(?:\S+ ){0,3}?(?:'s |his |her |their )pockets?\b"
    r"|(?<![\w\"])(?:pick )?pocket(?:s\b|(?= *$| (?:vs|of|as|dex)\b))",
    re.IGNORECASE,
)


def skimmed(text: str, kind: str, rules: HouseRules) -> Reading:
    """Find a line's vocabulary and no more, which asks nothing and refuses nothing."""
    reading = Reading(text, Takes(), Scope(rules))
    reading.takes = (SaveLine if kind == "save" else CheckLine).takes
    find_phrases(reading)
    return reading


def split_public(text: str) -> tuple[str, bool]:
    """Take "public" off either end of a line."""
    words, mark, label = tidy(text).partition(" #")
    words, found = _PUBLIC.subn("", words)
    return f"{words}{mark}{label}", bool(found)


def split_kind(text: str, kinds: tuple[str, ...]) -> tuple[str | None, str]:
    """Take a leading command, such as "save" or "/check", off a line."""
    text = tidy(text)
    if _TASK_AND_NOT_COMMAND.match(text):
        return "check", text
    lead_in = (
        r"(?:(?:everyone|everybody|all),? )?(?:(?:make|roll|for) (?=a|sav|check))?(?:a |an |/)?"
    )
    named = re.match(rf"{lead_in}({'|'.join(kinds)})s?\b[ :,]*", text, re.IGNORECASE)
    return (named[1].lower(), text[named.end() :]) if named else (None, text)


def as_pick_pockets(text: str) -> str | None:
    """Give the check that "/pick pockets" means, if the line is that."""
    if '"' in text or not (found := _POCKETS.search(text.partition("#")[0])):
        return None
    if found[0].lower().startswith(("pocket", "pick")):
        return _POCKETS.sub("pick pockets", text, count=1)
    return f"pick pockets, {text}"


def implied_kind(text: str, rules: HouseRules) -> str | None:
    """Say whether a line with no command reads as a "check", a "save" or neither."""
    as_check, as_save = (skimmed(text, command, rules).words for command in ("check", "save"))
    tasks = {word.start for word in as_check if word.kind == "task"}
    threats = {word.start for word in as_save if word.kind == "threat"}
    has_attribute = any(word.kind == "attribute" for word in as_check)
    opposed = any((one.kind, two.kind) == ("versus", "threat") for one, two in pairwise(as_save))
    says_so = any(it.kind == "word" and it.value in ("save", "saves", "saving") for it in as_save)
    # A word that is both, as "poison" is, is far more often the threat.
    if says_so or (opposed and not tasks - threats):
        return "save"
    if threats and tasks <= threats and not (has_attribute and _is_all_prose(as_save)):
        return "save"
    return "check" if tasks or has_attribute else None


def _is_all_prose(words: list[Word]) -> bool:
    """Say whether each threat comes after other words, as in "dex to dodge the trap"."""
    return (
        all(one.kind == "word" for one, two in pairwise(words) if two.kind == "threat")
        and words[0].kind != "threat"
    )


def dice_are_a_check(text: str, rules: HouseRules) -> str | None:
    """Give the kind of "4d6 dex 12" or "12 dex". In "2d6 poison" the word is only a note."""
    kind = implied_kind(text, rules)
    kinds = {word.kind for word in skimmed(text, "save", rules).words}
    return kind if kind == "check" or kinds & {"versus", "level"} else None


def has_two_sides(text: str, rules: HouseRules) -> bool:
    """Say whether a line has an attribute on each side of "vs", as only a contest does."""
    kinds = [word.kind for word in skimmed(text, "check", rules).words]
    if kinds.count("versus") != 1 or "hd" in kinds:
        return False
    at = kinds.index("versus")
    return "attribute" in kinds[:at] and "attribute" in kinds[at:]
