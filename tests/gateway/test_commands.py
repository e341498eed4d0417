"""Slash commands, through simulated Discord."""

import re

import discord
import pytest
from discord import app_commands
from discord.ext import commands

from bot.core.declarations import COMMANDS
from tests.support.simulated import said, text_of


async def test_the_slash_tree_is_the_command_table(server):
    tree = {
        it.qualified_name: it
        for it in server.env.bot.tree.walk_commands()
        if isinstance(it, app_commands.Command)
    }
    assert set(tree) == set(COMMANDS)
    for name, listed in COMMANDS.items():
        assert tree[name].description == listed.about
        options = [(it.description, it.required) for it in tree[name].parameters]
        assert options == ([(listed.takes, not listed.is_optional)] if listed.takes else [])
        assert max(len(listed.about), len(listed.takes)) <= 100
        assert isinstance(tree[name].binding, commands.Cog)
        assert any(it.autocomplete for it in tree[name].parameters) == bool(listed.complete)


async def test_the_headline_check_is_public_and_a_refusal_is_not(server):
    check = await server.type(server.pete, "check", "dex 12 level 4 vs 2hd armor chain", 5)
    assert not check.ephemeral
    assert "**Success by 3**" in said(check)
    assert "Level 4 not added" in said(check)
    slip = await server.type(server.pete, "check", "dex 12 vs 2hd chian")
    assert slip.ephemeral
    await server.pete.click(slip.response, label="chain · 8")
    assert server.seen_by(server.joe).count("needed **8**") == 2
    assert "chian" not in server.seen_by(server.joe)


async def test_two_servers_judge_the_same_dice_differently(server):
    other = server.another()
    await other.type(other.gm, "rules import", file=("rules.yaml", b"contest: Higher Score\r\n"))
    line = "Joe str 14 vs Pete str 9"
    assert "Pete wins" in said(await server.type(server.joe, "contest", line, 13, 2))
    assert "Joe wins" in said(await other.type(other.joe, "contest", line, 13, 2))


async def test_a_player_cannot_claim_or_import(server):
    for result in (
        await server.type(server.pete, "gm claim"),
        await server.type(server.pete, "gm add", person=server.pete),
        await server.type(server.pete, "rules import", file=("rules.yaml", b"naturals: yes")),
    ):
        assert result.ephemeral
        assert "⚠️" in said(result)
    assert "All are the defaults" in said(await server.type(server.gm, "rules show"))


async def test_the_gm_role_can_claim(unclaimed):
    role = unclaimed.guild.create_role("Referees")
    referee = unclaimed.guild.add_member(unclaimed.env.create_user("ref"), roles=[role])
    assert (await unclaimed.type(referee, "gm claim")).ephemeral
    await unclaimed.type(unclaimed.gm, "gm role", role=role)
    assert "is now a GM" in said(await unclaimed.type(referee, "gm claim"))


@pytest.mark.parametrize(
    "command, words", [("check", "str 9"), ("roll", "d6"), ("contest", "str 9 vs str 9")]
)
async def test_a_label_cannot_ping_or_format(server, command, words):
    label = f"@everyone {server.joe.mention} ``` **a** ||b|| [c](https://d.example) \\"
    result = await server.type(server.pete, command, f"{words} # {label}")
    message = result.response.message
    assert not (message.mention_everyone or message.mentions)
    echoed = next(line for line in said(result).splitlines() if "everyone" in line)
    echoed = echoed[echoed.index("@") :]
    assert "@everyone" not in echoed
    assert not re.search(r"[`*|\[<\\]|://", re.sub(r"\\.", "", echoed))


async def test_autocomplete_offers_whole_lines_that_fit(server):
    async def offered(command, typed):
        return [
            it["name"]
            for it in await server.pete.autocomplete(server.channel, command, "words", typed)
        ]

    assert await offered("check", "dex 12 sne") == ["dex 12 sne", "dex 12 sneak"]
    assert "con 9 hold person" in await offered("save", "con 9 hold p")
    assert len(await offered("check", "dex 12 ")) == 25
    assert all(len(line) <= 100 for line in await offered("check", "x" * 96 + " s"))


