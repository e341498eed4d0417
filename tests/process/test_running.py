"""A real process: its start, its stop, and what survives a kill."""

import os
import signal
import socket
import stat
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.support.gateway import TOKEN, answered, server_id, text_of, until
from tests.support.process import Process

SURE_FAILURE = "dex 1 careful"


async def test_a_whispered_failure_is_revealed_after_a_kill(gateway, bot):
    check = await gateway.command(2, "check", "dex 12 level 4 vs 2hd armor chain")
    assert "needed **8** or less" in check.text
    pick = await gateway.command(2, "pick", SURE_FAILURE)
    (whisper,) = await until(lambda: gateway.in_channel(1))
    assert "Failure table" in text_of(whisper)
    assert "Failure table" not in pick.text

    await bot.restart()
    await gateway.press(1, whisper, "Reveal", server=None)
    await until(lambda: "📜" in text_of(gateway.in_channel(gateway.servers[0] + 1)[-1]))
    assert "Revealed" in text_of(whisper)
    assert gateway.syncs == 1
    assert gateway.intents == 1  # guilds, and nothing privileged
    assert "permissions=274877942784" in bot.output
    assert not any(secret in bot.output for secret in (TOKEN, "jammed", "stiff", "stumped"))


async def test_sigterm_lets_an_answer_finish(gateway, bot):
    slow = gateway.fail("callback", delay=0.5)
    sent = await gateway.start_command(2, "check", "str 14")
    await until(lambda: slow.hits)
    bot.child.send_signal(signal.SIGTERM)
    assert await bot.exit_status() == 0
    assert "needed **14**" in (await answered(sent)).text
    assert "Stopped" in bot.output


async def test_odds_come_from_another_process(gateway, bot):
    odds = await gateway.command(2, "odds", "3d6 <= 10")
    assert "50%" in odds.text
    assert odds.messages[0]["flags"] & 64
    assert sys.platform != "linux" or bot.workers()


async def test_a_user_install_rolls_typed_checks_and_says_what_needs_a_game(gateway, bot):
    await gateway.command(1, "rules set", "ties_succeed no")
    outside = {"authorizing_integration_owners": {"1": "2"}}
    assert "needed **14**" in (await gateway.command(2, "check", "str 14", **outside)).text
    assert "needed **13**" in (await gateway.command(2, "check", "str 14")).text
    for name, words in (
        ("char new", "Joe, dex 12"),
        ("pick", SURE_FAILURE),
        ("check", "str 9 blind"),
    ):
        assert "needs a game" in (await gateway.command(2, name, words, **outside)).text


async def test_a_bad_token_gets_a_sentence(gateway, tmp_path):
    bot = Process(gateway, tmp_path, DISCORD_TOKEN="wrong.token")
    bot.spawn()
    assert await bot.exit_status() == 2
    assert bot.output.startswith("Discord rejected the token")


async def test_no_network_gets_a_sentence(gateway, tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        bot = Process(gateway, tmp_path)
        bot.line[3] = str(unused.getsockname()[1])
        bot.spawn()
        assert await bot.exit_status() == 1
    assert bot.output.startswith("I cannot reach Discord")


async def test_a_first_run_takes_the_token_unseen_and_keeps_it_private(gateway, tmp_path):
    bot = Process(gateway, tmp_path, DISCORD_TOKEN="")
    ours, theirs = pytest.importorskip("pty").openpty()
    os.set_blocking(ours, False)
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    bot.child = subprocess.Popen(bot.line, env=bot.environment, start_new_session=True, **streams)  # noqa: ASYNC220
    screen = bytearray()

    def shows(words):
        with suppress(BlockingIOError):
            screen.extend(os.read(ours, 4096))
        return words in screen

    try:
        await until(lambda: shows(b"Paste the token"))
        os.write(ours, f"{TOKEN}\n".encode())
        await until(lambda: shows(b"oauth2/authorize"))
    finally:
        await bot.kill()
    assert b"New Application" in screen
    assert TOKEN.encode() not in screen
    assert stat.S_IMODE((tmp_path / "data" / ".env").stat().st_mode) == 0o600
    async with bot:
        assert "needed **9**" in (await gateway.command(2, "check", "str 9")).text


async def test_restore_refuses_while_the_bot_runs_and_works_after_a_crash(gateway, bot, rollunder):
    await gateway.command(2, "char new", "Joe, str 14")
    assert rollunder("backup", "then.db").status == 0
    await gateway.command(2, "char set", "str 9")
    assert "is running on this database" in rollunder("restore", "then.db", "--yes").err
    assert "needed **9**" in (await gateway.command(2, "check", "str")).text
    await bot.kill()
    assert rollunder("restore", "then.db", "--yes").status == 0
    await bot.start()
    assert "needed **14**" in (await gateway.command(2, "check", "str")).text


async def test_a_server_with_only_the_commands_is_told_how_to_finish(gateway, bot):
    gateway.servers.append(server_id(77))
    sent = await gateway.command(1, "gm claim", server=-1)
    await until(lambda: "oauth2/authorize" in sent.text)
    assert sent.messages[1]["flags"] & 64
    assert len((await gateway.command(1, "luck", server=0)).messages) == 1


async def test_erased_words_are_left_in_no_file(gateway, bot, tmp_path):
    await gateway.command(2, "char new", "Zebedee, str 14")
    await gateway.command(2, "check", "str blind # xylophone")
    await until(lambda: gateway.in_channel(1))
    sent = await gateway.press(2, (await gateway.command(2, "privacy erase")).messages[0], "Erase")
    await until(lambda: "You are erased" in sent.text)
    stored = b"".join(file.read_bytes() for file in (tmp_path / "data").glob("rollunder.db*"))
    assert not any(word in stored for word in (b"Zebedee", b"xylophone", b"user2"))


async def test_a_plain_answer_pings_nobody_and_a_refusal_is_private(gateway, tmp_path):
    async with Process(gateway, tmp_path):
        public, refused = [await gateway.command(2, "check", it) for it in ("str 9", "")]
    assert public.data["allowed_mentions"] == refused.data["allowed_mentions"] == {"parse": []}
    assert (public.data["flags"], refused.data["flags"]) == (0, 64)
