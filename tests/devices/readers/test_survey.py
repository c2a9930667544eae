import errno
import json
from contextlib import closing

import serial

from companion import config
from companion.devices.readers import ports
from companion.devices.readers.survey import survey
from tests.firmware.bench import AUTO, reader
from tests.firmware.emulator import Chip, OnCable


def surveyed(tmp_path, settings):
    (tmp_path / "settings.toml").write_text(f'{settings}[table]\ndevices = "virtual"\n')
    findings = survey(config.load(None, tmp_path), tmp_path)
    assert all(bool(finding.fix) != finding.ok for finding in findings)
    return {finding.part: f"{finding.detail}: {finding.fix or 'OK'}" for finding in findings}


def test_no_pod_is_fine_unless_one_is_remembered(tmp_path):
    (tmp_path / "pods.json").write_text('{"version": 1, "seats": {"p2": "e660"}}')
    found = surveyed(tmp_path, AUTO)
    assert found["Reader P1"].endswith("scanning is optional: OK")
    assert "e660, isn't plugged in" in found["Reader P2"]


def test_every_state_of_a_pico(tmp_path, usb, pico):
    good, unwired, old = pico(), pico(), pico()
    unwired.chip.wired = False
    with (old.flash / "protocol.py").open("a") as file:
        file.write("FIRMWARE = 0\n")
    for board in (good, unwired, old, pico(blank=True)):
        board.plug()
    usb.plug_in_bootsel("1-1.3")
    remembered = json.dumps({"version": 1, "seats": {"p2": good.id}})
    (tmp_path / "pods.json").write_text(remembered)
    with serial.Serial(usb.plug("ttyACM4", (0x2E8A, 0x0005)).path, exclusive=True):
        found = surveyed(tmp_path, AUTO)
    assert found["Reader P2"].startswith(f"pod {good.id}")
    assert found["Reader P2"].endswith("OK")
    assert "PN532 isn't answering" in found["Pico ttyACM1"]
    assert "has firmware 0" in found["Pico ttyACM2"]
    assert "no pod firmware" in found["Pico ttyACM3"]
    assert "another program" in found["Pico ttyACM4"]
    assert "BOOTSEL" in found["Pico on USB 1-1.3"]
    assert (tmp_path / "pods.json").read_text() == remembered


def test_named_readers(tmp_path, usb):
    unasked = usb.plug("ttyACM0", (0x2E8A, 0x0005))
    with closing(OnCable(Chip(), usb.plug("ttyUSB0"))) as adapter:
        settings = reader(adapter.cable.path, "pn532") + reader(usb.plug("ttyUSB1").path, seat="p2")
        found = surveyed(tmp_path, settings + reader(usb.dev / "ttyUSB2", seat="shared"))
    assert found["Reader P1"] == f"a PN532 at {usb.dev}/ttyUSB0: OK"
    assert "9600 baud" in found["Reader P2"]
    assert "nothing is plugged in" in found["Reader SHARED"]
    assert "not used" in found["Pico ttyACM0"]
    assert unasked.receive() == b""


def test_a_scanner_that_sends_only_noise(tmp_path, usb, monkeypatch):
    monkeypatch.setattr("companion.devices.readers.survey.LISTEN_FOR", 0.3)
    scanner, connect = usb.plug("ttyUSB0"), ports.connect
    for sent, said in ((b"\xf8\0x\x80", "check baud and framing"), (b"\2S5\3", ": OK")):
        monkeypatch.setattr(ports, "connect", lambda *how, sent=sent: (connect(*how), scanner.send(sent))[0])
        assert said in surveyed(tmp_path, reader(scanner.path))["Reader P1"]


def test_a_missing_group_is_named(tmp_path, usb, monkeypatch):
    def refuse(*_):
        # Root opens anything, so this is what pyserial raises for anybody else.
        raise serial.SerialException(errno.EACCES, "could not open port")

    monkeypatch.setattr(ports, "connect", refuse)
    assert "dialout group" in surveyed(tmp_path, reader(usb.plug("ttyUSB0").path))["Reader P1"]
