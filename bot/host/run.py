"""`rollunder run`."""

import asyncio
import gc
import logging
import multiprocessing
import os
import signal
import sys
import threading
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord
from discord.ext import tasks

from bot.core.engine import Engine
from bot.gateway.client import Rollunder, ShardedRollunder
from bot.gateway.messenger import invite_link
from bot.host.opening import database_in_use, host_rules
from bot.host.settings import Settings
from bot.host.token import ask_for_token, looks_like_a_token, rejected
from bot.host.upgrading import delete_expired_copies
from rules.text.errors import Refusal

NEEDS_SETTING_UP = 2
_RETRY_SECONDS = 5
_STOP_SECONDS = 8  # Docker allows 10
_LOGIN_PAUSES = (1, 2, 4)
_log = logging.getLogger("rollunder")


def main(arguments: Namespace, settings: Settings) -> int:
    house = host_rules(settings)
    token = settings.token or ask_for_token(settings)
    if not token:
        return NEEDS_SETTING_UP
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    for library in ("discord", "alembic"):
        logging.getLogger(library).setLevel(logging.WARNING)
    logging.getLogger("discord.client").addFilter(_without_network_traceback)
    try:
        if not looks_like_a_token(token):
            raise discord.LoginFailure
        with database_in_use(settings, settings.database_url) as database:
            asyncio.run(_serve(Engine(database, house), token, arguments, settings.data))
    except discord.LoginFailure:
        print(rejected(settings, token), file=sys.stderr)
        return NEEDS_SETTING_UP
    except aiohttp.ClientConnectorCertificateError:
        raise Refusal(
            "This Python does not trust Discord's certificate. On macOS, run Install "
            "Certificates.command in Python's folder. Elsewhere, check the clock and any proxy."
        ) from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound):
        raise Refusal(
            "I cannot reach Discord. Check this machine's network, and run this again."
        ) from None
    except discord.HTTPException as error:
        raise Refusal(
            f"Discord answered with error {error.status}. Try again in a few minutes."
        ) from None
    except discord.ConnectionClosed as error:
        fix = " It wants more shards: use --shard-count." if error.code in (4010, 4011) else ""
        raise Refusal(f"Discord closed the connection, with code {error.code}.{fix}") from None
    return 0


def _without_network_traceback(record: logging.LogRecord) -> bool:
    """A lost connection is routine, and one line says enough of it."""
    if record.funcName == "connect":
        record.exc_info = None
    return True


async def _log_in(bot: Rollunder, token: str) -> None:
    """Log in, allowing a little for a network that is still coming up after a boot."""
    for pause in _LOGIN_PAUSES:
        try:
            return await bot.login(token)
        except aiohttp.ClientConnectorError:
            if bot.user:
                raise  # it got further than logging in, which cannot be begun again
            await bot.http.close()
            bot.http.connector = discord.utils.MISSING
            await asyncio.sleep(pause)
    return await bot.login(token)


async def _stay_connected(bot: Rollunder) -> None:
    """discord.py reconnects by itself, but trips up if its very first connection fails."""
    while True:
        try:
            return await bot.connect()
        except AttributeError:
            if bot.ws:
                raise
        _log.warning("I cannot reach Discord's gateway. Trying again soon.")
        await asyncio.sleep(_RETRY_SECONDS)


def collect_garbage_less() -> None:
    gc.freeze()  # all that is loaded by now stays, so no collection need look at it again
    gc.set_threshold(10_000)  # Python's own 700 objects are fewer than one batch of commands holds


def _stop_regardless() -> None:
    """See that the process ends soon, even if a thread is stuck. What was answered is on disk."""

    def stop() -> None:
        _log.warning("Stopped without waiting for the database or Discord any longer.")
        for worker in multiprocessing.active_children():
            worker.kill()
        os._exit(1)

    timer = threading.Timer(_STOP_SECONDS, stop)
    timer.daemon = True
    timer.start()


@tasks.loop(hours=1)
async def _tidy(data: Path) -> None:
    await asyncio.to_thread(delete_expired_copies, data)


async def _serve(engine: Engine, token: str, arguments: Namespace, data: Path) -> None:
    _tidy.start(data)
    if arguments.shard_count:
        bot: Rollunder = ShardedRollunder(
            engine, shard_count=arguments.shard_count, shard_ids=arguments.shard_ids
        )
    else:
        bot = Rollunder(engine)

    async def connect() -> None:
        await _log_in(bot, token)
        collect_garbage_less()
        print(
            "Add the bot to a server with this link, then follow its welcome, or type /start:\n\n  "
            f"{invite_link(bot.application_id or 0)}\n"
        )
        print("Leave this running while you play. Ctrl-C stops it.", flush=True)
        await _stay_connected(bot)

    async with bot:
        connection, stopping = asyncio.create_task(connect()), asyncio.Event()
        connection.add_done_callback(lambda _: stopping.set())
        with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels this task instead
            for stop in (signal.SIGTERM, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(stop, stopping.set)
        await stopping.wait()
        _stop_regardless()
        await bot.dispatcher.drain()
        connection.cancel()
        with suppress(asyncio.CancelledError):
            await connection
    _log.info("Stopped.")
