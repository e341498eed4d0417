"""Things that happen at once, or twice."""

import asyncio

import pytest

from tests.support.gateway import answered, text_of, until
from tests.support.process import stored


async def inbox(gateway):
    return (await gateway.command(1, "gm inbox")).text


async def test_eight_overlapping_presses_give_two_rolls(gateway, bot):
    await gateway.command(2, "char new", "Joe, fighter 4, cha 10")
    await gateway.command(3, "char new", "Pete, thief 4, cha 13")
    card = (await gateway.command(1, "call", "save hold person vs level 6")).messages[0]
    gateway.fail("callback", delay=0.3)  # the first edit is the slowest
    presses = [await gateway.start_press(person, card, "Roll") for person in (2, 3) * 4]
    await asyncio.gather(*map(answered, presses))
    await until(lambda: sum("already rolled" in it.text for it in presses) == 6)
    assert "needed **8**" in text_of(card)
    assert "needed **11**" in text_of(card)
    assert (await gateway.command(1, "log show")).text.count("hold person") == 2


async def test_two_rogues_at_one_lock_make_one_attempt(gateway, bot):
    tries = [
        await gateway.start_command(person, "pick", "chest dex 1 careful") for person in (2, 3)
    ]
    await asyncio.gather(*map(answered, tries))
    assert sorted("waiting for the GM" in it.text for it in tries) == [False, True]
    assert (await inbox(gateway)).count("⏳ user") == 1


async def test_a_double_press_reveals_once(gateway, bot):
    await gateway.command(2, "pick", "chest dex 1 careful")
    (whisper,) = await until(lambda: gateway.in_channel(1))
    before = dict(whisper)
    presses = [await gateway.start_press(1, before, "Reveal", server=None) for _ in range(2)]
    await until(lambda: any("already settled" in it.text for it in presses))
    assert sum("📜" in text_of(it) for it in gateway.in_channel(gateway.servers[0] + 1)) == 1


async def test_a_double_press_advances_one_turn(gateway, bot):
    card = (await gateway.command(1, "turn next")).messages[0]
    await bot.restart()
    presses = [await gateway.start_press(1, card, "Next turn") for _ in range(2)]
    await asyncio.gather(*map(answered, presses))
    assert "Turn 2" in (await gateway.command(2, "turn show")).text


async def test_a_repeated_interaction_rolls_once(gateway, bot):
    sent = await gateway.start_command(2, "pick", "dex 1 careful")
    await gateway.repeat(sent)
    await answered(sent)
    await bot.restart()
    await gateway.repeat(sent)
    assert (await inbox(gateway)).count("⏳ user") == 1
    assert len(sent.messages) == 1


async def test_a_kill_between_the_commit_and_the_dm_loses_nothing(gateway, bot):
    stuck = gateway.fail("/users/@me/channels", delay=60)
    pick = await gateway.command(2, "pick", "chest dex 1 careful")
    await until(lambda: stuck.hits)
    await bot.restart()
    (late,) = await until(lambda: gateway.in_channel(1))
    assert "Failure table" in text_of(late)
    assert "Failure table" in (await gateway.press(1, pick.messages[0], "GM")).text
    assert "⏳ user2" in await inbox(gateway)


async def test_a_dm_lost_to_a_dropped_connection_is_sent_again_once(gateway, bot):
    gateway.fail("/channels/1/messages", drops=True, times=1)
    await gateway.command(2, "pick", "chest dex 1 careful")
    await until(lambda: gateway.in_channel(1))
    await gateway.command(2, "roll", "d6")
    await bot.restart()
    await gateway.command(2, "roll", "d6 blind")
    await until(
        lambda: len(gateway.in_channel(1)) > 1 and "Ready" in bot.output.partition("Ready")[2]
    )
    assert ["Failure table" in text_of(it) for it in gateway.in_channel(1)] == [True, False]


async def test_a_dm_that_was_due_is_not_sent_to_someone_who_has_been_erased(gateway, bot):
    await gateway.command(3, "gm claim", manager=True)
    await until(lambda: gateway.in_channel(1))
    stuck = gateway.fail("/channels/1/messages", delay=60)
    await gateway.command(2, "pick", "chest dex 1 careful")
    await until(lambda: stuck.hits)
    erase = await gateway.command(3, "privacy erase")
    await gateway.press(3, erase.messages[0], "Erase")
    await bot.restart()
    await until(lambda: any("Failure table" in text_of(it) for it in gateway.in_channel(1)))
    await gateway.command(2, "roll", "d6")
    assert not gateway.in_channel(3)


