"""Small pieces of wording that every feature's view uses."""

from collections.abc import Iterable

from bot.core.markup import dotted, lines, typed
from bot.core.reply import Tone
from rules.game.attacks import Wound
from rules.game.house_rules import HouseRules
from rules.game.sheet import Sheet


def percent(chance: float) -> str:
    """Write a chance without ever rounding it to certain or impossible."""
    if 0 < chance < 0.0005:
        return "under 0.1%"
    if 0.9995 <= chance < 1:
        return "over 99.9%"
    return f"{round(chance * 100, 1):g}%"


def number(value: int | None) -> str:
    """Write a number with a true minus sign."""
    return str(value).replace("-", "−")


def icon(success: bool | None) -> str:
    return {True: "✅", False: "❌", None: "🎲"}[success]


def tone(success: bool | None) -> Tone:
    if success is None:
        return "plain"
    return "success" if success else "failure"


def label(text: str) -> str:
    return f"💬 {typed(text)}" if text else ""


def notes(texts: Iterable[str]) -> str:
    return lines(*(f"ℹ️ {typed(text)}" for text in texts))


def hit_points(sheet: Sheet) -> str:
    if sheet.hp is None:
        return ""
    return f"❤️ **{number(sheet.hp)}**/{sheet.max_hp} hp" + (", **down**" if sheet.is_down else "")


def hp_change(old: Sheet, new: Sheet) -> str:
    """Show what became of a character's hit points."""
    name = f"**{typed(new.name)}**" + (f" ({new.absence})" if new.absence else "")
    if new.hp is None:
        return f"{name} has no hit points on the sheet, so keep count by hand."
    return dotted(
        name, hit_points(new), "" if old.hp in (None, new.hp) else f"was {number(old.hp)}"
    )


def wound(taken: Wound | None, rules: HouseRules) -> str:
    """Show the damage that passed the hit points, if any did."""
    if not taken:
        return ""
    save = f"save {icon(taken.stands)} on {taken.face}" if taken.face else "none left"
    return f"{str(rules.combat.wounds).upper()} {taken.score}, {save}"


def both_acs(ascending: int) -> str:
    """Write an armour class both ways, as in 6 [13]."""
    return f"{number(19 - ascending)} [{ascending}]"
