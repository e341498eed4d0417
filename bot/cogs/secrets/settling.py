"""The GM's copy of a hidden result, and its buttons: Reveal, Whisper, Done and Edit."""

from dataclasses import replace

from bot.cogs.secrets import view, whispers
from bot.core.access import GM
from bot.core.context import Context
from bot.core.declarations import button
from bot.core.markup import dotted, to_plain
from bot.core.reply import CALLER, Button, Field, Form, Message, Reply, Table, say
from bot.storage import characters, secrets, things
from bot.storage.database import Db
from bot.storage.records import Entry, Secret, Visibility
from rules.game.finesse import Verdict
from rules.game.locks import Lock, Ruling, after_ruling
from rules.game.rule_values import symbol_in
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.tidying import fold, visible

_MOST_CHOICES = 20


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
    buttons: tuple[Button, ...] = ()
    if not secret.settled:
        buttons = (
            reveal.button("Reveal", secret.id),
            tell.button("Whisper", secret.id),
            done.button("Done", secret.id),
            edit.button("Edit", secret.id),
        )
    elif secret.settled == "reveal":
        buttons = (repost.button("Reveal again", secret.id),)
    return Message(CALLER, view.gm_copy(secret, with_place), "secret", buttons, replaces=replaces)


def _already_settled(secret: Secret) -> Reply:
    notice = Message(CALLER, "That was already settled, so nothing has changed.", "warning")
    return Reply((gm_copy(secret, replaces=True), notice), ok=False)


def _settle(context: Context, secret: Secret, how: str) -> Message:
    secret = replace(secret, settled=how)
    secrets.save(context.db, secret)
    take_effect(context, secret)
    return gm_copy(secret, replaces=True)


def take_effect(context: Context, secret: Secret) -> None:
    """Change the lock or trap that is waiting on a result, if one still is."""
    verdict = secret.verdict
    if not (verdict and verdict.thing and (attempt := verdict.attempt)):
        return
    thing = things.find(context.db, secret.game, verdict.thing)
    part = thing.part(verdict.task) if thing else None
    if not (thing and part and part.waiting == secret.id):
        return
    # A result told aloud is known to whoever knew of the try.
    hearers = {"reveal": None, "whisper": (attempt.rogue,)}.get(secret.settled or "", part.known_to)
    changed = replace(after_ruling(part, verdict.ruling, attempt), known_to=hearers)
    things.save(context.db, secret.game, thing.with_part(verdict.task, changed))
    if isinstance(part, Lock) and verdict.ruling == "success":
        things.record_picked(context.db, secret.game, attempt.rogue, part.kind, attempt.moment)


def _log_told(context: Context, secret: Secret, player: str | None, visibility: Visibility) -> None:
    summary = dotted(*to_plain(view.told(secret)).splitlines())
    context.note(Entry(player, "GM", "told", summary[: 2 * limits.LINE_LENGTH], visibility))


def _for_the_table(secret: Secret) -> Message:
    retry = repost.button("Reveal again", secret.id)
    failed = Message(CALLER, view.reveal_failed(secret), "warning", (retry,))
    return Message(Table(secret.channel), view.told(secret), fallback=failed)


@button("reveal", who=GM, game_of=game_of_secret, style="primary")
def reveal(context: Context, secret_id: str) -> Reply:
    secret = load_secret(context.db, secret_id)
    if secret.settled:
        return _already_settled(secret)
    _log_told(context, secret, secret.player, "table")
    return Reply((_settle(context, secret, "reveal"), _for_the_table(secret)))


@button("repost", who=GM, game_of=game_of_secret)
def repost(context: Context, secret_id: str) -> Reply:
    secret = load_secret(context.db, secret_id)
    if secret.settled != "reveal":
        raise Refusal("That result has not been revealed.")
    return Reply((gm_copy(secret, replaces=True), _for_the_table(secret)))


@button("tell", who=GM, game_of=game_of_secret)
def tell(context: Context, secret_id: str, picked: str = "") -> Reply:
    """Settle a result by telling only its player. If it has none, ask whom to tell."""
    secret = load_secret(context.db, secret_id)
    if secret.settled:
        return _already_settled(secret)
    player = picked or (None if secret.player in context.gms else secret.player)
    if not player:
        return _ask_whom(context, secret)
    _log_told(context, secret, player, "player")
    letter, notice = whispers.send(context, player, view.told(secret), secret.channel)
    text = "It is settled, but I cannot reach that player. They can read it in /log show."
    notice = replace(notice, fallback=Message(CALLER, text, "warning"))
    return Reply((_settle(context, secret, "whisper"), replace(letter, fallback=notice)))


def _ask_whom(context: Context, secret: Secret) -> Reply:
    party = characters.party(context.db, secret.game, context.gms, _MOST_CHOICES)
    if not party:
        raise Refusal("No player made this roll. Use /whisper to tell someone, then press Done.")
    choices = (tell.button(it.sheet.name, secret.id, it.player) for it in party)
    return say(CALLER, "Whisper it to whom?", *choices)


@button("done", who=GM, game_of=game_of_secret)
def done(context: Context, secret_id: str) -> Reply:
    secret = load_secret(context.db, secret_id)
    if secret.settled:
        return _already_settled(secret)
    return Reply((_settle(context, secret, "done"),))


@button("edit", who=GM, game_of=game_of_secret, opens_form=True)
def edit(context: Context, secret_id: str) -> Reply:
    secret = load_secret(context.db, secret_id)
    if secret.settled:
        return _already_settled(secret)
    fields = [Field("Your own words, in place of the stock text", secret.words, limits.LINE_LENGTH)]
    if secret.verdict:
        fields.insert(0, Field("Result: +, 0, X or success", secret.verdict.ruling, 10))
    return Reply(form=Form("Edit the result", edited.button("Save", secret.id), tuple(fields)))


@button("edited", who=GM, game_of=game_of_secret)
def edited(context: Context, secret_id: str) -> Reply:
    """Take the answers to the form. The result stays unsettled."""
    secret = load_secret(context.db, secret_id)
    if secret.settled:
        return _already_settled(secret)
    answers = [visible(answer).strip() for answer in context.request.answers]
    secret = replace(secret, words=limits.short_line(answers[-1]))
    if secret.verdict and answers[0]:
        secret = replace(secret, verdict=_overruled(secret, secret.verdict, answers[0]))
    secrets.save(context.db, secret)
    return Reply((gm_copy(secret, replaces=True),))


def _overruled(secret: Secret, verdict: Verdict, answer: str) -> Verdict:
    ruling: Ruling | None = "success" if fold(answer) == "success" else symbol_in(answer)
    if not ruling:
        kept = f" Your words were: {secret.words}" if secret.words else ""
        raise Refusal(f"The result must be +, 0, X or success, not “{answer}”.{kept}")
    has_taken_effect = verdict.thing and verdict.rolled == "success" and not secret.roll_was_hidden
    if has_taken_effect and ruling != "success":
        raise Refusal(
            f"The table saw this succeed, so it has taken effect. /{verdict.task} set changes it."
        )
    return replace(verdict, ruling=ruling)
