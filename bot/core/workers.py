"""Slow work, in processes: in a thread it would hold up every other command."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from bot.core.refusals import failure
from bot.core.reply import Reply

_WORKERS = 2


def finish(job: Callable[[], Reply]) -> Reply:
    """Run a job here and now."""
    try:
        return job()
    except Exception as error:
        return failure(error, "a slow job")


class Workers:
    """A small pool of processes, started on first use."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def finish(self, job: Callable[[], Reply]) -> Reply:
        """Run a job in another process."""
        if not self._pool:
            self._pool = ProcessPoolExecutor(
                _WORKERS, multiprocessing.get_context("spawn"), _start_worker
            )
        pool = self._pool
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, finish, job)
        except BrokenExecutor as error:
            if pool is self._pool:
                self._pool = None
            return failure(error, "a slow job")

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
