"""Recording what became of each message, and sending again what is still due."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from bot.core import mail
from bot.core.refusals import as_refusal
from bot.core.reply import Message
from bot.gateway.calls import Delivery
from bot.queues.locks import Locks
from bot.storage import outbox
from bot.storage.connection import Db
from bot.storage.housekeeping import DAY
from bot.storage.outbox import Due
from bot.storage.trouble import StorageTrouble
from rules.text.errors import Refusal

FIRST_PAUSE, _LONGEST_PAUSE = 5, 600  # seconds between tries, which double
_GIVEN_UP_AFTER = DAY
_MOST_BEGUN_AT_ONCE = 50  # or the end of an outage would run into Discord's rate limit
_log = logging.getLogger("rollunder")


class Outcome(NamedTuple):
    game: str
    message: Message
    delivery: Delivery
    here: str = ""  # the channel of a message that is not addressed

    @property
    def is_worth_recording(self) -> bool:
        """An answer that arrived, as nearly all do, has never touched the outbox."""
        has_failed = self.delivery is not Delivery.SENT
        return bool(self.message.mail_id) and (has_failed or self.message.is_addressed)


class _Pause(NamedTuple):
    seconds: float
    until: float


class Outbox:
    def __init__(
        self,
        write: Callable[[Callable[[Db], Any]], Awaitable[Any]],
        send: Callable[[Message], Awaitable[Delivery]],
        now: Callable[[], int],
    ) -> None:
        self._write, self._send, self._now = write, send, now
        # By request. Only the holder may send or withdraw its messages.
        self.locks = Locks()
        self._unrecorded: dict[str, Outcome] = {}  # by the message's id
        self._pauses: dict[str, _Pause] = {}  # by request
        self._retries: set[asyncio.Task[None]] = set()
        self.needs_a_look = True

    async def record(self, outcomes: Iterable[Outcome]) -> None:
        """Cross off what has arrived, drop what was refused, and keep the rest for later."""
        if not (news := [it for it in outcomes if it.is_worth_recording]):
            return
        try:
            await self._write(partial(self._store, news))
        except (StorageTrouble, Refusal):
            # The command that caused them stands, so nobody is told.
            self._unrecorded |= {it.message.mail_id: it for it in news}
            self.needs_a_look = True
            return
        except Exception as error:
            as_refusal(error, "the outbox")  # which logs it
        for outcome in news:
            self._unrecorded.pop(outcome.message.mail_id, None)
            self.needs_a_look |= outcome.delivery is Delivery.TRY_LATER

    def _store(self, outcomes: list[Outcome], db: Db) -> None:
        arrived = [it.message.mail_id for it in outcomes if it.delivery is Delivery.SENT]
        outbox.cross_off(db, arrived)
        for game, message, delivery, here in outcomes:
            if delivery is Delivery.REFUSED:
                _drop(db, game, message.mail_id, "it cannot be sent")
            elif delivery is Delivery.TRY_LATER and not message.is_addressed:
                mail.keep_answer(db, game, here, message, self._now())

    async def retry_what_is_due(self, is_ours: Callable[[str], bool]) -> None:
        """Start a task for each request that has mail waiting. None waits for another."""
        self.needs_a_look = False
        await self.record(self._unrecorded.values())
        try:
            everyones = await self._write(outbox.due)
        except (StorageTrouble, Refusal) as trouble:
            _log.error("%s", trouble.message)
            self.needs_a_look = True
            return
        waiting: dict[str, list[Due]] = {}
        for due in everyones:
            if is_ours(due.server):
                waiting.setdefault(outbox.request_of(due.id), []).append(due)
        self.needs_a_look |= bool(waiting)
        self._pauses = {request: it for request, it in self._pauses.items() if request in waiting}
        for request in list(filter(self._is_ready, waiting))[:_MOST_BEGUN_AT_ONCE]:
            task = asyncio.create_task(self._retry(request, waiting[request]))
            self._retries.add(task)
            task.add_done_callback(self._retries.discard)

    def _is_ready(self, request: str) -> bool:
        pause = self._pauses.get(request)
        return not self.locks.is_held(request) and (not pause or pause.until <= time.monotonic())

    async def _retry(self, request: str, waiting: list[Due]) -> None:
        try:
            async with self.locks.hold(request):
                for due in waiting:
                    await self._retry_one(due)
        except Exception as error:
            as_refusal(error, "the outbox")  # which logs it
        last = self._pauses[request].seconds if request in self._pauses else FIRST_PAUSE
        seconds = min(2 * last, _LONGEST_PAUSE)
        self._pauses[request] = _Pause(seconds, time.monotonic() + seconds)

    async def _retry_one(self, due: Due) -> None:
        if due.id in self._unrecorded:
            return
        if message := await self._write(partial(self._read_or_drop, due)):
            await self.record([Outcome(due.game, message, await self._send(message))])

    def _read_or_drop(self, due: Due, db: Db) -> Message | None:
        if self._now() - due.at > _GIVEN_UP_AFTER:
            _drop(db, due.game, due.id, "it has waited for a day")
            return None
        try:
            return mail.message_of(db, due)
        except (ValueError, LookupError):
            _drop(db, due.game, due.id, "it cannot be read")
            return None

    def close(self) -> None:
        for task in self._retries:
            task.cancel()


def _drop(db: Db, game: str, mail_id: str, why: str) -> None:
    outbox.drop(db, game, mail_id)
    _log.warning("Dropped message %s: %s.", mail_id, why)
