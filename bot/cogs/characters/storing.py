"""Writing a sheet, with its entry in the log."""

from dataclasses import replace

from bot.cogs.characters import view
from bot.core.context import Context
from bot.core.markup import dotted
from bot.storage import characters
from bot.storage.records import Character, Entry
from rules.game.sheet import Sheet
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.names import name_key


def store(context: Context, old: Character | None, new: Character) -> Character:
    """Write a sheet and log it. A player's first character, or a dead one's heir, is active."""
    db, game = context.db, context.game
    namesakes = characters.with_keys(db, game, new.player, [name_key(new.sheet.name)])
    if any(other.id != new.id for other in namesakes):
        raise Refusal(
            f"There is already a {new.sheet.name}. Change them with /char set, or pick another "
            "name."
        )
    if not old or old.player != new.player:
        if characters.count(db, game, new.player) >= limits.CHARACTERS:
            raise Refusal(f"A player can have {limits.CHARACTERS} characters in a game.")
        playing = characters.active(db, game, new.player)
        takes_over = not playing or (playing.sheet.absence == "dead" and not new.sheet.retainer)
        if playing and takes_over:
            characters.save(db, game, replace(playing, active=False))
        new = replace(new, active=takes_over, is_npc=new.player in context.gms)
    characters.save(db, game, new)
    changed = view.changes(old.sheet if old else Sheet(new.sheet.name), new.sheet)
    if old and old.player != new.player:
        changed = dotted("handed over", changed)
        choose_another(context, old)
    log_change(context, new, changed if old else dotted("made", changed))
    return new


def log_change(context: Context, character: Character, summary: str) -> None:
    by = "" if character.player == context.person.id else " (by the GM)"
    entry = Entry(character.player, character.sheet.name, "char", summary + by, "player", "sheet")
    context.note(entry)


def choose_another(context: Context, gone: Character) -> Character | None:
    if not gone.active:
        return None
    return characters.activate_first(
        context.db, context.game, gone.player, gone.player in context.gms
    )
