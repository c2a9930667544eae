"""The emulator is held to account by two drivers that we didn't write, and by frames from a third."""

import subprocess
from contextlib import closing

import pytest
import serial

from tests.firmware.emulator import ACK, Chip, OnCable
from tests.firmware.needs import missing, program
from tests.firmware.usb import Cable

UID = "0416C6C2D73881"
WAKE = b"\x55\x55" + bytes(14)
SAM = bytes.fromhex("00 00 FF 05 FB D4 14 01 00 00 17 00")
RETRIES = bytes.fromhex("00 00 FF 06 FA D4 32 05 00 01 02 F2 00")
FIELD_OFF = bytes.fromhex("00 00 FF 04 FC D4 32 01 00 F9 00")
POLL = bytes.fromhex("00 00 FF 04 FC D4 4A 01 00 E1 00")
NONE = ACK + bytes.fromhex("00 00 FF 03 FD D5 4B 00 E0 00")
FOUND = ACK + bytes.fromhex("00 00 FF 0F F1 D5 4B 01 01 00 44 00 07 04 16 C6 C2 D7 38 81 61 00")


@pytest.fixture
def wired():
    with closing(OnCable(Chip(), Cable())) as wired:
        wired.chip.place(UID)
        yield wired


def test_libnfc_lists_the_tag(wired):
    only_ours = {"LIBNFC_AUTO_SCAN": "false", "LIBNFC_DEVICE": f"pn532_uart:{wired.cable.path}"}
    command = [program("nfc-list"), "-t", "1"]
    # libnfc allows the chip a third of a second, which a busy machine can miss.
    runs = (
        subprocess.run(command, env=only_ours, capture_output=True, text=True, timeout=30) for _ in range(3)
    )
    assert any("04  16  c6  c2  d7  38  81" in run.stdout and not run.stderr for run in runs)


def test_adafruits_driver_reads_the_tag_and_then_misses_it(wired):
    try:
        from adafruit_pn532.uart import PN532_UART
    except ImportError:
        missing("needs adafruit-circuitpython-pn532")
    with serial.Serial(wired.cable.path, 115200, timeout=0.1) as port:
        driver = PN532_UART(port)
        assert driver.firmware_version == (0x32, 1, 6, 7)
        assert driver.read_passive_target(timeout=5) == bytes.fromhex(UID)
        assert driver.read_passive_target(timeout=0.2) is None


def test_a_resting_tag_answers_every_second_poll_unless_the_field_is_dropped():
    chip = Chip()
    chip.place(UID)
    assert chip.hear(WAKE + SAM) == ACK + bytes.fromhex("00 00 FF 02 FE D5 15 16 00")
    chip.hear(RETRIES)
    assert [chip.hear(POLL) for _ in range(4)] == [FOUND, NONE, FOUND, NONE]
    assert all(chip.hear(FIELD_OFF + POLL).endswith(FOUND) for _ in range(4))


def test_it_sleeps_until_woken_and_polls_for_ever_by_default():
    chip = Chip()
    assert chip.hear(SAM) == b""
    chip.hear(WAKE + SAM)
    assert chip.hear(POLL) == ACK
    assert chip.hear(RETRIES) == b""
    assert chip.hear(ACK + RETRIES + POLL).endswith(NONE)
