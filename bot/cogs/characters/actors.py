"""Finding the character that a line is about."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NoReturn

from bot.core.actor import THE_GM, Actor
from bot.core.context import Context
from bot.core.scope import scope_of, whose
from bot.storage import characters
from bot.storage.records import Character
from rules.game.check import Check
from rules.game.line import Line
from rules.game.sheet import Sheet
from rules.text import limits
from rules.text.errors import Doubt, Offer, Refusal
from rules.text.names import NameIndex, name_key
from rules.text.phrasing import closest, listed
from rules.words.grammar import RolledFor
from rules.words.mentions import character_in
from rules.words.scene import NameList
from rules.words.shared import Shared, name_end

HOW_TO_MAKE_ONE = "/start makes one by tapping, and /char new in one line."


def named(context: Context, name: str, player: str | None = None) -> Character | None:
    """Find a character by its name or a unique part of it. Among equals, the caller's own wins."""
    owner = player or whose(context)
    return _among(context, characters.names(context.db, context.game, owner), name, owner)


def _among(
    context: Context, names: NameIndex[str], name: str, owner: str | None
) -> Character | None:
    keys = names.matching(name)
    found = characters.with_keys(context.db, context.game, owner, keys)
    if len(keys) == 1:
        found = [it for it in found if it.player == context.person.id] or found
    if len(found) > 1:
        choices = listed((f"{it.sheet.name} ({it.player_name}'s)" for it in found), "or", most=6)
        raise Refusal(f"Which one: {choices}? Give more of the name, or also mention its player.")
    return found[0] if found else None


def chosen(context: Context, name: str | None, player: str | None = None) -> Character:
    """Give the character with a name or, with no name, the active one. Refuse if there is none."""
    if player not in (None, context.person.id) and not context.is_gm:
        raise Refusal("Only the GM can use someone else's character.")
    if name:
        if character := named(context, name, player):
            return character
        raise Refusal(f"“{name}” is no character that you can use. /char list shows them.")
    if character := characters.active(context.db, context.game, player or context.person.id):
        return character
    owner = "You have" if player in (None, context.person.id) else "That player has"
    raise Refusal(f"{owner} no character in this game yet. {HOW_TO_MAKE_ONE}")


def named_in(context: Context, words: str) -> Character:
    """Give the character that a whole line names, or refuse and offer the likely ones."""
    name, player = character_in(words)
    if name and not player:
        if character := named(context, name):
            return character
        names = names_like(context, "")
        guess = closest(name, [*names, *(part for it in names for part in it.split())])
        offers = (Offer(it, it) for it in ([guess] if guess else names[:10]))
        raise Refusal(f"“{name}” is no character that you can use. /char list shows them.", *offers)
    return chosen(context, name, player)


def party(context: Context) -> list[Character]:
    return characters.party(context.db, context.game, context.gms, limits.CHARACTERS)


def several(context: Context, who: NameList | None, retainers_too: bool = True) -> list[Character]:
    """Give the characters in a list. A mention is its player's character, and any retainers."""
    if not who:
        return []
    names = scope_of(context).characters
    found = [_among(context, names(), it, whose(context)) or _not_theirs(it) for it in who.names]
    if who.is_everyone and not context.is_gm:
        raise Refusal("Only the GM can use someone else's character.")
    members = party(context) if who.people or who.is_everyone else []
    for player in who.people:
        active = chosen(context, None, player)
        theirs = [it for it in members if it.player == player]
        found += theirs if theirs and (retainers_too or who.is_left_out) else [active]
    if who.is_left_out:
        if others := [it for it in party(context) if it not in found]:
            return others
        raise Refusal("That leaves nobody.")
    if who.is_everyone and not members:
        raise Refusal("No player has a character in the party.")
    return list({it.id: it for it in (*found, *(members if who.is_everyone else ()))}.values())


def _not_theirs(name: str) -> NoReturn:
    raise Refusal(f"Only the GM or its player can do that to {name}. /char list shows yours.")


def of_the_players(context: Context, who: NameList | None) -> list[Character]:
    """Give the characters in a list that the table will see, which must hold none of a GM's."""
    found = several(context, who)
    if own := [it.sheet.name for it in found if it.is_npc]:
        raise Refusal(f"That would name {own[0]}, who is a GM's character, to the table.")
    return found


