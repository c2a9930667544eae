import pytest

from tests.night.broker import Broker
from tests.support.service import service


@pytest.fixture
def host(tmp_path):
    with service(tmp_path / "host") as running:
        yield running


@pytest.fixture
def broker(tmp_path):
    with Broker(tmp_path) as running:
        yield running
