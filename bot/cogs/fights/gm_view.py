"""Monsters' figures, for the GM alone."""

from collections.abc import Sequence

from bot.cogs.fights.view import shown
from bot.core.markup import code, dotted, lines, typed
from bot.core.wording import both_acs, notes
from rules.game.house_rules import HouseRules
from rules.game.monsters import Group, Kind, Monster, Morale
from rules.text.phrasing import clipped, signed


def _stats(kind: Kind, rules: HouseRules) -> str:
    combat, ac = rules.combat, kind.defence(rules)
    hit_dice = (
        f"HD {kind.dice}{f'{kind.plus:+}' if kind.plus else ''}" if kind.dice else "HD under 1"
    )
    armor = {"against_ac": f"AC {both_acs(ac)}", "always_hit": f"armour {ac}"}
    return dotted(
        "" if combat.attacks == "always_hit" else hit_dice,
        armor.get(combat.attacks),
        f"hits at {signed(kind.bonus(rules))}" if combat.attacks == "against_ac" else "",
        f"damage {typed('/'.join(kind.attacks(rules)))}",
        *(f"{typed(name.upper())} {score}" for name, score in kind.scores.items()),
        "" if combat.morale_save else f"morale {kind.morale or combat.morale}",
        f"save {kind.save}" if kind.save else "",
        f"{worth:,} XP" if (worth := kind.worth(rules)) else "",
    )


def _points(monster: Monster) -> str:
    wounds = f", {monster.wounds} wounds" if monster.wounds else ""
    figures = f"{monster.number}:\xa0**{monster.hp}**/{monster.max_hp}{wounds}"
    return f"~~{figures}~~" if monster.is_down else figures


def figures(groups: Sequence[Group], rules: HouseRules) -> str:
    return lines(
        *(
            f"👹 **{shown(it.kind.name)}** · {_stats(it.kind, rules)}\n"
            f"❤️ {dotted(*map(_points, it.monsters))}"
            for it in groups
        )
    )


def would_join(foes: Sequence[tuple[str | None, Kind]], rules: HouseRules) -> str:
    """Say which monsters a line brings in, each kind with how many there are."""
    return lines(
        *(
            f"Bring in **{count or 1} × {shown(kind.name)}** · {_stats(kind, rules)}"
            for count, kind in foes
        )
    )


def set_aside(parts: Sequence[str]) -> str:
    return notes([f"Set aside: {clipped('; '.join(parts), 400)}"] if parts else [])


def morale(group: Group, roll: Morale, why: str) -> str:
    verdict = "**breaks**" if roll.breaks else "holds"
    return lines(
        f"🏳️ **{shown(group.kind.name)}**: morale {verdict}" + (f", at {why}" if why else ""),
        f"🎲 **{roll.total}** on {typed(roll.dice)}, against {roll.score}",
        f"What they do is yours to say. {code('/fight flee')} takes them out of the fight.",
    )
