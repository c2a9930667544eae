"""Pods with port = "auto": real firmware, found and seated by the running service."""

import json

from companion.devices.readers import link
from companion.devices.readers.firmware import protocol
from tests.firmware.bench import AUTO, CUB, IMP, expect_played, fault, match
from tests.firmware.usb import PICO
from tests.support.service import eventually


def seats(tmp_path):
    file = tmp_path / "data/pods.json"
    return json.loads(file.read_text())["seats"] if file.exists() else {}


def seat_that_hears(table, pod):
    table.hears.clear()
    pod.ready().chip.place(IMP if pod.chip.tags else CUB)
    assert table.hears.wait(10)
    return table.heard[-1][0]


def test_no_pod_is_no_fault_and_other_devices_are_left_alone(tmp_path, usb, pico):
    printer = usb.plug("ttyACM0", model=(0x2341, 0x0043))
    with match(tmp_path, AUTO) as table:
        assert (table.faults, seats(tmp_path)) == ({}, {})
        assert seat_that_hears(table, pico().plug()) == "p1"
        assert (table.faults, printer.receive()) == ({}, b"")


def test_pods_keep_their_seats_through_replugs_and_restarts_and_write_nothing_more(tmp_path, usb, pico):
    first, second = pico(), pico()
    with match(tmp_path, AUTO) as table:
        first.plug("ttyACM0").ready()
        second.plug("ttyACM1").ready()
        eventually(lambda: seats(tmp_path) == {"p1": first.id, "p2": second.id})
        written = (tmp_path / "data/pods.json").stat()
        first.unplug()
        eventually(lambda: "unplugged" in fault(table))
        usb.plug("ttyACM0")
        first.plug("ttyACM2").ready().chip.place(CUB)
        expect_played(table, CUB)
        assert not table.faults
    first.unplug()
    second.unplug()
    with match(tmp_path, AUTO, resume=True) as table:
        assert seat_that_hears(table, second.plug()) == "p2"
        assert seat_that_hears(table, first.plug()) == "p1"
    assert (tmp_path / "data/pods.json").stat().st_mtime_ns == written.st_mtime_ns


def test_a_new_pod_replaces_a_missing_one_but_a_spare_waits_to_be_replugged(tmp_path, pico):
    first, second, spare = pico(), pico(), pico()
    with match(tmp_path, AUTO) as table:
        first.plug().ready()
        eventually(lambda: seats(tmp_path))
        second.plug().ready()
        spare.plug().chip.wait(10)
        second.unplug()
        eventually(lambda: fault(table, "Reader P2"))
        spare.chip.wait(10)
        assert seats(tmp_path) == {"p1": first.id, "p2": second.id}
        spare.unplug()
        assert seat_that_hears(table, spare.plug("ttyACM9")) == "p2"
        assert (seats(tmp_path), table.faults) == ({"p1": first.id, "p2": spare.id}, {})


def test_two_pods_with_one_id_are_not_mistaken_for_each_other(tmp_path, pico):
    with match(tmp_path, AUTO) as table:
        first = pico("e660").plug().ready()
        eventually(lambda: seats(tmp_path))
        pico("e660").plug("ttyACM5")
        eventually(lambda: "two pods have the id e660" in fault(table, "Pico ttyACM5"))
        assert seat_that_hears(table, first) == "p1"


def test_a_pico_that_is_not_our_pod_gets_no_seat_and_says_why(tmp_path, usb, pico, monkeypatch):
    monkeypatch.setattr(link, "GREETING_WITHIN", 0.3)
    blank, later = pico(blank=True).plug("ttyACM0"), usb.plug("ttyACM1", PICO, "e661", "1-2")
    with match(tmp_path, AUTO) as table:
        eventually(
            lambda: (
                later.offer(protocol.line("hello", 2, "?")) or "protocol 2" in fault(table, "Pico ttyACM1")
            )
        )
        eventually(lambda: "companion flash" in fault(table, "Pico ttyACM0"))
        eventually(lambda: b"#open" in blank.said)
        assert b"Error" not in blank.said  # its REPL took the greeting for a comment
        blank.unplug()
        later.close()
        eventually(lambda: not table.faults)
        assert seats(tmp_path) == {}
