"""The party's card."""

from collections.abc import Sequence

from bot.core import wording
from bot.core.markup import code, dotted, lines, typed
from bot.storage.records import Character
from rules.game.attacks import armor_class
from rules.game.house_rules import HouseRules
from rules.game.sheet import Sheet, written
from rules.text import limits
from rules.text.phrasing import clipped


def party(members: Sequence[Character], rules: HouseRules) -> str:
    """Show each player's character, and then their retainers."""
    if not members:
        ways = f"{code('/char new')} or {code('/char use')}"
        return f"Nobody is in the party. A player joins with {ways}."
    in_order = sorted(members, key=lambda it: (it.player, it.sheet.retainer))
    return lines("🧭 **The party**", *(_member(it.sheet, rules) for it in in_order))


def _member(sheet: Sheet, rules: HouseRules) -> str:
    name = f"**{typed(clipped(sheet.name, limits.NAME_SHOWN))}**"
    calling = "/".join(sheet.classes) or sheet.race or "level"
    ac = armor_class(sheet, rules)
    armor = {
        "against_ac": f"AC **{wording.both_acs(ac)}**",
        "always_hit": f"armour **{ac}**",
        "checks": typed(sheet.armor or ""),
    }
    return dotted(
        f"↳ {name}" if sheet.retainer else name,
        "" if sheet.level is None else typed(f"{calling} {written(sheet, 'level')}"),
        wording.hit_points(sheet),
        armor[rules.combat.attacks],
    )


def dice(sign: int, amount: int, notation: str) -> str:
    return f"🎲 **{amount}** {'healed' if sign > 0 else 'damage'} on {typed(notation)}"
