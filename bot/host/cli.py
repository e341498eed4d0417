"""The `rollunder` command. Each subcommand's module is imported only when it is run."""

import atexit
import gc
import io
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from bot.storage.trouble import StorageTrouble
from rules.text.errors import Refusal


def _server_id(text: str) -> str:
    if text != "play" and not (text.isascii() and text.isdecimal()):
        raise ArgumentTypeError("give the server's number (Copy Server ID in Discord), or play")
    return text


def _shard_ids(text: str) -> list[int]:
    return [int(number) for number in text.split(",")]


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="rollunder", description="A Discord bot for old-school roll-under checks."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, module: str, about: str) -> ArgumentParser:
        subparser = commands.add_parser(name, help=about, description=about)
        subparser.set_defaults(module=module)
        return subparser

    run = command("run", "run", "run the bot; the first run explains the set-up")
    run.add_argument(
        "--shard-count", type=int, metavar="N", help="how many shards there are in all"
    )
    run.add_argument(
        "--shard-ids",
        type=_shard_ids,
        nargs="+",
        metavar="ID",
        help="this process's shards, from 0",
    )

    play = command("play", "play", "use the same commands in a terminal, with no Discord")
    play.add_argument(
        "lines",
        nargs="*",
        metavar="LINE",
        help="such as '/check dex 12'; else standard input or a prompt",
    )
    play.add_argument("--json", action="store_true", help="print one JSON object for each line")
    play.add_argument("--seed", type=int, metavar="N", help="make the dice repeatable")

    verbs = command("rules", "house", "check, import or export house rules").add_subparsers(
        dest="verb", required=True
    )
    abouts = {
        "check": "validate a file",
        "import": "replace a server's rules",
        "export": "print a server's rules",
    }
    for verb, about in abouts.items():
        rules = verbs.add_parser(verb, help=about, description=about)
        if verb != "export":
            rules.add_argument("file", type=Path, metavar="FILE")
        if verb != "check":
            rules.add_argument("--server", type=_server_id, required=True, metavar="ID")

    command(
        "doctor", "doctor", "check the token, the data folder, the database and the house rules"
    )
    backup = command("backup", "backup", "copy the database to a file; safe while the bot runs")
    backup.add_argument(
        "file", type=Path, nargs="?", metavar="FILE", help="default: backups/ in the data folder"
    )
    restore = command("restore", "backup", "replace the database with a backup")
    restore.add_argument("file", type=Path, metavar="FILE")
    restore.add_argument("--yes", action="store_true", help="do not ask before overwriting")
    repair = command("repair", "repair", "back up, then discard the records that cannot be read")
    repair.add_argument("--yes", action="store_true", help="do not ask before discarding")
    return parser


def _check_shards(parser: ArgumentParser, arguments: Namespace) -> None:
    count = arguments.shard_count
    if count is not None and count < 1:
        parser.error("--shard-count must be 1 or more")
    if arguments.shard_ids:
        arguments.shard_ids = sorted({shard for group in arguments.shard_ids for shard in group})
        if not all(shard in range(count or 0) for shard in arguments.shard_ids):
            parser.error("--shard-ids needs --shard-count, and each id must be below it")


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    arguments = parser.parse_args(argv)
    if arguments.command == "run":
        _check_shards(parser, arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    # Starting and exiting would each spend a tenth of a second looking for garbage.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    from bot.host.settings import load_settings

    try:
        return int(import_module(f"bot.host.{arguments.module}").main(arguments, load_settings()))
    except (Refusal, StorageTrouble) as problem:
        print(problem.message, file=sys.stderr)
    except BrokenPipeError:
        pass
    except OSError as error:
        print(f"I cannot use {error.filename or 'a file'}: {error.strerror}.", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 1
