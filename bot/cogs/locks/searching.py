"""Looking for a trap, and /lock show. Neither tells a player whether there is one."""

from dataclasses import replace

from bot.cogs.checks.commands import SEQUELS
from bot.cogs.locks import gm_view, springing, view
from bot.cogs.locks.preparing import check_room, names_like
from bot.cogs.secrets.publishing import GmPart, Roll
from bot.cogs.secrets.settling import already_settled, game_of_secret, gm_copy, load_secret
from bot.cogs.secrets.view import reveal_says
from bot.core import wording
from bot.core.access import GM
from bot.core.actor import Actor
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
    """Give the GM what a search of some thing would find."""
    if not (mention := searched_in(line)) or outcome.check.automatic is False:
        return roll
    actor, known = roll.rollers[0], things.known(context.db, context.game)
    whole = named_whole(mention, known)
    thing = things.find(context.db, context.game, whole[0].key) if whole else None
    if thing:
        part = _what_is_found(context, thing, outcome.success, springing.spring_button(actor))
    else:
        part = _which_is_searched(context, likeliest(mention.name, known), outcome.success, actor)
    return replace(roll, gm_part=part, news="" if roll.secrecy else view.FOR_THE_GM)


def _what_is_found(
    context: Context, thing: Thing, succeeded: bool, spring: tuple[str, str, str]
) -> GmPart:
    is_armed = bool(thing.trap and thing.trap.is_armed)
    return GmPart(
        asides=(_trap_line(context, thing),),
        needs_settling=True,
        finding=_FOUND if is_armed and succeeded else _NOT_FOUND,
        buttons=(spring,) if is_armed else (),
        things=(thing.key,),
    )


def _which_is_searched(
    context: Context, likely: list[Known], succeeded: bool, actor: Actor
) -> GmPart:
    """Offer the armed traps that some words may mean, the likeliest first."""
    rank = {it.key: place for place, it in enumerate(likely)}
    close = (things.find(context.db, context.game, it.key) for it in likely[:_MOST_OFFERED])
    others = things.listing(context.db, context.game, "trap", _MOST_READ)
    armed = {
        it.key: it
        for it in (*close, *others)
        if it and it.trap and it.trap.is_armed and (it.key in rank or not it.public_name)
    }
    offered = list(armed.values())[:_MOST_OFFERED]
    searcher = f"{int(succeeded)}:{springing.spring_button(actor)[2]}"
    heading = "🔎 If it is one of these, press its name." if offered else f"🔎 {NO_TRAP}"
    return GmPart(
        asides=(heading, *(_trap_line(context, it) for it in offered)),
        needs_settling=True,
        finding=_NOT_FOUND,
        buttons=tuple(
            (it.name, searched.name, f"{at}:{searcher}") for at, it in enumerate(offered)
        ),
        things=tuple(it.key for it in offered),
    )


@button("searched", who=GM, game_of=game_of_secret, did="said what was searched")
def searched(
    context: Context, secret_id: str, place: int, succeeded: int, character: str = ""
) -> Reply:
    """Take the GM's word on which thing was searched."""
    secret = load_secret(context.db, secret_id)
    key = secret.things[place] if place < len(secret.things) else ""
    if not (secret.is_open and secret.buttons and secret.buttons[0][1] == searched.name):
        return already_settled(secret)
    if not (thing := things.find(context.db, context.game, key)):
        raise Refusal("That trap has been removed.")
    spring = ("Spring", springing.spring_on_roller.name, character)
    part = _what_is_found(context, thing, bool(succeeded), spring)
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


def _trap_line(context: Context, thing: Thing) -> str:
    if not thing.trap or thing.trap.is_absent:
        return f"🔎 **{typed(thing.name)}**: {NO_TRAP}"
    return gm_view.part_line(thing, thing.trap, context.rules)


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
    whole = named_whole(mention, known)
    fitting = (
        [whole[0]]
        if whole
        else []
        if mention.quoted
        else matching(mention.name, known, lambda it: it.key)
    )
    found = [it for one in fitting[:8] if (it := things.find(context.db, context.game, one.key))]
    if len(found) > 1:
        offers = (Offer(it.name, it.name, quiet=True) for it in found)
        raise Refusal("Which one? The table will see the name that you press.", *offers)
    if found:
        return found[0]
    check_room(context)
    return Thing(mention.name)
