import time

import pytest

from tests.firmware.bench import fault, match, reader
from tests.support.service import eventually


@pytest.fixture
def quick_retries():
    """None here: these are the timings that ship."""


def test_plugging_back_mends_within_two_seconds(tmp_path, usb, pico):
    pod, scanners = pico(), [usb.plug("ttyUSB0")]

    def time_to_mend(table):
        pod.ready().unplug()
        scanners.pop().opened().close()
        eventually(lambda: fault(table) and fault(table, "Reader P2"))
        began = time.monotonic()
        pod.plug()
        scanners.append(usb.plug("ttyUSB1"))
        eventually(lambda: not table.faults)
        return time.monotonic() - began

    with match(tmp_path, '[readers.p1]\nport = "auto"\n' + reader(scanners[0].path, seat="p2")) as table:
        pod.plug()
        # A busy machine can make any one try slow, but can't make a slow reader quick.
        assert any(time_to_mend(table) < 2 for _ in range(3))
