"""`companion`, with a stopwatch on each stretch between a command's arrival and its last phone."""

import atexit
import json
import sys
import time
from itertools import pairwise
from pathlib import Path
from statistics import median

from waitress.channel import HTTPChannel

from companion.cli import main
from companion.dashboard.streams import _Feed
from companion.match.table import Table
from companion.storage.journal import Journal

STRETCHES = ["waitress and Flask", "rules and rows", "the synced commit", "the phones' JSON", "sending"]
runs = []


def mark(owner, name, *, before=False, after=False, first=False):
    real = getattr(owner, name)

    def timed(*args, **options):
        if first:
            runs.append([])
        if before:
            runs[-1].append(time.perf_counter())
        result = real(*args, **options)
        if after:
            runs[-1].append(time.perf_counter())
        return result

    setattr(owner, name, timed)


@atexit.register
def report():
    whole = [[b - a for a, b in pairwise(run)] for run in runs if len(run) == len(STRETCHES) + 1]
    times = (median(stretch) * 1000 for stretch in zip(*whole, strict=True))
    Path("stopwatch.json").write_text(json.dumps(dict(zip(STRETCHES, times, strict=True))))


mark(HTTPChannel, "received", before=True, first=True)
mark(Table, "submit", before=True)
mark(Journal, "remember", after=True)
mark(_Feed, "publish", before=True, after=True)
mark(_Feed, "event", after=True)
sys.exit(main())
