"""The barest discord.py bot that answers /check: the yardstick for the load benchmark."""

import os
import sys

import discord

from tests.support.launch import point_discord_at

point_discord_at(sys.argv[1])
client = discord.Client(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def check(interaction: discord.Interaction, words: str):
    await interaction.response.send_message(words)


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
