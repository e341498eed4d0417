"""Telling what kind of roll a line is, for the commands that take more than one kind."""

import re
from itertools import pairwise

from rules.game.house_rules import HouseRules
from rules.text.tidying import tidy
from rules.words.phrases import phrases
from rules.words.vocabulary import vocabulary_of


def split_kind(text: str, kinds: tuple[str, ...]) -> tuple[str | None, str]:
    """Take a leading command, such as "save" or "/check", off a line."""
    text = tidy(text)
    named = re.match(rf"(?:a |an |/)?({'|'.join(kinds)})s?\b[ :,]*", text, re.IGNORECASE)
    return (named[1].lower(), text[named.end() :]) if named else (None, text)


def implied_kind(text: str, rules: HouseRules) -> str | None:
    """Say whether a line with no command reads as a "check", a "save" or neither."""
    as_check, as_save = (
        phrases(text, vocabulary_of(rules), mode, ()) for mode in ("check", "save")
    )
    tasks = {word[2:] for word in as_check if word.kind == "task"}
    threats = {word[2:] for word in as_save if word.kind == "threat"}
    opposed = any((one.kind, two.kind) == ("versus", "threat") for one, two in pairwise(as_save))
    says_so = any(
        word[:2] in (("word", "save"), ("word", "saves"), ("word", "saving")) for word in as_save
    )
    # A word that is both, as "poison" is, is far more often the threat.
    if opposed or says_so or (threats and tasks <= threats):
        return "save"
    return "check" if tasks or any(word.kind == "attribute" for word in as_check) else None


def has_two_sides(text: str, rules: HouseRules) -> bool:
    """Say whether a line has an attribute on each side of "vs", as only a contest does."""
    kinds = [word.kind for word in phrases(text, vocabulary_of(rules), "check", ())]
    if kinds.count("versus") != 1 or "hd" in kinds:
        return False
    return all(
        "attribute" in side
        for side in (kinds[: kinds.index("versus")], kinds[kinds.index("versus") :])
    )
