"""The GM's copy of a hidden result, and its buttons: Reveal, Whisper, Done and Edit."""

from dataclasses import replace

from bot.cogs.secrets import letters, view
from bot.cogs.secrets.effects import take_effect
from bot.core.access import GM
from bot.core.context import Context
from bot.core.declarations import button
from bot.core.markup import dotted, to_plain
from bot.core.reply import (
    CALLER,
    TABLE,
    Button,
    Control,
    Field,
    Form,
    Menu,
    Message,
    Reply,
    Table,
    say,
)
from bot.storage import characters, secrets
from bot.storage.connection import Db
from bot.storage.records import Entry, Secret, Visibility
from rules.game.finesse import Verdict
from rules.game.locks import Ruling
from rules.game.rule_values import SYMBOLS, symbol_in
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.tidying import fold, visible

_MOST_CHOICES = 20
_MOST_ANSWERS_SHOWN = 5


def load_secret(db: Db, secret_id: str) -> Secret:
    """Read a hidden result, or refuse."""
    if secret := secrets.find(db, secret_id):
        return secret
    raise Refusal("That result no longer exists.")


def game_of_secret(db: Db, secret_id: str) -> str:
    """Give the game of a hidden result, whose buttons may be pressed in a DM."""
    return load_secret(db, secret_id).game


def gm_copy(secret: Secret, replaces: bool = False, with_place: bool = False) -> Message:
    """Give the GM's copy of a hidden result, addressed to the caller."""
    own = [
        Button(label, action, f"{secret.id}:{more}".rstrip(":"))
        for label, action, more in secret.buttons
    ]
    controls: list[Control] = list(own)
    if secret.petition:
        controls = [] if secret.settled else _answers_to_press(own)
    elif secret.is_open:
        controls[:0] = (
            reveal.button("Reveal", secret.id),
            tell.button("Whisper", secret.id),
            done.button("Done", secret.id),
            edit.button("Edit", secret.id),
        )
    elif not secret.settled:
        controls = [done.button("Done", secret.id)]
    elif secret.settled == "reveal":
        controls.insert(0, repost.button("Reveal again", secret.id))
    text = view.gm_copy(secret, with_place)
    return Message(CALLER, text, "secret", tuple(controls), replaces=replaces)


def _answers_to_press(answers: list[Button]) -> list[Control]:
    """Show the likeliest answers as buttons, and any others in a menu."""
    others = tuple(answers[_MOST_ANSWERS_SHOWN:])
    return [*answers[:_MOST_ANSWERS_SHOWN], *([Menu("Something else", others)] if others else [])]


def already_settled(secret: Secret) -> Reply:
    notice = Message(CALLER, "That was already settled, so nothing has changed.", "warning")
    return Reply((gm_copy(secret, replaces=True), notice), ok=False)


def _settle(context: Context, secret: Secret, how: str) -> Message:
    secret = replace(secret, settled=how)
    if harm := take_effect(context, secret):
        secret = replace(secret, asides=(*secret.asides, harm))
    secrets.save(context.db, secret)
    return gm_copy(secret, replaces=True)


def in_its_channel(secret: Secret, reply: Reply) -> Reply:
    """Post where a hidden result arose, since its button may have been pressed in a DM."""
    to, unsent = Table(secret.channel), Message(CALLER, view.post_failed(secret), "warning")
    moved = (replace(it, to=to, fallback=unsent) if it.to == TABLE else it for it in reply.messages)
    return replace(reply, messages=tuple(moved))


def _log_told(context: Context, secret: Secret, player: str | None, visibility: Visibility) -> None:
    summary = dotted(*to_plain(view.told(secret)).splitlines())
    ids = None if secret.involves is None else " ".join(secret.involves)
    summary = summary[: 2 * limits.LINE_LENGTH]
    context.note(Entry(player, "GM", "told", summary, visibility, involves=ids))


def _for_the_table(context: Context, secret: Secret) -> Message:
    retry = repost.button("Reveal again", secret.id)
    failed = Message(CALLER, view.reveal_failed(secret), "warning", (retry,))
    waits = (secret.player,) if secret.player and secret.player not in context.gms else ()
    return Message(Table(secret.channel), view.told(secret), ping=waits, fallback=failed)


@button("reveal", who=GM, game_of=game_of_secret, style="primary", did="revealed a result")
def reveal(context: Context, secret_id: str) -> Reply:
    secret = load_secret(context.db, secret_id)
    if not secret.is_open:
        return already_settled(secret)
    _log_told(context, secret, secret.player, "table")
    return Reply((_settle(context, secret, "reveal"), _for_the_table(context, secret)))


@button("repost", who=GM, game_of=game_of_secret)
def repost(context: Context, secret_id: str) -> Reply:
    secret = load_secret(context.db, secret_id)
    if secret.settled != "reveal":
        raise Refusal("That result has not been revealed.")
    return Reply((gm_copy(secret, replaces=True), _for_the_table(context, secret)))


