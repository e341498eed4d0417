"""A GM's words for one player."""

import re

from bot.core.context import Context
from bot.core.markup import channel as channel_mention
from bot.core.markup import lines, person, typed
from bot.core.reply import CALLER, Button, Message, Player, Reply, Table, say
from bot.core.request import Request
from bot.storage import cards
from bot.storage.records import Entry, Letter
from rules.text.errors import Refusal
from rules.text.tidying import visible
from rules.text.tokens import MENTION


def whisper(context: Context, request: Request) -> Reply:
    """Send a note by DM, and leave it behind a button that only its reader can open."""
    context.require_gm()
    mention = re.search(MENTION, request.words)
    note = visible(request.words.replace(mention[0], "", 1)).strip(" ,:") if mention else ""
    if not mention or not note or re.match(rf"(and |& ?)?{MENTION}", note):
        raise Refusal("Pick one player with @, then write the note: /whisper @pete the idol blinks")
    player = mention["mention"]
    context.note(Entry(player, "GM", "whisper", note, "player"))
    letter, notice = send(context, player, typed(note), context.place.channel)
    return Reply(
        (Message(CALLER, f"🤫 To {person(player)}: {typed(note)}", "secret"), notice, letter)
    )


def send(context: Context, player: str, text: str, channel: str) -> tuple[Message, Message]:
    """Store a letter. Give the DM that carries it, and a public notice with its button."""
    card = context.new_id()
    text = lines(f"🤫 **For you alone**, from the GM in {channel_mention(channel)}", text)
    cards.save(context.db, card, context.game, Letter(player, text))
    button = Button("Open", "open", card, "primary")
    notice = Message(
        Table(channel), f"🤫 A whisper for {person(player)}.", "secret", (button,), ping=(player,)
    )
    return Message(Player(player), text, "secret"), notice


def open_letter(context: Context, request: Request) -> Reply:
    """Show a letter to the one it is for."""
    letter = cards.find(context.db, request.words, context.game, Letter)
    if not letter or letter.player != context.person.id:
        raise Refusal("That whisper is not for you.")
    return say(CALLER, letter.text, tone="secret")
