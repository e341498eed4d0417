"""The GM's side of a hidden result: the GM button, the inbox, Reveal, Whisper, Done and Edit."""

from dataclasses import replace

from bot.cogs.secrets import gm_mail, rulings, whispers
from bot.cogs.secrets import view as render
from bot.core.context import Context
from bot.core.markup import channel, code, to_plain
from bot.core.reply import CALLER, Button, Field, Form, Message, Reply, Table, page_buttons, say
from bot.core.request import Request
from bot.storage import characters, secrets
from bot.storage.records import Entry, Secret, Visibility
from rules.game.locks import Ruling
from rules.game.rule_values import symbol_in
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.tidying import fold, visible

_PAGE = 5
_MOST_CHOICES = 20


def _open(context: Context, secret_id: str) -> Secret:
    """Read a result, for a GM of its own game only."""
    if found := secrets.find(context.db, secret_id):
        context.visit(found.game)
        context.require_gm()
        # It is read again because only now is its server locked against other processes.
        if found := secrets.find(context.db, secret_id):
            return found
    raise Refusal("That result no longer exists.")


def _already(secret: Secret) -> Reply:
    notice = Message(CALLER, "That was already settled, so nothing has changed.", "warning")
    return Reply((gm_mail.copy_of(secret, replaces=True), notice), ok=False)


def _settled(context: Context, secret: Secret, how: str) -> Message:
    secret = replace(secret, settled=how)
    secrets.save(context.db, secret)
    rulings.apply(context, secret)
    return gm_mail.copy_of(secret, replaces=True)


def _log_told(context: Context, secret: Secret, player: str | None, visibility: Visibility) -> None:
    summary = " · ".join(to_plain(render.told(secret)).splitlines())
    context.note(Entry(player, "GM", "told", summary[: 2 * limits.LINE_LENGTH], visibility))


def reveal(context: Context, request: Request) -> Reply:
    """Settle a result by telling the table."""
    secret = _open(context, request.words)
    if secret.settled:
        return _already(secret)
    _log_told(context, secret, secret.player, "table")
    return Reply((_settled(context, secret, "reveal"), _for_the_table(secret)))


def _for_the_table(secret: Secret) -> Message:
    text = (
        f"It is settled, but I cannot post in {channel(secret.channel)}. Give me View Channel, "
        "Send Messages and Embed Links there, and press this. Or open it there from "
        f"{code('/gm inbox')}, which needs no permission."
    )
    failed = Message(CALLER, text, "warning", (render.repost_button(secret),))
    return Message(Table(secret.channel), render.told(secret), fallback=failed)


def repost(context: Context, request: Request) -> Reply:
    """Tell the table again, for when a Reveal did not get there."""
    secret = _open(context, request.words)
    if secret.settled != "reveal":
        raise Refusal("That result has not been revealed.")
    return Reply((gm_mail.copy_of(secret, replaces=True), _for_the_table(secret)))


def tell(context: Context, request: Request) -> Reply:
    """Settle a result by telling only its player. If it has none, ask whom to tell."""
    secret_id, _, picked = request.words.partition(":")
    secret = _open(context, secret_id)
    if secret.settled:
        return _already(secret)
    player = picked or (None if secret.player in context.gms else secret.player)
    if not player:
        party = characters.party(context.db, secret.game, context.gms, _MOST_CHOICES)
        if not party:
            raise Refusal(
                "No player made this roll. Use /whisper to tell someone, then press Done."
            )
        return say(
            CALLER,
            "Whisper it to whom?",
            *(Button(it.sheet.name, "tell", f"{secret_id}:{it.player}") for it in party),
        )
    _log_told(context, secret, player, "player")
    letter, notice = whispers.send(context, player, render.told(secret), secret.channel)
    failed = Message(
        CALLER,
        "It is settled, but I cannot reach that player. They can read it in /log show.",
        "warning",
    )
    letter = replace(letter, fallback=replace(notice, fallback=failed))
    return Reply((_settled(context, secret, "whisper"), letter))


