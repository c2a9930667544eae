"""The doctor without a terminal: it asks nothing, names each fault with its cure, and exits."""

import os
import sys
from types import SimpleNamespace

import gpiozero
import pytest

from companion import config, doctor
from companion.doctor import installation, system
from tests.support.service import service
from tests.support.wires import HARDWARE

VIRTUAL = '[table]\ndevices = "virtual"\n'


@pytest.fixture
def examine(tmp_path, capsys):
    def examine(settings):
        (tmp_path / "mine.toml").write_text(settings)
        status = doctor.run(tmp_path / "mine.toml", tmp_path / "data")
        said = capsys.readouterr().out
        assert status == ("FAULT" in said) == ("Nothing is wrong" not in said)
        assert "? " not in said
        return said

    return examine


@pytest.fixture
def port():
    master, slave = os.openpty()
    yield os.ttyname(slave)
    os.close(master)
    os.close(slave)


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def test_a_laptop_is_in_good_health_and_is_left_as_it_was(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(config, "BOARD_MODEL", tmp_path / "none")
    assert doctor.run(None, tmp_path / "data") == 0
    assert "virtual, as this isn't a Raspberry Pi" in capsys.readouterr().out
    assert not list(tmp_path.iterdir())


def test_a_pi_set_to_virtual_is_told_so(examine, tmp_path, monkeypatch):
    write(tmp_path / "model", b"Raspberry Pi 5 Model B\0")
    monkeypatch.setattr(config, "BOARD_MODEL", tmp_path / "model")
    assert "buttons and displays are NOT used" in examine(VIRTUAL)


@pytest.mark.parametrize("backend", ["gpiozero", "RPi.GPIO"])
def test_a_sound_box_has_every_device_named_and_given_back(examine, wires, backend):
    wires.fit("spi0", 0)
    stage = '[displays.stage]\nenabled = true\ninterface = "spi"\nbus = 0\n'
    said = examine(f'{HARDWARE}gpio = "{backend}"\n[buzzer]\nenabled = true\n{stage}')
    assert "Nothing is wrong" in said
    assert (said.count("ok    Button"), said.count("ok    Display"), said.count("ok    Buzzer")) == (8, 3, 1)
    assert not wires.opened
    assert not wires.gpio.claimed


def move(wires, to):
    wires.modules[to] = wires.modules.pop((3, 0x3C))


@pytest.mark.parametrize(
    ("harm", "part", "fix"),
    [
        (lambda wires: wires.buses.remove(1), "Display P1", "dtparam=i2c_arm=on,i2c_baudrate=400000"),
        (lambda wires: wires.buses.remove(3), "Display P2", "dtoverlay=i2c-gpio,bus=3,"),
        (lambda wires: wires.forbidden.add(1), "Display P1", "sudo usermod -aG i2c "),
        (lambda wires: wires.unplug(1, 0x3C), "Display P1", "check its wires"),
        (
            lambda wires: move(wires, (3, 0x3D)),
            "Display P2",
            "bus = 3 and address = 0x3D under [displays.p2]",
        ),
        (lambda wires: move(wires, (1, 0x3D)), "Display P2", "bus = 1 and address = 0x3D"),
        (lambda wires: wires.fit(1, 0x3C, "sh1106"), "Display P1", 'set driver = "sh1106"'),
        (lambda wires: wires.hold(17), "Button end", "two diagonal ones"),
        (lambda wires: gpiozero.InputDevice(26), "Button undo", "choose another pin"),
    ],
)
def test_one_fault_is_named_alone_with_its_cure(examine, wires, harm, part, fix):
    _kept = harm(wires)
    said = examine(HARDWARE)
    assert f"To fix: {part}.\n" in said
    assert fix in said


@pytest.mark.parametrize(("bus", "fix"), [(0, "dtparam=spi=on"), (1, "set bus = 0")])
def test_an_spi_bus_that_is_off_is_named(examine, wires, bus, fix):
    assert fix in examine(f'{HARDWARE}[displays.p1]\ninterface = "spi"\nbus = {bus}\n')


def test_a_slow_bus_gets_advice_but_is_no_fault(examine, wires, root):
    write(root / "sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", (100_000).to_bytes(4))
    said = examine(HARDWARE)
    assert "at 100 kHz" in said
    assert "i2c_baudrate=400000" in said
    assert "Nothing is wrong" in said


def test_missing_pins_are_put_down_to_the_library_or_to_the_group(examine, wires, root):
    sys.modules["RPi.GPIO"] = None
    settings = f'{HARDWARE}gpio = "RPi.GPIO"\n'
    assert "install python3-rpi-lgpio" in examine(settings)
    # A dangling link is out of reach even for root, who may be running this.
    (root / "dev").mkdir(parents=True)
    (root / "dev/gpiochip0").symlink_to(root / "nowhere")
    assert "sudo usermod -aG gpio " in examine(settings)


def test_a_group_joined_since_logging_in_needs_only_a_new_login(examine, wires, monkeypatch):
    monkeypatch.setattr(system.pwd, "getpwuid", lambda _: SimpleNamespace(pw_name="ada"))
    monkeypatch.setattr(system.grp, "getgrnam", lambda _: SimpleNamespace(gr_gid=-5, gr_mem=["ada"]))
    wires.forbidden.add(1)
    said = examine(HARDWARE)
    assert "log out and in again: ada joined the i2c group" in said
    assert "usermod" not in said


def test_the_serial_console_is_a_fault_only_where_it_is_in_the_way(examine, wires, root, port):
    reader = f'{VIRTUAL}[readers.p1]\nport = "{port}"\n'
    write(root / "proc/cmdline", b"console=ttyS0,115200 console=tty1 rootwait\n")
    assert "Nothing is wrong" in examine(reader)
    assert "Nothing is wrong" in examine(HARDWARE)
    assert "console is on, and uses GPIO 14" in examine(f"{HARDWARE}[buttons]\nalt = 14\n")
    write(root / "proc/cmdline", f"console={port.removeprefix('/dev/')},115200 console=tty1\n".encode())
    said = examine(reader)
    assert "To fix: Reader P1." in said
    assert "do_serial_cons 1" in said


def test_a_header_port_that_is_switched_off_is_named(tmp_path):
    (tmp_path / "settings.toml").write_text('[readers.p1]\nport = "/dev/serial0"\n')
    (finding,) = system.serial_console(config.load(None, tmp_path))
    assert "do_serial_hw 0" in finding.fix


def test_a_missing_reader_and_a_pod_without_firmware_are_reported(examine, tmp_path, port):
    pod = f'[readers.p2]\nport = "{port}"\nkind = "pod"\n'
    said = examine(f'{VIRTUAL}[readers.p1]\nport = "{tmp_path}/none"\n{pod}')
    assert "To fix: Reader P1, Reader P2." in said
    assert "plug the reader in" in said
    assert "companion flash" in said


@pytest.mark.parametrize(
    ("settings", "fault"),
    [("[table", "isn't valid TOML"), ("[buttons]\nnext = 5\n", "both use pin 5"), ("[tabel]\n", "tabel")],
)
def test_bad_settings_are_named(examine, settings, fault):
    said = examine(settings)
    assert fault in said
    assert "To fix: Settings." in said


def test_a_data_folder_that_cannot_serve_is_named(examine, tmp_path, monkeypatch):
    monkeypatch.setattr(installation, "LEAST_FREE", 10**18)
    assert "make room" in examine(VIRTUAL)
    (tmp_path / "data").touch()
    assert "isn't a folder" in examine(VIRTUAL)


def test_a_library_that_is_missing_is_named(examine, monkeypatch):
    monkeypatch.delitem(sys.modules, "companion.app")
    monkeypatch.setitem(sys.modules, "segno", None)
    assert "segno" in examine(VIRTUAL)


def test_the_devices_of_a_running_table_are_left_alone(examine, wires, tmp_path):
    with service(tmp_path / "data"):
        assert "Nothing is wrong" in examine(VIRTUAL)
        assert "stop the “companion serve”" in examine(HARDWARE)
        assert wires.sent(1, 0x3C) == 0
    assert "Nothing is wrong" in examine(HARDWARE)


def test_the_installed_service_is_noticed_though_its_data_is_elsewhere(examine, wires, root):
    (root / "sys/fs/cgroup/system.slice/table-companion.service").mkdir(parents=True)
    assert "sudo systemctl stop table-companion" in examine(HARDWARE)
    assert wires.sent(1, 0x3C) == 0
