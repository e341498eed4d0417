"""The words of /roll and /macro that are not notation."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from rules.dice.notes import bracketed
from rules.dice.parser import parse_dice
from rules.dice.tree import Statement
from rules.game.house_rules import HouseRules
from rules.text import limits
from rules.text.errors import Doubt, Offer, Refusal, inside_line
from rules.text.phrasing import clipped, closest
from rules.text.tidying import fold, tidy
from rules.words import english
from rules.words.roll_kinds import implied_kind
from rules.words.scope import Scope
from rules.words.shared import Shared, read_shared
from rules.words.takes import Takes

_NOTATION = re.compile(
    r"[-+(]*(?:[0-9]|[dwk][0-9]|d%|df\b|percentile|(?:min|max|floor|ceil|round) ?\()", re.IGNORECASE
)
_DICE_IN_PROSE = re.compile(
    r"\b[0-9]*d ?[0-9%].*?(?= [a-z]{2}| #|$)|\b[0-9]-in-[0-9]+|\bpercentile\b", re.IGNORECASE
)
_ROLL_THEN_NAME = re.compile(r"(?P<roll>[0-9]*d[0-9].*?) (?:as|called|named) (?P<name>.+)", re.I)
_ANOTHER_BOTS_COMMAND = re.compile(r"^[/!.](?:roll|r) ", re.IGNORECASE)
_A_ROLL = Takes(secrecy=True, roller=True, mention=True)
_MACRO_NAME = re.compile(r"[^\W\d_][\w' -]*")


class RollLine(NamedTuple):
    """A line of /roll, with any macro expanded."""

    macro: str
    statements: tuple[Statement, ...]
    shared: Shared
    notation: str  # which anyone can roll again as it stands


def is_notation(text: str) -> bool:
    """Say whether a line starts as dice do, and not as a name."""
    return bool(_NOTATION.match(text))


def read_roll(text: str, scope: Scope, macros: Callable[[], Mapping[str, str]]) -> RollLine:
    """Read dice notation or a macro. `macros` is called only if the line may name one."""
    rules, shared = scope.rules, read_shared(text, _A_ROLL, scope)
    words, name = _ANOTHER_BOTS_COMMAND.sub("", shared.rest_with_label), ""
    # A correction must never turn a secret roll into a public one.
    with inside_line(before=shared.taken):
        if not is_notation(words):
            name, words = expand_macro(words, macros()) or _not_a_roll(words, rules, macros())
    if name:
        # A macro can have its own secrecy, which a typed word overrules.
        own = read_shared(words if shared.secrecy else f"{shared.taken}{words}", _A_ROLL, scope)
        words = own.rest_with_label
        if not shared.secrecy:
            shared = own
    with inside_line(before=shared.taken):
        statements = parse_dice(words)
    for note in (it.note[2:] for it in statements if it.note.startswith("- ")):
        if fold(note) in map(fold, macros()) and f"[- {note}]" not in words:
            raise Refusal(f"A macro cannot be subtracted. Type the dice of “{note}” instead.")
    return RollLine(name, statements, shared, f"publicly, {words}" if shared.is_public else words)


def _not_a_roll(words: str, rules: HouseRules, macros: Mapping[str, str]) -> tuple[str, str]:
    if not words:
        raise Refusal("Say what to roll.", Offer("2d6+1"))
    message = f"“{clipped(words, 40)}” starts with neither dice nor the name of a macro."
    if dice := _DICE_IN_PROSE.search(words):
        before, after = words[: dice.start()].strip(" ,:"), words[dice.end() :]
        *others, last = before.split() or [""]
        if last.lower() in english.NUMBER_WORDS and dice[0][0] in "dD":  # "two d6"
            counted = f"{' '.join(others)} {english.NUMBER_WORDS[last.lower()]}{dice[0]}{after}"
            raise Doubt(message, Offer(counted.strip(), "Roll that"))
        if before.lower() in english.FILLERS or before.lower() == "r":
            before = ""
        moved = tidy(f"{dice[0].replace('d ', 'd')} {before}{after}")
        if before.lower() in ("p", "h", "s", "gr"):  # other bots hide a roll with these
            raise Refusal(
                message, Offer(f"private, {moved}", "Private"), Offer(moved, "Roll in public")
            )
        raise Doubt(message, Offer(moved, f"Roll {dice[0]}"))
    guess = closest(words, macros)
    offers = [Offer(guess, guess)] if guess else []
    if kind := implied_kind(words, rules):
        offers.append(Offer(words, f"Make it a {kind}", command=kind))
    raise Refusal(
        message,
        *offers,
        *(
            Offer(f"{die} {bracketed(words)}", die, quiet=True)
            for die in ("d20", "d6")
            if not offers
        ),
    )


def parse_macro(text: str, rules: HouseRules) -> tuple[str, str]:
    """Split "long sword d20+3; d8" into a name and a roll that is known to parse."""
    shared = read_shared(text, Takes(secrecy=True), Scope(rules))
    text = shared.rest_with_label
    if backwards := _ROLL_THEN_NAME.fullmatch(text):
        text = f"{backwards['name']} = {backwards['roll']}"
    starts = [at + 1 for at, mark in enumerate(text) if mark == " " and is_notation(text[at + 1 :])]
    marked = re.match(r"[^:=<>#]*(?<![0-9])[:=] ?", text)
    start = marked.end() if marked else starts[0] if starts and not is_notation(text) else 0
    name, roll = text[:start].strip(' :="'), text[start:]
    if not _MACRO_NAME.fullmatch(name):
        raise Refusal("Give a name in plain words, then the roll.", Offer("sword d20+3; d8"))
    with inside_line(before=f"{shared.taken}{name} ="):
        parse_dice(roll)
    return limits.short_name(name), shared.taken + roll


def split_own(text: str) -> tuple[str, bool]:
    """Take "my" off the front of a macro's line."""
    text = tidy(text)
    return (text[3:], True) if text.lower().startswith("my ") else (text, False)


