"""What a front end asks for."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import TypeVar, cast

from bot.core.jobs import Done, Job, NotReady
from rules.text.values import frozen

T = TypeVar("T")


@frozen
class Person:
    """Whoever acted. Ids are text: Discord's number, or a name in the terminal."""

    id: str
    name: str
    manager: bool = False
    roles: frozenset[str] = frozenset()
    member_of: str | None = None  # for a press in a DM: a server that Discord says they are in


@frozen
class Place:
    """Where they acted. There is no server in a DM, or where the bot is only user-installed."""

    server: str | None
    channel: str
    parent: str | None = None  # of a thread or a forum post
    category: str | None = None
    knows_category: bool = True  # not for a thread whose channel the bot has not been told of
    has_bot: bool = True  # not where a server has installed only the commands


@frozen
class Request:
    """A command and its words, or a button's action and its argument."""

    id: str
    person: Person
    place: Place
    action: str
    words: str = ""
    upload: str = ""
    upload_question: str = ""  # what must be confirmed before the upload is used
    answers: tuple[str, ...] = ()  # from a form
    confirmed: bool = False
    # For a line that waited for the GM: their answer on each topic, and whom it was typed for.
    gm_said: Mapping[str, str] = field(default_factory=dict)
    character: str | None = None
    keeps_mail: bool = False  # its DMs and posts can fail, so they are stored until delivered
    can_post: bool = True  # whether the bot can post in the channel that is named, or else this one
    jobs_done: tuple[Done, ...] = ()

    def result_of(self, job: Job[T]) -> T:
        """Give a job's result or raise its refusal. Raise NotReady if it has yet to be done."""
        if job.is_quick:
            return job()
        for done in self.jobs_done:
            if done.job == job:
                if done.refusal:
                    raise done.refusal
                return cast("T", done.result)
        raise NotReady(job)

    def with_done(self, done: Done) -> "Request":
        return replace(self, jobs_done=(*self.jobs_done, done))
