"""`rollunder play`."""

import random
from argparse import Namespace
from contextlib import closing

from bot.core.engine import Engine
from bot.host.opening import database_in_use, host_rules
from bot.host.settings import Settings
from bot.terminal.play import play
from bot.terminal.session import Session
from rules.dice.source import FairDice


def main(arguments: Namespace, settings: Settings) -> int:
    """Play at the terminal's own table, which is always in the data folder."""
    house = host_rules(settings)
    dice = None if arguments.seed is None else FairDice(random.Random(arguments.seed).randbytes)
    with (
        database_in_use(settings, settings.sqlite_url) as database,
        closing(Session(Engine(database, house, dice), settings.data)) as session,
    ):
        all_taken = play(session, arguments.lines, arguments.json, settings.data / "play-history")
    return 0 if all_taken else 1
