"""Whole matches, through the rules alone and through `companion replay`, in turns with the release."""

import json
import lzma
import resource
import subprocess
import sys
from pathlib import Path
from statistics import median

from tests.bench.release import HERE, program_in, python_in

PINNED = Path(__file__).parents[1] / "formats/format-1/pinned.json.xz"
ROUNDS = 7


def matches_of(game):
    """The lines of each."""
    every = json.loads(lzma.decompress(PINNED.read_bytes()))["simulated"]
    matches = [[each["new"], *(move[0] for move in each["moves"])] for each in every]
    return [lines for lines in matches if lines[0].startswith(f"new {game}")]


def keeps(ours, released):
    """Whether all that the release says is said alike. An object may gain fields, and a text be reworded."""
    if isinstance(released, dict):
        keys = released.keys() - {"text"}
        return isinstance(ours, dict) and all(key in ours and keeps(ours[key], released[key]) for key in keys)
    if isinstance(released, list):
        return isinstance(ours, list) and len(ours) == len(released) and all(map(keeps, ours, released))
    return ours == released


def row(what, rounds, count, times):
    """Each round has, for our tree and then the release's, the seconds taken and what came out."""
    ours, *released = (
        median(seconds for seconds, _ in tree) / count * 1e6 for tree in zip(*rounds, strict=True)
    )
    if not released:
        return what, f"{ours:.0f} µs a command", "the release is missing", None
    for mine, theirs in zip(rounds[0][0][1], rounds[0][1][1], strict=True):
        if not keeps(mine, theirs):
            sys.exit(f"{what}: the release gives\n{theirs}\nand we give\n{mine}")
    ratio, target = released[0] / ours, f"{times} times " if times else ""
    result = f"{ours:.0f} µs a command: {ratio:.1f} times"
    return what, result, f"{target}the release's {released[0]:.0f} µs", times and ratio >= times


def rules(folder, others):
    script, matches = Path(__file__).with_name("rules_alone.py").read_text(), matches_of("barrenia")
    calls = [python_in(tree, script) for tree in (HERE, others.release) if tree]

    def played(call):
        result = json.loads(subprocess.check_output(call, input=json.dumps(matches).encode(), cwd=folder))
        return result["seconds"], list(map(json.loads, result["moves"]))

    rounds = [list(map(played, calls)) for _ in range(ROUNDS)]
    yield row("The rules alone, on whole Barrenia matches", rounds, sum(map(len, matches)), 5)


def replay(folder, others):
    programs = [program_in(tree) for tree in (HERE, others.release) if tree]

    def run(program, lines):
        (folder / "all.match").write_text("\n".join(lines), encoding="utf-8")
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        with (folder / "out").open("wb") as out:
            call = [*program, "replay", "--json", "--data", "none", "all.match"]
            subprocess.run(call, stdout=out, cwd=folder, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    def less_start_up(program, lines):
        start_up = run(program, lines[:1])
        return run(program, lines) - start_up, list(
            map(json.loads, (folder / "out").read_bytes().splitlines())
        )

    for game, times in (("Barrenia", 3), ("Kaiju", None)):
        lines = [line for match in matches_of(game.lower()) for line in match]
        rounds = [[less_start_up(program, lines) for program in programs] for _ in range(ROUNDS)]
        yield row(f"`companion replay --json` of {game}, less start-up", rounds, len(lines) - 1, times)
