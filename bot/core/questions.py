"""Trying each answer to a question before it is asked.

Every offered line is run with spare dice and then rolled back. So a button that could not work is
never shown, each shows what it would roll, and readings that would roll alike need no question.
"""

import os
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from bot.core.context import Context, WatchedDice
from bot.core.declarations import COMMANDS
from bot.core.jobs import NotReady
from bot.core.meanings import Preview
from rules.dice.source import FairDice
from rules.text.errors import Contradiction, Doubt, Offer, Refusal
from rules.text.phrasing import clipped

# Past either bound, offers are shown untried: the characters of their lines, and the rows read.
_MOST_TEXT, _LEAST_LINE, _MOST_ROWS = 2_000, 30, 15_000
_LONGEST_LABEL = 22  # before what it would roll


class _Trial(NamedTuple):
    offer: Offer
    outlook: str = ""
    refusal: Refusal | None = None
    was_run: bool = True

    @property
    def cause(self) -> str:
        return self.refusal.message if self.refusal else ""

    @property
    def works(self) -> bool:
        """Say whether this rolls, or at least leads to another question."""
        return not self.refusal or any(offer.label for offer in self.refusal.offers)


class Trials:
    """The trials for one request."""

    def __init__(self, context: Context) -> None:
        self._context, self._dice = context, WatchedDice(FairDice(os.urandom))
        self._left = _MOST_TEXT - len(context.request.words)
        self._most_rows = context.db.rows_read + _MOST_ROWS
        context.db.mark()

    def weigh(self, refusal: Refusal, command: str) -> Refusal | Offer:
        """Give the question to ask, with only the offers that work, or else the line to run."""
        settled = self._weigh(refusal, command, (self._context.request.words,))
        return settled.refusal or settled.offer

    def obstacle_to(self, offer: Offer) -> Refusal | None:
        """Give the refusal that a line would meet, unless that is only another question."""
        trial = self._try(offer, (offer.line,))
        return None if trial.works else trial.refusal

    def _weigh(self, refusal: Refusal, command: str, seen: tuple[str, ...]) -> _Trial:
        offers = [replace(it, command=it.command or command) for it in refusal.offers]
        fresh = [it for it in offers if it.label and (it.line not in seen or it.command != command)]
        trials = [self._try(offer, seen) for offer in fresh]
        working = [it for it in trials if it.works and it.cause != refusal.message]
        can_settle = isinstance(refusal, Doubt) and trials and all(it.was_run for it in trials)
        if isinstance(refusal, Contradiction) and len(working) < len(trials):
            can_settle = not working
        if can_settle and (len(working) <= 1 or _roll_alike(working)):
            return (working or trials)[0]
        if not working and len(trials) > 1 and len({it.cause for it in trials}) == 1:
            return trials[0]  # every answer would meet the same refusal, so give that now
        patterns = [offer for offer in offers if not offer.label]
        return _Trial(Offer(""), refusal=Refusal(refusal.message, *_labelled(working), *patterns))

    def _try(self, offer: Offer, seen: tuple[str, ...]) -> _Trial:
        self._left -= max(len(offer.line), _LEAST_LINE)
        if self._left < 0 or self._context.db.rows_read > self._most_rows:
            return _Trial(offer, was_run=False)
        context = copy(self._context)
        context.request = replace(context.request, action=offer.command, words=offer.line)
        context.dice, context.is_trial = self._dice, True
        try:
            return _Trial(offer, COMMANDS[offer.command].run(context, offer.line).outlook)
        except Preview:
            return _Trial(offer)
        except Refusal as raised:
            refusal = raised
        except NotReady:
            return _Trial(offer, was_run=False)  # too slow to be worth trying
        finally:
            context.db.start_over()
        if not isinstance(refusal, Doubt) and len(seen) > 4:
            return _Trial(offer, refusal=refusal)
        further = self._weigh(refusal, offer.command, (*seen, offer.line))
        if further.refusal:
            return _Trial(offer, refusal=further.refusal)
        return further._replace(
            offer=replace(offer, line=further.offer.line, command=further.offer.command)
        )


def _roll_alike(trials: list[_Trial]) -> bool:
    first = trials[0].outlook if trials else ""
    return bool(first) and all(trial.outlook == first for trial in trials)


def _labelled(trials: list[_Trial]) -> list[Offer]:
    """Put what each offer would roll on its button, where that tells them apart."""
    if _roll_alike(trials) and (len(trials) > 1 or trials[0].offer.quiet):
        return [trial.offer for trial in trials]
    return [
        replace(offer, label=f"{clipped(offer.label, _LONGEST_LABEL)} · {outlook}")
        if outlook and outlook != offer.label
        else offer
        for offer, outlook, *_ in trials
    ]
