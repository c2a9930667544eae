"""The companion's end of the pod protocol, against lines that today's firmware never sends."""

import re

from companion.devices.readers import link
from companion.devices.readers.firmware import protocol
from tests.firmware.bench import CUB, IMP, expect_played, match, reader
from tests.support.service import eventually

line = protocol.line


def test_stale_repeated_and_unknown_lines_play_nothing(tmp_path, usb, monkeypatch):
    monkeypatch.setattr(link, "GREETING_WITHIN", 30)  # or a slow start would begin a second session
    pod, said = usb.plug("ttyACM0"), bytearray()

    def host_says(pattern):
        return eventually(lambda: said.extend(pod.receive()) or re.search(pattern, bytes(said)))

    with match(tmp_path, reader(pod.path, "pod")) as table:
        session = host_says(rb"#open (\w+)\*")[1].decode()
        stale = line("hello", 1, "e660", 1, "earlier") + line("event", 7, "on", IMP)
        later = line("battery", 90) + line("event", 1, "shake", "hard") + line("event", "x", "on", IMP)
        card = line("event", 2, "on", CUB, "NTAG213")
        pod.send(stale + line("hello", 1, "e660", 9, session, "extra") + later + card + card)
        pod.send(line("event", 3, "off", CUB) + card + line("event", 4, "up", "alt"))
        host_says(rb"#ack 4\*")
        expect_played(table, CUB)
        assert re.findall(rb"#ack (\w+)", said) == [b"1", b"2", b"2", b"3", b"2", b"4"]
        assert table.heard == [("p1", CUB)]