async def test_a_long_roll_keeps_its_totals_and_attaches_the_rest(server):
    result = await server.type(server.pete, "roll", "20x 500d100")
    assert len(re.findall(r"\*\*\d{5}\*\*", said(result))) == 20
    assert [file.filename for file in result.response.attachments] == ["details.txt"]


async def test_thirty_long_names_fit_one_card(server):
    for number in range(30):
        player = server.guild.add_member(server.env.create_user(f"p{number}"))
        await server.type(player, "char new", f'"{number} {"_*" * 38}", thief 4, dex 12')
    card = (await server.type(server.gm, "call", "save breath vs 9hd")).response
    await server.gm.click(card, label="Roll for the absent")
    assert text_of(server.channel.last_message).count("needed **7**") == 30


async def test_threads_and_forum_posts_use_their_parents_game(server):
    category = server.guild.create_category("keep")
    hall = server.guild.create_text_channel("hall", category=category)
    forum = server.guild.create_forum_channel("posts")
    await server.type(server.gm, "game new", "Keep")
    await server.type(server.gm, "game bind", "keep category", channel=hall)
    await server.type(server.gm, "game bind", f"keep {forum.mention}")
    await server.type(server.pete, "char new", "Kay, str 17", channel=hall)
    bot = server.env.bot
    await bot.get_channel(hall.id).create_thread(
        name="aside", type=discord.ChannelType.public_thread
    )
    await bot.get_channel(forum.id).create_thread(name="day one", content="It begins.")
    await server.env.settle()
    for place in (hall.threads[0], forum.threads[0]):
        assert "needed **17**" in said(
            await server.type(server.pete, "check", "str", channel=place)
        )
    assert (await server.type(server.pete, "check", "str")).ephemeral


async def test_a_dm_rolls_typed_checks_only(server):
    assert "needed **9**" in said(await server.users[1].slash("check", words="str 9"))
    assert "needs a game" in said(await server.users[1].slash("check", words="str 9 blind"))


async def test_the_rate_limit_is_each_persons_own(server):
    for _ in range(30):
        assert not (await server.type(server.pete, "roll", "d6")).ephemeral
    assert "30 commands in 10 seconds" in said(await server.type(server.pete, "roll", "d6"))
    assert not (await server.type(server.joe, "roll", "d6")).ephemeral
    await server.env.advance_time(11)
    assert not (await server.type(server.pete, "roll", "d6")).ephemeral


async def test_an_oversized_upload_is_refused(server):
    result = await server.type(server.gm, "rules import", file=("big.yaml", b"#" * 300_000))
    assert "256 KiB" in said(result)


async def test_an_unexpected_error_gets_a_private_reference_that_is_in_the_log(server, caplog):
    hidden = "the lock " + "jams"

    def broken(count, sides):
        raise ValueError(hidden)

    server.dice.throw = broken
    result = await server.type(server.pete, "check", "str 9")
    assert result.ephemeral
    assert re.search(r"find (\w+) in the log", said(result))[1] in caplog.text
    assert hidden not in caplog.text + said(result)


async def test_a_contest_is_answered_by_a_button_after_a_restart(server):
    await server.type(server.joe, "char new", "Joe, str 14")
    await server.type(server.pete, "char new", "Pete, str 9")
    card = (await server.type(server.joe, "contest", f"str vs {server.pete.mention}")).response
    assert {user.id for user in card.message.mentions} == {server.pete.id}
    await server.restart()
    assert (await server.joe.click(card, label="Roll")).ephemeral
    server.dice.load(11, 8)
    await server.pete.click(card, label="Roll")
    assert "Joe wins" in text_of(server.channel.last_message)
