"""A first run: explaining how to get a token, and keeping it."""

import getpass
import re
import sys

from dotenv import set_key, unset_key

from bot.host.settings import Settings, clean_token
from rules.text.errors import Refusal

STEPS = """\
rollunder needs a Discord application of your own. It is free, and takes two minutes:

  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token and copy the token. Leave every privileged intent off.
  3. Unless strangers may add the bot to their servers, set Install Link to None on the
     Installation page and save. Only then can you switch Public Bot off, on the Bot page.
  4. Give the token to rollunder. It is the bot's password, so show it to nobody else.
"""
WITHOUT_A_TERMINAL = """\
Run `rollunder run` in a terminal to be asked for it, or set DISCORD_TOKEN in the environment or
in a .env file. `rollunder play` needs no token."""


def looks_like_a_token(token: str) -> bool:
    return bool(re.fullmatch(r"[\w.-]+", token, re.ASCII))


def ask_for_token(settings: Settings) -> str | None:
    """Explain the steps and, on a terminal, take the token unseen and save it."""
    print(STEPS)
    if not sys.stdin.isatty():
        print(WITHOUT_A_TERMINAL)
        return None
    try:
        pasted = getpass.getpass("Paste the token (it will not show), then press Enter: ")
    except EOFError:
        return None
    token = clean_token(pasted)
    if not looks_like_a_token(token):
        raise Refusal(
            "That does not look like a token. Copy it from the Bot page, and run this again."
        )
    settings.make_data_folder()
    settings.token_file.touch(mode=0o600)
    set_key(settings.token_file, "DISCORD_TOKEN", token, quote_mode="never")
    settings.token_file.chmod(0o600)
    print(f"Saved in {settings.token_file}, which only you can read.")
    return token


def rejected(settings: Settings, token: str) -> str:
    """Forget a saved token that Discord will not take, and say what to do."""
    file = settings.token_file
    problem = "Discord rejected the token. Press Reset Token on your application's Bot page"
    if file.exists() and f"DISCORD_TOKEN={token}" in file.read_text("utf-8").splitlines():
        unset_key(file, "DISCORD_TOKEN")
        file.chmod(0o600)
        return f"{problem}, then run this again to be asked for the new one."
    return f"{problem}, and put the new one in DISCORD_TOKEN."
