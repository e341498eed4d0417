"""The interactive prompt, with history and completion."""

from collections.abc import Iterator
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

from bot.terminal.session import Session

_WELCOME = """\
You are gm. Try /help, or /check dex 12 level 4 vs 2hd armor chain
/as NAME becomes someone else, /press LABEL presses a button, Tab completes, Ctrl-D leaves."""


class _Lines(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        typed = document.text_before_cursor
        for line in self._session.suggest(typed):
            if line != typed.strip():
                starts = (at + 1 for at, letter in enumerate(typed) if letter == " ")
                kept = max((at for at in starts if line.startswith(typed[:at])), default=0)
                yield Completion(line[kept:], kept - len(typed))


def prompted_lines(session: Session, history: Path) -> Iterator[str]:
    print(_WELCOME)
    prompt: PromptSession[str] = PromptSession(
        history=FileHistory(history), completer=_Lines(session)
    )
    while True:
        try:
            line = prompt.prompt(f"{session.person.name}> ")
        except (EOFError, KeyboardInterrupt):
            return
        if line.strip().lstrip("/") in ("quit", "exit"):
            return
        yield line
