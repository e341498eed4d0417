import re

import pytest

from tests.support.gateway import Gateway
from tests.support.process import Process


@pytest.fixture
async def gateway():
    async with Gateway(servers=2) as running:
        yield running


@pytest.fixture
async def bot(gateway, tmp_path):
    async with Process(gateway, tmp_path) as process:
        await gateway.command(1, "gm claim")
        yield process
        assert not re.search(r"Traceback|ERROR Error ", process.output)