def expand_macro(text: str, macros: Mapping[str, str]) -> tuple[str, str] | None:
    """Give the name of the macro that starts a line, and its roll with the line's other words."""
    by_fold = {fold(name): name for name in macros}
    ends = [found.end() for found in re.finditer(r"[\w']+", text[: limits.NAME_LENGTH + 1])]
    end = next((end for end in ends[::-1] if fold(text[:end]) in by_fold), None)
    if end is None:
        return None
    name, more = by_fold[fold(text[:end])], text[end:].strip(" .,")
    roll, mark, label = macros[name].partition(" #")
    if not more or more.startswith("#"):
        return name, f"{roll} # {label} {more[1:]}" if mark or more else roll
    parts = [part.strip() for part in roll.split(";")]
    if len(parts) > 1 and re.match(r"[-+*/×÷]|x ?[0-9]|(?:adv|dis)", more):
        choices = (
            Offer("; ".join([*parts[:at], _with_more(part, more), *parts[at + 1 :]]), f"On {part}")
            for at, part in enumerate(parts[:10])
        )
        raise Refusal(f"Which roll of {name} does “{more}” go with?", *choices)
    return name, "; ".join([*parts[:-1], _with_more(parts[-1], more)]) + mark + label


def _with_more(roll: str, more: str) -> str:
    """Put further words where they count: before the roll's comparison and its note."""
    if not re.match(r"[-+*/×÷<>=]|x ?[0-9]|(?:adv|dis)", more):
        return f"{roll} {more}"
    found = re.search(r" ?[<>=]| (?!adv|dis)[^\W\d_]{2,}(?![0-9])|$", roll)
    assert found
    dice, rest = roll[: found.start()], roll[found.start() :]
    return f"({dice}) {more}{rest}" if more[0] in "*/×÷x" else f"{dice} {more}{rest}"
