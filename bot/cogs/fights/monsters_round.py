"""The monsters' attacks. The table sees hits and damage, and the GM the dice."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.cogs.characters import actors
from bot.cogs.characters.storing import store_sheets
from bot.cogs.fights import view
from bot.cogs.fights.card import MONSTERS_ATTACK, Ongoing, check_attacks_are_rolled, redraw
from bot.cogs.secrets.publishing import Account, GmPart, Roll, publish
from bot.core import wording
from bot.core.access import GM
from bot.core.context import Context
from bot.core.declarations import button
from bot.core.markup import dotted, lines, typed
from bot.core.meanings import meaning
from bot.core.reply import CALLER, Message, Reply
from bot.storage.records import Character, Entry
from rules.game.attacks import (
    armor_class,
    has_unknown_armor,
    hurt_character,
    lowest_that_hits,
    past_armor,
)
from rules.game.line import Modifier
from rules.game.monsters import Kind, Monster, rolled_total
from rules.game.sheet import Sheet
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.phrasing import clipped, counted, listed, signed
from rules.words.kinds import MODIFIER, Typed
from rules.words.scene import Characters, Monsters, Named, NameList
from rules.words.scope import Scope
from rules.words.slots import Grammar, grammar, slot


@dataclass
class _Victim:
    character: Character
    sheet: Sheet
    attackers: list[str] = field(default_factory=list)
    hits: list[int] = field(default_factory=list)
    misses: int = 0
    wounds: list[str] = field(default_factory=list)


@grammar(own_words="the all monsters they attack attacks", is_always_public=True)
class MonstersAttack(Grammar):
    attackers: Named | None = slot(Monsters())  # none, for all of them
    victims: NameList | None = slot(
        Characters(), after=("on", "at", "vs", "attack", "attacks", "hit", "hits")
    )
    bonuses: tuple[Modifier, ...] = slot(MODIFIER, before=("", "to hit"), many=True)
    weapon: str | None = slot(Typed("weapon"), after=("", "with"))  # counts if it has its own dice

    @classmethod
    def may_be(cls, text: str, scope: Scope) -> bool:
        return bool(scope.groups())

    def is_meant(self, scope: Scope) -> bool:
        """From a player, only "ghouls on Hilda" is a try at the monsters' turn."""
        places = self.source.places if self.source else {}
        return scope.is_gm() or (
            {"attackers", "victims"} <= places.keys()
            and places["attackers"].start < places["victims"].start
        )

    @property
    def bonus(self) -> int:
        return limits.within(sum(it.value for it in self.bonuses), limits.MODIFIER, "A modifier")


def _victims_named(context: Context, line: MonstersAttack) -> list[Character]:
    is_everyone = line.victims and line.victims.is_everyone
    return [] if is_everyone else actors.of_the_players(context, line.victims)


def _preview(context: Context, line: MonstersAttack) -> str:
    ongoing = Ongoing.needed(context)
    victims = listed((it.sheet.name for it in _victims_named(context, line)), most=8) or "the party"
    attackers = view.names(ongoing.fight, ongoing.standing(line.attackers))
    own_dice = context.rules.combat.damage.get(line.weapon or "")
    return dotted(
        f"Attack **{typed(victims)}** with {attackers}",
        f"{signed(line.bonus)} to hit" if line.bonus else "",
        typed(f"{own_dice} damage") if own_dice else "",
    )


@meaning(who=GM, preview=_preview)
def by_line(context: Context, line: MonstersAttack) -> Reply:
    check_attacks_are_rolled(context)
    ongoing = Ongoing.needed(context)
    return _round(ongoing, ongoing.standing(line.attackers), _victims_named(context, line), line)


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
    bonus, label = (line.bonus, dotted(line.weapon, line.label)) if line else (0, "")
    damage = context.rules.combat.damage.get(line.weapon or "", "") if line else ""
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
