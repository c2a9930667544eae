"""Measures speed and memory on loopback, on Linux, and prints a table. It asserts no timing."""

import os
import platform
import subprocess
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from tests.bench import release
from tests.bench.measures import ALL


def install_rival(folder):
    call = [
        "npm",
        "install",
        "--silent",
        "--no-save",
        "--ignore-scripts",
        "--prefix",
        folder,
        "boardgame.io@0.50.2",
    ]
    try:
        subprocess.run(call, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"boardgame.io is left out: {error}\n")
        return None
    return folder / "node_modules"


parser = ArgumentParser(prog="python -m tests.bench", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(ALL)}; default: all")
parser.add_argument("--dir", type=Path, default=Path(), help="on the disk to measure; it needs 3 GB free")
parser.add_argument("--no-rival", action="store_true", help="don't install boardgame.io with npm")
arguments = parser.parse_args()
if unknown := set(arguments.names) - set(ALL):
    parser.error(f"there is no measure {min(unknown)}")
names = arguments.names or list(ALL)
with TemporaryDirectory(prefix=".bench-", dir=arguments.dir.absolute()) as scratch:
    modules = install_rival(Path(scratch)) if "fan_out" in names and not arguments.no_rival else None
    others = SimpleNamespace(modules=modules, release=release.unpack(Path(scratch) / "release"))
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Measure | Result | Target | Met |\n|---|---|---|---|")
    for name in names:
        with TemporaryDirectory(dir=scratch) as folder:
            for *cells, met in ALL[name](Path(folder), others):
                print(
                    "|", " | ".join([*cells, {True: "yes", False: "**no**", None: ""}[met]]), "|", flush=True
                )
