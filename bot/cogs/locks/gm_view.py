"""Locks and traps, as the GM sees them."""

from bot.core.markup import dotted, typed
from rules.game.house_rules import HouseRules
from rules.game.ladder import rung_name
from rules.game.locks import Lock, Thing, Trap
from rules.text.phrasing import clipped, counted


def part_line(thing: Thing, part: Lock | Trap, rules: HouseRules) -> str:
    """Show a lock or a trap on one line."""
    dice = part.difficulty
    if isinstance(part, Lock):
        stumped = f"has stumped {counted(len(part.stumped), 'rogue')}" if part.stumped else ""
        own = dotted(
            part.kind and f"kind {typed(part.kind)}", "oiled" if part.oiled else "", stumped
        )
    else:
        own = part.damage and f"damage {typed(part.damage)}"
    return dotted(
        f"{'🔒' if isinstance(part, Lock) else '🪤'} **{typed(thing.name)}**: {part.state}",
        typed(f"{rung_name(dice, rules)} {dice}".strip()) if dice else "",
        own,
        "⏳ waiting for you" if part.waiting else "",
        part.note and f"📝\xa0{typed(clipped(part.note, 120))}",
    )
