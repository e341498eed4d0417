"""The three queues: the writer, a reader, and the workers. Each has its turns and its deadline."""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from functools import partial
from typing import Any, TypeVar

from bot.core.declarations import opens_form
from bot.core.engine import Engine
from bot.core.jobs import Done, Job, NotReady
from bot.core.refusals import half_done, too_busy
from bot.core.reply import Reply
from bot.core.request import Request
from bot.core.uploads import is_plain_utf8, with_upload
from bot.queues.backlog import Backlog
from bot.queues.threads import DatabaseThread
from bot.queues.turns import Stopwatch, Turns
from bot.queues.workers import Workers
from bot.queues.writer import Writer
from bot.storage.connection import Db
from rules.text.errors import Refusal

T = TypeVar("T")
# How long a request may wait for each queue, in seconds.
_WRITER_PATIENCE, _READER_PATIENCE, _WORKERS_PATIENCE = 8, 2, 30
_MOST_JOBS = 8  # a command needs two or three, unless others keep changing what it works on


class Runner:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._writer, self._writer_turns = Writer(engine.database), Turns()
        self._reader, self._reader_turns = DatabaseThread(engine.database, "reader"), Turns()
        self._workers, self._uploads = Workers(), Backlog()
        self._under_way: dict[asyncio.Task[Done], tuple[str | None, Job[Any]]] = {}

    async def run(self, request: Request, is_too_late: Callable[[], bool]) -> Reply:
        """Act on a request, unless by its turn nobody would hear of it."""

        def act(request: Request, db: Db) -> Reply:
            return Reply() if is_too_late() else self._engine.act(db, request)

        if opens_form(request.action):
            return await self._with_jobs(partial(self._read, self._engine.open_form), request)
        file = request.upload
        with self._uploads.holding(request, sys.getsizeof(file)) if file else nullcontext():
            return await self._with_jobs(lambda it: self._write(partial(act, it), it), request)

    async def rest_of(self, request: Request, reply: Reply) -> Reply | None:
        """Give the next part of a reply, if it has one."""
        if reply.next_step:
            try:
                return await self._write(reply.next_step, request)
            except Exception as error:
                raise half_done(error, request.action) from None
        return await self._work(reply.later, request) if reply.later else None

    async def suggest(self, request: Request) -> list[str]:
        return await self._with_jobs(partial(self._read, self._engine.suggest), request)

    async def attach(self, request: Request, name: str, content: bytes) -> Request:
        if not is_plain_utf8(content):
            return await self._work(partial(with_upload, request, name, content), request)
        with self._uploads.holding(request, len(content)):
            return await self._read(lambda it: with_upload(it, name, content), request)

    async def write(self, change: Callable[[Db], T]) -> T:
        """Make a change of the bot's own."""
        return await self._writer.write(change, time.monotonic() + _WRITER_PATIENCE)

    async def _with_jobs(self, attempt: Callable[[Request], Awaitable[T]], request: Request) -> T:
        while len(request.jobs_done) <= _MOST_JOBS:
            try:
                return await attempt(request)
            except NotReady as waiting:
                request = request.with_done(await self._shared(waiting.job, request))
        raise too_busy()

    def _shared(self, job: Job[T], request: Request) -> Awaitable[Done]:
        """Do a job once for all in a server who need it, as a whole table needs its rules."""
        wanted = request.place.server, job
        task = next((task for task, it in self._under_way.items() if it == wanted), None)
        if not task:
            task = asyncio.create_task(self._done(job, request))
            self._under_way[task] = wanted
            task.add_done_callback(self._under_way.pop)
        return asyncio.shield(task)

    async def _done(self, job: Job[T], request: Request) -> Done:
        try:
            return Done(job, await self._work(job, request), None)
        except Refusal as refusal:
            return Done(job, None, refusal)

    def _write(self, change: Callable[[Db], T], request: Request) -> Awaitable[T]:
        deadline, watch = time.monotonic() + _WRITER_PATIENCE, Stopwatch()
        write = partial(self._writer.write, partial(watch.timing, change), deadline)
        return self._writer_turns.take(request, write, watch)

    def _read(self, work: Callable[[Request], T], request: Request) -> Awaitable[T]:
        deadline, watch = time.monotonic() + _READER_PATIENCE, Stopwatch()

        async def in_time() -> T:
            if time.monotonic() > deadline:
                raise too_busy()
            return await self._reader.run(partial(watch.timing, work, request))

        return self._reader_turns.take(request, in_time, watch)

    async def _work(self, job: Callable[[], T], request: Request) -> T:
        try:
            async with asyncio.timeout(_WORKERS_PATIENCE):
                return await self._workers.run(job, request)
        except TimeoutError:
            raise too_busy() from None

    def close(self) -> None:
        for task in self._under_way:
            task.cancel()
        for queue in (self._workers, self._reader, self._writer):
            queue.close()
