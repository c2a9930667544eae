import pytest

from companion.devices.readers import ports, survey
from companion.doctor import system
from tests.support.wires import hardware


@pytest.fixture
def wires(monkeypatch):
    with hardware(monkeypatch) as wires:
        yield wires


@pytest.fixture(autouse=True)
def root(monkeypatch, tmp_path):
    """An empty system, so that the doctor sees nothing of the machine that runs the tests."""
    monkeypatch.setattr(system, "ROOT", tmp_path / "root")
    monkeypatch.setattr(ports, "picos", list)
    monkeypatch.setattr(ports, "boards_in_bootsel", list)
    monkeypatch.setattr(survey, "LISTEN_FOR", 0.01)
    return system.ROOT
