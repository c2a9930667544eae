"""A PN532 on a USB serial adapter, through a pty into the running service."""

from contextlib import closing

from tests.firmware.bench import CUB, IMP, expect_played, fault, match, played, reader
from tests.firmware.emulator import Chip, OnCable
from tests.support.service import eventually


def test_cards_are_played_once_through_a_loose_wire_and_a_replug(tmp_path, usb):
    chip = Chip(fickle=True)
    adapter = OnCable(chip, usb.plug("ttyUSB0"))
    with match(tmp_path, reader(adapter.cable.path, "pn532")) as table:
        with closing(adapter):
            chip.wait(4)
            chip.place(CUB)
            expect_played(table, CUB)
            chip.wired = False
            eventually(lambda: "PN532 isn't answering" in fault(table))
            chip.wired = True
            eventually(lambda: not fault(table))
        eventually(lambda: "unplugged" in fault(table))
        with closing(OnCable(chip, usb.plug("ttyUSB1"))):
            eventually(lambda: not fault(table))
            assert played(table) == [CUB]
            chip.lift()
            chip.place(CUB, IMP)
            expect_played(table, CUB, CUB, IMP)
