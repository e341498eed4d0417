"""Guards that only an unusual turn of events in Discord reaches."""

from tests.gateway.test_secrets import JAMMED, SHOWN, failed_pick, use_channel
from tests.support.gateway import until
from tests.support.simulated import said, text_of


async def test_a_gm_channel_open_to_everyone_is_noticed_before_any_player_is_known(server):
    channel = await use_channel(server, everyone=SHOWN)
    await server.type(server.gm, "turn next", "2", 1)
    assert "Something comes" not in text_of(*channel.history(viewer=server.pete))
    assert "Something comes" in said(await server.type(server.gm, "gm inbox"))


async def test_an_edit_is_not_written_into_a_gm_channel_that_has_since_been_opened(server):
    channel = await use_channel(server)
    await failed_pick(server)
    opened = server.env.bot.get_channel(channel.id)
    await opened.set_permissions(opened.guild.default_role, overwrite=SHOWN)
    await server.env.settle()
    form = await server.gm.click(channel.last_message, label="Edit")
    edited = await server.gm.submit_modal(form, {"0": ["+"], "1": "The duke hears it."})
    assert "duke" not in text_of(*channel.history(viewer=server.pete))
    assert edited.ephemeral
    assert "duke" in said(edited)


async def test_a_result_that_is_sent_late_skips_a_gm_who_has_been_removed(server):
    await server.type(server.gm, "gm add", person=server.joe)
    server.env.inject_error("POST", "/users/@me/channels", status=503, times=None)
    await failed_pick(server)
    await server.type(server.gm, "gm remove", person=server.joe)
    assert JAMMED not in text_of(*server.dms(server.gm))
    server.env.backend.faults.clear()
    await server.restart()
    await until(lambda: JAMMED in text_of(*server.dms(server.gm)))
    await server.env.settle()
    assert JAMMED not in server.seen_by(server.joe)
