"""Running the engine for one person at a keyboard, who has nobody to take turns with."""

from collections.abc import Callable
from typing import TypeVar

from bot.core.declarations import opens_form
from bot.core.engine import Engine
from bot.core.jobs import Done, NotReady
from bot.core.refusals import failure, half_done
from bot.core.reply import Reply
from bot.core.request import Request
from rules.text.errors import Refusal

T = TypeVar("T")


class DirectRunner:
    """Does everything here and now, though never a slow job within a transaction."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def run(self, request: Request) -> list[Reply]:
        """Give every part of the answer to a request, and never raise."""
        replies = []
        try:
            answer = self._engine.open_form if opens_form(request.action) else self._commit
            replies.append(_with_jobs(answer, request))
            while rest := self._rest_of(request, replies[-1]):
                replies.append(rest)
        except Exception as error:
            replies.append(failure(error, request.action))
        return replies

    def suggest(self, request: Request) -> list[str]:
        return _with_jobs(self._engine.suggest, request)

    def _commit(self, request: Request) -> Reply:
        with self._engine.database.writing() as db:
            db.mark()
            return self._engine.act(db, request)

    def _rest_of(self, request: Request, reply: Reply) -> Reply | None:
        if reply.next_step:
            try:
                with self._engine.database.writing() as db:
                    return reply.next_step(db)
            except Exception as error:
                raise half_done(error, request.action) from None
        return reply.later() if reply.later else None


def _with_jobs(attempt: Callable[[Request], T], request: Request) -> T:
    while True:
        try:
            return attempt(request)
        except NotReady as waiting:
            job = waiting.job
        try:
            request = request.with_done(Done(job, job(), None))
        except Refusal as refusal:
            request = request.with_done(Done(job, None, refusal))
