"""Turning an uploaded file into text."""

import re
from dataclasses import replace
from typing import NamedTuple

from bot.core.markup import lines, typed
from bot.core.request import Request
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.phrasing import listed

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_WINDOWS = tuple(f"cp{number}" for number in range(1250, 1259))
_ACCENTED_WORD = re.compile(r"\w*[^\W\x00-\x7f]\w*")
_NOT_PLAIN = re.compile(r"[\x00-\x08\x0e-\x1f\udc80-\udcff]")  # controls, and bytes left undecoded


class Upload(NamedTuple):
    """A file's text. `guess` names its encoding, if no detector could be sure of that."""

    text: str
    guess: str | None


def check_upload_size(size: int) -> None:
    """Refuse a file that is too large, before it is read."""
    if size > limits.UPLOAD_BYTES:
        raise Refusal(f"A file can take {limits.UPLOAD_BYTES // 1024} KiB, and this is larger.")


def read_upload(content: bytes) -> Upload:
    """Decode a file as editors and spreadsheets save it."""
    check_upload_size(len(content))
    encoding = "utf-8-sig" if is_plain_utf8(content) else _detected_encoding(content)
    text = content.decode(encoding, "replace") if encoding else "\0"
    if "\0" in text:
        raise Refusal("That is not a text file. Save house rules as YAML, and a party as CSV.")
    is_sure = str(encoding).lower() in _UNICODE or not _ACCENTED_WORD.search(text)
    return Upload(text.replace("\r\n", "\n").replace("\r", "\n"), None if is_sure else encoding)


def is_plain_utf8(content: bytes) -> bool:
    """Say whether a file needs no detector, which takes 30 MB once it is loaded."""
    return not _NOT_PLAIN.search(content.decode("utf-8", "surrogateescape"))


def _detected_encoding(content: bytes) -> str | None:
    import chardet

    return chardet.detect(
        content, include_encodings=_UNICODE + _WINDOWS, max_bytes=limits.UPLOAD_BYTES
    )["encoding"]


def with_upload(request: Request, name: str, content: bytes) -> Request:
    """Attach a file to a request, or refuse it."""
    upload = read_upload(content)
    question = _encoding_question(upload) if upload.guess else ""
    return replace(request, words=name, upload=upload.text, upload_question=question)


def _encoding_question(upload: Upload) -> str:
    """Show the words that a wrong guess at the encoding would have spoiled."""
    words = listed(dict.fromkeys(_ACCENTED_WORD.findall(upload.text)), most=20)
    return lines(
        f"Are these spelled right? **{typed(words)}**",
        f"The file is not Unicode, so I have guessed that it is {upload.guess}. Saving it as "
        "“CSV UTF-8”, or as UTF-8 text, avoids the doubt. Nothing is imported yet.",
    )
