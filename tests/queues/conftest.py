import pytest

from bot.queues.runner import Runner


@pytest.fixture
async def runner(table):
    running = Runner(table.engine)
    yield running
    running.close()
