"""A real Mosquitto on loopback, which can be killed and started again, and a client that listens to it."""

import getpass
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from paho.mqtt import client as paho

from tests.support.service import eventually


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def mosquitto():
    if found := shutil.which("mosquitto") or shutil.which("mosquitto", path="/usr/sbin:/usr/local/sbin"):
        return found
    return (pytest.fail if os.environ.get("CI") else pytest.skip)("needs mosquitto on PATH")


class Broker:
    def __init__(self, folder, settings="allow_anonymous true"):
        self.port, self._file = free_port(), folder / "test-broker.conf"
        self.url = f"mqtt://127.0.0.1:{self.port}"
        self._file.write_text(
            f"user {getpass.getuser()}\nlog_dest none\nlistener {self.port} 127.0.0.1\n{settings}\n"
        )

    def __enter__(self):
        self.process = subprocess.Popen([mosquitto(), "-c", self._file])
        eventually(self._answers, 30)
        return self

    def _answers(self):
        assert self.process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    start, kill = __enter__, __exit__

    @contextmanager
    def client(self):
        """Its `heard` has every message, as topic and payload."""
        client, ready = paho.Client(paho.CallbackAPIVersion.VERSION2), []
        client.heard = []
        client.on_message = lambda _, __, message: client.heard.append((message.topic, message.payload))
        client.on_subscribe = lambda *_: ready.append(True)
        client.connect("127.0.0.1", self.port)
        client.subscribe("#")
        client.loop_start()
        eventually(lambda: ready, 30)
        try:
            yield client
        finally:
            client.disconnect()
