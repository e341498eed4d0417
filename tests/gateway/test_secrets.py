"""Hidden results reach the GM and nobody else, whatever Discord does."""

import discord
import pytest

from bot.gateway.responder import Responder
from tests.support.simulated import said, text_of
from tests.support.table import FACE, FAIL, PASS

JAMMED = "jammed for good"
HIDDEN = discord.PermissionOverwrite(view_channel=False)
SHOWN = discord.PermissionOverwrite(view_channel=True)


async def failed_pick(server, words="chest dex 12 careful"):
    return await server.type(server.pete, "pick", words, *FAIL, FACE["X"])


def players_know(server):
    return any(JAMMED in server.seen_by(player) for player in (server.pete, server.joe))


async def in_inbox(server):
    return JAMMED in said(await server.type(server.gm, "gm inbox"))


async def test_a_failure_reaches_the_gm_alone(server):
    pick = await failed_pick(server)
    assert JAMMED in text_of(*server.dms(server.gm))
    assert "GM only" in said(await server.joe.click(pick.response, label="GM"))
    peek = await server.gm.click(pick.response, label="GM")
    assert peek.ephemeral
    assert JAMMED in said(peek)
    assert not players_know(server)


async def test_with_no_gm_it_waits_and_a_manager_cannot_peek(unclaimed):
    pick = await failed_pick(unclaimed)
    assert "/gm claim" in said(pick)
    assert JAMMED not in said(await unclaimed.gm.click(pick.response, label="GM"))
    await unclaimed.type(unclaimed.gm, "gm claim")
    assert await in_inbox(unclaimed)
    assert not players_know(unclaimed)


@pytest.mark.parametrize("code", [50007, 50278])
async def test_closed_dms_leave_it_in_the_inbox_and_are_remembered(server, code):
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=code, times=None)
    await failed_pick(server)
    await failed_pick(server, "door dex 12 careful")
    assert sum(it.path.endswith("/messages") for it in server.env.http_requests) == 1
    assert await in_inbox(server)
    assert not players_know(server)


@pytest.mark.parametrize("code", [50001, 50013, 50083, 160005, 10003, 10007, 10008, 200000, 240000])
async def test_a_gm_channel_that_fails_leaves_it_in_the_inbox(server, code):
    await use_channel(server)
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=code, times=None)
    await failed_pick(server)
    assert await in_inbox(server)
    assert not players_know(server)


@pytest.mark.parametrize("code", [10062, 10015, 50027, 40060])
async def test_a_lost_answer_still_reaches_the_gm(server, code):
    server.env.inject_error("POST", "/interactions/*/*/callback", status=404, code=code)
    await failed_pick(server)
    assert JAMMED in text_of(*server.dms(server.gm))
    assert await in_inbox(server)
    assert not players_know(server)


@pytest.mark.parametrize("code", [200000, 240000])
async def test_a_filtered_message_is_sent_again_without_the_echo(server, code):
    server.env.inject_error("POST", "/interactions/*/*/callback", status=400, code=code)
    result = await server.type(server.pete, "check", "str 14 # rude word", 3)
    assert "needed **14**" in said(result)
    assert "rude" not in said(result)


async def use_channel(server, everyone=HIDDEN, pete=None, joe=None):
    overwrites = {server.guild.default_role: everyone, server.gm: SHOWN, server.env.bot.user: SHOWN}
    overwrites |= {who: it for who, it in ((server.pete, pete), (server.joe, joe)) if it}
    channel = server.guild.create_text_channel("gm", overwrites=overwrites)
    await server.gm.slash(server.channel, "gm channel", channel=channel)
    return channel


async def test_a_private_gm_channel_gets_the_result_and_can_settle_it(server):
    channel = await use_channel(server)
    await failed_pick(server)
    assert JAMMED in text_of(channel.last_message)
    assert not server.dms(server.gm)
    await server.gm.click(channel.last_message, label="Done")
    assert "🔒 Done" in text_of(channel.last_message)
    assert not players_know(server)


@pytest.mark.parametrize("readers", [{"everyone": SHOWN}, {"pete": SHOWN}])
async def test_a_readable_gm_channel_gets_only_the_button(server, readers):
    channel = await use_channel(server, **readers)
    await server.type(server.pete, "char new", "Pete, dex 12")
    await failed_pick(server)
    await server.type(server.gm, "turn next", "2", 1)
    assert all("behind the button" in text_of(message) for message in channel.history())
    assert JAMMED in said(await server.gm.click(channel.history()[0], label="GM"))


async def test_any_known_player_who_can_read_the_gm_channel_is_named(server):
    channel = await use_channel(server, joe=SHOWN)
    await server.type(server.joe, "roll", "d6")
    await failed_pick(server)
    assert f"{server.joe.mention} can read this channel" in text_of(channel.last_message)
    assert JAMMED not in text_of(*channel.history())


