"""`rollunder play`: where the lines come from, and how the answers are shown."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from bot.terminal.answers import Answer
from bot.terminal.session import Session


def play(session: Session, arguments: Sequence[str], as_json: bool, history: Path) -> bool:
    """Act on lines from the arguments, standard input or a prompt. Say if all were taken."""
    lines: Iterable[str]
    if arguments:
        # `play /check dex 12` with no quotes is one line, not three.
        unquoted = " " not in arguments[0] and not any(it.startswith("/") for it in arguments[1:])
        lines = [" ".join(arguments)] if unquoted else arguments
    elif sys.stdin.isatty():
        from bot.terminal.prompt import prompted_lines

        lines = prompted_lines(session, history)
    else:
        lines = _piped_lines()
    all_taken = True
    for line in lines:
        if line.strip():
            answer = session.type(line)
            _show(answer, as_json)
            all_taken &= answer.ok
    return all_taken


def _piped_lines() -> Iterator[str]:
    return (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)


def _show(answer: Answer, as_json: bool) -> None:
    if as_json:
        print(json.dumps(answer.as_json()), flush=True)
    else:
        from bot.terminal.panels import show

        show(answer)
