import pytest
from simcord import Env

from tests.support.simulated import Server, new_bot
from tests.support.table import LoadedDice


@pytest.fixture
async def env(database, monkeypatch):
    # simcord's clock stands still for a task that waits behind a shield, as autocomplete does, so
    # a rest after a slow turn would never end. tests/queues has the rests, on a real clock.
    monkeypatch.setattr("bot.queues.turns._REST", 0)
    simulation = Env(new_bot(database, LoadedDice()), settle_timeout=30)
    await simulation.start()
    yield simulation
    await simulation.shutdown()
    simulation.bot.dispatcher.runner.close()
    simulation.raise_errors()


@pytest.fixture
async def unclaimed(env, database):
    return Server(env, database, env.bot.dispatcher.engine.dice)


@pytest.fixture
async def server(unclaimed):
    await unclaimed.type(unclaimed.gm, "gm claim")
    return unclaimed
