"""Sending what is in the outbox, and again after a crash or a dropped connection."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from bot.core import mail
from bot.core.reply import Message, Reply
from bot.gateway.messenger import Delivery
from bot.storage import outbox
from bot.storage.connection import Db
from bot.storage.trouble import StorageTrouble
from rules.text.errors import Refusal

Send = Callable[[Message], Awaitable[Delivery]]


class Outbox:
    """Knows which stored messages are on their way, so that none is sent twice at once."""

    def __init__(self, write: Callable[[Callable[[Db], Any]], Awaitable[Any]]) -> None:
        self._write = write
        self._under_way: set[str] = set()
        self._finished: set[str] = set()  # sent, or refused for good, but not yet deleted
        self.needs_a_look = True

    def claim_from(self, reply: Reply, here: str) -> list[Message]:
        """Give a reply's DMs and posts, and note that they are about to be sent."""
        messages = [it for it in reply.messages if it.is_mail(here)]
        for message in messages:
            self._under_way.add(message.mail_id)
        return messages

    async def send(self, messages: Sequence[Message], send: Send) -> None:
        """Send claimed messages, and forget each unless it is worth another try."""
        if not messages:
            return
        try:
            for message in messages:
                if await send(message) is Delivery.TRY_LATER:
                    self.needs_a_look = True
                elif message.mail_id:
                    self._finished.add(message.mail_id)
        finally:
            self._under_way.difference_update(message.mail_id for message in messages)
        try:
            await self._delete_finished()
        except (StorageTrouble, Refusal):
            self.needs_a_look = True  # the command that caused them stands, so nobody is told

    async def _delete_finished(self) -> None:
        if finished := set(self._finished):
            await self._write(lambda db: outbox.delete(db, finished))
            self._finished -= finished

    async def catch_up(self, is_ours: Callable[[str], bool], send: Send) -> None:
        """Send what is still due in the servers that this process serves."""
        await self._delete_finished()
        self.needs_a_look = False
        due = await self._write(mail.due)
        in_hand = self._under_way | self._finished
        by_server: dict[str, list[Message]] = {}
        for server, message in due:
            if is_ours(server) and message.mail_id not in in_hand:
                by_server.setdefault(server, []).append(message)
                self._under_way.add(message.mail_id)
        # Each server's go in order, but wait for no other server's.
        await asyncio.gather(*(self.send(messages, send) for messages in by_server.values()))
