"""The monsters' attacks. The table sees hits and damage, and the GM the dice."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.cogs.characters import actors
from bot.cogs.characters.storing import store_sheets
from bot.cogs.fights.card import MONSTERS_ATTACK, Ongoing, redraw
from bot.cogs.secrets.publishing import Account, GmPart, Roll, publish
from bot.core import wording
from bot.core.access import GM
from bot.core.context import Context
from bot.core.declarations import button
from bot.core.markup import dotted, lines, typed
from bot.core.reply import CALLER, Message, Reply
from bot.storage.records import Character, Entry
from rules.game.attacks import (
    armor_class,
    has_unknown_armor,
    hurt_character,
    lowest_that_hits,
    past_armor,
)
from rules.game.monsters import Kind, Monster, rolled_total
from rules.game.sheet import Sheet
from rules.text.errors import Refusal
from rules.text.phrasing import clipped, counted, listed, signed
from rules.words.attack_line import MonstersAttack, read_monsters_attack


@dataclass
class _Victim:
    character: Character
    sheet: Sheet
    attackers: list[str] = field(default_factory=list)
    hits: list[int] = field(default_factory=list)
    misses: int = 0
    wounds: list[str] = field(default_factory=list)


def if_meant(context: Context, words: str) -> Reply | None:
    """Roll the monsters' attacks, unless a GM's line is a character's."""
    ongoing = Ongoing.if_any(context)
    groups = ongoing.fight.groups if ongoing else ()
    line = read_monsters_attack(words, context.rules, groups, actors.usable_names(context))
    if not (ongoing and line):
        return None
    attackers = ongoing.standing(line.attackers)
    victims = [] if line.victims.is_everyone else actors.several(context, line.victims)
    return _round(ongoing, attackers, victims, line)


@button(MONSTERS_ATTACK, who=GM, did="rolled the monsters' attacks", redraw=redraw)
def all_attack(context: Context, card: str, shown: int) -> Reply:
    ongoing = Ongoing.behind(context, card)
    if ongoing.fight.monsters_have_acted or shown != ongoing.fight.round:
        raise Refusal(
            "They have attacked in that round. Press Next round, or use /attack for more."
        )
    reply = _round(ongoing, ongoing.standing(), [], None)
    return replace(reply, messages=(ongoing.message(replaces=True), *reply.messages))


def _round(
    ongoing: Ongoing,
    attackers: list[tuple[int, Monster]],
    named: list[Character],
    line: MonstersAttack | None,
) -> Reply:
    context, fight = ongoing.context, ongoing.fight
    bonus, label, damage = (line.bonus, line.label, line.damage) if line else (0, "", "")
    if any(it.is_npc for it in named):
        raise Refusal("That would name your own character to the table. Use /roll and /hp.")
    victims = [
        _Victim(it, it.sheet)
        for it in named or actors.party(context)
        if named or not it.sheet.is_down
    ]
    if not (attackers and victims):
        raise Refusal("Nobody in the party is standing." if attackers else "Those are all down.")
    attacks, entries = [], []
    # Each round starts where the last left off, so that nobody is always spared.
    start = 0 if named else (fight.round - 1) * len(attackers)
    for turn, (name, kind, routine) in enumerate(_routines(ongoing, attackers, len(named)), start):
        up = [it for it in victims if not it.sheet.is_down] or victims
        victim = up[turn % len(up)]
        victim.attackers += [] if name in victim.attackers else [name]
        for dice in routine:
            result, entry = _attack(context, kind, name, damage or dice, victim, bonus)
            attacks.append(result)
            entries.append(entry)
    store_sheets(context, ((it.character, it.sheet) for it in victims))
    ongoing.save(
        replace(
            fight,
            monsters_have_acted=fight.monsters_have_acted
            or len(attackers) == len(ongoing.standing()),
        )
    )

    attacked = [it for it in victims if it.attackers]
    text = lines("👹 **The monsters attack**", wording.label(label), *map(_told, attacked))
    summary = "; ".join(f"{it.sheet.name} takes {sum(it.hits)}" for it in attacked)
    account = Account(
        "The monsters attack", text, (Entry(None, "Monsters", "monsters", summary, dice="attacks"),)
    )
    rolls = clipped("\n".join(f"{it.who} {it.summary}" for it in entries), 1500)
    figure = "armor" if context.rules.combat.attacks == "always_hit" else "ac"
    remarks = [
        f"These rules cannot use {it.sheet.name}'s armour, so it counted as none. "
        f"Give it with /char set {it.sheet.name}, {figure} …"
        for it in attacked
        if has_unknown_armor(it.sheet, context.rules)
    ]
    if spared := [it.sheet.name for it in victims if named and not it.attackers]:
        remarks.append(f"No attack went to {listed(spared, most=10)}.")
    part = GmPart(
        asides=(typed(rolls),), entries=tuple(entries), needs_settling=False, is_expected=False
    )
    messages = publish(context, Roll((), account, gm_part=part)).messages
    # A typed line is answered in private first, or Discord would show its modifier to the table.
    answer = lines(typed(rolls) if line else "", wording.notes(remarks))
    return Reply(
        (*([Message(CALLER, answer, "secret")] if answer else []), *messages), {"attacks": attacks}
    )


