"""/whisper, from a GM to a player or from a player to the GMs. It leaves no public trace."""

from dataclasses import replace

from bot.cogs.secrets import gm_mail, letters
from bot.core.access import GM, IN_A_GAME
from bot.core.context import Context
from bot.core.declarations import button, command
from bot.core.markup import code, person, typed
from bot.core.reply import CALLER, Message, Reply
from bot.core.topics import REFEREEING
from bot.storage import cards, characters, secrets
from bot.storage.records import Entry, Letter, Secret
from rules.text import limits
from rules.text.errors import Refusal
from rules.words.mentions import whisper_in, whisper_to_gm_in


@command(
    "whisper",
    "Send a private note: to the GM, or from the GM to a player",
    REFEREEING,
    who=IN_A_GAME,
    takes="Your note. A GM puts @someone first",
)
def whisper(context: Context, words: str) -> Reply:
    return _to_a_player(context, words) if context.is_gm else _to_the_gms(context, words)


def _to_a_player(context: Context, words: str) -> Reply:
    party = characters.party(context.db, context.game, context.gms, limits.CHARACTERS)
    player, note = whisper_in(words, {it.sheet.name: it.player for it in party})
    context.note(Entry(player, "GM", "whisper", note, "player"))
    letter, card = letters.send(context, player, typed(note), context.place.channel)
    text = f"📪 I cannot DM {person(player)}. It is in their {code('/log show')}."
    unsent = Message(CALLER, text, "warning", (post.button("Post a button for them", card),))
    sent = Message(CALLER, f"🤫 To {person(player)}: {typed(note)}", "secret")
    return Reply((sent, replace(letter, fallback=unsent)))


@button("post letter", who=GM)
def post(context: Context, card: str) -> Reply:
    if not (letter := cards.find(context.db, card, context.game, Letter)):
        raise Refusal("That whisper no longer exists.")
    return Reply((letters.notice(letter.player, card, context.place.channel),))


def _to_the_gms(context: Context, words: str) -> Reply:
    if not context.gms:
        raise Refusal("This game has no GM to whisper to. A server manager can type /gm claim.")
    note, who = whisper_to_gm_in(words, context.gms), context.person
    context.note(Entry(who.id, who.name, "note", note, "player", "to the GM"))
    title = f"A whisper from {typed(who.name)}"
    secret = Secret(
        context.new_id(),
        context.game,
        context.request.id,
        context.place.channel,
        who.id,
        title,
        roll=f"🤫 **{title}**\n{typed(note)}",
        at=context.now,
        headline=typed(note),
        is_confided=True,
    )
    secrets.add(context.db, secret)
    unsent = Message(CALLER, "📪 I cannot DM the GM, so it waits in their inbox.", "warning")
    for_gms = replace(gm_mail.result(context, secret, is_expected=False), fallback=unsent)
    return Reply((Message(CALLER, f"🤫 To the GM: {typed(note)}", "secret"), for_gms))
