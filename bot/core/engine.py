"""Running a request: one transaction, committed before anything is sent."""

import logging
import os
import time
from collections.abc import Callable
from dataclasses import replace

from bot.actions import suggestions
from bot.actions.routes import ACTIONS, COMMAND_ACTIONS, OPENS_A_FORM, UPLOAD_READERS
from bot.core import mail
from bot.core.context import Context, MembershipUnknown
from bot.core.prompts import offer_buttons
from bot.core.refusals import apology, refused
from bot.core.reply import Reply
from bot.core.request import Request, upload_text
from bot.core.rulebook import Rulebook
from bot.storage import housekeeping
from bot.storage.database import CommitInDoubt, Database, Db, StorageTrouble
from rules.dice.source import DiceSource, FairDice
from rules.house.layers import House
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.tidying import visible

_log = logging.getLogger("rollunder")


class Engine:
    """The whole bot, without a front end. Its methods block, and never raise for a request."""

    def __init__(
        self,
        database: Database,
        host_rules: House,
        dice: DiceSource | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.database = database
        self.rulebook = Rulebook(host_rules)
        self.dice = dice or FairDice(os.urandom)
        self._clock = clock

    def now(self) -> int:
        """Give the time in seconds."""
        return int(self._clock())

    def _context(self, db: Db, request: Request, writing: bool) -> Context:
        return Context(
            db, self.database.url, request, self.rulebook, self.dice, self.now(), writing
        )

    def run(self, request: Request) -> Reply:
        """Act on a request. One that has been acted on before gets an empty reply."""
        try:
            try:
                return self._act(request)
            except StorageTrouble:
                raise
            except MembershipUnknown as unknown:
                return Reply(needs_member_of=unknown.server)
            except Refusal as refusal:
                return self._refuse(request, refusal)
        except StorageTrouble as trouble:
            _log.error("%s", trouble.message)
            if isinstance(trouble, CommitInDoubt):
                return refused(
                    Refusal(
                        "I lost my records just as I saved that. Look in /log show before trying "
                        "again."
                    )
                )
            return refused(
                Refusal(
                    "I cannot reach my records just now, so nothing was rolled or changed. "
                    "Try again in a moment; if it lasts, ask the host to run rollunder doctor."
                )
            )
        except Exception as error:
            return apology(error, request.action)

    def _act(self, request: Request) -> Reply:
        if request.action not in ACTIONS:
            raise Refusal("That button no longer does anything.")
        if len(request.words) > limits.LINE_LENGTH:
            raise Refusal(
                f"A line can have {limits.LINE_LENGTH:,} characters, and this has "
                f"{len(request.words):,}."
            )
        if isinstance(request.parsed, Exception):
            raise request.parsed
        action = ACTIONS[request.action]
        if not request.words.isprintable():
            request = replace(request, words=visible(request.words))
        if request.action in OPENS_A_FORM:
            with self.database.reading() as db:
                return action(self._context(db, request, writing=False), request)
        with self.database.writing() as db:
            context = self._context(db, request, writing=True)
            if not housekeeping.first_time(db, request.id, context.now):
                return Reply()
            reply = action(context, request)
            return mail.queued(context, reply) if request.keeps_mail else reply

    def _refuse(self, request: Request, refusal: Refusal) -> Reply:
        command = request.action if request.action in COMMAND_ACTIONS else ""
        if not any(offer.label and (offer.command or command) for offer in refusal.offers):
            return refused(refusal, command)
        with self.database.writing() as db:
            buttons = offer_buttons(
                self._context(db, request, writing=True), refusal.offers, command
            )
        return refused(refusal, command, buttons)

    def with_upload(self, request: Request, content: bytes) -> Request:
        """Parse a request's file outside the writer's queue. Any fault is raised by `run`."""
        try:
            request = replace(request, upload=upload_text(content))
            with self.database.reading() as db:
                context = self._context(db, request, writing=False)
                return replace(request, parsed=UPLOAD_READERS[request.action](context, request))
        except Exception as error:
            return replace(request, parsed=error)

    def suggest(self, request: Request) -> list[str]:
        """Finish a line that is being typed."""
        try:
            with self.database.reading() as db:
                request = replace(request, words=visible(request.words))
                return suggestions.suggest(self._context(db, request, writing=False), request)
        except Refusal:
            return []
