"""Slash commands. Each takes its arguments and hands them to the desk."""

from bot.cogs.characters import Characters
from bot.cogs.checks import Checks
from bot.cogs.dice import Dice
from bot.cogs.dungeon import Dungeon
from bot.cogs.gm import GM
from bot.cogs.records import Records
from bot.cogs.server import Server

COMMAND_COGS = (Checks, Characters, Dice, Records, GM, Dungeon, Server)
