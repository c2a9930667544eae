"""Runs `companion serve` as a process of its own, on loopback."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from tempfile import NamedTemporaryFile

from .service import Client

# .ci/installs names an installed copy here.
PROGRAM = [os.environ["COMPANION"]] if "COMPANION" in os.environ else [sys.executable, "-m", "companion"]


@contextmanager
def served(data, *arguments, program=PROGRAM):
    data.mkdir(exist_ok=True)
    settings = NamedTemporaryFile("w", suffix=".toml")  # noqa: SIM115
    print('[table]\ndevices = "virtual"', file=settings, flush=True)
    call = [
        *program,
        "serve",
        "--host",
        "127.0.0.1",
        "--port",
        "0",
        "--data",
        data,
        "--settings",
        settings.name,
        *arguments,
    ]
    with settings, subprocess.Popen(call, stdout=subprocess.PIPE, encoding="utf-8", cwd=data) as process:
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
