"""Lines that wait behind a button: corrections, confirmations and rolls to repeat."""

from collections.abc import Sequence

from bot.core.context import Context
from bot.core.reply import CALLER, Button, Reply, say
from bot.core.request import Request
from bot.storage import cards
from bot.storage.housekeeping import DAY
from bot.storage.records import Prompt
from rules.text.errors import Offer

_CONFIRM_WITHIN = 15 * 60
_REPEAT_WITHIN = 30 * DAY
_LONGEST_ARGUMENT = 80


def offer_buttons(context: Context, offers: Sequence[Offer], command: str) -> list[Button]:
    """Give a button for each corrected line that is ready to run."""
    ready = [offer for offer in offers if offer.label]
    choices = tuple((offer.command or command, offer.line) for offer in ready)
    card = _stored(context, Prompt(context.person.id, choices), DAY)
    return [Button(offer.label, "choose", f"{card}:{place}") for place, offer in enumerate(ready)]


def ask_first(
    context: Context, request: Request, question: str, label: str, words: str = ""
) -> Reply:
    """Ask before something that cannot be undone. Yes runs the command again, confirmed."""
    prompt = Prompt(context.person.id, ((request.action, words),), request.upload, confirms=True)
    card = _stored(context, prompt, _CONFIRM_WITHIN)
    yes, no = Button(label, "choose", f"{card}:0", "danger"), Button("Cancel", "cancel", card)
    return say(CALLER, f"❓ {question}", yes, no, tone="warning")


def again_button(context: Context, words: str) -> Button:
    """Give the button that repeats a roll. A short one rides in the button, and never expires."""
    if len(words) <= _LONGEST_ARGUMENT and words.isascii():
        return Button("Roll again", "again", words)
    prompt = Prompt(context.person.id, (("roll", words),), reusable=True)
    return Button("Roll again", "choose", f"{_stored(context, prompt, _REPEAT_WITHIN)}:0")


def _stored(context: Context, prompt: Prompt, seconds: int) -> str:
    card = context.new_id()
    cards.save(context.db, card, context.game_if_any, prompt, context.now + seconds)
    return card
