"""Traps that go off: /trap spring, and the buttons on the GM's warnings."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.cogs.characters import actors
from bot.cogs.checks.calls import call_a_save
from bot.cogs.locks import gm_view
from bot.cogs.locks.lines import KNOWN
from bot.cogs.locks.preparing import existing, overrule
from bot.cogs.secrets.effects import hurt
from bot.cogs.secrets.publishing import publish
from bot.cogs.secrets.rolls import Account, GmPart, Roll
from bot.cogs.secrets.settling import game_of_secret, in_its_channel, load_secret
from bot.core import wording
from bot.core.access import GM
from bot.core.actor import Actor
from bot.core.context import Context
from bot.core.declarations import button, command
from bot.core.markup import dotted, lines, typed
from bot.core.prompts import ask_first
from bot.core.reply import CALLER, Message, Reply
from bot.core.topics import DUNGEON
from bot.storage import characters, secrets, things
from bot.storage.records import Character, Entry, Secret
from rules.dice.parser import parse_single
from rules.dice.roller import Roller
from rules.game.locks import EVERYONE, Thing, Trap
from rules.text.errors import Offer, Refusal
from rules.text.phrasing import listed
from rules.words.grammar import Grammar, grammar
from rules.words.scene import Characters, NameList
from rules.words.slots import slot

_MOST_CHOICES = 20


@grammar(own_words="trap spring springs", is_always_public=True)
class SpringLine(Grammar):
    name: str | None = slot(KNOWN)
    victims: NameList | None = slot(Characters(), after=("on", "for", "under", "hits", "vs"))


def _trap_named(context: Context, line: SpringLine) -> tuple[Thing, Trap]:
    if not line.name:
        raise Refusal("Name the trap, and on whom it springs.", Offer("pit on Hilda"))
    thing, trap = existing(context, "trap", line.name)
    assert isinstance(trap, Trap)
    if trap.is_absent:
        raise Refusal(f"There is no trap on “{thing.name}”. /trap add makes one.")
    return thing, trap


def _preview(context: Context, line: SpringLine) -> str:
    names = (it.sheet.name for it in actors.several(context, line.victims, retainers_too=False))
    victims = typed(listed(names, most=8)) or "someone"
    return f"Spring **{typed(_trap_named(context, line)[0].name)}** on **{victims}**"


@command(
    "trap spring",
    "Spring a trap on someone",
    DUNGEON,
    who=GM,
    takes="Its name, and on whom: pit on Hilda, Wat",
    examples=["oak chest on Sneaky Pete"],
    preview=_preview,
)
def spring(context: Context, line: SpringLine) -> Reply:
    thing, trap = _trap_named(context, line)
    if not line.victims:
        names = [it.sheet.name for it in actors.party(context)[:_MOST_CHOICES]]
        choices = {it: NameList((it,)) for it in names} | {"Everyone": NameList(is_everyone=True)}
        offers = (
            Offer(replace(line, victims=it).plain(), name, quiet=True)
            for name, it in choices.items()
        )
        raise Refusal("On whom does it spring? Name them after “on”.", *offers)
    victims = actors.several(context, line.victims, retainers_too=False)
    if not (trap.is_armed or context.request.confirmed):
        question = f"**{typed(thing.name)}** is {trap.state}. Spring it all the same?"
        return ask_first(context, question, "Spring it", line.plain())
    return _spring(context, thing, victims, line.label)


@button("spring", who=GM, game_of=game_of_secret, style="danger", did="sprang a trap")
def spring_on_roller(context: Context, secret_id: str, character: str = "") -> Reply:
    """Spring the trap that the GM was warned of, on whoever was at it."""
    secret = load_secret(context.db, secret_id)
    thing, trap = _trap_of(context, secret)
    if not trap.is_armed:
        raise Refusal(f"That trap is already {trap.state}.")
    return in_its_channel(secret, _spring(context, thing, _victims(context, character)))


@button("trap save", who=GM, game_of=game_of_secret, did="called a trap's save")
def call_the_save(context: Context, secret_id: str, character: str = "") -> Reply:
    secret = load_secret(context.db, secret_id)
    _, trap = _trap_of(context, secret)
    if not (trap.save and (victims := _victims(context, character))):
        raise Refusal("That needs a trap with a save, and a character to make it. Use /call.")
    verdict, at_stake = secret.verdict, None
    if verdict and verdict.save == "called":
        raise Refusal("That save has been called. For another, use /call.")
    if verdict and verdict.save:
        secrets.save(context.db, replace(secret, verdict=replace(verdict, save="called")))
    if verdict and verdict.save and (damage := verdict.damage_dealt):
        saved = trap.after_a_save(damage)
        at_stake = damage, damage if saved is None else saved
    return in_its_channel(secret, call_a_save(context, trap.save, victims, at_stake))


def victim_id(actor: Actor) -> str:
    return actor.character.id if actor.character else ""


def spring_button(character: str) -> tuple[str, str, str]:
    return "Spring", spring_on_roller.name, character


def _victims(context: Context, character: str) -> list[Character]:
    return characters.with_ids(context.db, context.game, [character])


def _trap_of(context: Context, secret: Secret) -> tuple[Thing, Trap]:
    thing = things.find(context.db, context.game, secret.things[0]) if secret.things else None
    if not (thing and thing.trap):
        raise Refusal("That trap has been removed.")
    return thing, thing.trap


def _spring(context: Context, thing: Thing, victims: Sequence[Character], label: str = "") -> Reply:
    assert thing.trap
    overrule(context, thing.trap)
    trap = replace(thing.trap, state="sprung", waiting=None, known_to=EVERYONE)
    things.save(context.db, context.game, thing.with_part("trap", trap))
    players = [it for it in victims if not (it.is_npc or it.player in context.gms)]
    at_stake = _at_stake(context, trap) if players else None
    struck = [it for it in victims if not (at_stake and it in players)]
    hits = _hits(context, trap, struck if victims else [None])
    # A GM's character may be a secret.
    shown = [hit for hit in hits if not hit.victim or hit.victim in players]
    hidden = [hit for hit in hits if hit not in shown]
    if at_stake:
        hidden.append(_Hit(None, at_stake[0], f"💥 **{at_stake[0]} damage** waits for the save"))
    if hidden and trap.damage:
        account = Account("A trap's damage", _text(hidden), _entries(trap, hidden))
        part = GmPart(needs_settling=False)
        publish(context, Roll((), account, "gm only", readers=(), gm_part=part))
    heading = dotted("🪤 **A trap springs**", typed(thing.public_name))
    account = Account(
        heading, lines(heading, wording.label(label), _text(shown)), _entries(trap, shown)
    )
    # The private answer comes first, or Discord would show the GM's name for it above the news.
    answer = lines(gm_view.part_line(thing, trap, context.rules), _text(hidden))
    messages = [
        Message(CALLER, answer, "secret"),
        *publish(context, Roll((), account)).messages,
    ]
    if trap.save and players:
        messages += call_a_save(context, trap.save, players, at_stake).messages
    after = characters.with_ids(context.db, context.game, [it.id for it in victims])
    result = {
        "state": "sprung",
        "damage": {hit.victim.sheet.name: hit.damage for hit in hits if hit.victim},
        "hp": {it.sheet.name: it.sheet.hp for it in after},
    }
    return Reply(tuple(messages), result)


def _damage(context: Context, trap: Trap) -> int:
    return max(Roller(context.dice).roll(parse_single(trap.damage)).total, 0)


def _at_stake(context: Context, trap: Trap) -> tuple[int, int] | None:
    """Roll the damage of a trap whose save lessens it. Return what a failure and a success take."""
    if not (trap.damage and trap.save_effect):
        return None
    damage = _damage(context, trap)
    return damage, trap.after_a_save(damage) or 0


class _Hit(NamedTuple):
    victim: Character | None  # none, for a roller who has no sheet
    damage: int
    text: str


def _hits(context: Context, trap: Trap, victims: Sequence[Character | None]) -> list[_Hit]:
    if not trap.damage:
        return [_Hit(it, 0, f"On **{typed(it.sheet.name)}**" if it else "") for it in victims]
    rolled = [(it, _damage(context, trap)) for it in victims]
    harm = hurt(context, {it.id: damage for it, damage in rolled if it})
    return [
        _Hit(it, damage, dotted(f"💥 **{damage} damage**", harm[it.id] if it else ""))
        for it, damage in rolled
    ]


def _text(hits: Sequence[_Hit]) -> str:
    return lines(*(hit.text for hit in hits))


def _entries(trap: Trap, hits: Sequence[_Hit]) -> tuple[Entry, ...]:
    rolled = hits if trap.damage else ()
    return tuple(
        Entry(None, "Trap", "damage", "", dice=trap.damage, total=str(it.damage)) for it in rolled
    )
