"""What runs inside a worker process."""

import os
import pickle
import signal
import threading
import time
import traceback
from _thread import interrupt_main
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from multiprocessing.connection import Connection
from types import FrameType
from typing import Any, NamedTuple

from bot.core.refusals import as_refusal
from bot.queues.memory import MB, cap_memory, memory_in_use
from rules.text.errors import Refusal

_IDLE_SECONDS = 600
_GROWN, _MOST_FOR_SHORT = 64 * MB, 76 * MB  # a worker's code alone takes over 40
_LARGEST_RESULT = 10 * MB  # Discord would take no larger file
_TICK_SECONDS = 0.01
_TICK = signal.SIGABRT  # every system has it, and a true abort ends the process all the same
_TICKERS_STACK = MB  # which counts against the cap


class Allowance(NamedTuple):
    """What a worker gives each job."""

    memory: int
    seconds: float | None = None  # of CPU, after which the job must give way


class NotShort(BaseException):
    """A job has given way, unfinished. It is no Exception, so that the job cannot catch it."""


def serve(pipe: "Connection[Any, Any]", allowance: Allowance) -> None:
    """For each job, say that it has arrived, and then send its result and its error."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice") and not allowance.seconds:
        os.nice(5)
    threading.stack_size(_TICKERS_STACK)
    cap_memory(allowance.memory)
    with suppress(EOFError, OSError):  # the bot has gone
        while pipe.poll(_IDLE_SECONDS):
            job = pipe.recv_bytes()
            pipe.send_bytes(b"")
            pipe.send_bytes(_outcome(job, allowance))
            if memory_in_use() > _GROWN:
                return  # only by ending does a process give all of its memory back


def _outcome(pickled: bytes, allowance: Allowance) -> bytes:
    try:
        job: Callable[[], object] = pickle.loads(pickled)
        with _giving_way_after(allowance.seconds) if allowance.seconds else nullcontext():
            outcome = pickle.dumps((job(), None))
    except MemoryError:
        raise SystemExit(1) from None  # nothing more can be relied on, and the bot says why
    except NotShort:
        outcome = pickle.dumps((None, NotShort()))
    except Exception as error:
        outcome = pickle.dumps((None, as_refusal(error, "a slow job")))
    if len(outcome) > _LARGEST_RESULT:
        refusal = Refusal(f"That comes to over {_LARGEST_RESULT // MB} MB, which I cannot send.")
        return pickle.dumps((None, refusal))
    return outcome


@contextmanager
def _giving_way_after(seconds: float) -> Iterator[None]:
    """Raise NotShort within a block that has used so much CPU, or much memory.

    Killing the worker instead would make the next short job wait for a new one.
    """
    deadline, is_running = time.process_time() + seconds, True

    def check(_: int, frame: FrameType | None) -> None:
        nonlocal is_running
        is_long = time.process_time() > deadline or memory_in_use() > _MOST_FOR_SHORT
        if is_running and is_long and not _is_importing(frame):
            is_running = False
            raise NotShort

    def tick() -> None:
        while is_running:
            time.sleep(_TICK_SECONDS)
            if is_running:
                interrupt_main(_TICK)

    signal.signal(_TICK, check)
    threading.Thread(target=tick, daemon=True).start()
    try:
        yield
    finally:
        is_running = False


def _is_importing(frame: FrameType | None) -> bool:
    """Say whether a module is being run, which would be left half made."""
    return any("importlib" in it.f_code.co_filename for it, _ in traceback.walk_stack(frame))