@button("tell", who=GM, game_of=game_of_secret, did="whispered a result")
def tell(context: Context, secret_id: str, picked: str = "") -> Reply:
    """Settle a result by telling only its player. If it has none, ask whom to tell."""
    secret = load_secret(context.db, secret_id)
    if not secret.is_open:
        return already_settled(secret)
    player = picked or (None if secret.player in context.gms else secret.player)
    if not player:
        return _ask_whom(context, secret)
    _log_told(context, secret, player, "player")
    letter, card = letters.send(context, player, view.told(secret), secret.channel)
    text = "It is settled, but I cannot reach that player. They can read it in /log show."
    notice = letters.notice(player, card, secret.channel)
    notice = replace(notice, fallback=Message(CALLER, text, "warning"))
    return Reply((_settle(context, secret, "whisper"), replace(letter, fallback=notice)))


def _ask_whom(context: Context, secret: Secret) -> Reply:
    party = characters.party(context.db, secret.game, context.gms, _MOST_CHOICES)
    if not party:
        raise Refusal("No player made this roll. Use /whisper to tell someone, then press Done.")
    one_each = {it.player: it for it in sorted(party, key=lambda it: it.active)}.values()
    choices = (tell.button(it.sheet.name, secret.id, it.player) for it in one_each)
    return say(CALLER, "Whisper it to whom?", *choices)


@button("done", who=GM, game_of=game_of_secret, did="settled a result")
def done(context: Context, secret_id: str) -> Reply:
    secret = load_secret(context.db, secret_id)
    if not (secret.is_open or (secret.is_confided and not secret.settled)):
        return already_settled(secret)
    return Reply((_settle(context, secret, "done"),))


@button("edit", who=GM, game_of=game_of_secret, opens_form=True)
def edit(context: Context, secret_id: str) -> Reply:
    secret = load_secret(context.db, secret_id)
    if not secret.is_open:
        return already_settled(secret)
    fields = [Field("Your own words, in place of the stock text", secret.words, limits.LINE_LENGTH)]
    if secret.verdict:
        fields.insert(0, Field("Result", secret.verdict.ruling, choices=(*SYMBOLS, "success")))
    if secret.verdict and secret.verdict.task == "trap":
        fields.append(Field("Damage, or 0 for none", str(secret.verdict.damage_dealt or ""), 4))
    return Reply(form=Form("Edit the result", edited.button("Save", secret.id), tuple(fields)))


@button("edited", who=GM, game_of=game_of_secret, did="edited a result")
def edited(context: Context, secret_id: str) -> Reply:
    """Take the answers to the form. The result stays unsettled."""
    secret = load_secret(context.db, secret_id)
    if not secret.is_open:
        return already_settled(secret)
    answers = [visible(answer).strip() for answer in context.request.answers]
    verdict = secret.verdict
    symbol, words, *damage = answers if verdict else ("", answers[-1])
    secret = replace(secret, words=limits.short_line(words))
    if verdict and damage and damage[0] != str(verdict.damage_dealt or ""):
        verdict = replace(verdict, damage_ruled=_damage_in(secret, damage[0]))
    if verdict and symbol:
        was_ruled = verdict.damage_ruled != (secret.verdict or verdict).damage_ruled
        verdict = _overruled(secret, verdict, symbol, keeps_damage=was_ruled)
    if verdict and verdict.save == "called" and verdict != secret.verdict:
        raise _mistake(secret, "Its save has been called, with this damage. /undo takes that back.")
    secret = replace(secret, verdict=verdict)
    secrets.save(context.db, secret)
    return Reply((gm_copy(secret, replaces=True),))


def _mistake(secret: Secret, cause: str) -> Refusal:
    """Refuse a form, and give back what was typed in it."""
    return Refusal(cause + (f" Your words were: {secret.words}" if secret.words else ""))


def _damage_in(secret: Secret, answer: str) -> int:
    if fold(answer) in ("", "none"):
        return 0
    if not (answer.isdecimal() and len(answer) <= 4):
        raise _mistake(secret, f"The damage must be a number, not “{answer}”.")
    return int(answer)


def _overruled(secret: Secret, verdict: Verdict, answer: str, keeps_damage: bool) -> Verdict:
    ruling: Ruling | None = "success" if fold(answer) == "success" else symbol_in(answer)
    if not ruling:
        raise _mistake(secret, f"The result must be +, 0, X or success, not “{answer}”.")
    has_taken_effect = verdict.thing and verdict.rolled == "success" and not secret.roll_was_hidden
    if has_taken_effect and ruling != "success":
        raise Refusal(
            f"The table saw this succeed, so it has taken effect. /{verdict.task} set changes it."
        )
    if ruling != verdict.ruling and not keeps_damage:
        verdict = replace(verdict, damage_ruled=None)  # a new symbol brings its own damage
    return replace(verdict, ruling=ruling)
