"""Looking for a trap, and /lock show. Neither tells a player whether there is one."""

from dataclasses import replace

from bot.cogs.checks.commands import SEQUELS
from bot.cogs.locks import gm_view, springing, view
from bot.cogs.locks.finding import check_room
from bot.cogs.locks.preparing import names_like
from bot.cogs.secrets.publishing import GmPart, Roll
from bot.core import wording
from bot.core.access import GM
from bot.core.context import Context
from bot.core.declarations import command
from bot.core.markup import lines, typed
from bot.core.prompts import repeat_button
from bot.core.reply import CALLER, TABLE, Message, Reply
from bot.core.topics import DUNGEON
from bot.storage import things
from rules.game.check import Outcome
from rules.game.finesse import NO_TRAP
from rules.game.line import Line
from rules.game.locks import Thing
from rules.text.errors import Offer, Refusal
from rules.text.names import matching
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
_MOST_LIKELY = 4


def _with_what_is_there(context: Context, line: Line, outcome: Outcome, roll: Roll) -> Roll:
    """Give the GM what a search of some thing would find."""
    if not (mention := searched_in(line)) or outcome.check.automatic is False:
        return roll
    known = things.known(context.db, context.game)
    whole = named_whole(mention, known)
    keys = [whole[0].key] if whole else [it.key for it in likeliest(mention.name, known)]
    there = [
        it for key in keys[:_MOST_LIKELY] if (it := things.find(context.db, context.game, key))
    ]
    armed = [it for it in there if it.trap and it.trap.is_armed]
    rows = [_trap_line(context, thing) for thing in there]
    part = GmPart(needs_settling=True)
    if armed and not whole:
        advice = "Edit puts what they find in your own words."
        part = replace(part, asides=("🔎 It may be one of these.", *rows, advice))
    else:
        finding = _FOUND if armed and outcome.success else _NOT_FOUND
        rows = rows or [f"🔎 Nothing by that name is prepared. {NO_TRAP}"]
        part = replace(part, asides=tuple(rows), finding=finding)
    if len(armed) == 1:
        part = replace(part, buttons=(springing.spring_button(roll.rollers[0]),), trap=armed[0].key)
    return replace(roll, gm_part=part, news="" if roll.secrecy else view.FOR_THE_GM)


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
    mention, label = shown_in(words)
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
