import pytest

from companion.simulation import workers
from tests.support.service import CODE, library, service


@pytest.fixture(autouse=True)
def _simulating_at_full_speed(monkeypatch):
    """With every core busy testing, the lowest priority would get no time."""
    monkeypatch.setattr(workers, "LOWEST_PRIORITY", 0)


@pytest.fixture
def table(tmp_path):
    with service(tmp_path, cards=library("barrenia-effects.csv", "kaiju.csv", folder=tmp_path)) as running:
        yield running


@pytest.fixture
def phone(table, open_page):
    return open_page(f"{table.url}/#{CODE}")


@pytest.fixture
def other(table, open_page):
    """A second phone, the smallest that we support."""
    return open_page(f"{table.url}/#{CODE}", width=320, height=568)
