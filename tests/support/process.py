"""Runs `companion serve` as a process of its own, on loopback."""

import re
import subprocess
import sys
from contextlib import contextmanager

from .service import Client


@contextmanager
def served(data, *arguments, program=(sys.executable, "-m", "companion")):
    data.mkdir(exist_ok=True)
    (data / "settings.toml").write_text('[table]\ndevices = "virtual"\n')
    call = [*program, "serve", "--host", "127.0.0.1", "--port", "0", "--data", data, *arguments]
    with subprocess.Popen(call, stdout=subprocess.PIPE, encoding="utf-8", cwd=data) as process:
        try:
            greeting = ""
            while "Matches:" not in greeting:
                line = process.stdout.readline()
                assert line, f"it stopped after saying: {greeting}"
                greeting += line
            client = Client(*re.search(r"http://(\S+)/#(\S+)", greeting).groups())
            client.process, client.greeting = process, greeting
            yield client
        finally:
            process.kill()
