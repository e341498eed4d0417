"""What /fight means when it brings no new monster: its card, morale, flight, and forgetting."""

from dataclasses import replace
from typing import ClassVar

from bot.cogs.fights import view
from bot.cogs.fights.card import Ongoing, publish_morale
from bot.cogs.fights.initiative import next_round
from bot.core.access import GM
from bot.core.context import Context
from bot.core.markup import lines, typed
from bot.core.meanings import meaning
from bot.core.reply import CALLER, TABLE, Reply, say
from bot.storage import fights
from rules.text.errors import Offer, Refusal
from rules.text.names import monster_key
from rules.words.grammar import Grammar, grammar
from rules.words.kinds import Flag
from rules.words.names import Name
from rules.words.scene import Monsters, Named
from rules.words.scope import Scope
from rules.words.slots import slot

_LEAVING = (
    "flee",
    "flees",
    "fled",
    "run",
    "runs",
    "run away",
    "runs away",
    "run off",
    "runs off",
    "leave",
    "leaves",
    "surrender",
    "surrenders",
    "remove",
)


@grammar(own_words="the fight is roll")
class Order(Grammar):
    keeps_a_label: ClassVar[bool] = False


@grammar()
class Show(Order):
    show: bool = slot(Flag("show", "card"))

    @classmethod
    def may_be(cls, text: str, scope: Scope) -> bool:
        return text.strip().lower() in ("", "show", "card")


@grammar()
class End(Order):
    end: bool = slot(Flag("end", "ends", "over", "stop", "done", "finish"), required=True)


@grammar()
class NextRound(Order):
    next_round: bool = slot(Flag("next round", "next", "new round"), required=True)


@meaning(who=GM, preview=lambda *_: "Roll the next round")
def roll_next_round(context: Context, line: NextRound) -> Reply:
    ongoing = Ongoing.needed(context)
    reply = next_round.handler(context, ongoing.card, ongoing.fight.round)
    return replace(reply, messages=reply.messages[1:])  # the first would edit a pressed card


@grammar()
class Morale(Order):
    morale: bool = slot(Flag("morale", "check morale", "morale check"), required=True)
    who: Named | None = slot(Monsters(), after=("", "for"))


@grammar()
class Flee(Order):
    flee: bool = slot(Flag(*_LEAVING), required=True)
    who: Named | None = slot(Monsters())


def _meant(ongoing: Ongoing, line: Morale | Flee) -> Named:
    """Return the monsters that a line is about. With one group standing, it need name none."""
    choices = list(dict.fromkeys(Named(it.place, it.group.kind.name) for it in ongoing.standing()))
    if line.who or len(choices) == 1:
        return line.who or choices[0]
    offers = (Offer(replace(line, who=it).plain(), it.name) for it in choices)
    raise Refusal("Name one kind of monster in this fight.", *offers)


def _would_roll(context: Context, line: Morale) -> str:
    return f"Roll morale for **{view.shown(_meant(Ongoing.needed(context), line).name)}**"


@meaning(who=GM, preview=_would_roll)
def roll_morale(context: Context, line: Morale) -> Reply:
    ongoing = Ongoing.needed(context)
    return Reply(publish_morale(context, ongoing.fight.groups[_meant(ongoing, line).group]))


def _would_send_away(context: Context, line: Flee) -> str:
    ongoing = Ongoing.needed(context)
    return f"Take {view.names(ongoing.standing(_meant(ongoing, line)))} out of the fight"


@meaning(who=GM, preview=_would_send_away)
def send_away(context: Context, line: Flee) -> Reply:
    ongoing = Ongoing.needed(context)
    named = _meant(ongoing, line)
    group = ongoing.fight.groups[named.group]
    if not (leaving := ongoing.standing(named)):
        raise Refusal("Those are already out of the fight.")
    for foe in leaving:
        group = group.with_monster(replace(foe.monster, is_down=True, is_gone=True))
    ongoing.put(named.group, group)
    ongoing.save()
    return say(TABLE, lines("🏃 **Out of the fight**", view.group_line(group)))


@grammar()
class Forget(Order):
    forget: bool = slot(Flag("forget"), required=True)
    name: str | None = slot(Name(lambda scope: scope.monsters(), may_be_new=False), required=True)


@meaning(who=GM, preview=lambda _, line: f"Forget the figures of **{typed(line.name)}**")
def forget(context: Context, line: Forget) -> Reply:
    name = line.name or ""
    if not fights.forget(context.db, context.game, monster_key(name)):
        raise Refusal(f"This game remembers no “{name}”.")
    return say(CALLER, f"**{typed(name)}** is forgotten.")
