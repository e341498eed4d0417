"""The party's card, its awards and its hit points."""

from collections.abc import Sequence

from bot.core import wording
from bot.core.markup import code, dotted, lines, typed
from bot.storage.records import Character
from rules.game.advancement import Share, can_level_up
from rules.game.attacks import armor_class
from rules.game.house_rules import HouseRules
from rules.game.sheet import Sheet, written
from rules.text import limits
from rules.text.phrasing import clipped, listed

NOT_BLIND = wording.notes(["Your sheet would show it, so this is private and not blind."])
_MOST_SHARES_SHOWN = 8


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


def _amounts(share: Share) -> list[str]:
    return [f"{it:,} {unit}" for it, unit in zip(share, ("gp", "XP"), strict=True) if it]


def would_award(shares: Sequence[tuple[Character, Share]]) -> str:
    by_share: dict[Share, list[str]] = {}
    for character, share in shares:
        by_share.setdefault(share, []).append(character.sheet.name)
    parts = []
    for share, names in by_share.items():
        amounts, who = " and ".join(_amounts(share)), listed(names, most=_MOST_SHARES_SHOWN)
        parts.append(f"**{amounts or 'Nothing'}** {'each ' * (len(names) > 1)}to {typed(who)}")
    return "; ".join(parts)


def award(
    whole: Share, each: bool, label: str, shares: Sequence[tuple[Sheet, Share]], rules: HouseRules
) -> str:
    spare = 0 if each else whole.gold - sum(share.gold for _, share in shares)
    rows = (
        dotted(
            f"**{typed(sheet.name)}**",
            f"{share.gold:,} gp" if share.gold else "",
            f"{share.xp:,} XP, now {sheet.xp:,}" if share.xp else "",
            f"⭐ can {code('/char levelup')}" if can_level_up(sheet, rules) else "",
        )
        for sheet, share in shares
    )
    return lines(
        f"💰 **{dotted(*_amounts(whole))}**" + (" each" if each else ""),
        wording.label(label),
        *rows,
        f"{spare} gp is left over." if spare else "",
    )
