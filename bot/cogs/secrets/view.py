"""Hidden results: the GM's copy, the inbox, and what is told once the GM settles one."""

from collections.abc import Sequence

from bot.core.markup import (
    channel,
    code,
    dotted,
    lines,
    moment,
    person,
    quoted,
    small,
    to_plain,
    typed,
)
from bot.storage.records import Secret
from rules.game.finesse import NO_TRAP, Verdict
from rules.text.phrasing import clipped

NO_GM = f"There is no GM yet, so it waits in the inbox. A manager can type {code('/gm claim')}."
ROLLED_BLIND = "🙈 **Rolled blind**"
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
_BY_THE_SAVE = {
    None: "",
    "due": ". It is dealt by the save: press **Call its save**",
    "called": ". It is dealt by the save, which has been called",
}
_SETTLED = {
    "reveal": "Revealed to the table",
    "whisper": "Whispered to the player",
    "done": "Done",
    "noted": "Nothing to settle",
    "answered": "Answered",
    "refused": "Refused",
    "overruled": "Overruled by a change to the lock or trap",
}


def made_a_roll(who: str, secrecy: str) -> str:
    return f"🙈 {typed(who)} made a {secrecy} roll."


def totals(who: str, rolled: Sequence[str]) -> str:
    """Word a roll with nothing but its totals and its roller."""
    return dotted("🎲 " + ", ".join(f"**{typed(it)}**" for it in rolled if it), typed(who))


def see_the_log(player: str) -> str:
    """Tell a player whose DMs are closed where their private result is."""
    return f"📪 I cannot DM {person(player)}. The result is in their {code('/log show')}."


def reveal_says(finding: str) -> str:
    return f"Reveal says: {finding}"


def gm_copy(secret: Secret, with_place: bool) -> str:
    """Show everything: what to narrate first, then the dice behind it, set off as a quotation."""
    verdict = secret.verdict
    is_real = verdict and not verdict.was_no_trap
    retry = _RETRY.get((verdict.task, verdict.ruling)) if verdict and is_real else None
    # The table has seen a public check, so its first line is enough here.
    roll = secret.roll if secret.roll_was_hidden else secret.roll.partition("\n")[0]
    dice = lines(roll or secret.title, _table(verdict) if verdict else "")
    state = _SETTLED[secret.settled] if secret.settled else "Waiting for you"
    return lines(
        _ruling(verdict) if verdict else "",
        f"✏️ {typed(secret.words)}" if secret.words else "",
        _damage(verdict) if verdict else "",
        f"🔁 {retry}" if retry else "",
        "" if verdict else dice,
        *secret.asides,
        quoted(dice) if verdict else "",
        small(dotted(f"🔒 {state}", channel(secret.channel) if with_place else "")),
    )


def _stock_text(verdict: Verdict) -> str:
    if verdict.was_no_trap:
        return NO_TRAP
    if verdict.ruling == "success":
        return _SUCCESS.get(verdict.task, "It works.")
    return verdict.outcomes[verdict.ruling]


def _ruling(verdict: Verdict) -> str:
    symbol = "" if verdict.ruling == "success" else verdict.ruling
    edited = f" (you changed it from {verdict.rolled})" if verdict.ruling != verdict.rolled else ""
    return f"**{dotted(symbol, typed(_stock_text(verdict)))}**{edited}"


def _table(verdict: Verdict) -> str:
    if not verdict.table:
        was_stiff = verdict.rolled == "X"
        return "The lock was stiff, so a failure is an X with no table roll." if was_stiff else ""
    face = verdict.table.face
    cells = (
        f"**[{it}]**" if place == face else it for place, it in enumerate(verdict.table.row, 1)
    )
    return f"Failure table, {typed(verdict.care.row)}, d6 = {face}:\n{'  '.join(cells)}"


def _damage(verdict: Verdict) -> str:
    if verdict.damage_dealt is None:
        return ""
    waits = _BY_THE_SAVE[verdict.save]
    if verdict.damage_ruled is not None:
        return f"💥 **{verdict.damage_dealt} damage** (your figure){waits}"
    half = "half of " if verdict.ruling == "0" else ""
    rolled = f"{half}{verdict.damage} on {typed(verdict.damage_dice)}"
    return f"💥 **{verdict.damage_dealt} damage** ({rolled}){waits}"


def told(secret: Secret) -> str:
    """Show what a settled result tells its hearers: never the table, the edit or the asides."""
    title, roll = secret.told_title or secret.title, secret.told_roll or secret.roll
    verdict = secret.verdict
    if not verdict:
        return lines(f"📜 {title}", typed(secret.words)) if secret.words else roll
    unless = ", before the save" if verdict.save else ""
    # The roll is shown only if it does not give away that the GM overruled it.
    agrees = (verdict.ruling == "success") == (verdict.rolled == "success")
    return lines(
        f"📜 **{typed(secret.words or _stock_text(verdict))}**",
        f"💥 **{verdict.damage_dealt} damage**{unless}" if verdict.damage_dealt else "",
        roll if roll and secret.roll_was_hidden and agrees else title,
    )


def inbox_row(number: int, secret: Secret) -> str:
    return lines(
        f"**{number}.** {'☑️' if secret.settled else '⏳'} {secret.title}",
        small(dotted(typed(clipped(_gist(secret), 90)), moment(secret.at))),
    )


def inbox(rows: Sequence[str], only_waiting: bool) -> str:
    heading = "**Waiting for you**" if only_waiting else "**Hidden results**, the unsettled first"
    return lines(f"📥 {heading}", *rows)


def _gist(secret: Secret) -> str:
    """Give the one line that matters most."""
    verdict = secret.verdict
    if not verdict:
        text = secret.headline or secret.roll or lines(*secret.asides)
    elif verdict.ruling == "success" and secret.asides and not secret.roll_was_hidden:
        text = secret.asides[0]  # the table saw the success, so this is why it is here
    else:
        text = _ruling(verdict)
    return to_plain(text.partition("\n")[0])


def reveal_failed(secret: Secret) -> str:
    """Tell the GM that a Reveal did not reach the table, and what to do."""
    return (
        f"It is settled, but I cannot post in {channel(secret.channel)}. Give me View Channel "
        "and Send Messages there, and press this. Or open it there from "
        f"{code('/gm inbox')}, which needs no permission."
    )


def post_failed(secret: Secret) -> str:
    return (
        f"It is done, but I cannot post in {channel(secret.channel)}. There, use {code('/undo')} "
        "and type the command."
    )
