"""The first five minutes, with nothing typed."""

from tests.support.simulated import option, said, text_of, walk
from tests.support.table import FACE, FAIL


async def test_from_joining_to_a_revealed_failure(unclaimed):
    server = unclaimed
    # simcord joins a server before it has any channel, so the event is repeated.
    bot = server.env.bot
    await bot.get_cog("Events").on_guild_join(bot.get_guild(server.guild.id))
    welcome = server.channel.history(viewer=server.joe)[-1]
    assert "Welcome" in text_of(welcome)
    await server.gm.click(welcome, label="I am the GM")
    assert "✅ I can post" in said(await server.gm.click(welcome, label="Check the set-up"))
    assert "reach you" in text_of(*server.dms(server.gm))

    sheets = []
    for player, calling in ((server.pete, "thief"), (server.joe, "fighter")):
        form = await player.click(welcome, label="Roll a character")
        made = await player.submit_modal(form, {"0": calling.upper(), "1": [calling]})
        sheets.append(made.followups[-1])
    await server.pete.select(sheets[0], **option(sheets[0], "sneak"))
    assert "sneak" in text_of(server.channel.last_message)
    await server.joe.select(sheets[1], **option(sheets[1], "save vs poison"))
    assert "vs poison" in text_of(server.channel.last_message)
    picked = await server.pete.select(sheets[0], **option(sheets[0], "pick a lock"))
    (question,) = picked.followups
    server.dice.load(*FAIL, FACE["X"])
    careful = next(it.label for it in walk(question) if "Careful" in getattr(it, "label", ""))
    await server.pete.click(question, label=careful)
    await server.gm.user.click(server.dms(server.gm)[-1], label="Reveal")
    assert "jammed for good" in server.seen_by(server.joe)


async def test_a_named_command_can_be_tapped_and_a_person_typed(server):
    assert (
        "</char list:" in (await server.type(server.pete, "char show", "Nobody")).response.content
    )
    await server.type(server.joe, "char new", "Grim, str 9")
    assert server.joe.mention in said(await server.type(server.pete, "contest", "str 9 vs @joe"))


async def test_the_inbox_has_a_button_beside_each_row_and_stays_a_layout(server):
    await server.type(server.pete, "check", "dex 9 blind")
    listing = (await server.type(server.gm, "gm inbox")).response
    assert [it.accessory.label for it in walk(listing) if hasattr(it, "accessory")] == ["1"]
    await server.gm.click(listing, label="Done with all")
    assert "Nothing waits" in server.seen_by(server.gm)


async def test_the_welcome_is_not_posted_in_an_announcement_channel(env):
    guild = env.create_guild()
    news, hall = guild.create_news_channel("news"), guild.create_text_channel("hall")
    await env.bot.get_cog("Events").on_guild_join(env.bot.get_guild(guild.id))
    assert not news.history() and "Welcome" in text_of(*hall.history())
