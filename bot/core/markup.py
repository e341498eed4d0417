"""The markup of a message: a little of Discord's markdown, with people's own text fenced off.

Anything that a person typed goes through `typed` or `code`. It can then never format, link or
mention, and it can be left out if a server's filter objects to it.
"""

import re
from collections.abc import Callable, Iterator
from datetime import UTC, datetime

_TEXT, _CODE, _END = "\ue000", "\ue001", "\ue002"
_FENCES = re.compile(f"[{_TEXT}-{_END}]")
_FENCED = re.compile(f"([{_TEXT}{_CODE}])([^{_END}]*){_END}")
_SPECIAL = re.compile(
    r"(?P<emoji><a?:\w{2,32}:[0-9]{17,20}>)"
    r"|[\\*_~`|<>\[\]]|:(?=//)|^\s*[-#+]|(?<=^\d)\.|(?<=^\d\d)\.",
    re.MULTILINE,
)
_OURS = re.compile(
    rf"{_FENCED.pattern}|(\*\*|~~)|<(@&?|#|t:)([^<>:]+)(?::\w)?>|(^-# )", re.MULTILINE
)


def typed(text: str) -> str:
    """Mark text as somebody's own words."""
    return f"{_TEXT}{_FENCES.sub('', text)}{_END}" if text else ""


def code(text: str) -> str:
    """Mark text as a line to type."""
    return f"{_CODE}{_FENCES.sub('', text)}{_END}"


def person(person_id: str) -> str:
    return f"<@{person_id}>"


def channel(channel_id: str) -> str:
    return f"<#{channel_id}>"


def moment(seconds: int) -> str:
    """Show a time, as the reader's own clock has it."""
    return f"<t:{seconds}:R>"


def lines(*parts: str | None) -> str:
    """Put each part that has something in it on a line of its own."""
    return "\n".join(filter(None, parts))


def small(markup: str) -> str:
    """Set a line of working in Discord's small print."""
    return f"-# {markup}" if markup else ""


def quoted(markup: str) -> str:
    return "> " + markup.replace("\n", "\n> ")


def dotted(*parts: str | None) -> str:
    """Put the parts that have something in them on one line."""
    return " · ".join(filter(None, parts))


def to_discord(markup: str, echo: bool = True) -> str:
    """Give Discord's markdown. Without echo, people's own words are left out."""
    return _FENCED.sub(_escaped, markup) if echo else without_words(markup)


def without_words(markup: str) -> str:
    return _FENCED.sub("…", markup)


def _escaped(fenced: re.Match[str]) -> str:
    text = fenced[2].replace("@", "@\u200b")
    if fenced[1] == _CODE:
        padding = " " if text.endswith("\\") else ""  # or it would escape the closing backtick
        return f"`{text.replace('`', 'ˋ')}{padding}`"
    return _SPECIAL.sub(lambda it: it[0] if it["emoji"] else f"{it[0][:-1]}\\{it[0][-1]}", text)


def styled(markup: str, name_of: Callable[[str], str] = str) -> Iterator[tuple[str, set[str]]]:
    """Yield the plain pieces of some markup, each with its styles: bold, strike or code."""
    styles: set[str] = set()
    at = 0
    for found in _OURS.finditer(markup):
        yield markup[at : found.start()], styles
        at = found.end()
        fence, text, toggle, sign, target, is_small = found.groups()
        if fence:
            yield text, styles | {"code"} if fence == _CODE else styles
        elif toggle:
            styles = styles ^ {"bold" if toggle == "**" else "strike"}
        elif is_small:
            continue
        elif sign == "t:":
            yield f"{datetime.fromtimestamp(int(target), UTC):%Y-%m-%d %H:%M} UTC", styles
        else:
            yield sign[0] + name_of(target), styles
    yield markup[at:], styles


def to_plain(markup: str, name_of: Callable[[str], str] = str) -> str:
    """Give plain text. What was struck through keeps its tildes, since they carry meaning."""
    pieces = styled(markup, name_of)
    return "".join(f"~{text}~" if text and "strike" in style else text for text, style in pieces)
