"""A menu can be picked again, and nothing public hangs from a private message."""

import discord

from tests.support.simulated import option, said, text_of, walk


def public_answers(result):
    return [it for it in (result.response, *result.followups) if it and not it.ephemeral]


async def sheet_of_pete(server):
    await server.type(server.pete, "char new", "Pete, thief 4, dex 12")
    return (await server.type(server.pete, "char show")).response


async def test_a_pick_updates_its_menu_and_its_roll_is_posted_apart(server):
    sheet = await sheet_of_pete(server)
    before = text_of(sheet), sheet.components
    for _ in range(2):
        picked = await server.pete.select(sheet, **option(sheet, "sneak"))
        assert picked.response.id == sheet.id and not public_answers(picked)
    assert (text_of(sheet), sheet.components) == before
    assert server.seen_by(server.joe).count("Pete: sneak") == 2


async def test_a_refused_pick_frees_its_menu_too(server):
    card = (await server.type(server.pete, "start")).response
    picked = await server.pete.select(card, **option(card, "cairn"))
    assert picked.response.id == card.id
    assert "Only this game's GM" in said(picked)
    assert "Only this game's GM" not in server.seen_by(server.joe)


async def test_the_rules_on_show_follow_each_pick(server):
    card = (await server.type(server.gm, "rules show")).response
    for value in ("no", "yes", "no"):
        await server.gm.select(card, **option(card, f"Ties succeed: {value}"))
        assert f"Ties succeed: **{value}**" in text_of(card)
    assert server.seen_by(server.joe).count("The house rules have changed") == 3


async def test_where_the_bot_cannot_post_a_roll_still_reaches_the_table(server):
    server.env.backend.edit_role(server.guild.id, server.guild.me.top_role.id, {"permissions": 0})
    mute = {server.env.bot.user: discord.PermissionOverwrite(send_messages=False)}
    server.channel = server.guild.create_text_channel("hall", overwrites=mute)
    sheet = await sheet_of_pete(server)
    (roll,) = public_answers(await server.pete.select(sheet, **option(sheet, "sneak")))
    assert "Pete: sneak" in text_of(roll)


async def test_a_deferred_roll_is_posted_apart(server):
    server.env.bot.dispatcher.is_catching_up = True
    result = await server.type(server.pete, "check", "str 9")
    assert text_of(result.response) == "🎲" and not public_answers(result)
    assert "needed **9**" in server.seen_by(server.joe)


async def test_a_press_in_a_dm_is_answered_even_if_all_it_says_goes_elsewhere(server):
    await server.type(server.pete, "char new", "Pete, thief 4, dex 12 con 10, hp 9")
    await server.type(server.gm, "trap add", "pit damage 1d6 save poison")
    await server.type(server.gm, "lock show", "pit")
    await server.type(server.pete, "disarm", "pit careful", *[6] * 5)
    copy = server.dms(server.gm)[-1]
    label = next(it.label for it in walk(copy) if "save" in getattr(it, "label", "").lower())
    assert (await server.gm.user.click(copy, label=label)).acknowledged
    assert "Called" in server.seen_by(server.joe)
