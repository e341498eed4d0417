"""Slow work, in processes: in a thread it would hold up every other command.

There are two. A job goes to the main one if that is free. If not, it is tried in the other, where
it must be short or give way and wait for the main one. So long jobs never hold both.
"""

import asyncio
import gc
import logging
import multiprocessing
import pickle
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from typing import Any, TypeVar, cast

from cachetools import TTLCache

from bot.core.refusals import too_busy
from bot.core.request import Request
from bot.queues.memory import MB
from bot.queues.serving import Allowance, NotShort, serve
from bot.queues.turns import Turns
from rules.text.errors import Refusal

T = TypeVar("T")
JOB_SECONDS, _BLOCKED_SECONDS = 20, 2
# With the bot's own memory these come to under 512 MB: docs/performance.md has the sum.
MAIN, SHORT = Allowance(160 * MB), Allowance(100 * MB, seconds=0.15)
# The pickled jobs that may be waiting: one person's, and everyone's but for small ones.
_OWN_BACKLOG, _BACKLOG, _SMALL = 2 * MB, 5 * MB, MB // 32
_COLLECT_AFTER = 2 * MB
_OUT_OF_MEMORY = (
    "That stopped the process that was working on it, most likely by needing more memory than one "
    "command may have. Try something smaller."
)
_log = logging.getLogger("rollunder")


class Workers:
    def __init__(self) -> None:
        self._main, self._short = _Lane(MAIN), _Lane(SHORT)
        self._backlog: Counter[str] = Counter()  # bytes, by person
        # All whose jobs have lately had to give way share one place in the queue for short ones.
        self._gave_way: TTLCache[str, bool] = TTLCache(10_000, ttl=60)
        self._their_place = asyncio.Lock()

    async def run(self, job: Callable[[], T], request: Request) -> T:
        """Run a job in another process, and raise a Refusal if it fails."""
        pickled, person = pickle.dumps(job), request.person.id
        with self._in_the_backlog(person, len(pickled)):
            if self._main.is_busy:
                place = self._their_place if person in self._gave_way else nullcontext()
                try:
                    async with place:
                        return cast("T", await self._short.run(pickled, request))
                except NotShort:
                    self._gave_way[person] = True
            return cast("T", await self._main.run(pickled, request))

    @contextmanager
    def _in_the_backlog(self, person: str, size: int) -> Iterator[None]:
        """Refuse a job if there is no room for it to wait, since it holds its files meanwhile."""
        is_full = size > _SMALL and self._backlog.total() > _BACKLOG
        if is_full or self._backlog[person] > _OWN_BACKLOG:
            raise too_busy()
        self._backlog += Counter({person: size})
        try:
            yield
        finally:
            self._backlog -= Counter({person: size})

    def close(self) -> None:
        self._main.close()
        self._short.close()


class _Lane:
    """A queue for one worker, which starts when it is needed and stops when it is not."""

    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self._worker: _Worker | None = None
        self._turns, self._lock = Turns(), asyncio.Lock()
        self._jobs = self._uncollected = 0

    @property
    def is_busy(self) -> bool:
        return self._jobs > 0

    async def run(self, job: bytes, request: Request) -> Any:
        self._jobs += 1
        try:
            outcome = await self._turns.take(request, partial(self._outcome, job))
        finally:
            self._jobs -= 1
        self._collect_garbage_by_size(len(job) + len(outcome))
        result, error = pickle.loads(outcome)
        if error:
            raise error
        return result

    def _collect_garbage_by_size(self, size: int) -> None:
        """Free the files and results that earlier requests' tracebacks hold in cycles.

        Python's own collections go by the number of objects, and the largest rules are only a few.
        """
        self._uncollected += size
        if self._uncollected > _COLLECT_AFTER:
            self._uncollected = 0
            gc.collect()

    async def _outcome(self, job: bytes) -> bytes:
        async with self._lock:
            try:
                async with asyncio.timeout(JOB_SECONDS):
                    worker = await self._hand_over(job)
                    return await self._outcome_from(worker)
            except TimeoutError:
                self.close()
                raise Refusal(f"That took over {JOB_SECONDS} seconds, so I stopped it.") from None
            except (EOFError, OSError):
                self.close()
                cap = self._allowance.memory // MB
                _log.warning("A worker ended in a job, most likely at its cap of %d MB.", cap)
                raise Refusal(_OUT_OF_MEMORY) from None
            except BaseException:
                self.close()
                raise

    async def _hand_over(self, job: bytes) -> "_Worker":
        if worker := self._worker:
            with suppress(EOFError, OSError):  # it has stopped since its last job
                await asyncio.to_thread(worker.take, job)
                return worker
        self.close()
        worker = self._worker = _Worker(self._allowance)
        await asyncio.to_thread(worker.take, job)
        return worker

    async def _outcome_from(self, worker: "_Worker") -> bytes:
        """Wait for a job. One that should give way but cannot, being blocked, is made to."""
        patience = _BLOCKED_SECONDS if self._allowance.seconds else None
        try:
            return await asyncio.wait_for(asyncio.to_thread(worker.outcome), patience)
        except TimeoutError:
            raise NotShort from None

    def close(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = None


class _Worker:
    def __init__(self, allowance: Allowance) -> None:
        self._pipe, theirs = multiprocessing.Pipe()
        spawn = multiprocessing.get_context("spawn")
        self._process = spawn.Process(target=serve, args=(theirs, allowance), daemon=True)
        with theirs:
            self._process.start()

    def take(self, job: bytes) -> None:
        """Send a job, and wait to hear that it has arrived. If this fails, it has not begun."""
        self._pipe.send_bytes(job)
        self._pipe.recv_bytes()

    def outcome(self) -> bytes:
        return self._pipe.recv_bytes()

    def stop(self) -> None:
        self._process.kill()