async def test_a_whisper_that_was_due_is_dropped_when_its_reader_is_erased(gateway, bot, tmp_path):
    stuck = gateway.fail("/channels/2/messages", delay=60)
    await gateway.command(1, "whisper", "<@2> the idol blinks")
    await until(lambda: stuck.hits)
    asked = await gateway.command(2, "privacy erase")
    erase = await gateway.press(2, asked.messages[0], "Erase")
    await until(lambda: "You are erased" in erase.text)
    assert stored(tmp_path, "SELECT count(*) FROM outbox") == [0]


async def test_a_repeated_plain_roll_is_logged_once(gateway, bot, tmp_path):
    await gateway.repeat(await gateway.command(2, "roll", "d6"))
    await gateway.command(2, "luck")
    assert stored(tmp_path, "SELECT count(*) FROM log WHERE command = 'roll'") == [1]


async def test_a_double_press_on_undo_takes_back_one_action(gateway, bot):
    for _ in range(3):
        await gateway.command(1, "turn next")
    question = (await gateway.command(1, "undo")).messages[0]
    presses = [await gateway.start_press(1, dict(question), "Undo") for _ in range(2)]
    await until(lambda: any("has been taken back" in it.text for it in presses))
    assert "Turn 2" in (await gateway.command(2, "turn show")).text


@pytest.mark.parametrize("order", [1, -1])
async def test_undo_racing_a_press_lets_one_of_them_win(gateway, bot, order):
    await gateway.command(2, "pick", "chest dex 1 careful")
    (whisper,) = await until(lambda: gateway.in_channel(1))
    question = (await gateway.command(1, "undo")).messages[0]
    both = [(question, "Undo", 0), (whisper, "Done", None)][::order]
    presses = [await gateway.start_press(1, dict(it), label, server=at) for it, label, at in both]
    await asyncio.gather(*map(answered, presses))
    (loser,) = [it.text for it in presses if "⚠️" in it.text]
    locks = (await gateway.command(1, "lock list")).text
    assert ("chest" in locks) == ("no longer the newest" in loser)
    assert "waiting" not in locks and "Nothing waits" in await inbox(gateway)


async def test_a_kill_during_undo_leaves_it_done_or_not_done(gateway, bot):
    await gateway.command(2, "char new", "Joe, hp 90")
    await gateway.command(1, "trap add", "pit damage 7")
    for delay in (0, 0.002, 0.005, 0.02):
        await gateway.command(1, "trap set", "pit armed")
        await gateway.command(1, "hp", "Joe =90")
        await gateway.command(1, "trap spring", "pit on Joe")
        await gateway.start_press(1, (await gateway.command(1, "undo")).messages[0], "Undo")
        await asyncio.sleep(delay)
        await bot.restart()
        trap, points, log = [
            (await gateway.command(1, name)).text for name in ("trap list", "party", "log show")
        ]
        is_undone = "armed" in trap
        assert ("**90**/90" in points) == ("taken back" in log.strip().splitlines()[1]) == is_undone


async def test_five_attacks_at_once_give_one_card_and_the_fight_outlives_a_kill(gateway, bot):
    players = range(2, 7)
    for player in players:
        await gateway.command(player, "char new", f"Hero {player}, fighter 1, hp 9")
    await gateway.command(1, "rules set", "usual_damage 2")
    sent = await gateway.command(1, "fight", "ogre hd 4 ac 9 hp 40")
    card = await until(lambda: next((it for it in sent.messages if "Round 1" in text_of(it)), None))
    gateway.fail("callback", delay=0.3)  # the first edit is the slowest
    presses = [await gateway.start_press(player, card, "Attack") for player in players]
    await asyncio.gather(*map(answered, presses))
    await until(lambda: text_of(card).count("attacks ogre") == 5)
    await bot.restart()
    await gateway.command(7, "char new", "Hero 7, fighter 1, hp 9")
    await gateway.press(7, card, "Attack")
    left = 40 - 2 * text_of(card).count(": hit")
    assert text_of(card).count("attacks ogre") == 6
    assert f"**{left}**/40" in (await gateway.press(1, card, "Figures")).text
