import sys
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


class PortableModule(pytest.Module):
    """A test file that is skipped where Python lacks a part that it imports, such as `pty`."""

    def collect(self):
        try:
            return super().collect()
        except self.CollectError as error:
            cause = error.__cause__
            if isinstance(cause, ModuleNotFoundError) and cause.name in sys.stdlib_module_names:
                pytest.skip(f"this system has no {cause.name}", allow_module_level=True)
            raise


def pytest_pycollect_makemodule(module_path, parent):
    return PortableModule.from_parent(parent, path=module_path)


def pytest_configure(config):
    config.addinivalue_line("markers", "linux: needs Linux, and is skipped elsewhere")


def pytest_runtest_setup(item):
    if item.get_closest_marker("linux") and sys.platform != "linux":
        pytest.skip("needs Linux")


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
