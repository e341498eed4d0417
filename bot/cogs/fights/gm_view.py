"""Monsters' figures, for the GM alone."""

from collections.abc import Sequence

from bot.cogs.fights.view import shown
from bot.cogs.secrets.rolls import Account
from bot.core.markup import code, dotted, lines, typed
from bot.core.wording import both_acs, notes
from bot.storage.records import Entry
from rules.game.attacks import has_unknown_armor
from rules.game.fight import Assault, MonsterBlow, Victim
from rules.game.house_rules import HouseRules
from rules.game.monsters import FIRST_LOSS, HALF_DOWN, Group, Kind, Monster, Morale
from rules.text.phrasing import clipped, listed, signed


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
        f"{xp:,} XP" if (xp := kind.worth(rules)) else "",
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
    """Word which monsters a line brings in, each kind with how many there are."""
    return lines(
        *(
            f"Bring in **{count or 1} × {shown(kind.name)}** · {_stats(kind, rules)}"
            for count, kind in foes
        )
    )


def set_aside(parts: Sequence[str]) -> str:
    return notes([f"Set aside: {clipped('; '.join(parts), 400)}"] if parts else [])


def morale(name: str, roll: Morale, stage: int | None) -> Account:
    verdict = "**breaks**" if roll.breaks else "holds"
    when = {None: "", FIRST_LOSS: ", at their first loss", HALF_DOWN: ", at half are down"}[stage]
    text = lines(
        f"🏳️ **{shown(name)}**: morale {verdict}{when}",
        f"🎲 **{roll.total}** on {typed(roll.dice)}, against {roll.score}",
        f"What they do is yours to say. {code('/fight flee')} takes them out of the fight.",
    )
    summary = f"{'breaks' if roll.breaks else 'holds'}, {roll.total} against {roll.score}"
    entry = Entry(None, name, "morale", summary, dice=roll.dice, total=str(roll.total))
    return Account(typed(f"Morale: {name}"), text, (entry,))


def blow_entry(blow: MonsterBlow) -> Entry:
    attacker, victim, dice, to_hit, damage, _ = blow
    ac, face, hits = to_hit.ac, to_hit.face, to_hit.hits
    roll = f"{face}{signed(to_hit.bonus)} at AC {ac}" if face else f"less armour {ac}"
    summary = f"hits {victim} ({roll}) for {damage}" if hits else f"misses {victim} ({roll})"
    dice, total = ("1d20", face) if face else (dice, damage)
    return Entry(None, attacker, "monsters", summary, dice=dice, total=str(total), success=hits)


def remarks(assault: Assault, victims: Sequence[Victim], rules: HouseRules) -> str:
    figure = "armor" if rules.combat.attacks == "always_hit" else "ac"
    texts = [
        f"These rules cannot use {it.after.name}'s armour, so it counted as none. "
        f"Give it with /char set {it.after.name}, {figure} …"
        for it in victims
        if it.blows and has_unknown_armor(it.after, rules)
    ]
    spared = [victim.after.name for victim in victims if not victim.blows]
    if spared and assault.has_named_victims:
        texts.append(f"No attack went to {listed(spared, most=10)}.")
    return notes(texts)


def worth(fallen: int, every: int) -> str:
    if every > fallen:
        return f"⭐ The fallen are worth **{fallen:,} XP**, and all of them **{every:,}**."
    return f"⭐ The fallen are worth **{fallen:,} XP**."
