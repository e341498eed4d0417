"""Each fault ends in a right answer or a clear private error, with nothing half done."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.gateway import answered, text_of, until
from tests.support.process import Process, stored

TARGETS = "SELECT target FROM log WHERE command != 'gm'"


def is_private(sent):
    return all(message["flags"] & 64 for message in sent.messages)


@pytest.mark.parametrize("status", [429, 500])
async def test_an_http_error_is_retried_without_rolling_again(gateway, bot, tmp_path, status):
    gateway.fail("callback", status=status)
    assert "needed **9**" in (await gateway.command(2, "check", "str 9")).text
    assert stored(tmp_path, "SELECT count(*) FROM log WHERE command != 'gm'") == [1]


async def test_the_gateway_can_reconnect(gateway, bot):
    await gateway.sockets[0].send_json({"op": 7, "d": None})
    await until(lambda: gateway.resumes)
    assert "needed **9**" in (await gateway.command(2, "check", "str 9")).text


async def test_a_slow_answer_is_deferred_in_private_and_still_reaches_the_table(
    gateway, bot, tmp_path
):
    with closing(sqlite3.connect(tmp_path / "data" / "rollunder.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        sent = await gateway.start_command(2, "check", "str 9")
        await sent.answered.wait()
        gateway.fail("callback", status=404, code=10062)
        await gateway.start_command(3, "check", "str 10")
        await until(lambda: "Could not deliver a defer" in bot.output)
    await answered(sent)
    await gateway.command(1, "luck")
    assert [message["flags"] & 64 for message in sent.messages] == [64, 0]
    assert "needed **9**" in text_of(sent.messages[1])
    assert stored(tmp_path, TARGETS) == [9]  # the one that was too late never ran


async def test_a_locked_database_gives_a_private_error(gateway, bot, tmp_path):
    with closing(sqlite3.connect(tmp_path / "data" / "rollunder.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        sent = await gateway.command(2, "pick", "chest dex 1 careful")
    assert "nothing was rolled" in sent.text
    assert is_private(sent)
    await gateway.repeat(sent)
    assert "Failure by" in (await gateway.command(2, "pick", "chest dex 1 careful")).text
    assert stored(tmp_path, "SELECT count(*) FROM handled WHERE id = ?", sent.payload["id"]) == [0]


@pytest.mark.linux
async def test_a_full_disk_gives_a_private_error(gateway, bot, tmp_path):
    import resource

    unlimited = resource.prlimit(bot.child.pid, resource.RLIMIT_FSIZE)
    full = (tmp_path / "data" / "rollunder.db-wal").stat().st_size + 5000
    resource.prlimit(bot.child.pid, resource.RLIMIT_FSIZE, (full, unlimited[1]))
    sent = await gateway.command(2, "pick", "chest dex 1 careful")
    assert "nothing was rolled" in sent.text
    assert is_private(sent)
    resource.prlimit(bot.child.pid, resource.RLIMIT_FSIZE, unlimited)
    assert [
        stored(tmp_path, f"SELECT count(*) FROM {it}")
        for it in ("log WHERE command != 'gm'", "secrets", "things")
    ] == [[0]] * 3
    assert "Failure by" in (await gateway.command(2, "pick", "chest dex 1 careful")).text


async def test_a_dropped_connection_is_tried_again(gateway, bot):
    gateway.fail("callback", drops=True)
    sent = await gateway.command(2, "check", "str 9 private")
    assert "needed **9**" in sent.text
    assert sent.messages[0]["flags"] & 64


async def test_a_rejected_answer_is_owned_up_to_in_private(gateway, bot):
    gateway.fail("callback", status=400, code=50035)
    sent = await gateway.command(2, "check", "str 9 private")
    assert "would not take my answer" in text_of(sent.messages[0])
    assert sent.messages[0]["flags"] & 64


async def test_a_command_that_expired_during_a_reconnect_is_not_run(gateway, bot, tmp_path):
    socket = gateway.sockets.pop(0)
    expired = await gateway.start_command(2, "check", "str 9")
    in_time = await gateway.start_command(2, "check", "str 10")
    gateway.fail(f"{expired.payload['id']}/callback", status=404, code=10062)
    await socket.send_json({"op": 7, "d": None})
    await answered(in_time)
    assert (await gateway.command(2, "check", "str 11")).kind == 4
    assert stored(tmp_path, TARGETS) == [10, 11]


async def test_a_gateway_that_is_down_at_the_start_is_waited_for(gateway, tmp_path):
    gateway.refuses_sockets = 1
    async with Process(gateway, tmp_path) as bot:
        assert "needed **9**" in (await gateway.command(2, "check", "str 9")).text
    assert "Traceback" not in bot.output


async def test_a_thread_of_unknown_category_is_never_given_to_another_game(gateway, bot):
    await gateway.command(1, "game new", "Keep")
    await gateway.command(1, "game bind", "Keep <#77>")
    about = {
        "archived": False,
        "auto_archive_duration": 60,
        "archive_timestamp": "2027-01-01T00:00:00Z",
    }
    thread = {
        "id": "5",
        "type": 11,
        "parent_id": "6",
        "owner_id": "2",
        "name": "aside",
        "thread_metadata": about,
    }
    thread |= {"message_count": 0, "member_count": 0}
    sent = await gateway.command(2, "roll", "d20 blind", channel=thread, channel_id="5")
    assert "cannot tell which game" in sent.text


async def test_a_roll_that_stands_is_not_disowned_when_its_dm_cannot_be_crossed_off(
    gateway, bot, tmp_path
):
    with closing(sqlite3.connect(tmp_path / "data" / "rollunder.db")) as other:
        other.execute("CREATE TRIGGER stuck BEFORE DELETE ON outbox BEGIN SELECT json('{'); END")
        sent = await gateway.command(2, "pick", "chest dex 1 careful")
        await until(lambda: "cannot be used" in bot.output)
        other.execute("DROP TRIGGER stuck")
    await until(lambda: stored(tmp_path, "SELECT count(*) FROM outbox") == [0])
    assert "nothing was rolled" not in sent.text
    assert len(gateway.in_channel(1)) == 1
