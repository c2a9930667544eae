"""What a table costs while nobody plays: on mock pins, and on the GPIO libraries that a Pi uses."""

import os
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from tests.bench.phones import Ours
from tests.support.process import served

HERE = Path(__file__).parent
SECONDS = 20


def idle(folder, _):
    """With the displays, the buttons, two serial scanners and four phones."""
    yield row("mock pins", folder / "mock")
    libraries, chip = folder / "libraries", folder / "chip.so"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps"]
    try:
        subprocess.run([*pip, "--target", libraries, "lgpio==0.2.2.0", "rpi-lgpio==0.6"], check=True)
        subprocess.run(["cc", "-shared", "-fPIC", "-o", chip, HERE / "chip.c"], check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        yield "Idle, on lgpio", f"left out: {error}", "", None
        return
    environment = [f"LD_PRELOAD={chip}", f"PYTHONPATH={libraries}:{HERE.parents[1]}"]
    program = ["env", *environment, sys.executable, "-m", "tests.bench.pi5"]
    for backend, name in (("gpiozero", "gpiozero and lgpio, as on a Pi"), ("RPi.GPIO", "rpi-lgpio, polled")):
        settings = folder / f"{backend}.toml"
        settings.write_text(f'[table]\ndevices = "hardware"\ngpio = "{backend}"\n')
        yield row(name, folder / backend, "--settings", settings, program=program)


def row(pins, data, *arguments, **options):
    ports = [os.openpty() for _ in range(2)]
    readers = [f"--reader=p{seat}={os.ttyname(port)}" for seat, (_, port) in enumerate(ports, 1)]
    with served(data, *readers, *arguments, **options) as table:
        table.play("new barrenia")

        def used():
            threads = Path(f"/proc/{table.process.pid}/task").iterdir()
            return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9

        with closing(Ours(table, 4)):
            time.sleep(3)
            assert table.get("/ui/live")["faults"] == {}
            before = used()
            time.sleep(SECONDS)
            share = (used() - before) / SECONDS
    return f"Idle, on {pins}", f"{share:.2%} of a core", "1%", share < 0.01
