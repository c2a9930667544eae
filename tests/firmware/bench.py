"""Fixtures for tests that put readers in front of the running service."""

import itertools
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

from companion.devices import worker
from companion.devices.readers import finder, ports
from tests.firmware.pico import Pico
from tests.firmware.usb import Usb
from tests.support.service import eventually, library, service

# Free Soldiers whose ids are what a reader sends, so that each play adds one to the board.
CUB, IMP, NEWT = "0416C6C2D73881", "040AFF01", "0009351929"
AUTO = '[readers.p1]\nport = "auto"\n[readers.p2]\nport = "auto"\n'


@pytest.fixture(autouse=True)
def usb(tmp_path, monkeypatch):
    bus = Usb(tmp_path, monkeypatch)
    yield bus
    bus.close()


@pytest.fixture
def pico(usb, tmp_path):
    """Makes Picos, not yet plugged in."""
    made, numbers = [], itertools.count(1)

    def make(pod_id=None, **options):
        number = next(numbers)
        made.append(Pico(usb, tmp_path / f"flash{number}", pod_id or f"e66000000000000{number}", **options))
        return made[-1]

    yield make
    for each in made:
        each.unplug()


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(worker, "RETRY_EVERY", 0.05)
    monkeypatch.setattr(finder, "LOOK_EVERY", 0.05)
    monkeypatch.setattr(ports, "LONGEST_WAIT", 0.05)


def reader(path, kind="scanner", seat="p1"):
    return f'[readers.{seat}]\nport = "{path}"\nkind = "{kind}"\n'


@contextmanager
def match(tmp_path, settings, *, resume=False):
    """The service, in P1's Play stage. `heard` lists each (reader, code) that reaches the panel."""
    with service(tmp_path / "data", settings, library(Path(__file__).with_name("cards.csv"))) as table:
        if not resume:
            table.play("new barrenia first=p1", "p1 scan S7")
        table.heard, table.hears, read = [], threading.Event(), table.panel.read

        def listen(seat, code, **options):
            read(seat, code, **options)
            table.heard.append((seat, code))
            table.hears.set()

        table.panel.read = listen
        yield table


def played(table):
    assert table.panel.catch_up(10)
    return sorted(soldier["card"] for soldier in table.state["p1"]["soldiers"])


def expect_played(table, *cards):
    eventually(lambda: len(played(table)) >= len(cards))
    assert played(table) == sorted(cards)


def life(table, seat="p1"):
    assert table.panel.catch_up(10)
    return table.state[seat]["life"]


def fault(table, part="Reader P1"):
    return table.faults.get(part, "")
