"""/attack, and the card's Attack."""

from dataclasses import replace
from typing import NamedTuple

from bot.cogs.characters import actors
from bot.cogs.fights import attack_view, monsters_round
from bot.cogs.fights.card import ATTACK, Ongoing, check_attacks_are_rolled, redraw
from bot.cogs.secrets.publishing import Roll, publish
from bot.core.access import ANYONE, IN_A_GAME
from bot.core.actor import Actor
from bot.core.context import Context
from bot.core.declarations import button, command
from bot.core.reply import Message, Reply
from bot.core.topics import FIGHTS
from rules.dice.roller import Roller
from rules.game.attacks import hurt_monster, lowest_that_hits, past_armor, roll_to_hit
from rules.game.monsters import Monster
from rules.text.errors import Offer, Refusal
from rules.text.phrasing import signed
from rules.words.blows import blow_of
from rules.words.damage_line import AttackLine
from rules.words.scene import Named


class Target(NamedTuple):
    ongoing: Ongoing
    place: int  # of its group
    monster: Monster


def _preview(context: Context, line: AttackLine) -> str:
    check_attacks_are_rolled(context)
    actor = actors.roller(context, line)
    target = target_of(context, line, Ongoing.if_any(context), actor)
    name = target.ongoing.fight.groups[target.place].name_of(target.monster) if target else ""
    return attack_view.would_attack(
        actor.name, name, line, blow_of(line, actor.sheet, context.rules)
    )


@command(
    "attack",
    "Roll to hit, and deal the damage",
    FIGHTS,
    who=ANYONE,
    takes="For example: ghoul 2 sword +1, or ac 6. GM: ghouls on Hilda, Odo",
    examples=["", "ac 6", "ac 13 dagger backstab"],
    patterns=["{attack}"],
    preview=_preview,
    also=[monsters_round.by_line],
)
def attack(context: Context, line: AttackLine) -> Reply:
    check_attacks_are_rolled(context)
    actor = actors.roller(context, line)
    target = target_of(context, line, Ongoing.if_any(context), actor)
    return _strike(context, actor, line, target, on_the_card=False)


@button(ATTACK, who=IN_A_GAME, did="attacked", redraw=redraw)
def attack_from_card(
    context: Context, card: str, place: int = -1, number: int = 0, shown: int = 0
) -> Reply:
    """Attack with whichever of the presser's characters has done least this round."""
    ongoing = Ongoing.behind(context, card)
    own = [it for it in actors.party(context) if it.player == context.person.id]
    if not (able := [it for it in own if not it.sheet.is_down]):
        why = "Your characters are down" if own else "You have no character in the party"
        raise Refusal(f"{why}. /attack rolls all the same.")
    swings = ongoing.fight.swings
    actor = Actor.playing(min(able, key=lambda it: (swings.get(it.id, 0), not it.active)))
    check_attacks_are_rolled(context)
    groups = ongoing.fight.groups
    is_chosen = 0 <= place < len(groups)
    line = AttackLine(
        target=Named(place, groups[place].kind.name, (number,)) if is_chosen else None
    )
    target, fight = target_of(context, line, ongoing, actor), ongoing.fight
    is_stale = shown not in (0, fight.round)
    if target and (is_stale or actor.rogue in swings):
        named = Named(target.place, groups[target.place].kind.name, (target.monster.number,))
        why = (
            f"That card is from round {shown}, and this is round {fight.round}."
            if is_stale
            else f"{actor.name} has attacked in this round."
        )
        anyway = Offer(
            AttackLine(character=actor.name, target=named).plain(),
            "Attack now" if is_stale else "Attack again",
            "attack",
            quiet=True,
        )
        raise Refusal(f"{why} Nothing was rolled.", anyway)
    return _strike(context, actor, line, target, on_the_card=True)


def target_of(
    context: Context, line: AttackLine, ongoing: Ongoing | None, actor: Actor
) -> Target | None:
    """Choose the monster: the one named, else the one last fought, else the first standing."""
    named = line.target
    if line.ac is not None:
        if named:
            raise Refusal("Name a monster or give an AC, not both.")
        return None
    if not ongoing:
        if context.rules.combat.attacks == "always_hit":
            return None
        raise Refusal("No fight is on, so give the AC.", Offer(f"ac …, {line.plain()}".strip(", ")))
    if named and len(named.numbers) > 1:
        raise Refusal("One attack has one target.")
    standing, fitting = ongoing.standing(), ongoing.standing(named)
    if not fitting:
        raise Refusal("That one is down. Choose another." if standing else "They are all down.")
    last = ongoing.fight.engaged.get(actor.rogue)
    place, monster = next((it for it in fitting if (it[0], it[1].number) == last), fitting[0])
    return Target(ongoing, place, monster)


def _strike(
    context: Context, actor: Actor, line: AttackLine, target: Target | None, on_the_card: bool
) -> Reply:
    rules, secrecy = context.rules, line.secrecy
    if line.rolled and (secrecy == "blind" or not rules.own_dice):
        raise Refusal("Your own dice cannot be used for this. Leave out “rolled”.")
    if secrecy and target:
        raise Refusal("The card shows what a blow does, so it cannot be hidden. /attack ac 6 can.")
    blow = blow_of(line, actor.sheet, rules)
    group = target.ongoing.fight.groups[target.place] if target else None
    ac = group.kind.defence(rules) if group else line.ac or 0
    needed = lowest_that_hits(ac, blow.bonus, rules)
    is_rolled = rules.combat.attacks == "against_ac"
    face = (line.rolled or roll_to_hit(line.edge, context.dice)) if is_rolled else None
    hits = face is None or face >= needed
    damage = Roller(context.dice).roll(blow.statement) if hits else None
    dealt = past_armor(max(damage.total, 0), ac if group else 0, rules) if damage else 0

    name = group.name_of(target.monster) if target and group else ""
    struck, for_gms = _land(target, actor, dealt) if target else (None, ())
    told = attack_view.Strike(actor, line, blow, face, damage, name, struck)
    roll = Roll((actor,), told.account, secrecy)
    if target:
        roll = replace(roll, call=target.ongoing.round_id, has_own_message=not on_the_card)
    messages = publish(context, roll).messages
    if target and on_the_card:
        messages = (target.ongoing.message(replaces=True),)
    result = {"by": actor.name, "on": name or None, "needed": needed, "hit": hits, "damage": dealt}
    outlook = " ".join(filter(None, (name, signed(blow.bonus), blow.statement.text)))
    return Reply((*messages, *for_gms), {"attacks": [result]}, outlook=outlook)


def _land(target: Target, actor: Actor, damage: int) -> tuple[Monster, tuple[Message, ...]]:
    ongoing, place, monster = target
    context, group = ongoing.context, ongoing.fight.groups[place]
    if damage:
        monster = hurt_monster(monster, group.kind, damage, context.rules, context.dice)
        ongoing.put(place, group.with_monster(monster))
    for_gms = ongoing.check_morale(place)
    fight, who = ongoing.fight, actor.rogue
    engaged = fight.engaged | {who: (place, monster.number)}
    ongoing.save(
        replace(fight, engaged=engaged, swings=fight.swings | {who: fight.swings.get(who, 0) + 1})
    )
    return monster, for_gms
