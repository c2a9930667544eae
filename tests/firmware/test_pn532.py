"""The PN532 driver against the emulator, on a clock of our own."""

import random

import pytest

from companion.devices.readers.firmware import pn532
from tests.firmware.bench import CUB, IMP
from tests.firmware.emulator import Chip, Tag


class Bench:
    def __init__(self, chip):
        self.chip, self.driver, self._answer = chip, pn532.Pn532(), b""

    def run(self, milliseconds):
        events = []
        for _ in range(milliseconds // 2):
            # At 115200 baud an answer arrives in pieces.
            piece, self._answer = self._answer[:23], self._answer[23:]
            sent, changes = self.driver.step(2, piece)
            self._answer += self.chip.hear(sent) if sent else b""
            events += changes
        return events


@pytest.fixture(params=["misses unless the field drops", "misses anyway"])
def bench(request):
    bench = Bench(Chip(fickle=request.param == "misses anyway"))
    assert (bench.run(300), bench.driver.status) == ([], "ok")
    return bench


def test_frames_are_those_that_other_drivers_send():
    assert pn532.frame(b"\x02") == bytes.fromhex("00 00 FF 02 FE D4 02 2A 00")
    assert pn532.frame(b"\x4a\x01\x00") == bytes.fromhex("00 00 FF 04 FC D4 4A 01 00 E1 00")


def test_a_card_arrives_once_in_thirty_seconds_and_leaves_once(bench):
    bench.chip.place(CUB)
    assert bench.run(70) == [("on", CUB)]
    assert bench.run(30_000) == []
    bench.chip.place()
    assert bench.run(450) == [("off", CUB)]


def test_a_wobbly_approach_is_one_arrival(bench):
    events = []
    for tags, milliseconds in [([CUB], 60), ([], 180), ([CUB], 60), ([], 60), ([CUB], 500)]:
        bench.chip.place(*tags)
        events += bench.run(milliseconds)
    assert events == [("on", CUB)]


def test_every_size_of_tag_is_read_but_not_a_phone(bench):
    long = "0102030405060708090A"
    bench.chip.place(Tag(long, sak=0x20, ats=bytes.fromhex("06 75 77 81 02 80")), IMP)
    assert bench.run(200) == [("on", long), ("on", IMP)]
    bench.chip.place(Tag("08A1B2C3", sak=0x20, ats=b"\x01"), CUB)
    assert bench.run(200) == [("on", CUB)]


def test_a_card_that_was_there_before_the_reader_worked_is_not_an_arrival(bench):
    bench.chip.wired = False
    assert (bench.run(1500), bench.driver.status) == ([], "mute")
    bench.chip.place(CUB)
    bench.chip.wired = True
    assert (bench.run(1000), bench.driver.status) == ([], "ok")


def test_a_card_shown_during_a_hiccup_is_not_lost(bench):
    bench.chip.jam()
    bench.chip.place(CUB)
    assert (bench.run(700), bench.driver.status) == ([("on", CUB)], "ok")


def test_a_noisy_wire_invents_no_card_and_lifts_none(bench):
    chance = random.Random(3)

    def garble(answer):
        at = chance.randrange(len(answer))
        damaged = answer[:at] + bytes([answer[at] ^ 1 << chance.randrange(8)]) + answer[at + 1 :]
        return chance.choices([answer, chance.randbytes(20) + answer, damaged, answer[:at]], [9, 9, 1, 1])[0]

    bench.chip.place(CUB)
    assert bench.run(100) == [("on", CUB)]
    bench.chip.garble, polls = garble, bench.chip.polls
    assert bench.run(20_000) == []
    assert bench.chip.polls > polls + 100


def test_any_bytes_are_parsed_in_bounded_space():
    chance, frames = random.Random(5), pn532.Frames()
    for _ in range(5000):
        data = bytes(chance.choices([0, 0, 1, 2, 4, 7, 0x20, 0xFE, 0xFF], k=chance.randrange(40)))
        frames.feed(data)
        assert len(frames._rest) <= 260
        assert all(len(uid) in (8, 14, 20) for uid in pn532.uids(data))
