"""/lock and /trap. Every answer is private, since the names are secret."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.cogs.locks.gm_view import lost_note, part_line, would_be
from bot.cogs.locks.lines import LockChange, NewLock, NewTrap, Part, TrapChange
from bot.core.access import GM
from bot.core.context import Context
from bot.core.declarations import button, command, group
from bot.core.markup import code, lines, typed
from bot.core.paging import page_of
from bot.core.prompts import ask_first
from bot.core.reply import CALLER, Button, Message, Reply, say
from bot.core.topics import DUNGEON
from bot.storage import secrets, things
from rules.game.locks import NOBODY, Lock, Thing, Trap
from rules.text import limits
from rules.text.errors import Offer, Refusal
from rules.text.names import matching, name_key
from rules.text.phrasing import did_you_mean, listed
from rules.text.tidying import tidy
from rules.words.names import Quoted
from rules.words.thing_names import bare_name, spellings

_PAGE = 10


def check_room(context: Context) -> None:
    """Refuse one more lock or trap than a game can hold."""
    most = limits.LOCKS_AND_TRAPS
    if things.count_parts(context.db, context.game) >= most:
        raise Refusal(f"A game can hold {most:,} locks and traps. The GM can remove old ones.")


def _keys_for(name: str, keys: list[str]) -> list[str]:
    return next(filter(None, (matching(spelling, keys, str) for spelling in spellings(name))), [])


def existing(context: Context, kind: str, name: str) -> tuple[Thing, Lock | Trap]:
    """Find a lock or a trap by the GM's name for it, or else by the table's."""
    known, name = things.known(context.db, context.game), bare_name(name)
    keys, wanted = [it.key for it in known], name_key(name)
    fitting = _keys_for(name, keys) or [it.key for it in known if wanted in it.players_keys]
    found = [things.find(context.db, context.game, key) for key in fitting[:20]]
    parts = [(thing, part) for thing in found if thing and (part := thing.part(kind))]
    if len(parts) > 1:
        raise Refusal(f"Which one: {listed((thing.name for thing, _ in parts), 'or', most=8)}?")
    if not parts:
        hint = "" if found else did_you_mean(name, keys)
        raise Refusal(f"There is no {kind} on “{name}”. /{kind} add makes one. {hint}".strip())
    return parts[0]


def _name_in(line: Part, kind: str) -> str:
    if not line.name:
        raise Refusal(f"Start with the name of what has the {kind}.", Offer("… arduous"))
    return line.name


def _added(kind: str, context: Context, line: Part) -> tuple[Thing, Lock | Trap]:
    """Return the thing that a line prepares, as it is now, and its new lock or trap."""
    name = _name_in(line, kind)
    keys = [thing.key for thing in things.known(context.db, context.game)]
    thing = things.find(context.db, context.game, name_key(name)) or Thing(str(name))
    is_exact = thing.key in keys or isinstance(name, Quoted)
    if not is_exact and len(near := _keys_for(name, keys)) == 1:
        # "chest" is the iron chest, if that has a lock and this is its trap.
        known = things.find(context.db, context.game, near[0])
        thing = known if known and not known.part(kind) else thing
    return thing, line.applied(Lock(known_to=NOBODY) if kind == "lock" else Trap(known_to=NOBODY))


def _add(kind: str, context: Context, line: Part) -> Reply:
    thing, new = _added(kind, context, line)
    part = thing.part(kind)
    if part and not (isinstance(part, Trap) and part.is_absent):
        change = Offer(line.plain(), "Change it", command=f"{kind} set")
        raise Refusal(f"“{thing.name}” already has a {kind}.", change)
    check_room(context)
    if part:
        overrule(context, part)
    return _saved(context, replace(thing, is_prepared=True), kind, new)


def _changed(kind: str, context: Context, line: Part) -> tuple[Thing, Lock | Trap]:
    """Return the thing that a line corrects, as it is now, and what its lock or trap becomes."""
    thing, part = existing(context, kind, _name_in(line, kind))
    if not line.changes(part):
        raise Refusal(
            "Say what to change: a state, a difficulty, a kind, damage, a save or a # note."
        )
    changed = line.applied(part)
    return thing, replace(changed, is_absent=False) if isinstance(changed, Trap) else changed


def _set(kind: str, context: Context, line: Part) -> Reply:
    thing, changed = _changed(kind, context, line)
    part = thing.part(kind)
    assert part
    if line.state:
        overrule(context, part)
    return _saved(context, thing, kind, changed, lost_note(part, changed.note))


def _saved(context: Context, thing: Thing, kind: str, part: Lock | Trap, lost: str = "") -> Reply:
    things.save(context.db, context.game, thing.with_part(kind, part))
    message = Message(CALLER, lines(part_line(thing, part, context.rules), lost), "secret")
    return Reply((message,), {"state": part.state})


def overrule(context: Context, part: Lock | Trap) -> None:
    if part.waiting and (secret := secrets.find(context.db, part.waiting)):
        secrets.save(context.db, replace(secret, settled="overruled"))


def _page(kind: str, context: Context, number: int, turn: Callable[[str, int], Button]) -> Message:
    page = page_of(partial(things.listing, context.db, context.game, kind), number, _PAGE, turn)
    rows = [part_line(it, part, context.rules) for it in page.items if (part := it.part(kind))]
    text = lines(*rows) or f"No {kind}s yet. Prepare one with {code(f'/{kind} add')}."
    return Message(CALLER, text, "secret", page.turns)


def names_like(kind: str, context: Context, typed: str) -> list[str]:
    found = things.listing(context.db, context.game, kind, limits.CHOICES, begun=typed)
    return [thing.name for thing in found]


def _declare(kind: str, name: str) -> None:
    """Declare the commands in which locks and traps are alike."""
    group(kind, f"{kind.capitalize()}s that remember")

    @command(f"{kind} list", f"List this game's {kind}s", DUNGEON, who=GM)
    def list_(context: Context) -> Reply:
        return Reply((_page(kind, context, 0, turn_page.button),))

    @button(f"{kind} page", who=GM)
    def turn_page(context: Context, number: int) -> Reply:
        return Reply((replace(_page(kind, context, number, turn_page.button), replaces=True),))

    @command(
        f"{kind} remove",
        f"Remove a {kind}",
        DUNGEON,
        who=GM,
        takes="Its name",
        examples=[name],
        complete=partial(names_like, kind),
    )
    def remove(context: Context, words: str) -> Reply:
        thing, part = existing(context, kind, tidy(words))
        if not context.request.confirmed:
            question = f"Remove the {kind} on **{typed(thing.name)}**?"
            return ask_first(context, question, "Remove", f'"{thing.name}"')
        overrule(context, part)
        thing = thing.with_part(kind, None)
        is_gone = not (thing.lock or thing.trap)
        things.save(context.db, context.game, replace(thing, public_name="") if is_gone else thing)
        text = f"The {kind} on **{typed(thing.name)}** is removed."
        return say(CALLER, lines(text, lost_note(part)))


_declare("lock", "vault door")
_declare("trap", "oak chest")


@command(
    "lock add",
    "Prepare a lock",
    DUNGEON,
    who=GM,
    takes="A name, then any of: a difficulty, kind dwarven, # a note",
    examples=["vault door arduous kind dwarven # the key is in the font"],
    preview=lambda context, line: would_be(
        "Prepare", *_added("lock", context, line), context.rules
    ),
)
def add_lock(context: Context, line: NewLock) -> Reply:
    return _add("lock", context, line)


@command(
    "trap add",
    "Prepare a trap",
    DUNGEON,
    who=GM,
    takes="A name, then any of: a difficulty, damage 2d6, save poison, # a note",
    examples=["oak chest arduous damage 2d6"],
    preview=lambda context, line: would_be(
        "Prepare", *_added("trap", context, line), context.rules
    ),
)
def add_trap(context: Context, line: NewTrap) -> Reply:
    return _add("trap", context, line)


@command(
    "lock set",
    "Correct a lock",
    DUNGEON,
    who=GM,
    takes="Its name, then: locked, stiff, jammed, open, or as for add",
    examples=["vault door stiff"],
    preview=lambda context, line: would_be(
        "Change to", *_changed("lock", context, line), context.rules
    ),
)
def set_lock(context: Context, line: LockChange) -> Reply:
    return _set("lock", context, line)


@command(
    "trap set",
    "Correct a trap",
    DUNGEON,
    who=GM,
    takes="Its name, then: armed, disarmed, jammed, sprung, or as for add",
    examples=["oak chest damage 3d6"],
    preview=lambda context, line: would_be(
        "Change to", *_changed("trap", context, line), context.rules
    ),
)
def set_trap(context: Context, line: TrapChange) -> Reply:
    return _set("trap", context, line)
