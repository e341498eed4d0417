"""`rollunder doctor`: is everything in order, and if not, what is the fix?"""

import shutil
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from tempfile import TemporaryFile

from bot.host.opening import host_rules, is_blank, refuse_if_emptied
from bot.host.settings import Settings
from bot.host.token import looks_like_a_token
from bot.storage import backups, servers
from bot.storage.database import Database
from bot.storage.trouble import StorageTrouble
from bot.storage.versions import stored_version
from rules.text.errors import Refusal

_LEAST_FREE = 50 * 1024 * 1024


def main(arguments: Namespace, settings: Settings) -> int:
    """Check each thing that a run needs. Nothing is sent to Discord."""
    checks: dict[str, Callable[[Settings], str]] = {
        "Token": _token,
        "Data folder": _data_folder,
        "Database": _database,
        "House rules": _house_rules,
    }
    status = 0
    for name, check in checks.items():
        try:
            print(f"ok    {name}: {check(settings)}")
        except (Refusal, StorageTrouble) as problem:
            print(f"FIX   {name}: {problem.message}".replace("\n", "\n      "))
            status = 1
    return status


def _token(settings: Settings) -> str:
    if not settings.token:
        raise Refusal(
            "missing. Run `rollunder run` in a terminal to be asked for it, or set DISCORD_TOKEN."
        )
    if not looks_like_a_token(settings.token):
        raise Refusal("DISCORD_TOKEN holds spaces or odd signs. Copy it again from the Bot page.")
    return "present"


def _data_folder(settings: Settings) -> str:
    try:
        settings.make_data_folder()
        TemporaryFile(dir=settings.data).close()
    except OSError as error:
        fix = "Make it writable, or set ROLLUNDER_DATA to another folder."
        raise Refusal(f"{settings.data} cannot be written: {error.strerror}. {fix}") from None
    if shutil.disk_usage(settings.data).free < _LEAST_FREE:
        raise Refusal(f"the disk that holds {settings.data} is nearly full. Free some space.")
    return str(settings.data)


def _database(settings: Settings) -> str:
    with closing(Database(settings.database_url)) as database:
        if database.file and not database.file.exists():
            return "SQLite, which the first run will create"
        try:
            if backups.is_damaged(database):
                raise Refusal(
                    f"{database.file} is damaged. Stop the bot, then bring back a backup with "
                    "`rollunder restore FILE`."
                )
            refuse_if_emptied(settings, settings.database_url)
            with database.writing():
                pass
        except StorageTrouble as trouble:
            if database.file:
                fix = "Close any other program that has it open."
            else:
                fix = "Check that PostgreSQL is running, and that ROLLUNDER_DATABASE_URL is right."
            raise Refusal(f"{trouble.message} {fix}") from None
        with database.reading() as db:
            version = stored_version(db)
        kind = "SQLite" if database.file else "PostgreSQL"
        return f"{kind}, format {version}" if version else f"{kind}, empty"


def _house_rules(settings: Settings) -> str:
    host = host_rules(settings)
    broken = []
    for server, text in _stored_rules(settings):
        try:
            host.with_own(text).house()
        except Refusal as problems:
            broken.append(f"Server {server} no longer validates:\n{problems.message}")
    if broken:
        fix = (
            "Mend each with `rollunder rules export --server ID` and `rollunder rules import FILE "
            "--server ID`."
        )
        raise Refusal("\n".join([*broken, fix]))
    return str(settings.config or "the defaults")


def _stored_rules(settings: Settings) -> list[tuple[str, str]]:
    try:
        with closing(Database(settings.database_url)) as database:
            if (database.file and not database.file.exists()) or is_blank(database):
                return []
            with database.reading() as db:
                return servers.with_own_rules(db)
    except StorageTrouble:
        return []  # reported under Database
