"""A GM's words for one player."""

from bot.core.access import GM
from bot.core.context import Context
from bot.core.declarations import button, command
from bot.core.markup import channel as channel_mention
from bot.core.markup import lines, person, typed
from bot.core.reply import CALLER, Message, Player, Reply, Table, say
from bot.core.topics import REFEREEING
from bot.storage import cards, characters
from bot.storage.records import Entry, Letter
from rules.text import limits
from rules.text.errors import Refusal
from rules.words.mentions import whisper_in


@command(
    "whisper", "Send one player a private note", REFEREEING, who=GM, takes="@someone, then the note"
)
def whisper(context: Context, words: str) -> Reply:
    party = characters.party(context.db, context.game, context.gms, limits.CHARACTERS)
    player, note = whisper_in(words, {it.sheet.name: it.player for it in party})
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
    opens = open_letter.button("Open", card)
    notice = Message(
        Table(channel), f"🤫 A whisper for {person(player)}.", "secret", (opens,), ping=(player,)
    )
    return Message(Player(player), text, "secret"), notice


def _its_reader(context: Context, card: str) -> None:
    letter = cards.find(context.db, card, context.game, Letter)
    if not letter or letter.player != context.person.id:
        raise Refusal("That whisper is not for you.")


@button("open", who=_its_reader, style="primary")
def open_letter(context: Context, card: str) -> Reply:
    letter = cards.find(context.db, card, context.game, Letter)
    assert letter
    return say(CALLER, letter.text, tone="secret")
