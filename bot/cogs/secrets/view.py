"""Hidden results: the GM's copy, the inbox, and what is told once the GM settles one."""

from collections.abc import Sequence

from bot.core.markup import channel, code, dotted, lines, moment, person, quoted, to_plain, typed
from bot.core.reply import Button
from bot.storage.records import Secret, Verdict
from rules.game.locks import damage_dealt
from rules.text.phrasing import clipped

NO_GM = f"There is no GM yet, so it waits in the inbox. A manager can type {code('/gm claim')}."
EVERYONE = "everyone"
THE_GM = "The GM"
UNDELIVERED = (
    "📪 I could not get a hidden result to the GM. It waits behind this button and in "
    f"{code('/gm inbox')}. To receive them, allow DMs from this server or use "
    f"{code('/gm channel')}."
)

_SUCCESS = {"lock": "The lock opens.", "trap": "The trap is disarmed."}
_RETRY = {
    ("lock", "+"): "Anyone may try once more, and another failure jams it.",
    ("lock", "0"): "Others may try; this rogue must first gain a level or pick a like lock.",
    ("lock", "X"): "Nobody can try again.",
    ("trap", "+"): "It is harmless now, and needs no other try.",
    ("trap", "0"): "It is spent, and needs no other try.",
    ("trap", "X"): "It is spent, and needs no other try.",
}
_SETTLED = {
    "reveal": "Revealed to the table",
    "whisper": "Whispered to the player",
    "done": "Told aloud",
    "noted": "Nothing to settle",
    "overruled": "Overruled by a change to the lock or trap",
}


def made_a_roll(who: str, secrecy: str) -> str:
    """Tell the table that a roll was made, and no more."""
    return f"🙈 {typed(who)} made a {secrecy} roll."


def _reader(player: str) -> str:
    return "Players" if player == EVERYONE else person(player)


def behind_the_button(reader: str) -> str:
    """Stand in for a hidden result in a GM channel that is not safe."""
    return (
        f"🔒 A hidden result. {_reader(reader)} can read this channel, so it is behind the button."
    )


def can_be_read(gm_channel: str, reader: str) -> str:
    """Say why a result came by DM."""
    return f"📪 Sent by DM, because {_reader(reader)} can read {channel(gm_channel)}."


def cannot_post(gm_channel: str) -> str:
    """Say why a result came by DM."""
    return (
        f"📪 Sent by DM, because I could not post in {channel(gm_channel)}. I need View Channel, "
        "Send Messages and Embed Links there."
    )


def repost_button(secret: Secret) -> Button:
    """Give the button that tells the table a revealed result once more."""
    return Button("Reveal again", "repost", secret.id)


def gm_button(source: str) -> Button:
    """Give the public button that answers GMs only."""
    return Button("GM", "peek", source)


def buttons(secret: Secret) -> tuple[Button, ...]:
    """Give the buttons of the GM's copy."""
    if secret.settled:
        return (repost_button(secret),) if secret.settled == "reveal" else ()
    return (
        Button("Reveal", "reveal", secret.id, "primary"),
        Button("Whisper", "tell", secret.id),
        Button("Done", "done", secret.id),
        Button("Edit", "edit", secret.id),
    )


def gm_copy(secret: Secret, with_place: bool) -> str:
    """Show everything: what to narrate first, then the dice behind it, set off as a quotation."""
    verdict = secret.verdict
    retry = _RETRY.get((verdict.task, verdict.ruling)) if verdict else None
    dice = lines(secret.roll or secret.title, _table(verdict) if verdict else "")
    state = _SETTLED[secret.settled] if secret.settled else "Waiting for you"
    return lines(
        _ruling(verdict) if verdict else "",
        f"✏️ {typed(secret.words)}" if secret.words else "",
        _damage(verdict) if verdict else "",
        f"🔁 {retry}" if retry else "",
        *secret.asides,
        f"{quoted(dice)}\n" if verdict else dice,
        dotted(f"🔒 {state}", channel(secret.channel) if with_place else ""),
    )


def _stock_text(verdict: Verdict) -> str:
    if verdict.ruling == "success":
        return _SUCCESS.get(verdict.task, "It works.")
    return verdict.outcomes[verdict.ruling]


def _ruling(verdict: Verdict) -> str:
    symbol = "" if verdict.ruling == "success" else verdict.ruling
    edited = f" (you changed it from {verdict.rolled})" if verdict.ruling != verdict.rolled else ""
    return f"**{dotted(symbol, typed(_stock_text(verdict)))}**{edited}"


def _table(verdict: Verdict) -> str:
    if not verdict.table:
        return (
            "The lock was stiff, so a failure is an X with no table roll."
            if verdict.rolled == "X"
            else ""
        )
    face = verdict.table.face
    cells = (
        f"**[{it}]**" if place == face else it for place, it in enumerate(verdict.table.row, 1)
    )
    return f"Failure table, {typed(verdict.care.row)}, d6 = {face}:\n{'  '.join(cells)}"


def _damage(verdict: Verdict) -> str:
    dealt = None if verdict.damage is None else damage_dealt(verdict.damage, verdict.ruling)
    if dealt is None:
        return ""
    half = "half of " if verdict.ruling == "0" else ""
    return f"💥 **{dealt} damage** ({half}{verdict.damage} on {typed(verdict.damage_dice)})"


def told(secret: Secret) -> str:
    """Show what a settled result tells its hearers: never the table, the edit or the asides."""
    title, roll = secret.told_title or secret.title, secret.told_roll or secret.roll
    verdict = secret.verdict
    if not verdict:
        return lines(f"📜 {title}", typed(secret.words)) if secret.words else roll
    dealt = None if verdict.damage is None else damage_dealt(verdict.damage, verdict.ruling)
    agrees = (verdict.ruling == "success") == (verdict.rolled == "success")
    return lines(
        f"📜 **{typed(secret.words or _stock_text(verdict))}**",
        f"💥 **{dealt} damage**" if dealt else "",
        roll if roll and secret.roll_was_hidden and agrees else title,
    )


def inbox(secrets: Sequence[Secret], first: int) -> str:
    """List hidden results, each under the number of its button."""
    entries = (
        lines(
            f"**{number}.** {'☑️' if secret.settled else '⏳'} {secret.title}",
            dotted(typed(clipped(_gist(secret), 90)), moment(secret.at)),
        )
        for number, secret in enumerate(secrets, first)
    )
    return lines(
        "📥 **Hidden results**, the unsettled (⏳) first. Press a number to open one.", *entries
    )


def _gist(secret: Secret) -> str:
    verdict = secret.verdict
    if verdict and (verdict.ruling != "success" or secret.roll_was_hidden or not secret.asides):
        text = _ruling(verdict)
    else:
        text = lines(*secret.asides) if verdict else secret.roll or lines(*secret.asides)
    # The title is shown already, whether it has a line of its own or closes the first.
    first = text.removeprefix(f"{secret.title}\n").partition("\n")[0]
    return to_plain(first.removesuffix(f" · {secret.title}"))