def _routines(
    ongoing: Ongoing, attackers: list[tuple[int, Monster]], victims_named: int
) -> list[tuple[str, Kind, Sequence[str]]]:
    """List the attacks that go to one victim. They are split if there are too few monsters."""
    routines: list[tuple[str, Kind, Sequence[str]]] = []
    for place, monster in attackers:
        group = ongoing.fight.groups[place]
        attacks = group.kind.attacks(ongoing.context.rules)
        parts = [(it,) for it in attacks] if len(attackers) < victims_named else [attacks]
        routines += ((group.name_of(monster), group.kind, it) for it in parts)
    return routines


def _attack(
    context: Context, kind: Kind, name: str, dice: str, victim: _Victim, bonus: int
) -> tuple[dict[str, object], Entry]:
    rules, source = context.rules, context.dice
    ac, bonus = armor_class(victim.sheet, rules), kind.bonus(rules) + bonus
    needed = lowest_that_hits(ac, bonus, rules)
    face = source.throw(1, 20)[0] if rules.combat.attacks == "against_ac" else None
    hits = face is None or face >= needed
    damage = past_armor(max(rolled_total(dice, source), 1), ac, rules) if hits else 0
    victim.misses += not hits
    if hits:
        victim.hits.append(damage)
        victim.sheet, wound = hurt_character(victim.sheet, damage, rules, source)
        if wound:
            victim.wounds.append(wording.wound(wound, rules))
    roll = f"{face}{signed(bonus)} at AC {ac}" if face else f"less armour {ac}"
    summary = f"{'hits' if hits else 'misses'} {victim.sheet.name} ({roll})" + (
        f" for {damage}" if hits else ""
    )
    entry = Entry(
        None,
        name,
        "monsters",
        summary,
        dice="1d20" if face else dice,
        total=str(face or damage),
        success=hits,
    )
    return {
        "by": name,
        "on": victim.sheet.name,
        "needed": needed,
        "hit": hits,
        "damage": damage,
    }, entry


def _told(victim: _Victim) -> str:
    hits = f"{counted(len(victim.hits), 'hit')} for **{sum(victim.hits)}**" if victim.hits else ""
    misses = f"{victim.misses} miss{'es' * (victim.misses > 1)}" if victim.misses else ""
    attackers = typed(clipped(listed(victim.attackers, most=3), 60))
    blows = (
        f"{'💥' if victim.hits else '💨'} {attackers}: {', '.join(filter(None, (hits, misses)))}"
    )
    if not victim.hits:
        return f"{blows} · **{typed(victim.sheet.name)}**"
    return dotted(
        blows, wording.hp_change(victim.character.sheet, victim.sheet), *victim.wounds[-1:]
    )
