"""Slow work, in processes: in a thread it would hold up every other command.

There are two. A job goes to the main one if that is free. If not, it is tried in the other, where
it must be short or give way and wait for the main one. So long jobs never hold both.
"""

import asyncio
import logging
import multiprocessing
import pickle
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from typing import TypeVar, cast

from cachetools import TTLCache

from bot.core.request import Request
from bot.queues.backlog import Backlog
from bot.queues.memory import MB
from bot.queues.serving import Allowance, NotShort, serve
from bot.queues.turns import Turns
from rules.text.errors import Refusal

T = TypeVar("T")
JOB_SECONDS, _BLOCKED_SECONDS = 20, 2
# With the bot's own memory these come to under 512 MB: docs/performance.md has the sum.
MAIN, SHORT = Allowance(160 * MB), Allowance(100 * MB, seconds=0.15)
_OUT_OF_MEMORY = (
    "That stopped the process that was working on it, most likely by needing more memory than one "
    "command may have. Try something smaller."
)
_log = logging.getLogger("rollunder")


class Workers:
    def __init__(self) -> None:
        self._backlog = Backlog()
        self._main, self._short = _Lane(MAIN), _Lane(SHORT)
        # All whose jobs have lately had to give way share one place in the queue for short ones.
        self._gave_way: TTLCache[str, bool] = TTLCache(10_000, ttl=60)
        self._their_place = asyncio.Lock()

    async def run(self, job: Callable[[], T], request: Request) -> T:
        """Run a job in another process, and raise a Refusal if it fails."""
        pickled, person = pickle.dumps(job), request.person.id
        with self._backlog.holding(request, len(pickled)):
            if self._main.is_busy:
                place = self._their_place if person in self._gave_way else nullcontext()
                try:
                    async with place:
                        return cast("T", self._result(await self._short.run(pickled, request)))
                except NotShort:
                    self._gave_way[person] = True
            return cast("T", self._result(await self._main.run(pickled, request)))

    def _result(self, outcome: bytes) -> object:
        self._backlog.make_room_for(len(outcome))
        result, error = pickle.loads(outcome)
        if error:
            raise error
        return result

    def close(self) -> None:
        self._main.close()
        self._short.close()


class _Lane:
    """A queue for one worker, which starts when it is needed and stops when it is not."""

    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self._worker: _Worker | None = None
        self._turns, self._lock = Turns(), asyncio.Lock()
        self._jobs = 0

    @property
    def is_busy(self) -> bool:
        return self._jobs > 0

    async def run(self, job: bytes, request: Request) -> bytes:
        """Give a job's pickled result and error."""
        self._jobs += 1
        try:
            return await self._turns.take(request, partial(self._outcome, job))
        finally:
            self._jobs -= 1

    async def _outcome(self, job: bytes) -> bytes:
        async with self._lock:
            try:
                async with asyncio.timeout(JOB_SECONDS):
                    worker = await self._hand_over(job)
                    return await self._outcome_from(worker)
            except TimeoutError:
                self.close()
                raise Refusal(f"That took over {JOB_SECONDS} seconds, so I stopped it.") from None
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
        except (EOFError, OSError):
            cap = self._allowance.memory // MB
            _log.warning("A worker ended in a job, most likely at its cap of %d MB.", cap)
            raise Refusal(_OUT_OF_MEMORY) from None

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
