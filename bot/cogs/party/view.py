"""The party's card."""

from collections.abc import Sequence

from bot.core import wording
from bot.core.markup import code, dotted, lines, typed
from bot.storage.records import Character
from rules.game.sheet import Sheet, written
from rules.text import limits
from rules.text.phrasing import clipped


def party(members: Sequence[Character]) -> str:
    """Show each player's character, and then their retainers."""
    if not members:
        return f"Nobody is in the party yet. Each player joins with {code('/char new')}."
    in_order = sorted(members, key=lambda it: (it.player, it.sheet.retainer))
    return lines("🧭 **The party**", *(_member(it.sheet) for it in in_order))


def _member(sheet: Sheet) -> str:
    name = f"**{typed(clipped(sheet.name, limits.NAME_SHOWN))}**"
    calling = "/".join(sheet.classes) or sheet.race or "level"
    armor = "" if sheet.armor in (None, "none") else typed(str(sheet.armor))
    return dotted(
        f"↳ {name}" if sheet.retainer else name,
        "" if sheet.level is None else typed(f"{calling} {written(sheet, 'level')}"),
        wording.hit_points(sheet),
        armor if sheet.ac is None else f"AC **{wording.number(sheet.ac)}**",
    )


def dice(sign: int, amount: int, notation: str) -> str:
    return f"🎲 **{amount}** {'healed' if sign > 0 else 'damage'} on {typed(notation)}"