def done(context: Context, request: Request) -> Reply:
    """Settle a result that the GM has told aloud."""
    secret = _open(context, request.words)
    return _already(secret) if secret.settled else Reply((_settled(context, secret, "done"),))


def edit(context: Context, request: Request) -> Reply:
    """Open the form in which a GM changes a result."""
    secret = _open(context, request.words)
    if secret.settled:
        return _already(secret)
    words = Field("Your own words, in place of the stock text", secret.words, limits.LINE_LENGTH)
    symbol = (
        [Field("Result: +, 0, X or success", secret.verdict.ruling, 10)] if secret.verdict else []
    )
    return Reply(form=Form("Edit the result", "edited", secret.id, (*symbol, words)))


def edited(context: Context, request: Request) -> Reply:
    """Take the answers to that form. The result stays unsettled."""
    secret = _open(context, request.words)
    if secret.settled:
        return _already(secret)
    *symbol, words = (visible(answer).strip() for answer in request.answers)
    if len(words) > limits.LINE_LENGTH:
        raise Refusal(f"Your words can have {limits.LINE_LENGTH:,} characters.")
    verdict = secret.verdict
    if verdict and any(symbol):
        ruling: Ruling | None = "success" if fold(symbol[0]) == "success" else symbol_in(symbol[0])
        if not ruling:
            kept = f" Your words were: {words}" if words else ""
            raise Refusal(f"The result must be +, 0, X or success, not “{symbol[0]}”.{kept}")
        if verdict.thing and verdict.rolled == "success" != ruling and not secret.roll_was_hidden:
            raise Refusal(
                f"The table saw this succeed, so it has taken effect. /{verdict.task} set changes "
                "it."
            )
        verdict = replace(verdict, ruling=ruling)
    secret = replace(secret, verdict=verdict, words=words)
    secrets.save(context.db, secret)
    return Reply((gm_mail.copy_of(secret, replaces=True),))


def view(context: Context, request: Request) -> Reply:
    """Open one entry of the inbox."""
    return Reply((gm_mail.copy_of(_open(context, request.words)),))


def peek(context: Context, request: Request) -> Reply:
    """Answer the GM button on a public message."""
    if game := secrets.game_of(context.db, request.words):
        context.visit(game)
    if not context.is_gm:
        # One wording, whatever is or is not behind the button.
        raise Refusal("That button is for the GM only.")
    found = secrets.inbox(context.db, context.game, request.words, 2)
    if len(found) == 1:
        return Reply((gm_mail.copy_of(found[0]),))
    return (
        Reply((inbox_page(context, request.words, 0),))
        if found
        else say(CALLER, "Nothing is hidden here.")
    )


def inbox(context: Context, request: Request) -> Reply:
    """List the hidden results, and open the first that is unsettled."""
    first = secrets.inbox(context.db, context.require_gm(), None, 1)
    if not first:
        return say(CALLER, "📥 There are no hidden results yet.")
    opened = () if first[0].settled else (gm_mail.copy_of(first[0]),)
    return Reply((inbox_page(context, "", 0), *opened))


def turn_page(context: Context, request: Request) -> Reply:
    """Show another page of the inbox."""
    game, source, page = request.words.split(":")
    context.visit(game)
    context.require_gm()
    return Reply((replace(inbox_page(context, source, int(page)), replaces=True),))


def inbox_page(context: Context, source: str, page: int) -> Message:
    """List a page of the game's hidden results, or of those from one source."""
    found = secrets.inbox(context.db, context.game, source, _PAGE + 1, page * _PAGE)
    first = page * _PAGE + 1
    buttons = [Button(str(number), "view", it.id) for number, it in enumerate(found[:_PAGE], first)]
    buttons += page_buttons("inbox page", f"{context.game}:{source}:", page, len(found) > _PAGE)
    return Message(CALLER, render.inbox(found[:_PAGE], first), "secret", tuple(buttons))
