"""The buttons that are on the terminal's table, kept between runs as Discord keeps its own."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from pydantic import TypeAdapter

from bot.core.declarations import opens_form
from bot.core.reply import Button
from rules.text.errors import Refusal
from rules.text.phrasing import clipped, did_you_mean
from rules.text.tidying import fold

_MOST_KEPT = 200


@dataclass(slots=True)
class Posted:
    """A message that has buttons. No viewers means everyone."""

    to: str
    viewers: tuple[str, ...]
    buttons: tuple[Button, ...]


class Screen:
    """The messages with buttons, oldest first."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._format = TypeAdapter(list[Posted])
        self._posted: list[Posted] = []
        with suppress(OSError, ValueError):
            self._posted = self._format.validate_json(file.read_bytes())

    def post(self, posted: Posted) -> None:
        if posted.buttons:
            self._posted = [*self._posted[1 - _MOST_KEPT :], posted]

    def visible(self, person: str) -> list[tuple[Posted, Button]]:
        """List the buttons that a person can see, the newest message's first."""
        seen = (it for it in reversed(self._posted) if not it.viewers or person in it.viewers)
        return [(posted, button) for posted in seen for button in posted.buttons]

    def find(self, person: str, words: str) -> tuple[Posted, Button]:
        """Find the newest button with a label, less its target or with a form's answers."""
        buttons, wanted = self.visible(person), fold(words)
        for posted, button in buttons:
            if wanted in (fold(button.label), fold(button.label.rpartition(" · ")[0]) or None):
                return posted, button
        for posted, button in buttons:
            if opens_form(button.action) and wanted.startswith(f"{fold(button.label)} "):
                return posted, button
        hint = did_you_mean(words, dict.fromkeys(button.label for _, button in buttons))
        raise Refusal(f"You can see no button “{clipped(words, 30)}”. {hint}".strip())

    def save(self) -> None:
        draft = self._file.with_suffix(f".{uuid4().hex}")
        draft.write_bytes(self._format.dump_json([it for it in self._posted if it.buttons]))
        draft.replace(self._file)
