"""Reading a typed line before its handler runs: it is read whole, or else shown first."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from bot.core.access import Who
from bot.core.context import Context
from bot.core.markup import code
from bot.core.reply import Reply
from bot.core.scope import scope_of
from rules.text.errors import Offer, Refusal
from rules.words.grammar import Grammar, Understood
from rules.words.reader import reads_back, understand
from rules.words.scope import Scope

# Says what a line would do, in the game's terms. It changes nothing and throws no dice.
Describe: TypeAlias = Callable[[Context, Any], str]
_MOST_READINGS = 8


class Meaning(NamedTuple):
    """One grammar of a command, with its handler and whoever may use it."""

    grammar: type[Grammar]
    handler: Callable[[Context, Any], Reply]
    who: Who
    describe: Describe | None


class Preview(Refusal):
    """A line that was not read whole. Unlike a Doubt, it is shown even if it has only one reading.

    Each offer is a plain line, whose label says what it would do.
    """

    def __init__(self, unused: str, *offers: Offer) -> None:
        super().__init__("I am not sure that I have read this right.", *offers)
        self.unused = unused


def meaning(
    *, who: Who, preview: Describe | None = None
) -> Callable[[Callable[..., Reply]], Meaning]:
    """Declare a further meaning of a command. The handler's second parameter gives its grammar."""

    def declare(handler: Callable[..., Reply]) -> Meaning:
        _context, line = inspect.signature(handler).parameters.values()
        return Meaning(line.annotation, handler, who, preview)

    return declare


class _Read(NamedTuple):
    meaning: Meaning
    understood: Understood[Any]


def answer(context: Context, meanings: Sequence[Meaning], words: str) -> Reply:
    """Run a line, or raise a Preview of it."""
    best, *ties = _likeliest(context, meanings, words)
    if best.understood.is_whole and not ties:
        return best.meaning.handler(context, best.understood.literal)
    lines = [(meant, line) for meant, it in (best, *ties) for line in it.readings]
    outcomes: dict[str, Grammar] = {}  # by what they would do, so that no two are alike
    refusals: list[tuple[Grammar, Refusal]] = []
    for meant, line in lines[:_MOST_READINGS]:
        try:
            outcomes.setdefault(_described(context, meant, line), line)
        except Refusal as refusal:
            refusals.append((line, refusal))
    literal = best.understood.literal
    if literal and len(outcomes) == (0 if any(it == literal for it, _ in refusals) else 1):
        return best.meaning.handler(context, literal)
    if not outcomes:
        raise refusals[0][1]
    scope, shown = scope_of(context), [*outcomes.items(), *_with_a_label(best, outcomes)]
    if not (offers := [Offer(it.plain(), text) for text, it in shown if reads_back(it, scope)]):
        raise Refusal("I cannot tell which words belong together. Part them with commas.")
    raise Preview(best.understood.unused, *offers)


def _with_a_label(best: _Read, outcomes: dict[str, Grammar]) -> list[tuple[str, Grammar]]:
    """Offer to keep the words that were not used, where they would be dropped."""
    text, line = next(iter(outcomes.items()))
    if not (best.understood.unused and line.leftovers == "preview" and line.keeps_a_label):
        return []
    label = " · ".join(filter(None, (best.understood.unused, line.label)))
    return [(text, replace(line, label=label))]


def describe(context: Context, meanings: Sequence[Meaning], words: str) -> str:
    """Say what a plain line would do now."""
    meant, understood = _likeliest(context, meanings, words)[0]
    return _described(context, meant, understood.readings[0])


def _described(context: Context, meant: Meaning, line: Grammar) -> str:
    return (
        meant.describe(context, line) if meant.describe else code(replace(line, label="").plain())
    )


def _likeliest(context: Context, meanings: Sequence[Meaning], words: str) -> list[_Read]:
    """Give the meaning that reads a line whole, or else those that use most of its words."""
    scope, first = scope_of(context), meanings[0]
    if len(meanings) == 1 and (understood := understand(first.grammar, words, scope)):
        return [_Read(first, understood)]
    possible = [it for it in meanings if it.grammar.may_be(words, scope)]
    allowed = [it for it in possible if _may_use(context, it)]
    found, refusals = _read(allowed, words, scope)
    if whole := [it for it in found if it.understood.is_whole and not it.understood.unused]:
        return whole[:1]
    if not any(it.understood.literal for it in found):
        # Tell a player that a line is for the GM, and not that it has words left over.
        forbidden = [it for it in possible if it not in allowed]
        meant = [it.meaning for it in _read(forbidden, words, scope)[0] if it.understood.is_whole]
        for each in meant if found or refusals else forbidden:
            each.who(context)
    if refusals:
        raise refusals[-1]
    if not found:
        raise Refusal("I cannot tell what that asks for. /help shows what this command takes.")
    most = max(it.understood.used for it in found)
    return [it for it in found if it.understood.used == most]


def _read(
    meanings: Sequence[Meaning], words: str, scope: Scope
) -> tuple[list[_Read], list[Refusal]]:
    found, refusals = [], []
    for meant in meanings:
        try:
            if understood := understand(meant.grammar, words, scope):
                found.append(_Read(meant, understood))
        except Refusal as refusal:
            refusals.append(refusal)
    return found, refusals


def _may_use(context: Context, meant: Meaning) -> bool:
    try:
        meant.who(context)
    except Refusal:
        return False
    return True
