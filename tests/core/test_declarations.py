"""One declaration gives a command, a button, a menu or a form to both front ends."""

import pytest
from simcord import Env

from bot.core import declarations
from bot.core.access import ANYONE, GM
from bot.core.declarations import ACTIONS, button, command
from bot.core.reply import CALLER, TABLE, Field, Form, Menu, Reply, Row, say
from bot.core.request import Person, Request
from bot.core.topics import DICE
from bot.terminal.session import PLACE
from tests.support.simulated import Server, new_bot, text_of
from tests.support.table import LoadedDice

# These are in the ids of messages that released versions sent.
RELEASED = """choose, cancel, again, answer, rematch, peek, view, reveal, tell, done, edit, edited,
open, call roll, call absent, call close, tick, next round, inbox page, char page, lock page,
trap page, log page, help page, gm role, gm channel"""


@pytest.fixture
def doors():
    """Declare /doors, which offers that many buttons, a menu of as many, and a form."""

    @button("door", who=ANYONE)
    def enter(context, wing: str, number: int):
        return say(TABLE, f"Door {number + 100} of {wing}")

    @button("knocked", who=GM)
    def knocked(context, _: str):
        return say(TABLE, " and ".join(context.request.answers))

    @button("knock", who=GM, opens_form=True)
    def knock(context, _: str):
        fields = (Field("How", "softly", choices=("softly", "hard")), Field("Saying", "hello"))
        return Reply(form=Form("Knock", knocked.button("", ""), fields))

    def show(context, words: str):
        numbers = range(int(words))
        menu = Menu("Cellars", tuple(enter.button(f"c{n}", "cellar", n) for n in numbers))
        buttons = (enter.button(f"h{n}", "hall", n) for n in numbers)
        return say(CALLER, "Which?", Row((knock.button("Knock", ""),)), menu, *buttons)

    show.__module__ = "bot.cogs.doors"
    command("doors", "Pick a door", DICE, who=ANYONE, takes="How many", examples=["3"])(show)
    yield
    del declarations.COMMANDS["doors"]
    for name in ("doors", "door", "knock", "knocked"):
        del ACTIONS[name]


def test_the_buttons_of_released_versions_are_all_answered():
    assert {it.strip() for it in RELEASED.split(",")} <= set(ACTIONS)


@pytest.mark.parametrize("argument", ["hall", "hall:one"])
def test_a_button_whose_arguments_do_not_fit_says_so(doors, table, argument):
    reply = table.run(Request("r", Person("gm", "gm"), PLACE, "door", argument))
    assert "no longer does anything" in reply.messages[0].text


def test_in_the_terminal(doors, table):
    assert "/doors 3" in table("/help dice").text
    assert len(table("/doors 30").buttons) == 61
    assert table("/press c29").to("table") == "Door 129 of cellar"
    assert table("/press h29").to("table") == "Door 129 of hall"
    assert "<softly | hard>; <Saying>" in table("/press Knock").text
    assert "softly or hard" in table.refuses("/press Knock twice").text
    assert table("/press Knock HARD").to("table") == "hard and hello"


async def test_in_discord(doors, database):
    env = Env(new_bot(database, dice := LoadedDice()), settle_timeout=30)
    await env.start()
    try:
        server = Server(env, database, dice)
        await server.type(server.gm, "gm claim")
        shown = await server.type(server.gm, "doors", "30")
        await server.gm.click(shown.followups[0], label="h29")
        assert text_of(server.channel.last_message).endswith("129 of hall")
        await server.gm.select(shown.response, ["ru|door|cellar:29"], custom_id="menu 2")
        assert text_of(server.channel.last_message).endswith("129 of cellar")
        form = await server.gm.click(shown.response, label="Knock")
        await server.gm.submit_modal(form, {"0": ["hard"], "1": "open up"})
        assert text_of(server.channel.last_message).endswith("hard and open up")
    finally:
        await env.shutdown()
        env.bot.dispatcher.runner.close()
