"""Answering a request, within a transaction that its front end opens and commits."""

import os
import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.core import history, layout, mail, previews
from bot.core.context import Context, World
from bot.core.declarations import ACTIONS, COMMANDS, OBSOLETE, Command
from bot.core.meanings import Preview
from bot.core.prompts import ask_first, offer_buttons
from bot.core.questions import Trials
from bot.core.recent_lines import RecentLines
from bot.core.refusals import refused
from bot.core.reply import Reply
from bot.core.request import Request
from bot.core.rulebook import Rulebook
from bot.core.scope import with_players_mentioned
from bot.storage import housekeeping
from bot.storage.connection import Db
from bot.storage.database import Database
from bot.storage.recording import Recording
from bot.storage.trouble import StorageTrouble
from rules.dice.source import DiceSource, FairDice
from rules.house.files import RuleFiles
from rules.text import limits
from rules.text.errors import Offer, Refusal
from rules.text.tidying import tidy, visible
from rules.words.completion import completions


class Engine:
    """The whole bot, without a front end. Its methods block."""

    def __init__(
        self,
        database: Database,
        host_rules: RuleFiles,
        dice: DiceSource | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.database, self.dice = database, dice or FairDice(os.urandom)
        self._world = World(database, Rulebook(host_rules), self.dice, RecentLines())
        self._clock = clock

    def now(self) -> int:
        """Give the time in seconds."""
        return int(self._clock())

    def _context(self, db: Db, request: Request, writing: bool) -> Context:
        return Context(self._world, db, request, self.now(), writing)

    def act(self, db: Db, request: Request) -> Reply:
        """Act on a request, in a transaction that has just been marked.

        One that was acted on before gets an empty reply. On any exception, such as NotReady, the
        caller must roll back.
        """
        try:
            return self._act(db, request)
        except Refusal as refusal:
            db.start_over()
            return _fitted(self._refuse(db, request, refusal))

    def _act(self, db: Db, request: Request) -> Reply:
        if not (action := ACTIONS.get(request.action)):
            raise Refusal(OBSOLETE)
        words = limits.short_line(request.words)
        if not words.isprintable():
            words = visible(words)
        context = self._context(db, request, writing=True)
        if not housekeeping.first_time(db, request.id, context.now):
            return Reply()
        if request.upload_question:
            action.who(context)
            return ask_first(context, request.upload_question, "Import", words, confirms=False)
        is_typed = isinstance(action, Command) and action.option == "words"
        words = with_players_mentioned(context, words) if is_typed else words
        recording = Recording(db)
        reply = _fitted(action.run(context, words))
        history.record(context, recording, reply)
        if is_typed and context.has_rolled:
            context.recent_lines.add(request.person.id, context.game_if_any, action.name, words)
        return mail.queued(context, reply) if request.keeps_mail else reply

    def _refuse(self, db: Db, request: Request, refusal: Refusal) -> Reply:
        """Word a refusal or a preview, or settle a doubt."""
        if refusal.typed:
            request = replace(request, action=refusal.typed[0], words=refusal.typed[1])
        command = request.action if request.action in COMMANDS else ""
        is_a_question = any(it.label and (it.command or command) for it in refusal.offers)
        if not (is_a_question or command):
            return refused(refusal, command)
        try:
            context = self._context(db, request, writing=True)
        except Refusal:
            return refused(refusal, command)  # it is not known which game this is
        if isinstance(refusal, Preview):
            return previews.shown(context, refusal, command)
        settled = Trials(context).weigh(refusal, command) if is_a_question else refusal
        if isinstance(settled, Offer):
            return self.act(db, replace(request, action=settled.command, words=settled.line))
        ready = [offer for offer in settled.offers if offer.label]
        buttons = offer_buttons(context, ready) if ready else []
        return refused(settled, command, [*buttons, *previews.edit_buttons(context)])

    def open_form(self, request: Request) -> Reply:
        """Answer a button that opens a form. It only reads, so it need not wait for the writer."""
        with self.database.reading() as db:
            context = self._context(db, request, writing=False)
            return ACTIONS[request.action].run(context, visible(request.words))

    def suggest(self, request: Request) -> list[str]:
        """Offer the line as typed, so that the first choice changes nothing, then its endings."""
        command, typed = COMMANDS[request.action], visible(request.words)
        phrases, examples = self._phrases(command, request, typed)
        endings = completions(typed, phrases)
        examples = () if endings or typed.strip() else examples
        return [line for line in dict.fromkeys([tidy(typed), *endings, *examples]) if line]

    def _phrases(
        self, command: Command, request: Request, typed: str
    ) -> tuple[list[str], Sequence[str]]:
        """Give what may come next in a line, and the command's examples in this game."""
        if not command.complete:
            return [], command.examples
        try:
            with self.database.reading() as db:
                context = self._context(db, request, writing=False)
                if context.game_if_any:
                    command.who(context)
                if typed.strip():
                    return list(command.complete(context, typed)), ()
                person, game = request.person.id, context.game_if_any
                if recent := context.recent_lines.of(person, game, command.name):
                    return [], recent
                return list(command.complete(context, typed)), command.examples_in(context.rules)
        except (Refusal, StorageTrouble):
            return [], command.examples


def _fitted(reply: Reply) -> Reply:
    if not any(message.controls for message in reply.messages):
        return reply
    messages = (part for message in reply.messages for part in layout.fitted(message))
    return replace(reply, messages=tuple(messages))
