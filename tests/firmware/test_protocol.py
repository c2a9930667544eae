"""The protocol as firmware/README.md promises it, and the pod's end of it on a clock of our own."""

import random
import re
import runpy
import sys
import zlib

import pytest

from companion.devices.readers.firmware import FOLDER, protocol

line = protocol.line


def heard(data):
    return [" ".join(words) for words in protocol.Lines().feed(data)]


@pytest.fixture
def pod(monkeypatch):
    """In session “s1”."""
    monkeypatch.setitem(sys.modules, "protocol", protocol)
    reporter = runpy.run_path(str(FOLDER / "reporter.py"))["Reporter"]("e660")
    greeting = heard(reporter.step(0, line("open", "s1"), "ok"))
    assert greeting == [f"hello 1 e660 {protocol.FIRMWARE} s1", "beat s1 ok"]
    return reporter


def test_the_readmes_lines_are_what_goes_on_the_wire():
    examples = re.findall(r"#([a-z][ \w-]*)\*([0-9a-f]{8})", (FOLDER / "README.md").read_text("utf-8"))
    assert {body.split()[0] for body, _ in examples} == {"hello", "beat", "event", "bye", "open", "ack"}
    for body, checksum in examples:
        assert int(checksum, 16) == zlib.crc32(body.encode())
        assert line(*body.split()) == f"#{body}*{checksum}\r\n".encode()


def test_no_damaged_byte_makes_another_line():
    sound = line("event", 1, "on", "040AFF01")
    for at in range(len(sound) - 2):
        for byte in set(range(256)) - {sound[at]}:
            assert heard(sound[:at] + bytes([byte]) + sound[at + 1 :]) == []


def test_lines_are_found_in_noise_in_bounded_space():
    chance, lines = random.Random(2), protocol.Lines()
    for number in range(300):
        noise = chance.choice([chance.randbytes(chance.randrange(500)), b"x" * 5000, line("ack", 9)[:-4]])
        data, found = noise + line("ack", number), []
        while data:
            size = chance.randrange(1, 200)
            found += lines.feed(data[:size])
            data = data[size:]
            assert len(lines._rest) <= protocol.LONGEST_LINE
        assert found == [["ack", str(number)]]


def test_an_event_is_repeated_until_its_own_acknowledgement(pod):
    pod.report(("on", "AA"))
    pod.report(("off", "AA"))
    assert heard(pod.step(2, b"", "ok")) == ["event 1 on AA"]
    assert heard(pod.step(99, line("ack", 2), "ok")) == []
    assert heard(pod.step(1, line("open", "s1"), "ok"))[-1] == "event 1 on AA"
    assert heard(pod.step(2, line("ack", 1) * 2, "ok")) == ["event 2 off AA"]
    assert heard(pod.step(900, line("ack", 2), "ok")) == []
    assert heard(pod.step(100, b"", "ok")) == ["beat s1 ok"]


def test_the_session_ends_when_nobody_acknowledges(pod):
    pod.report(("down", "next"))
    said = heard(b"".join(pod.step(100, b"", "ok") for _ in range(150)))
    assert said.count("event 1 down next") == 100
    assert said[-1] == "beat - ok"


def test_the_session_ends_when_too_much_is_waiting(pod):
    for _ in range(65):
        pod.report(("down", "next"))
    assert heard(pod.step(2, b"", "ok")) == ["beat - ok"]


def test_what_a_later_version_may_add_is_ignored(pod):
    pod.report(("on", "AA"))
    assert heard(pod.step(2, line("blink", 3) + line("open"), "ok")) == ["event 1 on AA"]
    assert heard(pod.step(200, line("ack", 1, "thanks"), "ok")) == []
