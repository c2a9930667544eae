"""Fuzzes one parser until it fails or the time is up, guided by coverage if atheris is installed."""

import random
import sys
import time
from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from tempfile import gettempdir

try:
    import atheris
except ImportError:
    atheris = None

with atheris.instrument_imports(include=["companion"]) if atheris else nullcontext():
    from companion.devices.readers.firmware import pn532, protocol
    from tests.fuzz.corpus import mutated, seeds
    from tests.fuzz.targets import TARGETS


def guided(target, samples, seconds, folder):
    def mutate(data, most, seed):
        chance = random.Random(seed)
        return mutated(data, samples, chance)[:most] if seed % 2 else atheris.Mutate(data, most)

    # The firmware is loaded by its path, which the import hook doesn't see.
    for function in (protocol.Lines.feed, pn532.Frames.feed, pn532.uids, pn532.Cards.polled):
        atheris.instrument_func(function)
    (corpus := folder / "corpus").mkdir(exist_ok=True)
    for number, sample in enumerate(samples):
        (corpus / f"seed-{number}").write_bytes(sample)
    limits = [f"-max_total_time={seconds}", "-timeout=10", "-rss_limit_mb=1024", "-len_control=0"]
    atheris.Setup(
        [sys.argv[0], str(corpus), f"-artifact_prefix={folder}/", *limits], target, custom_mutator=mutate
    )
    atheris.Fuzz()


def blind(target, samples, seconds, folder):
    print(f"Without atheris, so unguided. The last input is kept in {folder / 'last'}")
    chance, deadline, runs = random.Random(), time.monotonic() + seconds, 0
    while time.monotonic() < deadline:
        data = mutated(chance.choice(samples), samples, chance)
        (folder / "last").write_bytes(data)  # beforehand, since an abort can't be caught
        target(data)
        runs += 1
    print(f"Done {runs} runs")


parser = ArgumentParser(prog="python -m tests.fuzz", description=__doc__)
parser.add_argument("target", choices=TARGETS)
parser.add_argument("--seconds", type=int, default=60)
parser.add_argument(
    "--keep", type=Path, default=Path(gettempdir(), "companion-fuzz"), help="for what it finds"
)
parser.add_argument("--replay", type=Path, metavar="FILE", help="run this one input instead")
arguments = parser.parse_args()
if arguments.replay:
    TARGETS[arguments.target](arguments.replay.read_bytes())
else:
    (kept := arguments.keep / arguments.target).mkdir(parents=True, exist_ok=True)
    (guided if atheris else blind)(
        TARGETS[arguments.target], seeds()[arguments.target], arguments.seconds, kept
    )
