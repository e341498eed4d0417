"""A GM's words for one player."""

from bot.core.context import Context
from bot.core.declarations import button
from bot.core.markup import channel as channel_mention
from bot.core.markup import lines, person
from bot.core.reply import CALLER, Message, Player, Reply, Table, say
from bot.storage import cards
from bot.storage.records import Letter
from rules.text.errors import Refusal


def send(context: Context, player: str, text: str, channel: str) -> tuple[Message, str]:
    """Store a letter. Give the DM that carries it, and its card."""
    card = context.new_id()
    text = lines(f"🤫 **For you alone**, from the GM in {channel_mention(channel)}", text)
    cards.save(context.db, card, context.game, Letter(player, text))
    return Message(Player(player), text, "secret"), card


def notice(player: str, card: str, channel: str) -> Message:
    """Give the public button for a letter whose reader takes no DMs."""
    text, opens = f"🤫 A whisper for {person(player)}.", open_letter.button("Open", card)
    return Message(Table(channel), text, "secret", (opens,), ping=(player,))


def _its_reader(context: Context, card: str) -> None:
    letter = cards.find(context.db, card, context.game, Letter)
    if not letter or letter.player != context.person.id:
        raise Refusal("That whisper is not for you.")


@button("open", who=_its_reader, style="primary")
def open_letter(context: Context, card: str) -> Reply:
    letter = cards.find(context.db, card, context.game, Letter)
    assert letter
    return say(CALLER, letter.text, tone="secret")
