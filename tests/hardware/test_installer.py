"""What can be checked without installing. hardware/trial/run.sh runs the installer itself."""

import re
import shutil
import subprocess

import pytest

from companion import config
from hardware.diagrams.pinmap import HARDWARE

PI = HARDWARE / "pi"
STOCK = b"dtparam=audio=on\n#dtparam=i2c_arm=on\n\n[cm4]\notg_mode=1\n"
BLOCK = b"# BEGIN table-companion\n" + (PI / "config.txt").read_bytes() + b"# END table-companion\n"


def run(*command):
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture
def edited(tmp_path):
    def edit(content, *actions):
        file = tmp_path / "config.txt"
        file.write_bytes(content)
        for action in actions:
            run(PI / "boot-config.sh", action, file).check_returncode()
        assert list(tmp_path.iterdir()) == [file]
        return file.read_bytes()

    return edit


@pytest.mark.parametrize("stock", [STOCK, STOCK.replace(b"\n", b"\r\n"), b"", b"# caf\xe9 \\ %s *\n"])
def test_the_boot_block_is_added_once_and_removed_without_trace(edited, stock):
    assert edited(stock, "add", "add") == stock + BLOCK
    assert edited(stock, "add", "remove", "remove") == stock


def test_the_block_applies_to_every_model_and_starts_on_its_own_line(edited):
    assert b"otg_mode=1\n# BEGIN table-companion\n[all]\n" in edited(STOCK.rstrip(), "add")


def test_an_old_block_is_replaced_where_it_is(edited):
    old = b"# BEGIN table-companion\r\ndtparam=old\r\n# END table-companion\r\n"
    assert edited(STOCK + old + b"mine=1\n", "add") == STOCK + BLOCK + b"mine=1\n"


def test_lines_after_the_block_still_apply_to_every_model_once_it_is_gone(edited):
    assert edited(STOCK + BLOCK + b"mine=1\n", "remove") == STOCK + b"[all]\nmine=1\n"


def test_a_block_with_no_end_is_left_alone(tmp_path):
    file, torn = tmp_path / "config.txt", b"# BEGIN table-companion\nmine=1\n"
    file.write_bytes(torn)
    assert "mend it by hand" in run(PI / "boot-config.sh", "remove", file).stderr
    assert file.read_bytes() == torn


@pytest.mark.parametrize(("system", "refused"), [("armhf", True), ("arm64", False)])
def test_a_32_bit_system_is_refused_before_anything_is_changed(tmp_path, system, refused):
    """No other program is on PATH, and the source is missing, so it can't go on to install."""
    for name, says in (("dpkg", system), ("uname", "aarch64")):
        (tmp_path / name).write_text(f"#!/bin/sh\necho {says}\n")
        (tmp_path / name).chmod(0o755)
    for name in ("dirname", "readlink"):
        (tmp_path / name).symlink_to(shutil.which(name))
    result = run("env", f"PATH={tmp_path}", PI / "install.sh", "--source", tmp_path / "missing")
    assert (result.returncode, result.stdout) == (2, "")
    assert ("Raspberry Pi OS (64-bit)" in result.stderr) == refused


def test_the_unit_looks_where_the_scripts_put_things():
    script = '. "$0"; echo "$PREFIX" "$DATA" "$SETTINGS" "$ACCOUNT" "${DEVICE_GROUPS[@]}"'
    prefix, data, settings, account, *groups = run("bash", "-c", script, PI / "common.sh").stdout.split()
    unit = dict(re.findall(r"(?m)^(\w+)=(.*)", (PI / "table-companion.service").read_text()))
    assert unit["ExecStart"] == f"{prefix}/current/bin/companion serve --data {data} --settings {settings}"
    assert data == f"/var/lib/{unit['StateDirectory']}"
    assert (unit["User"], unit["SupplementaryGroups"].split()) == (account, groups)
    assert f'subject.user === "{account}"' in (PI / "polkit.rules").read_text()
    assert not {"PrivateDevices", "DeviceAllow", "ProtectClock", "ProcSubset"} & set(unit)


@pytest.mark.parametrize("name", ["table-companion.service", "table-companion-hotspot.service"])
def test_systemd_accepts_the_unit(program, tmp_path, name):
    unit = tmp_path / name
    unit.write_text(re.sub(r"ExecStart=\S+", "ExecStart=/bin/true", (PI / name).read_text()))
    verified = run(program("systemd-analyze"), "verify", "--recursive-errors=no", unit)
    assert verified.returncode == 0, verified.stderr


def test_the_service_is_hardened(program):
    unit = PI / "table-companion.service"
    rated = run(program("systemd-analyze"), "security", "--offline=true", "--threshold=30", unit)
    assert rated.returncode == 0, rated.stdout + rated.stderr


def test_shellcheck(program):
    checked = run(program("shellcheck"), "-x", "-P", "SCRIPTDIR", *HARDWARE.rglob("*.sh"))
    assert checked.returncode == 0, checked.stdout


def test_the_nights_block_is_replaced_and_removed_and_spares_the_users_own(tmp_path):
    file, stock = tmp_path / "settings.toml", (PI / "settings.toml").read_text()
    file.write_text(stock)
    for name in ("one", "two"):
        run(PI / "night-settings.sh", file, f'name = "{name}"', "follow = true").check_returncode()
    settings = config.load(file, tmp_path)
    assert (settings.night.name, settings.night.follow, settings.table.devices) == ("two", True, "hardware")
    run(PI / "night-settings.sh", file).check_returncode()
    assert file.read_text() == stock
    file.write_text(own := f'{stock}[night]\nname = "mine"\n')
    assert "of your own" in run(PI / "night-settings.sh", file, 'name = "one"').stderr
    assert file.read_text() == own
