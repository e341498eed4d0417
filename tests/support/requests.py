"""Requests for the queues, from many servers at once."""

import asyncio
from uuid import uuid4

from sqlalchemy import select

from bot.core.refusals import failure
from bot.core.request import Person, Place, Request
from bot.storage.schema import log


def start(runner, server, action, words="", person=None, upload=""):
    """Begin a request, as a task that gives the text of its answer."""
    caller = Person(person or f"of {server}", "Kay", manager=True)
    request = Request(uuid4().hex, caller, Place(server, "here"), action, words, upload)

    async def answer():
        try:
            reply = await runner.run(request, lambda: False)
            reply = await runner.rest_of(request, reply) or reply
        except Exception as error:
            reply = failure(error, action)
        return "\n".join(message.text for message in reply.messages)

    return asyncio.create_task(answer())


def labels(database):
    """List the labels in the log, in the order in which they were stored."""
    with database.reading() as db:
        return list(db.scalars(select(log.c.label).where(log.c.label != "").order_by(log.c.number)))
