"""/hp, when the GM names monsters."""

from dataclasses import replace

from bot.cogs.characters.hp_line import SIGNED_AMOUNT, Change, HpChange
from bot.cogs.characters.view import would_change_hp
from bot.cogs.fights import gm_view, view
from bot.cogs.fights.card import Ongoing
from bot.cogs.secrets.publishing import publish
from bot.cogs.secrets.rolls import Roll
from bot.core.access import GM
from bot.core.context import Context
from bot.core.meanings import meaning
from bot.core.reply import CALLER, Message, Reply
from rules.dice.roller import Roller
from rules.game.attacks import hurt_monster
from rules.game.monsters import Group, Monster
from rules.text.errors import Refusal
from rules.words.grammar import grammar
from rules.words.kinds import Together
from rules.words.scene import Monsters, Named
from rules.words.scope import Scope
from rules.words.slots import slot

_ONLY_SHOW = Change()


@grammar("label")
class MonstersHp(HpChange):
    who: Named | None = slot(Monsters(), after=("", "to", "from", "on", "for", "off"))
    each: tuple[tuple[Named, str], ...] = slot(Together(Monsters(), SIGNED_AMOUNT), many=True)

    @classmethod
    def may_be(cls, text: str, scope: Scope) -> bool:
        return bool(scope.groups())

    def is_meant(self, scope: Scope) -> bool:
        return bool(self.who or self.each)


def _chosen(group: Group, named: Named, change: Change) -> list[Monster]:
    """List the monsters that are numbered, or else those of a group that the change can reach."""
    if named.numbers:
        return [it for it in group.monsters if it.number in named.numbers]
    if len(group.monsters) == 1:
        return list(group.monsters)
    chosen = group.standing if change.sign else [it for it in group.monsters if not it.is_gone]
    if not chosen and change != _ONLY_SHOW:
        raise Refusal(f"Those are all out of the fight. Name one, as in “{group.kind.name} 1”.")
    return chosen


def _preview(context: Context, line: MonstersHp) -> str:
    groups, parts = Ongoing.needed(context).fight.groups, []
    for named, change in line.changes():
        group = groups[named.group]
        names = [group.name_of(it) for it in _chosen(group, named, change)]
        parts.append(would_change_hp(names, change))
    return "; ".join(parts)


@meaning(who=GM, preview=_preview)
def of_monsters(context: Context, line: MonstersHp) -> Reply:
    line.ask_about_doubts()
    ongoing, points = Ongoing.needed(context), dict[str, int]()
    told: list[Message] = []
    for named, change in line.changes():
        group = ongoing.fight.groups[named.group]
        chosen = _chosen(group, named, change)
        if change != _ONLY_SHOW:
            told += _apply(ongoing, named.group, chosen, change, line)
        group, numbers = ongoing.fight.groups[named.group], [it.number for it in chosen]
        points |= {group.name_of(it): it.hp for it in group.monsters if it.number in numbers}
    places = dict.fromkeys(named.group for named, _ in line.changes())
    figures = gm_view.figures([ongoing.fight.groups[at] for at in places], context.rules)
    return Reply((Message(CALLER, figures, "secret"), *told), {"hp": points})


def _apply(
    ongoing: Ongoing, place: int, chosen: list[Monster], change: Change, line: MonstersHp
) -> list[Message]:
    context, group = ongoing.context, ongoing.fight.groups[place]
    amount = max(Roller(context.dice).roll(change.amount).total, 0) if change.amount else 0
    damage = -change.sign * amount
    for monster in chosen:
        monster = replace(monster, is_gone=False)  # one that is named again has come back
        if change.figures:
            now, full = change.figures
            full = max(full or monster.max_hp, now)
            monster = replace(monster, hp=now, max_hp=full, is_down=now <= 0)
        else:
            monster = hurt_monster(monster, group.kind, damage, context.rules, context.dice)
        group = group.with_monster(monster)
    for_gms = ongoing.put_hurt(place, group)
    ongoing.save()
    if line.secrecy:
        return list(for_gms)
    dice = change.amount.text if change.amount and change.amount.terms else ""
    account = view.hp_change(group, amount if change.sign < 0 else None, dice, line.label)
    return [*publish(context, Roll((), account)).messages, *for_gms]
