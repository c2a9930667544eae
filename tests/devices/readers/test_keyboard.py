"""Keyboard-mode scanners: the real evdev reads event records from a pty. Only its ioctls are faked."""

import struct
import sys

import pytest

from companion.devices.readers.survey import survey
from tests.firmware.bench import IMP, NEWT, expect_played, fault, match, played, reader
from tests.firmware.needs import missing
from tests.support.service import eventually

# Linux's numbers for the key positions.
KEYS = {
    **{character: 2 + place for place, character in enumerate("1234567890-=")},
    **{character: 15 + place for place, character in enumerate("\tqwertyuiop[]\n")},
    **{character: 30 + place for place, character in enumerate("asdfghjkl;")},
    **{character: 44 + place for place, character in enumerate("zxcvbnm")},
}
CTRL, SHIFT, CAPS_LOCK = 29, 42, 58


def record(kind, code, value):
    return struct.pack("llHHi", 0, 0, kind, code, value)


def key(code, *values):
    return b"".join(record(1, code, value) + record(0, 0, 0) for value in values)


def typed(text, *, shift=False):
    keys = b"".join(key(KEYS[each], 1, 0) for each in text)
    return key(SHIFT, 1) + keys + key(SHIFT, 0) if shift else keys


@pytest.fixture
def grabs(monkeypatch):
    try:
        from evdev import _input
    except ImportError:
        missing("needs evdev")
    grabs = []
    monkeypatch.setattr(_input, "ioctl_devinfo", lambda _: (3, 1, 1, 1, "Barcode Reader", "usb-1", ""))
    monkeypatch.setattr(_input, "ioctl_EVIOCGVERSION", lambda _: 0x10001)
    monkeypatch.setattr(_input, "ioctl_capabilities", lambda _: {})
    monkeypatch.setattr(_input, "ioctl_EVIOCGEFFECTS", lambda _: 0)
    monkeypatch.setattr(_input, "ioctl_EVIOCGRAB", lambda _, grab: grabs.append(grab))
    return grabs


def test_typed_codes_are_played_whatever_shift_and_caps_lock_do(tmp_path, usb, grabs):
    scanner = usb.plug("event3")
    with match(tmp_path, reader(scanner.path, "keyboard")) as table:
        eventually(lambda: grabs == [1])
        scan_code, held_s = record(4, KEYS["3"], 1), key(KEYS["s"], 1, 2, 2, 0)
        for keys in (
            key(CAPS_LOCK, 1, 0) + scan_code + held_s + typed("6\n"),
            typed("]") + typed("q", shift=True) + typed("1") + typed("s7", shift=True) + typed("\t"),
            typed(IMP.lower() + "\n"),
            typed(";", shift=True).join(map(typed, ["04", "0a", "ff", "01\n"])),
            typed(NEWT),
        ):
            scanner.send(keys)
            # A full pty would cut a record in two, which the kernel never does.
            eventually(lambda: not scanner.unread())
        eventually(lambda: len(table.heard) == 5)
        assert [code for _, code in table.heard] == ["S6", "S7", IMP, "04:0A:FF:01", NEWT]
        assert set(played(table)) == {"S6", "S7", IMP, NEWT}
        assert survey(table.settings, tmp_path)[0].detail == f"“Barcode Reader” at {scanner.path}"


def control(letter):
    return key(CTRL, 1) + typed(letter) + key(CTRL, 0)


def test_ctrl_makes_control_bytes_and_a_code_with_keys_missing_is_dropped(tmp_path, usb, grabs):
    scanner, dropped = usb.plug("event3"), record(0, 3, 0)
    with match(tmp_path, reader(scanner.path, "keyboard")) as table:
        eventually(lambda: grabs)
        # What is left would read as S7, and Ctrl's release is among what was lost.
        spoilt = typed("s") + key(CTRL, 1) + dropped + typed("17\n")
        for keys, heard in (
            (typed("s6") + control("m"), "S6"),
            (control("b") + typed(NEWT) + control("c"), NEWT),
            (spoilt + typed(IMP.lower() + "\n"), IMP),
        ):
            table.heard.clear()
            scanner.send(keys)
            assert eventually(lambda: table.heard) == [("p1", heard)]


def test_a_replug_follows_the_scanner_and_leaves_a_real_keyboard_alone(tmp_path, usb, grabs):
    scanner, link = usb.plug("event3"), usb.dev / "by-id/usb-Barcode_Reader-event-kbd"
    link.parent.mkdir()
    link.symlink_to("../event3")
    with match(tmp_path, reader(scanner.path, "keyboard")) as table:
        eventually(lambda: grabs)
        link.unlink()
        scanner.close()
        keyboard = usb.plug("event3")
        keyboard.send(typed("s7\n"))
        eventually(lambda: "nothing is plugged in" in fault(table))
        usb.plug("event4").send(typed("s6\n"))
        link.symlink_to("../event4")
        expect_played(table, "S6")
        assert (fault(table), keyboard.unread()) == ("", len(typed("s7\n")))


def test_without_evdev_it_says_what_to_install(tmp_path, usb, monkeypatch):
    monkeypatch.setitem(sys.modules, "evdev", None)
    with match(tmp_path, reader(usb.plug("event3").path, "keyboard")) as table:
        eventually(lambda: "install python3-evdev" in fault(table))
