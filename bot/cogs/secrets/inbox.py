"""Finding hidden results: /gm inbox, and the GM button on a public message."""

from dataclasses import replace
from functools import partial

from bot.cogs.secrets import view
from bot.cogs.secrets.settling import game_of_secret, gm_copy, load_secret
from bot.core.access import GM
from bot.core.context import Context
from bot.core.declarations import button, command
from bot.core.paging import page_of
from bot.core.reply import CALLER, Button, Message, Reply, say
from bot.core.topics import REFEREEING
from bot.storage import secrets
from rules.text.errors import Refusal

_PAGE = 5


@command("gm inbox", "See and settle hidden results", REFEREEING, who=GM)
def inbox(context: Context) -> Reply:
    first = secrets.inbox(context.db, context.game, "", 1, 0)
    if not first:
        return say(CALLER, "📥 There are no hidden results yet.")
    opened = () if first[0].settled else (gm_copy(first[0]),)
    return Reply((inbox_page(context, "", 0), *opened))


def inbox_page(context: Context, source: str, number: int) -> Message:
    """List a page of the game's hidden results, or of those from one source."""
    page = page_of(
        partial(secrets.inbox, context.db, context.game, source),
        number,
        _PAGE,
        lambda label, other: turn_page.button(label, context.game, source, other),
    )
    first = number * _PAGE + 1
    numbers = (open_result.button(str(place), it.id) for place, it in enumerate(page.items, first))
    return Message(CALLER, view.inbox(page.items, first), "secret", (*numbers, *page.turns))


@button("inbox page", who=GM, game_of=lambda _, game: game)
def turn_page(context: Context, game: str, source: str, number: int) -> Reply:
    return Reply((replace(inbox_page(context, source, number), replaces=True),))


@button("view", who=GM, game_of=game_of_secret)
def open_result(context: Context, secret_id: str) -> Reply:
    return Reply((gm_copy(load_secret(context.db, secret_id)),))


def _gm_of_the_source(context: Context, source: str) -> None:
    """Refuse all others in one wording, whatever is or is not behind the button."""
    if game := secrets.game_of(context.db, source):
        context.visit(game)
    if not context.is_gm:
        raise Refusal("That button is for the GM only.")


@button("peek", who=_gm_of_the_source)
def peek(context: Context, source: str) -> Reply:
    found = secrets.inbox(context.db, context.game, source, 2, 0)
    if not found:
        return say(CALLER, "Nothing is hidden here.")
    return Reply((gm_copy(found[0]) if len(found) == 1 else inbox_page(context, source, 0),))


def gm_button(source: str) -> Button:
    """Give the public button behind which a request's, or a call's, hidden results wait."""
    return peek.button("GM", source)
