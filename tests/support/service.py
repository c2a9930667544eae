"""Runs the whole service inside the test's process, on loopback, and talks to it as a script would."""

import itertools
import json
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from companion import app, config
from companion.library.library import Library
from companion.library.sheets import read_sheet

SCENARIOS = Path(__file__).parents[1] / "scenarios"
CODE = "TEST42"
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def library(*sheets, folder=None):
    return Library([read_sheet(SCENARIOS / name) for name in sheets or ("barrenia.csv", "kaiju.csv")], folder)


def eventually(check, timeout=10):
    """Wait until `check()` is true, and give its value."""
    deadline = time.monotonic() + timeout
    while not (value := check()):
        assert time.monotonic() < deadline, f"still {value!r} after {timeout} s"
        time.sleep(0.01)
    return value


def settled(read, quiet=0.4):
    """Wait until `read()` has stayed the same for `quiet` seconds, and give its value."""

    def still():
        before = read()
        time.sleep(quiet)
        return read() == before and [before]

    return eventually(still)[0]


class Client:
    def __init__(self, address, code=CODE):
        self.url, self.code = f"http://{address}", code

    def open(self, path, body=None, *, joined=True, **headers):
        headers = ({"Authorization": f"Bearer {self.code}"} if joined else {}) | headers
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        try:
            return _DIRECT.open(urllib.request.Request(self.url + path, data, headers), timeout=10)
        except urllib.error.HTTPError as error:
            return error

    def play(self, *commands):
        for command in commands:
            with self.open("/api/commands", {"command": command}) as response:
                answer = json.load(response)
            assert answer["ok"], f"{command}: {answer}"
        return answer["state"]

    def get(self, path, body=None):
        """JSON, or else bytes. With a body, it is a POST."""
        with self.open(path, body) as response:
            content = response.read()
            assert response.status == 200, content
            return (
                json.loads(content) if response.headers.get_content_type() == "application/json" else content
            )

    def now(self):
        return self.get("/api/state")

    @property
    def state(self):
        return self.now()["state"]


class Service(Client):
    def __init__(self, services):
        super().__init__(*services.invitation())
        self.services, self.settings = services, services.settings
        self.table = services.table
        self.panel = services.panel
        self.virtual = services.virtual

    @property
    def faults(self):
        return self.table.faults.value


@contextmanager
def service(data, settings="", cards=None, port=0, code=CODE, hasty=False):
    """`settings` is the text of the user's settings file. Unless `hasty`, no press is taken for a double."""
    data.mkdir(parents=True, exist_ok=True)
    # Said outright, so that a test run on a Pi never reaches its real pins and ports.
    if "devices" not in settings:
        virtual = '[table]\ndevices = "virtual"\n'
        settings = (
            settings.replace("[table]\n", virtual) if "[table]" in settings else f"{settings}\n{virtual}"
        )
    (data / "settings.toml").write_text(settings, encoding="utf-8")
    loaded = config.load(None, data, host="127.0.0.1", port=port)
    with app.assembled(loaded, data, cards or library(folder=data), code) as running:
        if not hasty:
            running.services.presses.clock = itertools.count().__next__
        yield Service(running.services)
