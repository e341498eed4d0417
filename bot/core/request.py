"""What a front end asks for."""

from dataclasses import dataclass

from rules.text import limits
from rules.text.errors import Refusal

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


@dataclass(frozen=True, slots=True)
class Person:
    """Whoever acted. Ids are text: Discord's number, or a name in the terminal."""

    id: str
    name: str
    manager: bool = False
    roles: frozenset[str] = frozenset()
    member_of: str | None = None  # for a press in a DM: a server that Discord says they are in


@dataclass(frozen=True, slots=True)
class Place:
    """Where they acted. There is no server in a DM, or where the bot is only user-installed."""

    server: str | None
    channel: str
    parent: str | None = None  # of a thread or a forum post
    category: str | None = None
    knows_category: bool = True  # not for a thread whose channel the bot has not been told of
    has_bot: bool = True  # not where a server has installed only the commands


@dataclass(frozen=True, slots=True)
class Request:
    """A command and its words, or a button's action and its argument."""

    id: str
    person: Person
    place: Place
    action: str
    words: str = ""
    upload: str = ""
    parsed: object = None  # the upload, read before the transaction
    answers: tuple[str, ...] = ()  # from a form
    confirmed: bool = False
    keeps_mail: bool = False  # its DMs and posts can fail, so they are stored until delivered
    can_post: bool = True  # whether the bot can post in the channel that the words name


def check_upload_size(size: int) -> None:
    """Refuse a file that is too large, before it is read."""
    if size > limits.UPLOAD_BYTES:
        raise Refusal(f"A file can take {limits.UPLOAD_BYTES // 1024} KiB, and this is larger.")


def upload_text(content: bytes) -> str:
    """Turn a file into text, as editors and spreadsheets save it."""
    from charset_normalizer import from_bytes

    check_upload_size(len(content))
    readings = from_bytes(
        content, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False
    )
    text = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)
    if text is None or "\0" in str(text):
        raise Refusal("That is not a text file. Save house rules as YAML, and a party as CSV.")
    return str(text).replace("\r\n", "\n").replace("\r", "\n")
