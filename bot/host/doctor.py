"""`rollunder doctor`: is everything in order, and if not, what is the fix?"""

import shutil
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing, suppress
from tempfile import TemporaryFile

from bot.host.opening import host_rules, refuse_if_emptied
from bot.host.repair import WHAT_IT_DOES, described
from bot.host.settings import Settings
from bot.host.token import looks_like_a_token
from bot.host.upgrading import notes_on_copies
from bot.storage import audit, backups, games, servers
from bot.storage.connection import Db
from bot.storage.database import Database
from bot.storage.trouble import StorageTrouble
from bot.storage.versions import format_of, is_older
from rules.house.files import RuleFiles
from rules.text.errors import Refusal

_LEAST_FREE = 50 * 1024 * 1024


def main(arguments: Namespace, settings: Settings) -> int:
    """Check each thing that a run needs. Nothing is sent to Discord."""
    checks: dict[str, Callable[[Settings], str]] = {
        "Token": _token,
        "Data folder": _data_folder,
        "Database": _database,
        "Records": _records,
        "House rules": _house_rules,
    }
    status = 0
    for name, check in checks.items():
        try:
            print(f"ok    {name}: {check(settings)}")
        except (Refusal, StorageTrouble) as problem:
            print(f"FIX   {name}: {problem.message}".replace("\n", "\n      "))
            status = 1
    for note in notes_on_copies(settings.data):
        print(f"note  {note}")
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
        kind, version = "SQLite" if database.file else "PostgreSQL", format_of(database)
        if is_older(version):
            return f"{kind}, format {version}, which the next run will upgrade"
        return f"{kind}, format {version}" if version else f"{kind}, empty"


def _records(settings: Settings) -> str:
    with closing(Database(settings.database_url)) as database:
        try:
            version = format_of(database)
        except StorageTrouble:
            version = None  # reported under Database
        if not version:
            return "none to read"
        if not is_older(version):
            return _read_all(database)
        if not database.file:
            return "not read, as they have an older format. Run doctor again after the upgrade."
        with backups.opened_backup(database.file, settings.data) as upgraded:
            return _read_all(upgraded)


def _read_all(database: Database) -> str:
    """Print each unreadable record as it is found, since there may be any number of them."""
    unreadable = 0
    with database.reading() as db:
        for damage in audit.all_damage(db):
            print(f"FIX   Unreadable: {described(damage)}")
            unreadable += 1
    if unreadable:
        raise Refusal(
            f"{unreadable:,} cannot be read. Bring back a backup with `rollunder restore FILE`, "
            f"or run `rollunder repair`, which {WHAT_IT_DOES}"
        )
    return "all can be read"


def _house_rules(settings: Settings) -> str:
    host = host_rules(settings)
    # Trouble with the database itself is reported under Database.
    with suppress(StorageTrouble), closing(Database(settings.database_url)) as database:
        if version := format_of(database):
            with database.reading() as db:
                broken = _broken_servers(db, host)
                broken += [] if is_older(version) else _broken_games(db, host)
            if broken:
                raise Refusal("\n".join(broken))
    return str(settings.config or "the defaults")


def _broken_servers(db: Db, host: RuleFiles) -> list[str]:
    broken = []
    for server, text in servers.with_own_rules(db):
        try:
            host.with_own(text).house()
        except Refusal as problems:
            broken.append(f"Server {server} no longer validates:\n{problems.message}")
    fix = (
        "Mend each with `rollunder rules export --server ID` and `rollunder rules import FILE "
        "--server ID`."
    )
    return [*broken, fix] if broken else []


def _broken_games(db: Db, host: RuleFiles) -> list[str]:
    """Name the games whose own files have faults, but not the faults, which may quote secrets."""
    broken = []
    for server, game, servers_revision, revision in games.with_own_rules(db):
        texts = (servers.rules_text(db, it) for it in (servers_revision, revision))
        try:
            RuleFiles(host.host, *texts).house()
        except Refusal:
            broken.append(
                f"Game {game} of server {server} no longer validates. Its GM can mend it with "
                "/rules export and /rules import."
            )
    return broken
