"""Writing sheets, with their entries in the log."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.cogs.characters import view
from bot.core.context import Context
from bot.core.markup import dotted
from bot.storage import characters
from bot.storage.records import Character, Entry
from rules.game.sheet import Sheet
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.names import name_key


class Change(NamedTuple):
    """A character as it is to be stored, and what the log will say of it."""

    character: Character
    summary: str
    is_arriving: bool = False  # new, or new to its player
    is_sheet_only: bool = False  # the sheet has changed, but not its name or its player

    @classmethod
    def between(cls, old: Character | None, new: Character) -> "Change":
        changed = view.changes(old.sheet if old else Sheet(new.sheet.name), new.sheet)
        if old and old.player == new.player:
            has_same_key = name_key(old.sheet.name) == name_key(new.sheet.name)
            is_sheet_only = has_same_key and replace(new, sheet=old.sheet) == old
            return cls(new, changed, is_sheet_only=is_sheet_only)
        return cls(new, dotted("handed over" if old else "made", changed), is_arriving=True)


def store(context: Context, old: Character | None, new: Character) -> Character:
    """Write one character, whose name or player may be new."""
    namesakes = characters.with_keys(
        context.db, context.game, new.player, [name_key(new.sheet.name)]
    )
    if any(other.id != new.id for other in namesakes):
        raise Refusal(
            f"There is already a {new.sheet.name}. Change them with /char set, or pick another "
            "name."
        )
    if old and (old.player, old.sheet.name) != (new.player, new.sheet.name):
        # Erasing a player learns the names that their characters have had from their log.
        context.note(entry_for(context, old, "renamed" if old.player == new.player else "left"))
    stored = store_changes(context, [Change.between(old, new)])
    if old and old.player != new.player:
        choose_another(context, old)
    return stored[new.id]


def store_sheets(context: Context, sheets: Iterable[tuple[Character, Sheet]]) -> None:
    """Give some characters new sheets, under the same names."""
    changed = ((old, replace(old, sheet=sheet)) for old, sheet in sheets if sheet != old.sheet)
    store_changes(context, [Change.between(old, new) for old, new in changed])


def store_changes(context: Context, changes: Sequence[Change]) -> dict[str, Character]:
    """Write and log some changes. Give the characters that were written, by their ids."""
    written = write_changes(context, changes)
    context.note(*(entry_for(context, it.character, it.summary) for it in changes))
    return written


def write_changes(context: Context, changes: Sequence[Change]) -> dict[str, Character]:
    """Write changes without logging them. Sheets go first, so that an heir can follow a death."""
    characters.save_sheets(context.db, (it.character for it in changes if it.is_sheet_only))
    whole = {it.character.id: it.character for it in changes if not it.is_sheet_only}
    if arriving := [it.character for it in changes if it.is_arriving]:
        _check_room(context, arriving)
        _choose_the_active(context, arriving, whole)
    characters.save(context.db, context.game, *whole.values())
    return {it.character.id: it.character for it in changes} | whole


def _check_room(context: Context, arriving: list[Character]) -> None:
    counts = characters.counts(context.db, context.game)
    counts.update(it.player for it in arriving)
    if max(counts[it.player] for it in arriving) > limits.CHARACTERS:
        raise Refusal(f"A player can have {limits.CHARACTERS} characters in a game.")
    if counts.total() > limits.CHARACTERS_IN_GAME:
        raise Refusal(f"A game can have {limits.CHARACTERS_IN_GAME:,} characters.")


def _choose_the_active(
    context: Context, arriving: list[Character], written: dict[str, Character]
) -> None:
    """Make a player's first character the active one, or one who follows the dead or a retainer."""
    players = {it.player for it in arriving}
    settled = characters.with_a_lead(context.db, context.game, players)
    actives = characters.active_of(context.db, context.game, players - settled)
    playing = {it.player: it for it in actives}
    for new in arriving:
        old = playing.get(new.player)
        is_first = not old and new.player not in settled
        gives_way = old is not None and (old.sheet.absence == "dead" or old.sheet.retainer)
        takes_over = is_first or (gives_way and not new.sheet.retainer)
        written[new.id] = replace(new, active=takes_over, is_npc=new.player in context.gms)
        if takes_over:
            playing[new.player] = written[new.id]
        if takes_over and old:
            written[old.id] = replace(old, active=False)


def entry_for(context: Context, character: Character, summary: str) -> Entry:
    by = "" if character.player == context.person.id else " (by the GM)"
    entry = Entry(character.player, character.sheet.name, "char", summary + by, "player", "sheet")
    # A GM's character may be handed to a player, whose erasure must then find this.
    return replace(entry, involves=character.id) if character.player in context.gms else entry


def choose_another(context: Context, gone: Character) -> Character | None:
    if not gone.active:
        return None
    return characters.activate_first(
        context.db, context.game, gone.player, gone.player in context.gms
    )
