"""Looking for a trap, and /lock show. Neither tells a player whether there is one."""

from dataclasses import replace

from bot.cogs.checks.commands import SEQUELS
from bot.cogs.locks import gm_view, springing, view
from bot.cogs.locks.preparing import check_room, names_like
from bot.cogs.secrets.rolls import GmPart, Roll
from bot.cogs.secrets.settling import already_settled, game_of_secret, gm_copy, load_secret
from bot.cogs.secrets.view import reveal_says
from bot.core import wording
from bot.core.access import GM
from bot.core.context import Context
from bot.core.declarations import button, command
from bot.core.markup import lines, typed
from bot.core.prompts import repeat_button
from bot.core.reply import CALLER, TABLE, Message, Reply
from bot.core.scope import scope_of
from bot.core.topics import DUNGEON
from bot.storage import secrets, things
from rules.game.check import Outcome
from rules.game.finesse import NO_TRAP
from rules.game.line import Line
from rules.game.locks import Thing
from rules.text.errors import Offer, Refusal
from rules.text.names import matching
from rules.words.shared import read_shared
from rules.words.takes import Takes
from rules.words.thing_names import (
    Known,
    Mention,
    likeliest,
    named_whole,
    numbered,
    searched_in,
    shown_in,
)

FIND_TRAPS = "find traps"
_FOUND, _NOT_FOUND = "📜 **There is a trap.**", "📜 **No trap is found.**"
_MOST_OFFERED, _MOST_READ = 5, 50


def _with_what_is_there(context: Context, line: Line, outcome: Outcome, roll: Roll) -> Roll:
    """Add to a search's roll, for the GM alone, what it would find."""
    if not (mention := searched_in(line)) or outcome.check.automatic is False:
        return roll
    character, known = springing.victim_id(roll.rollers[0]), things.known(context.db, context.game)
    whole = named_whole(mention, known)
    thing = things.find(context.db, context.game, whole[0].key) if whole else None
    if thing:
        part = _what_is_found(context, thing, outcome.success, character)
    else:
        likely = [other.key for other in likeliest(mention.name, known)]
        part = _ask_which(context, likely, outcome.success, character)
    return replace(roll, gm_part=part, news="" if roll.secrecy else view.FOR_THE_GM)


def _what_is_found(context: Context, thing: Thing, succeeded: bool, character: str) -> GmPart:
    return GmPart(
        asides=(gm_view.trap_line(thing, context.rules),),
        needs_settling=True,
        finding=_FOUND if thing.has_an_armed_trap and succeeded else _NOT_FOUND,
        buttons=(springing.spring_button(character),) if thing.has_an_armed_trap else (),
        things=(thing.key,),
    )


def _ask_which(context: Context, keys: list[str], succeeded: bool, character: str) -> GmPart:
    """Offer the armed traps that may be meant: those with the likely keys, then the unmet."""
    close = (things.find(context.db, context.game, key) for key in keys[:_MOST_OFFERED])
    others = things.listing(context.db, context.game, "trap", _MOST_READ)
    possible = [*close, *(thing for thing in others if thing.key in keys or not thing.public_name)]
    armed = {thing.key: thing for thing in possible if thing and thing.has_an_armed_trap}
    offered = list(armed.values())[:_MOST_OFFERED]
    buttons = tuple(
        (thing.name, searched.name, f"{place}:{int(succeeded)}:{character}")
        for place, thing in enumerate(offered)
    )
    heading = "🔎 If it is one of these, press its name." if offered else f"🔎 {NO_TRAP}"
    return GmPart(
        asides=(heading, *(gm_view.trap_line(it, context.rules) for it in offered)),
        needs_settling=True,
        finding=_NOT_FOUND,
        buttons=buttons,
        things=tuple(it.key for it in offered),
    )


@button("searched", who=GM, game_of=game_of_secret, did="said what was searched")
def searched(
    context: Context, secret_id: str, place: int, succeeded: int, character: str = ""
) -> Reply:
    """Take the GM's word on which thing was searched."""
    secret = load_secret(context.db, secret_id)
    is_still_offered = any(action == searched.name for _, action, _ in secret.buttons)
    if not (secret.is_open and is_still_offered):
        return already_settled(secret)
    key = secret.things[place] if place < len(secret.things) else ""
    if not (thing := things.find(context.db, context.game, key)):
        raise Refusal("That trap has been removed.")
    part = _what_is_found(context, thing, bool(succeeded), character)
    secret = replace(
        secret,
        asides=(*part.asides, reveal_says(part.finding)),
        told_roll=lines(part.finding, secret.told_title or secret.title),
        buttons=part.buttons,
        things=part.things,
    )
    secrets.save(context.db, secret)
    return Reply((gm_copy(secret, replaces=True),))


SEQUELS[FIND_TRAPS] = _with_what_is_there


@command(
    "lock show",
    "Put a door or a chest before the table",
    DUNGEON,
    who=GM,
    takes="Its name, which the table will see, and # what they notice",
    examples=["oak door"],
    complete=lambda context, typed: [
        *names_like("lock", context, typed),
        *names_like("trap", context, typed),
    ],
)
def show(context: Context, words: str) -> Reply:
    shared = read_shared(words, Takes(is_always_public=True), scope_of(context))
    mention, label = shown_in(shared.rest), shared.label
    known = things.known(context.db, context.game)
    thing = _meant(context, mention, known)
    others = {key for it in known if it.key != thing.key for key in it.players_keys}
    name = numbered(mention.name, others)
    things.save(context.db, context.game, thing.also_called(name, in_public=True))

    search = f'{FIND_TRAPS} "{name}"' if FIND_TRAPS in context.rules.tasks else ""
    offered = (
        ("Search", "check", search),
        ("Pick", "pick", f'"{name}"'),
        ("Disarm", "disarm", f'"{name}"'),
    )
    buttons = tuple(repeat_button(context, *offer) for offer in offered if offer[2])
    card = Message(TABLE, lines(f"🚪 **{typed(name)}**", wording.label(label)), controls=buttons)
    parts = (gm_view.part_line(thing, it, context.rules) for it in (thing.lock, thing.trap) if it)
    answer = lines(*parts) or f"Nothing is prepared for “{typed(name)}”."
    # The private answer comes first, so that Discord shows the table no command.
    return Reply((Message(CALLER, answer, "secret"), card))


def _meant(context: Context, mention: Mention, known: list[Known]) -> Thing:
    """Find a thing by its whole name, or by a part that only it has."""
    if whole := named_whole(mention, known):
        keys = [whole[0].key]
    else:
        keys = [] if mention.quoted else matching(mention.name, [it.key for it in known], str)
    found = [thing for key in keys[:8] if (thing := things.find(context.db, context.game, key))]
    if len(found) > 1:
        offers = (Offer(it.name, it.name, quiet=True) for it in found)
        raise Refusal("Which one? The table will see the name that you press.", *offers)
    if found:
        return found[0]
    check_room(context)
    return Thing(mention.name)
