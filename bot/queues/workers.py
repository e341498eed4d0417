"""Slow work, in processes: in a thread it would hold up every other command."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from bot.core.refusals import as_refusal
from rules.text.errors import Refusal

T = TypeVar("T")
_WORKERS = 2
JOB_SECONDS, _IDLE_SECONDS = 20, 600


class Workers:
    """A small pool of processes, which start when they are needed and stop when they are not."""

    def __init__(self) -> None:
        self._room = asyncio.Semaphore(_WORKERS)
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()

    async def run(self, job: Callable[[], T]) -> T:
        """Run a job in another process, and raise a Refusal if it fails."""
        async with self._room:
            while self._idle:
                with suppress(EOFError, OSError):  # it has stopped since its last job
                    return await self._run_in(self._idle.pop(), job)
            return await self._run_in(_Worker(), job)

    async def _run_in(self, worker: "_Worker", job: Callable[[], T]) -> T:
        self._busy.add(worker)
        try:
            result, refusal = await asyncio.wait_for(
                asyncio.to_thread(worker.run, job), JOB_SECONDS
            )
        except TimeoutError:
            worker.stop()
            raise Refusal(f"That took over {JOB_SECONDS} seconds, so I stopped it.") from None
        except BaseException:
            worker.stop()
            raise
        finally:
            self._busy.discard(worker)
        self._idle.append(worker)
        if refusal:
            raise refusal
        return result

    def close(self) -> None:
        for worker in (*self._idle, *self._busy):
            worker.stop()


class _Worker:
    def __init__(self) -> None:
        self._pipe, theirs = multiprocessing.Pipe()
        spawn = multiprocessing.get_context("spawn")
        self._process = spawn.Process(target=_serve, args=(theirs,), daemon=True)
        with theirs:
            self._process.start()

    def run(self, job: Callable[[], T]) -> tuple[T, Refusal | None]:
        self._pipe.send(job)
        result, refusal = self._pipe.recv()
        return result, refusal

    def stop(self) -> None:
        self._process.kill()


def _serve(pipe: "Connection[Any, Any]") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    with suppress(EOFError, OSError):  # the bot has gone
        while pipe.poll(_IDLE_SECONDS):
            pipe.send(_outcome(pipe.recv()))


def _outcome(job: Callable[[], T]) -> tuple[T | None, Refusal | None]:
    try:
        return job(), None
    except Exception as error:
        return None, as_refusal(error, "a slow job")
