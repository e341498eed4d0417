"""The monsters' attacks. The table sees hits and damage, and the GM the dice."""

from dataclasses import replace

from bot.cogs.characters import actors
from bot.cogs.characters.storing import store_sheets
from bot.cogs.fights import attack_view, gm_view, view
from bot.cogs.fights.card import MONSTERS_ATTACK, Ongoing, check_attacks_are_rolled, redraw
from bot.cogs.secrets.publishing import publish
from bot.cogs.secrets.rolls import GmPart, Roll
from bot.core.access import GM
from bot.core.actor import Actor
from bot.core.context import Context
from bot.core.declarations import button
from bot.core.markup import dotted, lines, typed
from bot.core.meanings import meaning
from bot.core.reply import CALLER, Message, Reply
from bot.storage.records import Character
from rules.game.fight import Assault, roll_assault
from rules.game.line import Modifier
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.phrasing import clipped, listed, signed
from rules.words.grammar import Grammar, grammar
from rules.words.kinds import MODIFIER, Typed
from rules.words.scene import Characters, Monsters, Named, NameList
from rules.words.scope import Scope
from rules.words.slots import slot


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
    attackers = view.names(ongoing.standing(line.attackers))
    own_dice = context.rules.combat.damage.get(line.weapon or "")
    return dotted(
        f"Attack **{typed(victims)}** with {attackers}",
        f"{signed(line.bonus)} to hit" if line.bonus else "",
        typed(f"{own_dice} damage") if own_dice else "",
    )


@meaning(who=GM, preview=_preview)
def by_line(context: Context, line: MonstersAttack) -> Reply:
    check_attacks_are_rolled(context)
    return _round(Ongoing.needed(context), line, is_typed=True)


@button(MONSTERS_ATTACK, who=GM, did="rolled the monsters' attacks", redraw=redraw)
def all_attack(context: Context, card: str, shown: int) -> Reply:
    ongoing = Ongoing.behind(context, card)
    if ongoing.fight.monsters_have_acted or shown != ongoing.fight.round:
        raise Refusal(
            "They have attacked in that round. Press Next round, or use /attack for more."
        )
    reply = _round(ongoing, MonstersAttack(), is_typed=False)
    return replace(reply, messages=(ongoing.message(replaces=True), *reply.messages))


def _round(ongoing: Ongoing, line: MonstersAttack, is_typed: bool) -> Reply:
    context, fight, rules = ongoing.context, ongoing.fight, ongoing.context.rules
    attackers, named = ongoing.standing(line.attackers), _victims_named(context, line)
    dice = rules.combat.damage.get(line.weapon or "", "")
    assault = Assault(attackers, fight.round, bool(named), line.bonus, dice)
    party = named or [it for it in actors.party(context) if not it.sheet.is_down]
    if not (attackers and party):
        raise Refusal("Nobody in the party is standing." if attackers else "Those are all down.")
    blows, victims = roll_assault(assault, [it.sheet for it in party], rules, context.dice)
    store_sheets(context, zip(party, (victim.after for victim in victims), strict=True))
    have_acted = fight.monsters_have_acted or attackers == ongoing.standing()
    ongoing.save(replace(fight, monsters_have_acted=have_acted))

    attacked = [victim for victim in victims if victim.blows]
    account = attack_view.monsters_attack(attacked, dotted(line.weapon, line.label), rules)
    entries = tuple(map(gm_view.blow_entry, blows))
    rolls = typed(clipped("\n".join(f"{it.who} {it.summary}" for it in entries), 1500))
    part = GmPart(asides=(rolls,), entries=entries, needs_settling=False, is_expected=False)
    others = tuple(map(Actor.playing, party))
    messages = publish(context, Roll((), account, gm_part=part, others=others)).messages
    # A typed line is answered in private first, or Discord would show its modifier to the table.
    if answer := lines(rolls if is_typed else "", gm_view.remarks(assault, victims, rules)):
        messages = (Message(CALLER, answer, "secret"), *messages)
    results = [attack_view.result(it.attacker, it.victim, it.to_hit, it.damage) for it in blows]
    return Reply(messages, {"attacks": results})
