"""The log, on screen and as a spreadsheet; and luck."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.core import wording
from bot.core.markup import dotted, lines, moment, small, typed
from bot.storage.records import Entry
from rules.game.luck import ENOUGH_ROLLS, Luck
from rules.text.phrasing import clipped, counted
from rules.text.spreadsheet import csv_text

HEADINGS = (
    *("time_utc", "who", "command", "subject", "label", "dice", "total", "target", "success"),
    *("summary", "working", "seen_by", "taken_back"),
)
_SEEN_BY = {"table": "everyone", "player": "player and GM", "gm": "GM", "copy": "player and GM"}


def page(entries: Sequence[Entry]) -> str:
    return lines("🧾 **The log**, newest first", *map(_line, entries))


def _line(entry: Entry) -> str:
    if entry.command == "gm":  # its summary is our own words, with mentions
        return dotted(f"👑 **{typed(clipped(entry.who, 32))}** {entry.summary}", moment(entry.at))
    sign = wording.icon(entry.success) if entry.dice else "✏️"
    summary = entry.summary or f"{entry.total} on {entry.dice}"
    lock = "" if entry.visibility == "table" else "🔒"
    head = f"{sign}{lock} **{typed(clipped(entry.who, 32))}** {typed(clipped(entry.subject, 40))}"
    details = (typed(clipped(summary, 110)), typed(clipped(entry.label, 40)), moment(entry.at))
    return lines(
        dotted(head.strip(), "↩️ taken back" if entry.is_undone else ""), small(dotted(*details))
    )


def csv_row(it: Entry) -> str:
    row = (
        f"{datetime.fromtimestamp(it.at, UTC):%Y-%m-%d %H:%M:%S}",
        *(it.who, it.command, it.subject, it.label, it.dice),
        int(it.total) if it.total.removeprefix("-").isdecimal() else it.total,
        it.target,
        {True: "yes", False: "no", None: ""}[it.success],
        *(it.summary, it.working, _SEEN_BY[it.visibility], "yes" if it.is_undone else ""),
    )
    return csv_text([row])


def luck(run: Luck) -> str:
    one_in = (
        f"about 1 run in {1 / run.rarity:,.0f}" if run.rarity > 1e-6 else "under 1 run in a million"
    )
    how_rare = f"A fair die strays this far in {one_in}."
    verdicts = {
        "too few": f"**Too few rolls to say.** Ask again after {ENOUGH_ROLLS}.",
        "fair": "**Nothing unusual.** A fair die often does this.",
        "low": f"**Running low**, which is lucky when you roll under. {how_rare}",
        "high": f"**Running high**, which is unlucky when you roll under. {how_rare}",
    }
    fair = f"A fair die averages 10.5, give or take {run.leeway:.1f} over that many."
    return lines(
        f"🍀 {verdicts[run.verdict]}",
        f"Your {counted(run.rolls, 'public d20')} average **{run.mean:.1f}**. "
        + ("A fair die averages 10.5." if run.verdict == "too few" else fair),
        "It says nothing of your next roll." if run.verdict in ("low", "high") else "",
    )
