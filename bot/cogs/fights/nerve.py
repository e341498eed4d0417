"""Morale that the GM asks for, and monsters that leave a fight."""

from dataclasses import replace

from bot.cogs.fights import view
from bot.cogs.fights.card import Ongoing
from bot.core.markup import lines
from bot.core.reply import TABLE, Reply, say
from rules.text.errors import Offer, Refusal
from rules.words.foe_names import Named, find_monsters


def _meant(ongoing: Ongoing, names: str, order: str) -> Named:
    """Find the monsters that some words name. With one group standing, they need name none."""
    groups, standing = ongoing.fight.groups, list(dict.fromkeys(at for at, _ in ongoing.standing()))
    named = find_monsters(names, groups)
    if named and not named.cut_from(names):
        return named
    if len(standing) == 1 and not names.strip():
        return Named(standing[0], (), 0, 0)
    offers = (Offer(f"{order} {groups[at].kind.name}", groups[at].kind.name) for at in standing)
    raise Refusal("Name one kind of monster in this fight, and nothing else.", *offers)


def roll_morale_of(ongoing: Ongoing, names: str) -> Reply:
    place = _meant(ongoing, names, "morale").group
    return Reply(ongoing.roll_morale(place))


def send_away(ongoing: Ongoing, names: str) -> Reply:
    named = _meant(ongoing, names, "flee")
    group = ongoing.fight.groups[named.group]
    if not (leaving := ongoing.standing(named)):
        raise Refusal("Those are already out of the fight.")
    for _, monster in leaving:
        group = group.with_monster(replace(monster, is_down=True, is_gone=True))
    ongoing.put(named.group, group)
    ongoing.save()
    return say(TABLE, lines("🏃 **Out of the fight**", view.group_line(group)))
