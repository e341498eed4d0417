"""Refusals and apologies. Both are always private."""

import logging
import traceback
from collections.abc import Sequence
from uuid import uuid4

from bot.core.markup import code, lines, typed
from bot.core.reply import CALLER, Button, Message, Reply
from rules.text.errors import Refusal

_log = logging.getLogger("rollunder")


def refused(refusal: Refusal, command: str = "", buttons: Sequence[Button] = ()) -> Reply:
    """Say what is wrong, and show the corrected lines."""
    offers = [
        f"→ {code(f'/{offer.command or command} {offer.line}'.strip())}"
        for offer in refusal.offers
        if not offer.quiet and (offer.command or command)
    ]
    text = lines(f"⚠️ {typed(refusal.message)}", *offers)
    return Reply((Message(CALLER, text, "warning", tuple(buttons)),), ok=False)


def apology(error: BaseException, action: str) -> Reply:
    """Log an unexpected error, and give its reference. Its message could hold a hidden result."""
    reference = uuid4().hex[:8]
    frames = "".join(traceback.format_tb(error.__traceback__))
    _log.error("Error %s in %s: %s\n%s", reference, action, type(error).__name__, frames)
    message = f"Sorry, something went wrong on my side. The host can find {reference} in the log."
    return refused(Refusal(message))
