"""/attack, and the card's Attack."""

from dataclasses import replace

from bot.cogs.characters import actors
from bot.cogs.fights import attack_view, monsters_round
from bot.cogs.fights.card import ATTACK, Ongoing, check_attacks_are_rolled, redraw
from bot.cogs.secrets.publishing import publish
from bot.cogs.secrets.rolls import Roll
from bot.core.access import ANYONE, IN_A_GAME
from bot.core.actor import Actor
from bot.core.context import Context
from bot.core.declarations import button, command
from bot.core.reply import Message, Reply
from bot.core.topics import FIGHTS
from rules.game.attacks import roll_to_hit
from rules.game.fight import Foe, choose_target, strike
from rules.text.errors import Offer, Refusal
from rules.text.phrasing import signed
from rules.words.blows import blow_of
from rules.words.damage_line import AttackLine
from rules.words.scene import Named


def _preview(context: Context, line: AttackLine) -> str:
    check_attacks_are_rolled(context)
    actor = actors.roller(context, line)
    target = target_of(context, line, Ongoing.if_any(context), actor)
    blow = blow_of(line, actor.sheet, context.rules)
    return attack_view.would_attack(actor.name, target, line, blow)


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
    return _strike(context, actor, line, Ongoing.if_any(context), on_the_card=False)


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
    fight = ongoing.fight
    actor = Actor.playing(min(able, key=lambda it: (fight.swings.get(it.id, 0), not it.active)))
    check_attacks_are_rolled(context)
    is_chosen = 0 <= place < len(fight.groups)
    named = Named(place, fight.groups[place].kind.name, (number,)) if is_chosen else None
    is_stale = shown not in (0, fight.round)
    if not (is_stale or actor.rogue in fight.swings):
        return _strike(context, actor, AttackLine(target=named), ongoing, on_the_card=True)
    place, group, monster = _foe(ongoing, named, actor)
    line = AttackLine(character=actor.name, target=Named(place, group.kind.name, (monster.number,)))
    why, label = f"{actor.name} has attacked in this round.", "Attack again"
    if is_stale:
        why = f"That card is from round {shown}, and this is round {fight.round}."
        label = "Attack now"
    raise Refusal(f"{why} Nothing was rolled.", Offer(line.plain(), label, "attack", quiet=True))


def target_of(
    context: Context, line: AttackLine, ongoing: Ongoing | None, actor: Actor
) -> Foe | None:
    """Return the monster that a line attacks, or none if it gives an AC or needs none."""
    if line.target and line.ac is not None:
        raise Refusal("Name a monster or give an AC, not both.")
    if line.ac is None and ongoing:
        return _foe(ongoing, line.target, actor)
    if line.ac is None and context.rules.combat.attacks != "always_hit":
        raise Refusal("No fight is on, so give the AC.", Offer(f"ac …, {line.plain()}".strip(", ")))
    return None


def _foe(ongoing: Ongoing, named: Named | None, actor: Actor) -> Foe:
    if named and len(named.numbers) > 1:
        raise Refusal("One attack has one target.")
    if foes := ongoing.standing(named):
        return choose_target(foes, ongoing.fight.engaged.get(actor.rogue))
    raise Refusal(
        "That one is down. Choose another." if ongoing.standing() else "They are all down."
    )


def _strike(
    context: Context, actor: Actor, line: AttackLine, ongoing: Ongoing | None, on_the_card: bool
) -> Reply:
    rules, foe = context.rules, target_of(context, line, ongoing, actor)
    if line.rolled and (line.secrecy == "blind" or not rules.own_dice):
        raise Refusal("Your own dice cannot be used for this. Leave out “rolled”.")
    if line.secrecy and foe:
        raise Refusal("The card shows what a blow does, so it cannot be hidden. /attack ac 6 can.")
    blow = blow_of(line, actor.sheet, rules)
    ac = foe.group.kind.defence(rules) if foe else line.ac or 0
    to_hit = roll_to_hit(ac, blow.bonus, rules, context.dice, line.edge, line.rolled)
    outcome = strike(to_hit, blow.statement, foe, rules, context.dice)

    roll = Roll((actor,), attack_view.Report(actor, line, blow, outcome).account, line.secrecy)
    if ongoing and outcome.struck:
        for_gms = _store(ongoing, actor.rogue, outcome.struck)
        told = publish(context, replace(roll, call=ongoing.round_id, has_own_message=True)).messages
        messages = ((ongoing.message(replaces=True),) if on_the_card else told) + for_gms
    else:
        messages = publish(context, roll).messages
    name = foe.name if foe else None
    result = attack_view.result(actor.name, name, to_hit, outcome.damage)
    outlook = " ".join(filter(None, (name, signed(blow.bonus), blow.statement.text)))
    return Reply(messages, {"attacks": [result]}, outlook=outlook)


def _store(ongoing: Ongoing, attacker: str, struck: Foe) -> tuple[Message, ...]:
    """Store a blow, and return the messages of any morale roll that it causes."""
    for_gms = ongoing.put_hurt(struck.place, struck.group)
    fight = ongoing.fight
    engaged = fight.engaged | {attacker: (struck.place, struck.monster.number)}
    swings = fight.swings | {attacker: fight.swings.get(attacker, 0) + 1}
    ongoing.save(replace(fight, engaged=engaged, swings=swings))
    return for_gms
