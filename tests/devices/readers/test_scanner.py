"""Serial scanners, through a pty into the running service."""

import random
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from companion.panel import panel
from tests.firmware.bench import IMP, NEWT, expect_played, fault, match, played, reader
from tests.firmware.usb import Cable
from tests.support.service import eventually


@pytest.fixture
def clock(monkeypatch):
    """The panel's, which stands still until it is moved."""
    clock = SimpleNamespace(**vars(time), now=time.monotonic())
    clock.monotonic = lambda: clock.now
    monkeypatch.setattr(panel, "time", clock)
    return clock


@pytest.fixture
def cable():
    with closing(Cable()) as cable:
        yield cable


@pytest.fixture
def table(tmp_path, cable):
    with match(tmp_path, reader(cable.path)) as table:
        cable.opened()
        yield table


def scan(table, cable, data):
    table.hears.clear()
    cable.send(data)
    assert table.hears.wait(10)
    return table.heard[-1]


@pytest.mark.parametrize("every", [0.1, 1.0])
def test_a_resting_card_is_one_play_and_shown_again_is_a_second(clock, cable, table, every):
    for _ in range(round(30 / every)):
        clock.now += every
        scan(table, cable, b"S6\r")
    assert played(table) == ["S6"]
    clock.now += 1.51
    scan(table, cable, b"S6\r")
    assert played(table) == ["S6", "S6"]


def test_one_approach_is_one_play_and_two_cards_are_two(clock, cable, table):
    for code in (b"S6", b"S6", b"S6", b"S7"):
        scan(table, cable, code + b"\r\n")
        clock.now += 0.1
    assert played(table) == ["S6", "S7"]


def test_a_tag_is_one_tag_however_it_is_spelt_and_keeps_its_zeros(clock, cable, table):
    for code in (b"040aff01", b"04:0A:FF:01"):
        scan(table, cable, code + b"\n")
    assert played(table) == [IMP]
    scan(table, cable, b"0009351929\n")
    assert played(table) == [NEWT, IMP]


def test_every_terminator_and_prefix(cable, table):
    for data in (b"S6\r", b"S7\t", b"\x02\x00\x00\x01\x0031]Q1" + IMP.encode(), b"]C0%b\r\n" % NEWT.encode()):
        scan(table, cable, data)
    assert played(table) == [NEWT, IMP, "S6", "S7"]


def test_a_line_in_two_pieces_is_one_code(cable, table):
    cable.send(b"Reed")
    time.sleep(0.03)
    assert scan(table, cable, b" Wren\n") == ("p1", "Reed Wren")


def test_noise_is_dropped(cable, table):
    noise = random.Random(7).randbytes(200_000).translate(None, b"\r\n\t")
    assert scan(table, cable, noise + b"\xff\nS6\n") == ("p1", "S6")
    assert (played(table), len(table.heard), fault(table)) == (["S6"], 1, "")


def test_a_shared_scanner_plays_for_whoever_can(tmp_path, cable):
    with match(tmp_path, reader(cable.path, seat="shared")) as table:
        assert scan(table, cable.opened(), b"S6\n") == ("shared", "S6")
        expect_played(table, "S6")


def test_replugged_under_a_new_name_behind_another_device_it_keeps_its_seat(tmp_path, usb):
    scanner = usb.plug("ttyUSB0")
    with match(tmp_path, reader(scanner.path)) as table:
        scan(table, scanner.opened(), b"S6\n")
        scanner.close()
        eventually(lambda: "unplugged" in fault(table))
        intruder = usb.plug("ttyUSB0", model=(0x0403, 0x6001))
        intruder.send(b"S6\n")
        assert scan(table, usb.plug("ttyUSB1", socket="1-4").opened(), b"S7\n") == ("p1", "S7")
        assert (played(table), fault(table), intruder.unread()) == (["S6", "S7"], "", 3)


def test_twins_with_no_serial_number_are_told_apart_by_their_sockets(tmp_path, usb):
    first, second = usb.plug("ttyUSB0", socket="1-1"), usb.plug("ttyUSB1", socket="1-2")
    usb.plug("ttyUSB2", socket="1-3")  # a third, which is nobody's reader
    with match(tmp_path, reader(first.path) + reader(second.path, seat="p2")) as table:
        first.opened().close()
        second.opened().close()
        eventually(lambda: fault(table) and fault(table, "Reader P2"))
        assert scan(table, usb.plug("ttyUSB0", socket="1-2").opened(), b"S6\n") == ("p2", "S6")
        assert fault(table)
        assert scan(table, usb.plug("ttyUSB1", socket="1-1").opened(), b"S7\n") == ("p1", "S7")


def test_a_link_such_as_by_id_is_trusted_whatever_it_points_to(tmp_path, usb):
    scanner, link = usb.plug("ttyUSB0"), usb.dev / "by-path"
    link.symlink_to("ttyUSB0")
    with match(tmp_path, reader(link)) as table:
        scanner.opened().close()
        eventually(lambda: "unplugged" in fault(table))
        assert scan(table, usb.plug("ttyUSB0", model=(0x0403, 0x6001)).opened(), b"S6\n") == ("p1", "S6")


def test_a_scanner_plugged_in_late_is_taken_up(tmp_path, usb):
    with match(tmp_path, reader(usb.dev / "ttyUSB0")) as table:
        eventually(lambda: "nothing is plugged in" in fault(table))
        scan(table, usb.plug("ttyUSB0").opened(), b"S6\n")
        assert (played(table), fault(table)) == (["S6"], "")


def test_a_card_under_a_continuous_scanner_is_not_played_again_by_a_replug(clock, tmp_path, usb):
    scanner = usb.plug("ttyUSB0")
    with match(tmp_path, reader(scanner.path)) as table:
        scanner.opened().send(b"S6\rS6\r")
        eventually(lambda: len(table.heard) == 2)
        scanner.close()
        clock.now += 60
        scan(table, usb.plug("ttyUSB0").opened(), b"S6\rS6\rS7\r")
        expect_played(table, "S6", "S7")


def test_framed_codes_and_those_that_end_in_nul_are_played(cable, table):
    for data in (b"\x02S6\x03", b"S7\0"):
        scan(table, cable, data)
    assert played(table) == ["S6", "S7"]


def test_noise_pays_nothing_and_the_displays_say_what_to_check(cable, table):
    table.play("new barrenia first=p1")
    unpaid = table.state
    cable.send(b"x\r\xf8\0f\x06\x98\nab\n\xe6")
    eventually(lambda: "check baud and framing" in " ".join(table.panel.scene.value.message))
    assert (table.heard, table.state) == ([], unpaid)
    scan(table, cable, b"Z9\r")
    assert table.panel.catch_up(10)
    assert table.state["p1"]["hand"] == unpaid["p1"]["hand"] - 1
    assert fault(table) == ""


def test_the_repeat_window_is_a_setting(clock, tmp_path, cable):
    with match(tmp_path, reader(cable.path) + "repeat_seconds = 4\n") as table:
        for away in (0, 3, 3):
            clock.now += away
            scan(table, cable.opened() if not away else cable, b"S6\r")
        assert played(table) == ["S6"]
        clock.now += 4.1
        scan(table, cable, b"S6\r")
        assert played(table) == ["S6", "S6"]
