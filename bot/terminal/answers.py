"""What a typed line causes, as the terminal shows it."""

from collections.abc import Mapping
from pathlib import Path

from bot.core.markup import to_plain
from bot.core.reply import Message
from rules.text.values import frozen


@frozen
class Said:
    """A message, addressed to "table", "gm" or a person's name, with its files written out."""

    to: str
    message: Message
    files: tuple[Path, ...]


@frozen
class Answer:
    ok: bool
    said: list[Said]
    result: Mapping[str, object]

    def as_json(self) -> dict[str, object]:
        messages = [
            {
                "to": it.to,
                "text": to_plain(it.message.text),
                "buttons": [button.label for button in it.message.buttons],
                "files": list(map(str, it.files)),
            }
            for it in self.said
        ]
        return {"ok": self.ok, "messages": messages, "result": dict(self.result)}
