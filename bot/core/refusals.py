"""Refusals and apologies. Both are always private."""

import logging
import traceback
from collections.abc import Sequence
from uuid import uuid4

from bot.core.markup import code, lines, typed
from bot.core.reply import CALLER, Button, Message, Reply
from bot.storage.trouble import CommitInDoubt, StorageTrouble
from rules.text.errors import Refusal

_IN_DOUBT = "I lost my records just as I saved that. Look in /log show before trying again."
_UNREACHABLE = (
    "I cannot reach my records just now, so nothing was rolled or changed. Try again in a moment; "
    "if it lasts, ask the host to run rollunder doctor."
)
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


def too_busy() -> Refusal:
    return Refusal("I could not get to that in time, so nothing was done. Try again in a moment.")


def half_done(error: Exception, action: str) -> Refusal:
    """Word the failure of one step of a long change, whose earlier steps stand."""
    as_refusal(error, action)
    return Refusal("I could not finish that, though some of it is done. Use the command again.")


def failure(error: BaseException, action: str) -> Reply:
    """Answer anything that stopped a request."""
    return refused(as_refusal(error, action))


def as_refusal(error: BaseException, action: str) -> Refusal:
    """Put an error into words for a user, and log it if it is the host's or ours."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, StorageTrouble):
        _log.error("%s", error.message)
        return Refusal(_IN_DOUBT if isinstance(error, CommitInDoubt) else _UNREACHABLE)
    # The error's own message could hold a hidden result, so only its type and place are logged.
    reference = uuid4().hex[:8]
    frames = "".join(traceback.format_tb(error.__traceback__))
    _log.error("Error %s in %s: %s\n%s", reference, action, type(error).__name__, frames)
    return Refusal(
        f"Sorry, something went wrong on my side. The host can find {reference} in the log."
    )
