"""Slash commands. Each takes its arguments and hands them to the dispatcher."""

from bot.gateway.cog_characters import Characters
from bot.gateway.cog_checks import Checks
from bot.gateway.cog_dice import Dice
from bot.gateway.cog_dungeon import Dungeon
from bot.gateway.cog_gm import GM
from bot.gateway.cog_records import Records
from bot.gateway.cog_server import Server

COMMAND_COGS = (Checks, Characters, Dice, Records, GM, Dungeon, Server)
