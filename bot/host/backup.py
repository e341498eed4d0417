"""`rollunder backup` and `rollunder restore`."""

import sys
from argparse import Namespace
from contextlib import closing
from datetime import datetime
from pathlib import Path

from bot.host.opening import IN_USE, holding_data_folder, refuse_if_emptied
from bot.host.settings import Settings
from bot.host.upgrading import needs_upgrading, upgrade
from bot.storage import backups
from bot.storage.database import Database
from bot.storage.versions import open_database
from rules.text.errors import Refusal


def main(arguments: Namespace, settings: Settings) -> int:
    settings.make_data_folder()
    if arguments.command == "backup":
        file = back_up(settings, arguments.file)
        print(f"Backed up to {file}. It holds hidden results, so keep it private.")
    else:
        _restore(settings, arguments.file, arguments.yes)
    return 0


def back_up(settings: Settings, file: Path | None) -> Path:
    if not file or file.is_dir():
        folder = file or settings.data / "backups"
        folder.mkdir(exist_ok=True)
        file = folder / f"rollunder-{datetime.now():%Y-%m-%d-%H%M%S-%f}.db"
    if not file.parent.is_dir():
        raise Refusal(f"There is no folder {file.parent}.")
    if file.exists():
        raise Refusal(f"{file} already exists, and a backup never overwrites. Give another name.")
    with closing(Database(settings.database_url)) as database:
        if database.file and not database.file.exists():
            raise Refusal(f"There is nothing to back up yet in {settings.data}.")
        refuse_if_emptied(settings, settings.database_url)
        backups.back_up(database, file)
    return file


def _restore(settings: Settings, file: Path, confirmed: bool) -> None:
    if not file.is_file():
        raise Refusal(f"There is no file {file}.")
    with (
        holding_data_folder(settings, alone=True, otherwise=IN_USE),
        backups.opened_backup(file, settings.data) as backup,
    ):
        _set_aside_if_damaged(settings, confirmed)
        if needs_upgrading(settings.database_url):
            upgrade(settings, settings.database_url)
        _replace(settings, backup, confirmed)
    print(f"Restored from {file}.")


def _replace(settings: Settings, backup: Database, confirmed: bool) -> None:
    with (
        closing(open_database(settings.database_url)) as database,
        database.out_of_play() as is_free,
    ):
        if not is_free:
            raise Refusal(IN_USE)
        if not backups.is_empty(database):
            confirm("This replaces every game in the database with the backup's.", confirmed)
            print(f"What was there is kept in {back_up(settings, None)}.")
        backups.copy_rows(backup, database)


def _set_aside_if_damaged(settings: Settings, confirmed: bool) -> None:
    with closing(Database(settings.database_url)) as database:
        file = database.file
        if not (file and file.exists()):
            return
        if file.stat().st_size and not backups.is_damaged(database):
            return
    confirm(
        f"{file} is damaged. This moves it aside and restores the backup in its place.", confirmed
    )
    stamp = f"damaged-{datetime.now():%Y-%m-%d-%H%M%S}"
    for part in filter(Path.exists, (Path(f"{file}{end}") for end in ("", "-wal", "-shm"))):
        part.rename(part.with_name(f"{stamp}-{part.name}"))
    print(f"The damaged file is kept as {stamp}-{file.name}, until you delete it.")


def confirm(warning: str, confirmed: bool) -> None:
    if confirmed:
        return
    if not sys.stdin.isatty():
        raise Refusal(f"{warning} Nothing was changed. Add --yes to go on.")
    if input(f"{warning} Type yes to go on: ").strip().lower() not in ("y", "yes"):
        raise Refusal("Nothing was changed.")
