"""Messages as panels. Anything that is not for the table is marked as a whisper."""

from functools import cache

from rich import box
from rich.console import Console
from rich.panel import Panel
from rich.text import Text

from bot.core.layout import rows_of
from bot.core.markup import styled
from bot.core.reply import Menu
from bot.terminal.answers import Answer, Said

_COLOURS = {
    "plain": "blue",
    "success": "green",
    "failure": "red",
    "secret": "magenta",
    "warning": "yellow",
}
_STYLES = {"bold": "bold", "strike": "strike dim", "code": "cyan"}
_console = cache(Console)


def show(answer: Answer) -> None:
    for said in answer.said:
        is_public = said.to == "table"
        _console().print(
            Panel(
                _text(said),
                box.ROUNDED if is_public else box.DOUBLE,
                title=None if is_public else Text(f"whisper: only {said.to} sees this"),
                title_align="left",
                border_style=_COLOURS[said.message.tone],
                expand=False,
            )
        )
        for path in said.files:
            _console().print(Text(f"📎 {path}"), soft_wrap=True)


def _text(said: Said) -> Text:
    text = Text()
    for piece, styles in styled(said.message.text):
        struck = piece and "strike" in styles and not _console().is_terminal
        text.append(f"~{piece}~" if struck else piece, " ".join(_STYLES[it] for it in styles))
    for row in rows_of(said.message.controls):
        menu = f"{row.placeholder} ▾ " if isinstance(row, Menu) else ""
        text.append(f"\n{menu}" + " ".join(f"[{it.label}]" for it in row.buttons), "bold cyan")
    return text
