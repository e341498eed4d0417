"""Finding hidden results: /gm inbox, and the GM button on a public message."""

from dataclasses import replace
from functools import partial

from bot.cogs.secrets import view
from bot.cogs.secrets.settling import game_of_secret, gm_copy, load_secret
from bot.core.access import GM
from bot.core.context import Context
from bot.core.declarations import button, command
from bot.core.markup import lines
from bot.core.paging import page_of
from bot.core.reply import CALLER, Beside, Button, Control, Message, Reply, say
from bot.core.topics import REFEREEING
from bot.storage import secrets
from rules.text.errors import Refusal
from rules.text.phrasing import counted

_PAGE = 5
_MOST_CLEARED = 200
_MOST_OPENED = 3
_WAITING = "waiting"  # in place of a source


@command("gm inbox", "See and settle what waits for you", REFEREEING, who=GM)
def inbox(context: Context) -> Reply:
    first = secrets.waiting(context.db, context.game, 1, 0)
    return Reply((inbox_page(context, _WAITING, 0), *map(gm_copy, first)))


def inbox_page(context: Context, source: str, number: int) -> Message:
    """List a page of what waits, of all the game's hidden results, or of those from one source."""
    db, game, only_waiting = context.db, context.game, source == _WAITING
    fetch = (
        partial(secrets.waiting, db, game)
        if only_waiting
        else partial(secrets.inbox, db, game, source)
    )
    page = page_of(
        fetch, number, _PAGE, lambda label, to: turn_page.button(label, game, source, to)
    )
    first = number * _PAGE + 1
    rows = [
        Beside(view.inbox_row(place, it), open_result.button(str(place), it.id))
        for place, it in enumerate(page.items, first)
    ]
    buttons: list[Control] = list(rows)
    buttons += page.turns
    if only_waiting and page.items:
        buttons.append(done_with_all.button("Done with all", game, context.now))
    if only_waiting:
        buttons.append(turn_page.button("Earlier results", game, "", 0))
    empty = "📥 Nothing waits for you." if only_waiting else "📥 There are no hidden results yet."
    text = view.inbox([it.passage for it in rows], only_waiting) if page.items else empty
    return Message(CALLER, text, "secret", tuple(buttons))


@button("inbox page", who=GM, game_of=lambda _, game: game)
def turn_page(context: Context, game: str, source: str, number: int) -> Reply:
    return Reply((replace(inbox_page(context, source, number), replaces=True),))


@button("done with all", who=GM, game_of=lambda _, game: game, did="cleared the inbox")
def done_with_all(context: Context, game: str, listed_at: int) -> Reply:
    """Clear what blocks nothing. Anything newer than the list has not been seen, so it stays."""
    waiting = secrets.waiting(context.db, game, _MOST_CLEARED, 0)
    cleared = [it for it in waiting if not it.blocks_play and it.at <= listed_at]
    for secret in cleared:
        secrets.save(context.db, replace(secret, settled="done"))
    page = inbox_page(context, _WAITING, 0)
    text = lines(f"☑️ Cleared {counted(len(cleared), 'result')}.", page.text)
    return Reply((replace(page, text=text, replaces=True),))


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
    found = secrets.inbox(context.db, context.game, source, _MOST_OPENED + 1, 0)
    if not found:
        return say(CALLER, "Nothing is hidden here.")
    if len(found) > _MOST_OPENED:
        return Reply((inbox_page(context, source, 0),))
    # What waits comes last, nearest the thumb.
    return Reply(
        tuple(map(gm_copy, sorted(found, key=lambda it: (not it.settled, it.blocks_play))))
    )


def gm_button(source: str) -> Button:
    """Give the public button behind which a request's, or a call's, hidden results wait."""
    return peek.button("GM", source)
