"""Opening the host's house rules and database."""

from pathlib import Path

from bot.request import upload_text
from bot.settings import Settings
from rules import limits
from rules.errors import Refusal
from rules.house.layers import House, defaults


def read_rules(path: Path, below: House) -> tuple[str, House]:
    """Give a file's text, and the rules that it makes when laid over others."""
    try:
        with path.open("rb") as file:
            text = upload_text(file.read(limits.UPLOAD_BYTES + 1))
        return text, below.with_layer(text)
    except OSError as error:
        raise Refusal(f"I cannot read {path}: {error.strerror}.") from None
    except Refusal as refusal:
        raise Refusal(f"{path} cannot be used:\n{refusal.message}") from None


def host_rules(settings: Settings) -> House:
    """Give the defaults, with the host's file over them."""
    return read_rules(settings.config, defaults())[1] if settings.config else defaults()
