"""Each message stands alone, and undo speaks only of what arrived."""

import pytest
from sqlalchemy import func, select

from bot.storage.housekeeping import DAY
from bot.storage.schema import outbox
from tests.gateway.test_secrets import JAMMED, failed_pick, in_inbox, players_know
from tests.support.simulated import said, text_of, walk

POSTS = "/channels/*/messages"
VERDICT = "Success by 5"


def refuse_posts(server, path=POSTS, status=503, code=0, times=None):
    server.env.inject_error("POST", path, status=status, code=code, times=times)


async def wait(server, seconds=30):
    """Let time pass, in steps short enough for what each starts to finish."""
    for _ in range(seconds // 5):
        await server.env.advance_time(5)


async def recover(server):
    server.env.backend.faults.clear()
    await wait(server)


def waiting(server):
    with server.database.reading() as db:
        return db.scalar(select(func.count()).select_from(outbox))


def change_the_oldest(server, **values):
    with server.database.writing() as db:
        db.execute(outbox.update().filter_by(id=db.scalar(func.min(outbox.c.id))).values(values))


async def blind_roll(server):
    """Give the GM's copy of a roll whose result the table has not seen."""
    await server.type(server.pete, "check", "str 9 blind", 4)
    return server.dms(server.gm)[-1]


async def undo(server):
    return await server.gm.click((await server.type(server.gm, "undo")).response, label="Undo")


async def all_that_pete_can_read(server):
    await server.type(server.pete, "log show")
    return server.seen_by(server.pete)


async def test_a_dm_that_is_sent_late_keeps_its_menu_and_styles(server):
    for number in range(24):
        await server.type(server.gm, "lock add", f'"door {number}"')
    await server.type(server.pete, "pick", "door dex 12 careful")
    refuse_posts(server, times=1)
    await server.type(server.joe, "pick", "door dex 12 careful")
    await wait(server, 10)
    prompt, late = (
        [(it.type, getattr(it, "style", 0), len(getattr(it, "options", ()))) for it in walk(dm)]
        for dm in server.dms(server.gm)
    )
    assert late == prompt and any(options for _, _, options in late)


async def test_a_post_that_is_sent_late_keeps_its_ping(server):
    copy = await blind_roll(server)
    refuse_posts(server, times=1)
    await server.gm.user.click(copy, label="Reveal")
    await wait(server, 10)
    assert VERDICT in text_of(server.channel.last_message)
    assert [it.id for it in server.channel.last_message.mentions] == [server.pete.id]


@pytest.mark.parametrize(
    "damage",
    [
        {"mail": func.replace(outbox.c.mail, '"text"', '"lost"')},
        {"mail": func.replace(outbox.c.mail, '"reveal"', f'"{"x" * 200}"')},
        {"at": outbox.c.at - DAY - 1},
    ],
    ids=["unreadable", "unsendable", "too old"],
)
async def test_a_message_that_can_never_be_sent_is_dropped_alone(server, caplog, damage):
    refuse_posts(server)
    await failed_pick(server)
    await server.type(server.gm, "whisper", f"{server.joe.mention} the idol blinks")
    change_the_oldest(server, **damage)
    await recover(server)
    assert "idol" in text_of(*server.dms(server.joe))
    assert JAMMED not in text_of(*server.dms(server.gm)) + caplog.text
    assert caplog.text.count("Dropped message") == 1 and not waiting(server)
    assert await in_inbox(server)


@pytest.mark.parametrize("status, code", [(429, 0), (400, 40003)])
async def test_a_rate_limit_is_waited_out_with_longer_and_longer_pauses(server, status, code):
    refuse_posts(server, status=status, code=code)
    await failed_pick(server)
    await wait(server, 100)
    assert 3 <= sum(it.path.endswith("/messages") for it in server.env.http_requests) <= 6
    server.env.backend.faults.clear()
    await wait(server, 100)
    assert text_of(*server.dms(server.gm)).count(JAMMED) == 1


async def test_one_gm_is_not_sent_a_result_again_while_it_waits_for_another(server):
    await server.type(server.gm, "gm add", person=server.joe)
    refuse_posts(server, f"/channels/{server.joe.user.dm_channel.id}/messages", times=2)
    await failed_pick(server)
    await wait(server)
    to_the_first = f"/channels/{server.gm.user.dm_channel.id}/messages"
    assert sum(it.path == to_the_first for it in server.env.http_requests) == 1
    assert JAMMED in text_of(*server.dms(server.joe))


async def test_a_card_that_discord_loses_is_posted_later(server):
    await server.type(server.gm, "fight", "ogre hd 4 ac 9")
    card = server.channel.history(viewer=server.joe)[-1]
    refuse_posts(server, "/webhooks/*")
    refuse_posts(server)
    await server.gm.click(card, label="Next round")
    await recover(server)
    assert "Round 2" in text_of(server.channel.last_message)
    await server.gm.click(server.channel.last_message, label="Next round")
    assert "Round 3" in text_of(server.channel.last_message)


@pytest.mark.parametrize("label", ["Reveal", "Whisper"])
async def test_undo_withdraws_what_is_waiting(server, label):
    copy = await blind_roll(server)
    refuse_posts(server, times=1)
    await server.gm.user.click(copy, label=label)
    assert "will not be sent" in said(await undo(server))
    await recover(server)
    assert VERDICT not in await all_that_pete_can_read(server)


async def test_a_player_who_undoes_learns_nothing_of_what_was_waiting(server):
    refuse_posts(server, times=1)
    await server.type(server.pete, "whisper", "I pocket the ring")
    asked = await server.pete.slash(server.channel, "undo")
    answer = said(await server.pete.click(asked.response, label="Undo"))
    assert "Taken back" in answer and "will not be sent" not in answer
    assert waiting(server) == 0


@pytest.mark.parametrize("is_in_dm", [True, False])
async def test_undo_says_nothing_of_a_reveal_that_was_refused(server, is_in_dm):
    copy, gm = await blind_roll(server), server.gm.user
    if not is_in_dm:
        copy, gm = (await server.type(server.gm, "gm inbox")).followups[0], server.gm
        refuse_posts(server, "/webhooks/*", status=403, code=50013)
    refuse_posts(server, status=403, code=50013)
    await gm.click(copy, label="Reveal")
    server.env.backend.faults.clear()
    await undo(server)
    assert VERDICT not in await all_that_pete_can_read(server)


async def test_undo_says_nothing_of_a_reveal_that_was_dropped(server):
    copy = await blind_roll(server)
    refuse_posts(server)
    await server.gm.user.click(copy, label="Reveal")
    change_the_oldest(server, at=0)
    await recover(server)
    await undo(server)
    assert VERDICT not in await all_that_pete_can_read(server)


@pytest.mark.parametrize("arrives", [True, False])
async def test_undo_follows_a_reveal_that_was_posted_again(server, arrives):
    copy = await blind_roll(server)
    refuse_posts(server, status=403, code=50013, times=1)
    failed = await server.gm.user.click(copy, label="Reveal")
    if not arrives:
        refuse_posts(server, times=1)
    await server.gm.user.click(failed.followups[0], label="Reveal again")
    await undo(server)
    await recover(server)
    assert server.seen_by(server.joe).count(VERDICT) == (2 if arrives else 0)


async def test_undo_says_nothing_of_an_answer_that_never_arrived(server):
    await server.type(server.joe, "char new", "Joe, hp 9")
    refuse_posts(server, "/interactions/*", status=404, code=10062, times=1)
    refuse_posts(server, status=403, code=50013, times=1)
    await server.type(server.gm, "award", "60 gp")
    await undo(server)
    assert "60 gp" not in server.seen_by(server.pete)


async def test_undoing_a_try_withdraws_the_gms_copy(server):
    refuse_posts(server, times=1)
    await failed_pick(server)
    await undo(server)
    await recover(server)
    assert not server.dms(server.gm) and not players_know(server)
