"""/hp, when the GM names monsters."""

from dataclasses import replace

from bot.cogs.characters.hp_line import SIGNED_AMOUNT, Change, HpChange
from bot.cogs.characters.view import would_change_hp
from bot.cogs.fights import gm_view, view
from bot.cogs.fights.card import Ongoing
from bot.cogs.secrets.publishing import Account, Roll, publish
from bot.core import wording
from bot.core.access import GM
from bot.core.context import Context
from bot.core.markup import lines, typed
from bot.core.meanings import meaning
from bot.core.reply import CALLER, Message, Reply
from bot.storage.records import Entry
from rules.dice.roller import Roller
from rules.game.attacks import hurt_monster
from rules.game.monsters import Group, Monster
from rules.text.errors import Refusal
from rules.words.kinds import Together
from rules.words.scene import Monsters, Named
from rules.words.scope import Scope
from rules.words.slots import grammar, slot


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
    if named.numbers or len(group.monsters) == 1:
        return [it for it in group.monsters if it.number in (named.numbers or (1,))]
    chosen = [it for it in group.monsters if not (it.is_gone or (it.is_down and change.sign))]
    if not chosen and change != Change():
        raise Refusal(f"Those are all out of the fight. Name one, as in “{group.kind.name} 1”.")
    return chosen


def _preview(context: Context, line: MonstersHp) -> str:
    groups, parts = Ongoing.needed(context).fight.groups, []
    for named, change in line.changes():
        group = groups[named.group]
        parts.append(
            would_change_hp(list(map(group.name_of, _chosen(group, named, change))), change)
        )
    return "; ".join(parts)


@meaning(who=GM, preview=_preview)
def of_monsters(context: Context, line: MonstersHp) -> Reply:
    line.ask_about_doubts()
    ongoing, points = Ongoing.needed(context), dict[str, int]()
    told: list[Message] = []
    for named, change in line.changes():
        group = ongoing.fight.groups[named.group]
        chosen = _chosen(group, named, change)
        if change != Change():
            told += _apply(ongoing, named.group, chosen, change, line)
        group, numbers = ongoing.fight.groups[named.group], [it.number for it in chosen]
        points |= {group.name_of(it): it.hp for it in group.monsters if it.number in numbers}
    groups = [
        ongoing.fight.groups[at] for at in dict.fromkeys(it.group for it, _ in line.changes())
    ]
    return Reply(
        (Message(CALLER, gm_view.figures(groups, context.rules), "secret"), *told), {"hp": points}
    )


def _apply(
    ongoing: Ongoing, place: int, chosen: list[Monster], change: Change, line: MonstersHp
) -> list[Message]:
    context, group = ongoing.context, ongoing.fight.groups[place]
    amount = max(Roller(context.dice).roll(change.amount).total, 0) if change.amount else 0
    for monster in chosen:
        monster = replace(monster, is_gone=False)  # one that is named again has come back
        if change.figures:
            now, full = change.figures
            changed = replace(
                monster, hp=now, max_hp=max(full or monster.max_hp, now), is_down=now <= 0
            )
        else:
            changed = hurt_monster(
                monster, group.kind, -change.sign * amount, context.rules, context.dice
            )
        group = group.with_monster(changed)
    ongoing.put(place, group)
    for_gms = ongoing.check_morale(place)
    ongoing.save()
    if line.secrecy:
        return list(for_gms)
    # The table is told of damage, but not of healing or of a figure.
    harm = f"💥 **{amount} damage**" if change.sign < 0 else ""
    dice = change.amount.text if change.amount and change.amount.terms else ""
    entry = Entry(
        None,
        group.kind.name,
        "hp",
        f"takes {amount}",
        label=line.label,
        dice=dice,
        total=str(amount),
    )
    text = lines(harm, wording.label(line.label), view.group_line(group))
    account = Account(typed(group.kind.name), text, (entry,) if harm else ())
    return [*publish(context, Roll((), account)).messages, *for_gms]
