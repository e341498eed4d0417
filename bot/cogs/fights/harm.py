"""/hp, when the GM names monsters."""

from dataclasses import replace

from bot.cogs.fights import gm_view, view
from bot.cogs.fights.card import Ongoing
from bot.cogs.secrets.publishing import Account, Roll, publish
from bot.core import wording
from bot.core.context import Context
from bot.core.markup import lines, typed
from bot.core.reply import CALLER, Message, Reply
from bot.storage.records import Entry
from rules.dice.roller import Roller
from rules.game.attacks import hurt_monster
from rules.text.errors import Refusal, inside_line
from rules.words.foe_names import find_monsters, refuse_other_monsters
from rules.words.hp_line import read_hp
from rules.words.shared import no_characters


def if_meant(context: Context, words: str) -> Reply | None:
    """Change or show the hit points of the monsters that a GM's line names, if it names any."""
    ongoing = Ongoing.if_any(context) if context.is_gm else None
    named = find_monsters(words, ongoing.fight.groups) if ongoing else None
    if not (ongoing and named):
        return None
    refuse_other_monsters(words[named.end :], ongoing.fight.groups)
    with inside_line(before=f"{words[named.start : named.end]} "):
        line = read_hp(
            named.cut_from(words).removesuffix(" from").removesuffix(" to"),
            context.rules,
            no_characters,
            [],
        )
    group = ongoing.fight.groups[named.group]
    chosen = [
        it
        for it in group.monsters
        if it.number in named.numbers
        or len(group.monsters) == 1
        or not (named.numbers or (it.is_down and line.sign) or it.is_gone)
    ]
    if not chosen and (line.amount or line.figures):
        raise Refusal(f"Those are all out of the fight. Name one, as in “{group.kind.name} 1”.")
    amount = max(Roller(context.dice).roll(line.amount).total, 0) if line.amount else 0
    for monster in chosen:
        monster = replace(monster, is_gone=False)  # one that is named again has come back
        if line.figures:
            now, full = line.figures
            changed = replace(
                monster, hp=now, max_hp=max(full or monster.max_hp, now), is_down=now <= 0
            )
        else:
            changed = hurt_monster(
                monster, group.kind, -line.sign * amount, context.rules, context.dice
            )
        group = group.with_monster(changed)
    numbers = [it.number for it in chosen]
    result = {"hp": {group.name_of(it): it.hp for it in group.monsters if it.number in numbers}}
    answer = Message(CALLER, gm_view.figures([group], context.rules), "secret")
    if not (line.amount or line.figures):
        return Reply((answer,), result)

    ongoing.put(named.group, group)
    for_gms = ongoing.check_morale(named.group)
    ongoing.save()
    # The table is told of damage, but not of healing or of a figure.
    harm = f"💥 **{amount} damage**" if line.sign < 0 else ""
    label = " · ".join(filter(None, (line.amount and line.amount.note, line.shared.label)))
    dice = line.amount.text if line.amount and line.amount.terms else ""
    entry = Entry(
        None, group.kind.name, "hp", f"takes {amount}", label=label, dice=dice, total=str(amount)
    )
    text = lines(harm, wording.label(label), view.group_line(group))
    account = Account(typed(group.kind.name), text, (entry,) if harm else ())
    told = () if line.shared.secrecy else publish(context, Roll((), account)).messages
    return Reply((answer, *told, *for_gms), result)
