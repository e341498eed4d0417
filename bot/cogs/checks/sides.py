"""Working out who is on each side of a contest, and their checks."""

from functools import partial

from bot.cogs.characters import actors
from bot.core.actor import Actor
from bot.core.context import Context
from bot.core.markup import person
from bot.storage import characters
from bot.storage.records import Side
from rules.game.contest import build_side
from rules.game.line import Line
from rules.text import limits
from rules.text.errors import Doubt, Offer, Refusal
from rules.text.names import matching, name_key
from rules.words.contest_line import ContestLine

_ONESELF = ("me", "i", "myself")
_UNNAMED = "The other side"


def typed_sides(context: Context, parsed: ContestLine) -> tuple[Side, Side]:
    """Build each side, but for one that mentions somebody else."""
    return _typed_side(context, parsed, 0), _typed_side(context, parsed, 1)


def _typed_side(context: Context, parsed: ContestLine, place: int) -> Side:
    line = parsed.sides[place]
    if line.person not in (None, context.person.id):
        if place and line.character and not context.is_gm:  # "str vs @joe as Wat"
            first, second = parsed.texts[0], line.without(f"as {line.character}")
            raise Doubt("Who is that?", Offer(f"as {line.character}, {first} vs {second}", "Mine"))
        if line.rolled is not None and not context.is_gm:
            raise Refusal("Only the GM can give someone else's dice. Leave out their “rolled”.")
        return Side("", line.person)
    with parsed.correcting(place):
        actor = _actor(context, line, is_first=place == 0)
        if not actor and not line.scores and line.flat is None:
            raise _unknown_side(context, parsed, place)
        return _side(context, actor or Actor(_UNNAMED, None), line)


def _unknown_side(context: Context, parsed: ContestLine, place: int) -> Refusal:
    """Refuse a side with no score. If it names one of the party, challenge their player."""
    line = parsed.sides[place]
    name = _typed_name(line)
    message = (
        f"{name or _UNNAMED} needs a score, as in “str 9”, being none of your characters. To have "
        "another player roll from their sheet, mention them with @. A label goes after #."
    )
    party = (
        characters.party(context.db, context.game, context.gms, limits.CHARACTERS)
        if context.game_if_any
        else []
    )
    if found := matching(name, party, lambda it: name_key(it.sheet.name)):
        mentions = ((line.text.replace(line.name, person(it.player), 1), it) for it in found[:5])
        return Doubt(f"Who is “{name}”?", *(Offer(text, it.sheet.name) for text, it in mentions))
    if name and place == 0:  # "arm wrestle vs @joe str"
        return Doubt(
            message,
            Offer(f"me, {line.text.replace(line.name, f'[{name}]', 1)}", "It is only a label"),
        )
    return Refusal(message)


def mentioned_side(context: Context, line: Line) -> Side:
    """Build a side from the sheet of the person that it mentions."""
    player = line.person or ""
    character = (
        actors.named(context, name, player) if (name := line.character or line.name) else None
    )
    if not (character or line.character):  # other words beside a mention need not be a name
        character = characters.active(context.db, context.game, player)
    if not character and not line.scores and line.flat is None:
        raise Refusal(f"That needs a character to roll from. {actors.HOW_TO_MAKE_ONE}")
    unnamed = Actor(context.person.name if player == context.person.id else _UNNAMED, player)
    return _side(context, Actor.playing(character) if character else unnamed, line)


def _actor(context: Context, line: Line, is_first: bool) -> Actor | None:
    if line.character or line.name.lower() in _ONESELF:
        return actors.actor_for(context, line)
    if line.name:
        character = actors.named(context, line.name) if context.game_if_any else None
        return Actor.playing(character) if character else None
    return actors.actor_for(context, line) if is_first or line.person else None


def _typed_name(line: Line) -> str:
    return "" if line.name.lower() in _ONESELF else limits.short_name(line.name.strip('"'))


def _side(context: Context, actor: Actor, line: Line) -> Side:
    build = partial(build_side, line, rules=context.rules)
    actor, check = actors.with_check(context, actor, line, build)
    name = actor.name if actor.character else _typed_name(line) or actor.name
    return Side(name, actor.player, check)
