"""Shutting down, against a stand-in for systemctl. The real one is never on the PATH."""

import pytest

from companion.devices import power


@pytest.fixture(autouse=True)
def systemctl(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    def stand_in(script, mode=0o755):
        path = tmp_path / "systemctl"
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(mode)

    return stand_in


def test_it_asks_for_a_power_off_without_a_password_prompt(systemctl, tmp_path):
    systemctl('echo "$@" > "$0.asked"; echo "a warning" >&2')
    assert power.shut_down() == ""
    assert (tmp_path / "systemctl.asked").read_text() == "--no-ask-password poweroff\n"


@pytest.mark.parametrize(
    ("complaint", "reason"),
    [
        ("Call to PowerOff failed: Interactive authentication required.", "not allowed; run the installer"),
        ("Call to PowerOff failed: Access denied", "not allowed; run the installer"),
        (r"\nOperation inhibited by apt.\nPlease retry.", "Operation inhibited by apt."),
        (r"bad \377 byte", "bad \ufffd byte"),
        ("", "systemctl failed (3)"),
    ],
)
def test_a_refusal_is_one_line(systemctl, complaint, reason):
    systemctl(f"printf '{complaint}' >&2; exit 3")
    assert power.shut_down() == reason


def test_no_systemctl():
    assert power.shut_down() == "systemctl isn't installed"


def test_a_systemctl_that_cannot_be_run(systemctl):
    systemctl("exit 0", mode=0o644)
    assert power.shut_down() == "systemctl can't be run (Permission denied)"


def test_it_gives_up_on_a_system_that_hangs(systemctl, monkeypatch):
    systemctl("exec /bin/sleep 30")
    monkeypatch.setattr(power, "PATIENCE", 0.1)
    assert power.shut_down() == "the system didn't answer"
