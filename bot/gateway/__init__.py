"""The Discord front end: all that imports discord.py."""