def _active(context: Context) -> Actor:
    game, person = context.game_if_any, context.person
    if pinned := context.request.character:
        return Actor.playing(with_id(context, pinned, "That character is no longer theirs."))
    character = characters.active(context.db, game, person.id) if game else None
    return Actor.playing(character) if character else Actor(person.name, person.id)


def with_id(context: Context, character: str, otherwise: str) -> Character:
    """Give a character by its id, if the caller may use it."""
    for found in characters.with_ids(context.db, context.game, [character]):
        if whose(context) in (None, found.player):
            return found
    raise Refusal(otherwise)


def caller(context: Context) -> Actor:
    """Give whoever does something that needs no sheet. A GM's character may be a secret."""
    actor = _active(context)
    return Actor(context.person.name, actor.player) if actor.character and context.is_gm else actor


def with_check(
    context: Context, actor: Actor, line: Line, build: Callable[[Sheet | None], Check]
) -> tuple[Actor, Check]:
    """Build an actor's check. A GM's character lends nothing to a line that is whole without it."""
    if (
        actor.character
        and (line.scores or line.flat)
        and not line.character
        and actor.player in context.gms
    ):
        with suppress(Refusal):
            if (check := build(None)).terms:
                is_caller = actor.player == context.person.id
                return Actor(context.person.name if is_caller else THE_GM, actor.player), check
    check = build(actor.sheet)
    _ask_about_another_calling(actor, line)
    if actor.sheet and actor.sheet.absence == "dead":
        check = replace(check, notes=(*check.notes, f"{actor.name} is dead. /char use switches."))
    return actor, check


def _ask_about_another_calling(actor: Actor, line: Line) -> None:
    """Ask about the wizard of "pick pockets wizard", on the sheet of a thief."""
    own = actor.sheet.classes if actor.sheet else {}
    if not (own and line.classes and own.keys().isdisjoint(line.classes)):
        return
    start, end = line.places.get("classes", (0, 0))
    before, word, after = line.text[:start], line.text[start:end], line.text[end:]
    is_set_apart = re.search(r"(?i)(?:,|\b(?:as|an?|am)) ?$|^$", before)
    if not (is_set_apart or line.scores or line.level is not None):
        raise Doubt(
            f"{actor.name} is no {word}. Is that only part of the description?",
            Offer(f"{before}{{{word}}}{after}", "It is only a label"),
            Offer(f"{before.strip()}, {word}{after}", f"Count “{word}”"),
        )


def actor_for(context: Context, line: Line) -> Actor:
    """Give whoever a line rolls for."""
    if line.character or line.person not in (None, context.person.id):
        return Actor.playing(chosen(context, line.character, line.person))
    actor = _active(context)
    if line.prose and (actor.character or context.is_gm):
        _ask_about_names(context, actor, line)
    return actor


def roller(context: Context, shared: Shared | RolledFor) -> Actor:
    """Give whoever a line that needs no sheet rolls for."""
    if shared.character or shared.person not in (None, context.person.id):
        return Actor.playing(chosen(context, shared.character, shared.person))
    return caller(context)


def _ask_about_names(context: Context, actor: Actor, line: Line) -> None:
    """Ask about "listen Pete" or "Pete sneaks", from someone who could roll for Pete."""
    names = scope_of(context).characters
    for run in line.prose[:3]:
        typed = run.value.removeprefix("for ")
        if not name_key(typed):
            continue
        end = name_end(typed, 0, names, whole=False)
        # Only a name that opens the line can have more prose after it.
        if not end or (end < len(typed) and run.start > 0):
            continue
        if name_key(actor.name) in names().containing(typed[:end]):
            continue
        before, after = line.text[: run.start], line.text[run.end :]
        raise Refusal(
            f"Is this a roll for {typed[:end]}? “as” before a name says so.",
            Offer(f"{before}as {typed[:end]},{typed[end:]}{after}", f"As {typed[:end]}"),
            Offer(f"{before}[{run.value}]{after}", "It is only a label"),
        )


def names_like(context: Context, begun: str) -> list[str]:
    """List names that the caller may use, for autocomplete."""
    if not context.game_if_any:
        return []
    return characters.names_like(context.db, context.game, whose(context), begun, limits.CHOICES)
