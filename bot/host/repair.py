"""`rollunder repair`: discarding the stored records that cannot be read."""

from argparse import Namespace

from bot.host.backup import back_up, confirm
from bot.host.opening import database_in_use
from bot.host.settings import Settings
from bot.storage import audit
from rules.text.phrasing import counted

WHAT_IT_DOES = (
    "makes a backup, then deletes each such record and its game's undo history, so that a "
    "character or a lock can be made again. A server loses only its channels' bindings to games."
)


def main(arguments: Namespace, settings: Settings) -> int:
    with database_in_use(settings, settings.database_url) as database:
        with database.reading() as db:
            found = list(audit.all_damage(db))
        if not found:
            print("Every stored record can be read, so nothing was changed.")
            return 0
        for damage in found:
            print(described(damage))
        confirm(f"These cannot be read. This {WHAT_IT_DOES}", arguments.yes)
        print(f"What was there is kept in {back_up(settings, None)}.")
        with database.writing() as db:
            # While the question waited, a running bot may have put a good record in one's place.
            discarded = [it for it in found if audit.is_still_there(db, it)]
            for damage in discarded:
                audit.discard(db, damage)
    print(f"Discarded {counted(len(discarded), 'record')}.")
    return 0


def described(damage: audit.Damage) -> str:
    """Return where a record is, with nothing of what it holds."""
    ids = ", ".join(f"{name} {value}" for name, value in damage.ids.items())
    return f"{damage.shelf.column} ({ids})"
