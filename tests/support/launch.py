"""`python -m tests.support.launch PORT ARGS...`: rollunder, with Discord's address on loopback."""

import sys

from tests.support.loopback_only import refuse_other_hosts


def point_discord_at(port):
    import discord
    import yarl

    refuse_other_hosts()
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")


if __name__ == "__main__":
    from bot.host.cli import main

    point_discord_at(sys.argv[1])
    sys.exit(main(sys.argv[2:]))
