"""The simulator: its speed and memory, its bots' strength, and its intervals on real matches."""

import json
import os
import re
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from select import select
from statistics import fmean
from typing import NamedTuple

from companion.games import GAMES
from companion.history.intervals import rate
from companion.simulation import lineup
from companion.simulation.planning import make_plan
from companion.simulation.runs import Run
from companion.simulation.workers import cores
from tests.bench.release import HERE, program_in
from tests.simulation.dealing import starters, wins

MATCHES = 600
SEEDS, MATCHES_A_SEED = 100, 40


class Taken(NamedTuple):
    matches: int
    cpu: float
    seconds: float
    megabytes: float


def simulate(folder, game, matches, jobs=1):
    """Every pairing of the starter decks, from the command's start to its end."""
    decks = [deck.name for deck in starters().decks(GAMES[game]).values()]
    each = matches // (len(decks) * (len(decks) - 1) // 2)
    words = ["simulate", *decks, "--matches", str(each), "--jobs", str(jobs), "--json", "--data", "none"]
    began, peak = time.perf_counter(), None
    with subprocess.Popen(
        [*program_in(HERE), *words], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        # Its own count of its peak starts at ours, so Linux is asked while it still runs.
        while not select([process.stdout], [], [], 0.1)[0]:
            peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text()) or peak
        played = json.load(process.stdout)["matches"]
        used = os.wait4(process.pid, 0)[2]
    return Taken(played, used.ru_utime + used.ru_stime, time.perf_counter() - began, int(peak[1]) / 1024)


def simulator(folder, _):
    alone = {game: simulate(folder, game, MATCHES) for game in GAMES}
    for game, taken in alone.items():
        pace = taken.matches / taken.cpu
        yield f"Simulated {game.title()} matches a CPU second", f"{pace:.1f}", "20", pace >= 20
    one, every = alone["barrenia"], simulate(folder, "barrenia", MATCHES, cores())
    times, wanted = one.seconds / every.seconds, 0.85 * cores()
    result = f"{times:.2f} times as fast, in {every.cpu / one.cpu:.2f} times the CPU"
    yield f"The same Barrenia matches on {cores()} cores", result, f"{wanted:.2f} times", times >= wanted
    few, many = alone["kaiju"], simulate(folder, "kaiju", 5 * MATCHES)
    yield (
        f"Peak memory over {many.matches:,} matches",
        f"{many.megabytes:.1f} MB",
        f"2 MB more than the {few.megabytes:.1f} over {few.matches}",
        many.megabytes <= few.megabytes + 2,
    )


def strength(game, bot, rival, matches):
    with ProcessPoolExecutor() as pool:
        won = sum(pool.map(partial(wins, game, bot, rival), ([each] for each in range(matches // 2))))
    found = rate(won, matches)
    return f"{found.value:.1%} ({found.low:.1%} to {found.high:.1%}) of {matches:,}", found


def bots(*_):
    for game in GAMES:
        result, found = strength(game, "quick", "random", 480)
        yield f"{game.title()}: the default bot against random play", result, "90%", found.value >= 0.9
    for game, matches in (("barrenia", 192), ("kaiju", 384)):
        result, found = strength(game, "searching", "quick", matches)
        yield (
            f"{game.title()}: the searching bot against the default",
            result,
            "clearly over 50%",
            found.low > 0.5,
        )


def _intervals(seed):
    decks = [lineup.named(starters(), name) for name in ("Voltadon", "Moonveil")]
    run = Run(make_plan(starters(), decks, matches=MATCHES_A_SEED, seed=seed))
    run.play(1)
    found = run.results()
    # With ten copies of a card, so few shuffles lack it that a short run can't tell its impact.
    impacts = {("impact", each.deck, each.id): each.impact for each in found.cards if each.copies <= 4}
    return {("wins",): found.decks[0].wins, ("first",): found.first_player} | impacts


def intervals(*_):
    """The mean of all the runs stands for the truth."""
    with ProcessPoolExecutor() as pool:
        runs = list(pool.map(_intervals, range(SEEDS)))
    truth = {key: fmean(run[key].value for run in runs) for key in runs[0]}
    for kind, title in (("wins", "a deck's wins"), ("first", "going first"), ("impact", "a card's impact")):
        held = [
            run[key].low <= truth[key] <= run[key].high for run in runs for key in truth if key[0] == kind
        ]
        result = f"{fmean(held):.1%} of {len(held):,}"
        yield f"Intervals for {title} that hold the truth", result, "90% to 99%", 0.9 <= fmean(held) <= 0.99
