"""/lock and /trap. Every answer is private, since the names are secret."""

from dataclasses import replace

from bot.cogs.locks.gm_view import part_line
from bot.cogs.locks.plans import check_room
from bot.core.context import Context
from bot.core.markup import code, lines, typed
from bot.core.prompts import ask_first
from bot.core.reply import CALLER, Message, Reply, page_buttons, say
from bot.core.request import Request
from bot.storage import secrets, things
from rules.game.locks import Lock, Thing, Trap
from rules.text.errors import Offer, Refusal
from rules.text.names import matching, name_key
from rules.text.phrasing import did_you_mean, listed
from rules.text.tidying import tidy
from rules.words.thing_line import ThingLine, parse_thing
from rules.words.thing_names import bare_name, spellings

_PAGE = 10


def _read(context: Context, request: Request) -> tuple[str, ThingLine, list[str]]:
    """Give whether this is about a "lock" or a "trap", its words, and the game's known keys."""
    kind = request.action.partition(" ")[0]
    keys = [thing.key for thing in things.known(context.db, context.require_gm())]
    return kind, parse_thing(request.words, kind, context.rules, keys), keys


def _keys_for(name: str, keys: list[str]) -> list[str]:
    return next(filter(None, (matching(spelling, keys, str) for spelling in spellings(name))), [])


def _existing(context: Context, kind: str, name: str, keys: list[str]) -> tuple[Thing, Lock | Trap]:
    found = [things.find(context.db, context.game, key) for key in _keys_for(name, keys)[:20]]
    parts = [(thing, part) for thing in found if thing and (part := thing.part(kind))]
    if len(parts) > 1:
        raise Refusal(f"Which one: {listed((thing.name for thing, _ in parts), 'or', most=8)}?")
    if not parts:
        hint = "" if found else did_you_mean(name, keys)
        raise Refusal(f"There is no {kind} on “{name}”. /{kind} add makes one. {hint}".strip())
    return parts[0]


def add(context: Context, request: Request) -> Reply:
    """Prepare a lock or a trap."""
    kind, line, keys = _read(context, request)
    thing = things.find(context.db, context.game, name_key(line.name)) or Thing(line.name)
    if (
        thing.key not in keys
        and not line.is_quoted
        and len(near := _keys_for(line.name, keys)) == 1
    ):
        # "chest" is the iron chest, if that has a lock and this is its trap.
        known = things.find(context.db, context.game, near[0])
        thing = known if known and not known.part(kind) else thing
    if thing.part(kind):
        change = Offer(request.words, "Change it", command=f"{kind} set")
        raise Refusal(f"“{thing.name}” already has a {kind}.", change)
    check_room(context)
    return _saved(context, thing, kind, line.applied(Lock() if kind == "lock" else Trap()))


def set_(context: Context, request: Request) -> Reply:
    """Correct a lock or a trap."""
    kind, line, keys = _read(context, request)
    thing, part = _existing(context, kind, line.name, keys)
    if not line.changes:
        raise Refusal("Say what to change: a state, a difficulty, a kind, damage or a # note.")
    if "state" in line.changes:
        _overrule(context, part)
    changed = line.applied(part)
    lost = f"The note was: {typed(part.note)}" if part.note not in ("", changed.note) else ""
    return _saved(context, thing, kind, changed, lost)


def _saved(context: Context, thing: Thing, kind: str, part: Lock | Trap, lost: str = "") -> Reply:
    things.save(context.db, context.game, thing.with_part(kind, part))
    message = Message(CALLER, lines(part_line(thing, part, context.rules), lost), "secret")
    return Reply((message,), {"state": part.state})


def _overrule(context: Context, part: Lock | Trap) -> None:
    if part.waiting and (secret := secrets.find(context.db, part.waiting)):
        secrets.save(context.db, replace(secret, settled="overruled"))


def remove(context: Context, request: Request) -> Reply:
    """Forget a lock or a trap."""
    kind = request.action.partition(" ")[0]
    keys = [thing.key for thing in things.known(context.db, context.require_gm())]
    thing, part = _existing(context, kind, bare_name(tidy(request.words)), keys)
    if not request.confirmed:
        return ask_first(
            context,
            request,
            f"Remove the {kind} on **{typed(thing.name)}**?",
            "Remove",
            f'"{thing.name}"',
        )
    _overrule(context, part)
    things.save(context.db, context.game, thing.with_part(kind, None))
    lost = f"The note was: {typed(part.note)}" if part.note else ""
    return say(CALLER, lines(f"The {kind} on **{typed(thing.name)}** is removed.", lost))


def list_(context: Context, request: Request) -> Reply:
    """List a page of the game's locks or traps."""
    kind, page = request.action.partition(" ")[0], int(request.words or 0)
    found = things.listing(context.db, context.require_gm(), kind, _PAGE + 1, page * _PAGE)
    rows = [
        part_line(thing, part, context.rules)
        for thing in found[:_PAGE]
        if (part := thing.part(kind))
    ]
    text = lines(*rows) or f"No {kind}s yet. Prepare one with {code(f'/{kind} add')}."
    buttons = page_buttons(f"{kind} page", "", page, len(found) > _PAGE)
    return Reply((Message(CALLER, text, "secret", buttons, replaces=bool(request.words)),))
