"""Requests that hang, drop or are refused, over a real connection."""

import discord
import pytest

from bot.gateway.calls import deadline
from tests.support.gateway import TOKEN, text_of, until, walk
from tests.support.process import Process


async def fight_card(gateway):
    sent = await gateway.command(1, "fight", "ogre hd 4 ac 9 hp 40")
    return await until(lambda: next((it for it in sent.messages if "Round 1" in text_of(it)), None))


async def test_an_edit_that_hangs_does_not_freeze_its_card(gateway, bot):
    await gateway.command(2, "char new", "Joe, fighter 1, hp 9")
    card = await fight_card(gateway)
    hung = gateway.fail("callback", delay=300)
    await gateway.start_press(2, card, "Attack")
    await until(lambda: hung.hits)
    later = await gateway.start_press(1, card, "Figures")
    await until(lambda: "/40" in later.text or "⚠️" in later.text)
    assert "/40" in later.text


async def test_a_dropped_connection_leaves_a_live_card_where_the_bot_cannot_post(gateway, bot):
    card = await fight_card(gateway)
    gateway.fail("/channels/", status=403, code=50013, times=9)
    gateway.fail("/webhooks/", drops=True)
    sent = await gateway.press(1, card, "Next round")
    await until(lambda: len(sent.messages) > 1)
    assert "Round 2" in text_of(sent.messages[1])
    assert "Next round" in (it.get("label") for it in walk(sent.messages[1]))


async def hidden_roll(gateway):
    await gateway.command(2, "roll", "d6 blind # the duke")
    return (await until(lambda: gateway.in_channel(1)))[0]


async def undo(gateway):
    question = await gateway.command(1, "undo")
    sent = await gateway.press(1, question.messages[0], "Undo")
    await until(lambda: "**Taken back.**" in sent.text)


async def test_undo_waits_for_a_reveal_in_flight_and_then_takes_it_back(gateway, bot):
    copy, table = await hidden_roll(gateway), gateway.servers[0] + 1
    slow = gateway.fail(f"/channels/{table}/", delay=1)
    await gateway.press(1, copy, "Reveal", server=None)
    await until(lambda: slow.hits)
    await undo(gateway)
    await until(lambda: len(gateway.in_channel(table)) == 4)
    revealed, retracted = map(text_of, gateway.in_channel(table)[-2:])
    assert "duke" in revealed and "Taken back" in retracted


async def test_a_post_that_hangs_holds_up_no_other_server_and_is_given_up_on(gateway, bot):
    await gateway.command(1, "gm claim", server=1)
    copy, table = await hidden_roll(gateway), gateway.servers[0] + 1
    hung = gateway.fail(f"/channels/{table}/", delay=300, times=2)
    await gateway.press(1, copy, "Reveal", server=None)
    await until(lambda: hung.hits)
    await bot.restart()
    await until(lambda: hung.hits == 2)
    gateway.fail("/channels/3/", status=503)
    await gateway.command(1, "whisper", "<@3> the idol blinks", server=1)
    await until(lambda: gateway.in_channel(3))
    await undo(gateway)
    await gateway.command(2, "roll", "d4")
    assert not any("🎲" in text_of(it) for it in gateway.in_channel(table)[:-1])


async def test_a_deadline_within_a_global_rate_limit_pauses_nothing_for_good(gateway, monkeypatch):
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{gateway.port}/api")
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(TOKEN)
        limit = gateway.fail("/members/", status=429, body={"global": True, "retry_after": 300})
        while not limit.hits:
            with pytest.raises(TimeoutError):
                async with deadline(client, 0.2):
                    await client.http.get_member(1, 2)
        async with deadline(client):
            assert await client.http.get_member(1, 2)


async def test_with_user_installs_off_the_commands_are_synced_once_without_them(gateway, tmp_path):
    gateway.installs = "0"
    async with Process(gateway, tmp_path) as bot:
        await bot.restart()
    assert gateway.syncs == 1
    assert {tuple(it["integration_types"]) for it in gateway.commands} == {(0,)}


async def test_commands_that_discord_refuses_stop_the_bot_with_its_reason(gateway, tmp_path):
    reason = {"message": "Too many commands today"}
    gateway.fail("/commands", status=400, code=30034, body=reason, method="PUT")
    bot = Process(gateway, tmp_path)
    bot.spawn()
    assert await bot.exit_status() == 1
    assert "Too many commands today" in bot.output
