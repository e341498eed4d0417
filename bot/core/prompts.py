"""Lines that wait behind a button: corrections, confirmations and rolls to repeat."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.context import Context
from bot.core.declarations import COMMANDS, button
from bot.core.markup import code
from bot.core.reply import CALLER, Button, Message, Reply, say
from bot.storage import cards
from bot.storage.housekeeping import DAY
from bot.storage.records import Prompt
from rules.text.errors import Offer, Refusal, inside_line

CONFIRM_WITHIN = 15 * 60
_REPEAT_WITHIN = 30 * DAY


def offer_buttons(context: Context, offers: Sequence[Offer], stay: bool = False) -> list[Button]:
    """Give a button for each line. If they stay on their message, an undo makes them work again."""
    choices = tuple((offer.command, offer.line) for offer in offers)
    card = store(context, Prompt(context.person.id, choices), DAY)
    return [choose.button(it.label, card, place, int(stay)) for place, it in enumerate(offers)]


def ask_first(
    context: Context, question: str, label: str, words: str = "", confirms: bool = True
) -> Reply:
    """Ask before something that cannot be undone. Yes runs the command again, confirmed."""
    request = context.request
    prompt = Prompt(request.person.id, ((request.action, words),), request.upload, confirms)
    card = store(context, prompt, CONFIRM_WITHIN)
    yes = replace(choose.button(label, card, 0), style="danger" if confirms else "primary")
    return say(CALLER, f"❓ {question}", yes, cancel.button("Cancel", card), tone="warning")


def repeat_button(context: Context, label: str, command: str, words: str) -> Button:
    """Give a button with which anyone can run a line, as often as they like."""
    prompt = Prompt(context.person.id, ((command, words),), reusable=True)
    return choose.button(label, store(context, prompt, _REPEAT_WITHIN), 0)


def run_as_typed(context: Context, command: str, words: str) -> Reply:
    """Answer with another command. Any corrections that it offers are to that command."""
    context.request = replace(context.request, action=command, words=words)
    try:
        with inside_line(command=command):
            return COMMANDS[command].run(context, words)
    except Refusal as refusal:
        refusal.typed = refusal.typed or (command, words)
        raise


def store(context: Context, prompt: Prompt, seconds: int) -> str:
    card = context.new_id()
    cards.save(context.db, card, context.game_if_any, prompt, context.now + seconds)
    return card


def load(context: Context, card: str) -> Prompt:
    if prompt := cards.find(context.db, card, context.game_if_any, Prompt, context.now):
        return prompt
    raise Refusal("That button has been used, or is too old. Type the command again.")


def whoever_was_asked(context: Context, card: str, *_: object) -> None:
    prompt = load(context, card)
    if not prompt.reusable and prompt.player != context.person.id:
        raise Refusal("That button is someone else's.")


@button("choose", who=whoever_was_asked)
def choose(context: Context, card: str, place: int, stays: int = 0) -> Reply:
    prompt = load(context, card)
    command, words = prompt.choices[place]
    if prompt.reusable:
        return run_as_typed(context, command, words)
    context.request = replace(
        context.request, upload=prompt.upload or "", confirmed=prompt.confirms
    )
    reply = run_once(context, card, command, words)
    return replace(reply, messages=reply.messages[1:]) if stays else reply


def run_once(context: Context, card: str, command: str, words: str) -> Reply:
    """Run a line, use up its buttons, and put the line in their place."""
    cards.delete(context.db, card, Prompt)
    reply = run_as_typed(context, command, words)
    chosen = "Confirmed." if context.request.confirmed else code(f"/{command} {words}")
    return replace(reply, messages=(Message(CALLER, chosen, replaces=True), *reply.messages))


@button("cancel", who=whoever_was_asked)
def cancel(context: Context, card: str) -> Reply:
    cards.delete(context.db, card, Prompt)
    return say(CALLER, "Cancelled. Nothing has changed.", replaces=True)