async def test_a_gm_channel_is_not_used_with_more_players_than_can_be_checked(server, monkeypatch):
    monkeypatch.setattr("rules.text.limits.READERS_CHECKED", 1)
    channel = await use_channel(server, joe=SHOWN)
    await server.type(server.joe, "roll", "d6")
    await failed_pick(server)
    assert not channel.history()
    assert JAMMED in text_of(*server.dms(server.gm))
    assert "too many to check" in text_of(*server.dms(server.gm))


async def test_a_readable_gm_channel_does_not_show_that_a_success_hid_something(server):
    channel = await use_channel(server, pete=SHOWN)
    await server.type(server.gm, "trap add", "chest damage 1d6")
    await server.type(server.pete, "pick", "chest dex 12 careful", *PASS)
    assert not channel.history()
    assert "armed trap" in text_of(*server.dms(server.gm))
    assert "can read" in text_of(*server.dms(server.gm))


async def test_the_channel_of_play_is_no_gm_channel_even_before_any_player_is_known(server):
    channel = await use_channel(server, pete=SHOWN)
    await server.type(server.gm, "turn next", "2", 1, channel=channel)
    assert "Something comes" not in text_of(*channel.history(viewer=server.pete))


async def test_a_gm_channel_that_the_bot_cannot_post_in_is_refused(server):
    server.env.backend.edit_role(server.guild.id, server.guild.me.top_role.id, {"permissions": 0})
    overwrites = {server.guild.default_role: HIDDEN, server.gm: SHOWN}
    channel = server.guild.create_text_channel("gm", overwrites=overwrites)
    result = await server.gm.slash(server.channel, "gm channel", channel=channel)
    assert result.ephemeral
    assert "View Channel" in said(result)


async def test_a_gm_channel_that_fails_falls_back_to_dms(server):
    channel = await use_channel(server)
    server.env.inject_error("POST", f"/channels/{channel.id}/messages", status=403, code=50013)
    await failed_pick(server)
    assert JAMMED in text_of(*server.dms(server.gm))
    assert "could not post" in text_of(*server.dms(server.gm))


async def test_the_table_hears_once_that_the_gm_cannot_be_reached(server):
    server.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
    await server.type(server.gm, "trap add", "gate damage 1d6")
    await server.type(server.pete, "pick", "gate dex 12 careful", *PASS)
    assert "could not get" not in server.seen_by(server.pete)  # that would give the trap away
    await failed_pick(server)
    await failed_pick(server, "door dex 12 careful")
    assert server.seen_by(server.joe).count("could not get a hidden result") == 1


async def test_a_gm_who_has_left_gets_and_settles_nothing(server):
    await failed_pick(server)
    (copy,) = server.dms(server.gm)
    server.guild.remove_member(server.gm)
    await failed_pick(server, "door dex 12 careful")
    assert len(server.dms(server.gm)) == 1
    for label in ("Reveal", "Whisper", "Done", "Edit"):
        assert "no longer in" in said(await server.users[0].click(copy, label=label))
    assert not players_know(server)


async def test_sitting_gms_hear_of_a_claim_made_where_they_cannot_read(server):
    overwrites = {server.guild.default_role: HIDDEN, server.managers: SHOWN}
    cellar = server.guild.create_text_channel("cellar", overwrites=overwrites)
    boss = server.guild.add_member(server.env.create_user("boss"), roles=[server.managers])
    await server.type(boss, "gm claim", channel=cellar)
    assert f"{boss.mention} became a GM" in text_of(*server.dms(server.gm))


async def test_a_deleted_gm_channel_leaves_it_in_the_inbox(server):
    channel = await use_channel(server)
    await server.env.bot.get_channel(channel.id).delete()
    await server.env.settle()
    await failed_pick(server)
    assert await in_inbox(server)
    assert not players_know(server)


async def test_edit_and_reveal_work_across_restarts(server):
    await failed_pick(server)
    gm = server.users[0]
    await server.restart()
    form = await gm.click(server.dms(server.gm)[-1], label="Edit")
    await server.restart()
    await gm.submit_modal(form, {"0": ["+"], "1": "A *spring* shifts."})
    await gm.click(server.dms(server.gm)[-1], label="Reveal")
    assert r"A \*spring\* shifts." in server.seen_by(server.joe)
    assert not players_know(server)
    assert "stiff" in said(await server.type(server.gm, "lock list"))


async def test_whisper_reaches_that_player_only(server):
    await failed_pick(server)
    await server.users[0].click(server.dms(server.gm)[-1], label="Whisper")
    assert JAMMED in server.seen_by(server.pete)
    assert JAMMED not in server.seen_by(server.joe)


