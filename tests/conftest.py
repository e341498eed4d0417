from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from bot.cogs import load_features
from bot.storage.versions import open_database
from tests.support.command_line import rollunder  # noqa: F401
from tests.support.databases import empty_url
from tests.support.loopback_only import refuse_other_hosts
from tests.support.table import Table

refuse_other_hosts()
load_features()
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_surroundings(tmp_path, monkeypatch):
    """Keep every test away from the developer's token, data and config.yaml."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ROLLUNDER_DATA", str(tmp_path / "data"))
    for name in ("DISCORD_TOKEN", "ROLLUNDER_CONFIG", "ROLLUNDER_DATABASE_URL"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def database(tmp_path):
    with empty_url(tmp_path) as url, closing(open_database(url)) as opened:
        yield opened


@pytest.fixture
def table(database, tmp_path):
    return Table(database, tmp_path)
