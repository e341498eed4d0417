"""Finding the character that a line is about."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.core.actor import THE_GM, Actor
from bot.core.context import Context
from bot.core.declarations import Completer
from bot.storage import characters
from bot.storage.records import Character
from rules.game.check import Check
from rules.game.line import Line
from rules.game.sheet import Sheet
from rules.text import limits
from rules.text.errors import Offer, Refusal
from rules.text.names import NameIndex, name_key
from rules.text.phrasing import closest, listed
from rules.text.values import once
from rules.words.damage_line import Blow, parse_blow
from rules.words.mentions import character_in
from rules.words.name_lists import NameList
from rules.words.shared import CharacterNames, Shared, name_end, no_characters, read_shared
from rules.words.takes import TAKES
from rules.words.vocabulary import vocabulary_of

HOW_TO_MAKE_ONE = "/start makes one by tapping, and /char new in one line."


def usable_names(context: Context) -> CharacterNames:
    """Give the parser a way to look up the characters that the caller may roll for."""

    if not context.game_if_any:
        return no_characters
    return once(lambda: characters.names(context.db, context.game, whose(context)))


def players_names(context: Context) -> CharacterNames:
    """Give the parser a way to look up all the characters that are not a GM's."""
    return once(lambda: characters.names(context.db, context.game, None, npcs_too=False))


def whose(context: Context) -> str | None:
    """Give the player whose characters the caller may use. None, for a GM, is anyone's."""
    return None if context.is_gm else context.person.id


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


def several(context: Context, who: NameList, retainers_too: bool = True) -> list[Character]:
    """Give the characters in a list. A mention is its player's character, and any retainers."""
    names = usable_names(context)
    found = [
        _among(context, names(), it, whose(context)) or chosen(context, it) for it in who.names
    ]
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
    if actor.sheet and actor.sheet.absence == "dead":
        check = replace(check, notes=(*check.notes, f"{actor.name} is dead. /char use switches."))
    return actor, check


def actor_for(context: Context, line: Line) -> Actor:
    """Give whoever a line rolls for."""
    if line.character or line.person not in (None, context.person.id):
        return Actor.playing(chosen(context, line.character, line.person))
    actor = _active(context)
    if line.prose and (actor.character or context.is_gm):
        _ask_about_names(context, actor, line)
    return actor


def roller(context: Context, shared: Shared) -> Actor:
    """Give whoever a line that needs no sheet rolls for."""
    if shared.character or shared.person not in (None, context.person.id):
        return Actor.playing(chosen(context, shared.character, shared.person))
    return caller(context)


def blow_in(context: Context, words: str) -> Blow:
    """Read a line of damage, with the sheet of whoever it is for."""
    rules, names = context.rules, usable_names(context)
    shared = read_shared(words, TAKES["damage"], vocabulary_of(rules), names)
    return parse_blow(words, rules, names, roller(context, shared).sheet)


def _ask_about_names(context: Context, actor: Actor, line: Line) -> None:
    """Ask about "listen Pete" or "Pete sneaks", from someone who could roll for Pete."""
    names = usable_names(context)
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


def completer(command: str) -> Completer:
    """Complete the words of a command, and a character's name after "as"."""

    def complete(context: Context, typed: str) -> list[str]:
        takes = TAKES[command]
        _, said_as, begun = f" {typed}".lower().rpartition(" as ")
        names = names_like(context, begun) if said_as and takes.roller else []
        return [
            *names,
            *vocabulary_of(context.rules).phrases(takes.kinds),
            *(("blind", "private") if takes.secrecy else ()),
        ]

    return complete