async def test_a_whisper_to_closed_dms_waits_behind_a_button(server):
    await failed_pick(server)
    server.env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
    await server.users[0].click(server.dms(server.gm)[-1], label="Whisper")
    notice = server.channel.last_message
    assert "not for you" in said(await server.joe.click(notice, label="Open"))
    assert JAMMED in said(await server.pete.click(notice, label="Open"))
    assert JAMMED not in server.seen_by(server.joe)


async def test_a_reveal_that_cannot_be_posted_can_be_posted_again(server):
    await failed_pick(server)
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    failed = await server.users[0].click(server.dms(server.gm)[-1], label="Reveal")
    assert "cannot post" in said(failed)
    assert not players_know(server)
    await server.users[0].click(failed.followups[0], label="Reveal again")
    assert JAMMED in server.seen_by(server.joe)


async def test_a_removed_gms_buttons_no_longer_work(server):
    await server.type(server.gm, "gm add", person=server.joe)
    await failed_pick(server)
    copy = server.dms(server.joe)[-1]
    await server.type(server.gm, "gm remove", person=server.joe)
    for label in ("Reveal", "Whisper", "Done", "Edit"):
        assert "Only this game's GM" in said(await server.users[2].click(copy, label=label))
    assert "waiting for you" in said(await server.type(server.gm, "lock list"))


async def test_secret_words_never_stand_under_a_public_reply(server):
    for member, name, words in (
        (server.pete, "check", "wis 9 listen blind # the duke"),
        (server.pete, "roll", "d6 private # the duke"),
        (server.gm, "call", "listen blind # the duke"),
        (server.gm, "whisper", f"{server.pete.mention} the duke lies"),
        (server.gm, "trap add", "duke chest damage 2d6"),
        (server.gm, "rules set", "tables.duke [a, b]"),
        (server.gm, "table", "duke"),
        (server.gm, "fail", "lock careful # the duke"),
    ):
        result = await server.type(member, name, words)
        assert result.ephemeral
        assert "⚠️" not in said(result)
    assert "duke" not in server.seen_by(server.joe)


async def test_a_gm_who_erases_themselves_stops_getting_results(server):
    channel = await use_channel(server)
    await server.gm.click((await server.type(server.gm, "privacy erase")).response, label="Erase")
    await failed_pick(server)
    assert not channel.history()


async def test_a_private_result_that_cannot_be_sent_says_where_it_is(server):
    await server.type(server.pete, "contest", f"str 9 vs {server.joe.mention} str 9 private")
    challenge = server.channel.history(viewer=server.joe)[-1]
    server.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
    await server.joe.click(challenge, label="Roll")
    assert f"cannot DM {server.pete.mention}" in server.seen_by(server.pete)
    assert "contest" in said(await server.type(server.pete, "log show"))


async def test_the_gms_copy_is_sent_even_if_the_answer_fails(server, monkeypatch):
    deliver = Responder.deliver

    async def fail_once(*_):
        monkeypatch.setattr(Responder, "deliver", deliver)
        raise ValueError

    monkeypatch.setattr(Responder, "deliver", fail_once)
    await failed_pick(server)
    assert "Failure table" in server.seen_by(server.gm)


def members_fetched(server):
    return sum("/members/" in it.path for it in server.env.http_requests)


async def test_a_gm_channel_that_no_role_opens_costs_no_question_about_a_player(server):
    channel = await use_channel(server)
    await server.type(server.joe, "roll", "d6")
    await failed_pick(server)
    assert JAMMED in text_of(channel.last_message)
    assert members_fetched(server) == 0


@pytest.mark.parametrize("is_admin", [True, False])
async def test_a_player_given_a_role_that_opens_the_gm_channel_is_noticed(server, is_admin):
    role = server.guild.create_role(
        "Aides", permissions=discord.Permissions(administrator=is_admin)
    )
    channel = await use_channel(server)
    if not is_admin:
        opened = server.env.bot.get_channel(channel.id)
        await opened.set_permissions(opened.guild.get_role(role.id), overwrite=SHOWN)
    await server.type(server.joe, "roll", "d6")
    await failed_pick(server)
    assert JAMMED in text_of(channel.last_message)
    await server.env.bot.http.add_role(server.guild.id, server.joe.id, role.id)
    await failed_pick(server, "door dex 12 careful")
    assert f"{server.joe.mention} can read this channel" in text_of(channel.last_message)


async def test_a_player_who_owns_the_server_can_read_the_gm_channel(server):
    channel = await use_channel(server)
    server.env.bot.get_guild(server.guild.id).owner_id = server.pete.id
    await failed_pick(server)
    assert f"{server.pete.mention} can read this channel" in text_of(channel.last_message)
