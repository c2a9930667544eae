"""`companion night`, with the system's folders moved into a temporary one and its services left out."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from companion import config
from hardware.diagrams.pinmap import HARDWARE
from tests.night.broker import mosquitto

STAND_INS = """
ACCOUNT=$(id -gn)
need_root() { :; }
need_packages() { :; }
booted() { :; }
chown() { :; }
systemctl() { echo "systemctl $*"; }
"""


class Pi:
    def __init__(self, root):
        self.root, self.settings = root, root / "etc/table-companion/settings.toml"
        self.broker = root / "etc/mosquitto/conf.d/table-companion.conf"
        for script in shutil.copytree(HARDWARE / "pi", root / "pi").glob("*.sh"):
            text = re.sub(r"/(etc|opt|var)/", rf"{root}\g<0>", script.read_text())
            script.write_text(text + STAND_INS * (script.name == "common.sh"))
        for file in (self.settings, self.broker):
            file.parent.mkdir(parents=True)
        shutil.copy(HARDWARE / "pi/settings.toml", self.settings)
        (root / "etc/hostname").write_text("shop\n")

    def night(self, *words, typed=""):
        command = [self.root / "pi/night.sh", *words]
        return subprocess.run(command, input=typed, capture_output=True, text=True)

    @property
    def link(self):
        night = config.load(self.settings, self.root).night
        return (
            night.name,
            night.mqtt,
            night.gather,
            night.follow,
            Path(night.password_file).read_text().strip(),
        )


@pytest.fixture
def pi(tmp_path):
    mosquitto()
    return Pi(tmp_path)


def test_hosting_again_keeps_the_name_and_the_password(pi):
    told = pi.night("host", "counter").stdout
    link = (
        "counter",
        "mqtt://companion@127.0.0.1:1883",
        True,
        False,
        re.search(r"password is (\w+)", told)[1],
    )
    assert (pi.link, "join shop.local" in told) == (link, True)
    assert "allow_anonymous false" in pi.broker.read_text()
    pi.night("host").check_returncode()
    assert pi.link == link


def test_a_host_that_joins_another_or_leaves_closes_its_broker(pi):
    stock = pi.settings.read_text()
    pi.night("host").check_returncode()
    assert pi.link[0] == "host"
    assert "try-restart mosquitto" in pi.night("join", "bar.local:1884", "sofa", typed="s3cret\n").stdout
    assert pi.link == ("sofa", "mqtt://companion@bar.local:1884", False, True, "s3cret")
    assert not pi.broker.exists()
    for action in ("host", "leave"):
        pi.night(action).check_returncode()
    assert (pi.settings.read_text(), pi.broker.exists()) == (stock, False)
    assert list(pi.settings.parent.iterdir()) == [pi.settings]


def test_a_refusal_opens_no_broker(pi):
    pi.settings.write_text('[night]\nname = "mine"\n')
    assert "of your own" in pi.night("host").stderr
    assert not pi.broker.exists()
