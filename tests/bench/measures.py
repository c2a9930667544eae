"""The measurements. Each yields rows of: what, ours, what it is held against, and whether it is within."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
import timeit
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from statistics import median

import pytest

from tests.bench import stock
from tests.bench.card_text import card_text
from tests.bench.idle import idle
from tests.bench.night import many_boxes, many_tables
from tests.bench.phones import Ours, Theirs, connect
from tests.bench.release import HERE, program_in
from tests.bench.replays import replay, rules
from tests.bench.simulator import bots, intervals, simulator
from tests.bench.uploads import megabytes, uploads
from tests.support.process import served
from tests.support.service import CODE, Client, eventually, service
from tests.support.wires import HARDWARE, hardware

NEW = 'new barrenia first=p1 p1.deck="Mad Dunes" p2.deck="Hive Union"'
PAUSE = 0.02  # between moves, so that each finds the server at rest
BARE_FLASK = """
import sys, flask, waitress
app = flask.Flask("bare")
app.get("/api/state")(lambda: {})
waitress.serve(app, host="127.0.0.1", port=int(sys.argv[1]))
"""


@contextmanager
def rival(modules):
    if not modules:
        yield None
        return
    call, environment = (
        ["node", Path(__file__).with_name("rival.js")],
        {**os.environ, "NODE_PATH": str(modules)},
    )
    with subprocess.Popen(
        call, stdout=subprocess.PIPE, text=True, env={**environment, "NODE_ENV": "production"}
    ) as process:
        try:
            process.port = int(next(line for line in process.stdout if line.startswith("port")).split()[1])
            yield process
        finally:
            process.kill()


def in_turns(audiences, moves):
    """The median for each. They take turns, so that a busy moment costs them all alike."""
    times = [[] for _ in audiences]
    for _ in range(moves):
        for audience, taken in zip(audiences, times, strict=True):
            taken.append(audience.time_a_move())
            time.sleep(PAUSE)
    return [median(taken[moves // 5 :]) for taken in times]


def fan_out(folder, others):
    with ExitStack() as stack:
        trees = {"ours": HERE, "released": others.release}
        tables = [
            stack.enter_context(served(folder / name, program=program_in(tree)))
            for name, tree in trees.items()
            if tree
        ]
        other = stack.enter_context(rival(others.modules))
        for count in (4, 20):
            for path in ("/api/events", "/ui/events"):
                for table in tables:
                    table.play(NEW)
                audiences = [Ours(table, count, path) for table in tables]
                audiences += [Theirs(other.port, count)] if other else []
                times = in_turns(audiences, 250)
                memory = megabytes(tables[0].process), other and megabytes(other)
                for audience in audiences:
                    audience.close()
                yield (
                    f"Command to the last of {count} phones on `{path}`",
                    f"{times[0]:.2f} ms" + (f" (the release {times[1]:.2f})" if others.release else ""),
                    f"boardgame.io {times[-1]:.2f} ms" if other else "boardgame.io not installed",
                    other and times[0] <= times[-1],
                )
    against = f"boardgame.io {memory[1]:.0f} MB" if other else "75 MB"
    yield "Resident memory with 20 phones", f"{memory[0]:.0f} MB", against, memory[0] <= (memory[1] or 75)


def profile(folder, _):
    with served(folder, program=[sys.executable, Path(__file__).with_name("stopwatch.py")]) as table:
        table.play(NEW)
        with closing(Ours(table, 20)) as audience:
            in_turns([audience], 250)
        table.process.terminate()
        table.process.wait()
    for stretch, taken in json.loads((folder / "stopwatch.json").read_text()).items():
        yield f"Of a command to 20 phones: {stretch}", f"{taken:.2f} ms", "", None


def press(folder, _):
    """The bus is slowed to 400 kHz: nine clocks a byte, and an address byte for each write."""
    with pytest.MonkeyPatch.context() as patch, hardware(patch) as wires, service(folder, HARDWARE) as table:
        table.play("new barrenia first=p1 start_life=10")
        display, pin, times = wires.modules[1, 0x3C], wires.pin(table.settings.buttons["p1_minus"]), []
        last = {"bytes": 0, "at": 0}

        def wire():
            total = display.sent + display.writes
            time.sleep((total - last["bytes"]) * 9 / 400_000)
            last.update(bytes=total, at=time.perf_counter())

        time.sleep(1)
        last["bytes"], display.after_write = display.sent + display.writes, wire
        for number in range(90):
            if number % 9 == 0:
                table.play(f"p1 life +{10 - table.state['p1']['life']}")
                time.sleep(0.3)
            began = time.perf_counter()
            pin.drive_low()
            time.sleep(0.06)
            pin.drive_high()
            eventually(lambda began=began: last["at"] > began)
            time.sleep(0.04)
            times.append((last["at"] - began) * 1000)
    ours = median(times)
    yield (
        "A press of − to its last byte on the bus",
        f"{ours:.1f} ms (slowest {max(times):.1f})",
        "11.5 ms",
        ours < 11.5,
    )


@contextmanager
def started(call):
    """Gives the process and its port once it has answered."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen(
        [*call, str(port)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        try:
            while not answers(port):
                if process.poll() is not None:
                    sys.exit(f"{call} didn't start")
                time.sleep(0.003)
            yield process, port
        finally:
            process.terminate()


def answers(port):
    try:
        with connect(port) as connection:
            connection.sendall(b"GET /api/state HTTP/1.0\r\n\r\n")
            assert b" 200 " in connection.recv(100)
    except ConnectionRefusedError:
        return False
    return True


def first_answer(call):
    began = time.perf_counter()
    with started(call):
        return (time.perf_counter() - began) * 1000


def serving(tree, data):
    """A call that lacks only its port, for a folder that has been served before."""
    program = program_in(tree)
    with served(data, program=program):
        (data / "settings.toml").write_text('[table]\ndevices = "virtual"\n')
    return [*program, "serve", "--data", data, "--join-code", CODE, "--host", "127.0.0.1", "--port"]


def plain_table(folder, others):
    """No cards of its own, no decks, and one phone."""

    def first_match(tree, data):
        call, began = serving(tree, data), time.perf_counter()
        with started(call) as (process, port):
            figures = [(time.perf_counter() - began) * 1000, megabytes(process)]
            table = Client(f"127.0.0.1:{port}")
            table.play("new barrenia first=p1")
            figures.append((time.perf_counter() - began) * 1000)
            with closing(Ours(table, 1)) as audience:
                table.get("/")
                in_turns([audience], 10)
                return [*figures, megabytes(process)]

    trees = [tree for tree in (HERE, others.release) if tree]
    rounds = [
        [first_match(tree, folder / f"{at}-{number}") for at, tree in enumerate(trees)]
        for number in range(15)
    ]
    medians = [map(median, zip(*tree, strict=True)) for tree in zip(*rounds, strict=True)]
    measures = {
        "A plain table: start to first answer": "{:.0f} ms",
        "Its resident memory then": "{:.1f} MB",
        "Start to its first match begun": "{:.0f} ms",
        "Its resident memory in that match": "{:.1f} MB",
    }
    for (what, unit), ours, *released in zip(measures.items(), *medians, strict=True):
        against = f"the release's {unit.format(released[0])}" if released else "the release is missing"
        yield what, unit.format(ours), against, ours <= released[0] if released else None


def start(folder, _):
    calls = [[sys.executable, "-c", BARE_FLASK]]
    calls += [serving(HERE, data) for data in (folder / "none", stock.journal(folder / "many", 5000))]
    bare, none, many = map(
        median, zip(*([first_answer(call) for call in calls] for _ in range(15)), strict=True)
    )
    yield (
        "Start to first answer",
        f"{none:.0f} ms",
        f"{2 * bare:.0f} ms: twice bare Flask on waitress",
        none <= 2 * bare,
    )
    yield (
        "The same with 5,000 stored matches",
        f"{many:.0f} ms",
        f"{1.2 * none:.0f} ms: a fifth more than with none",
        many <= 1.2 * none,
    )


def long_match(folder, _):
    with ExitStack() as stack:
        audiences = []
        for moves in (100, 10_000):
            table = stack.enter_context(served(folder / str(moves)))
            table.play(NEW)
            for _ in range(moves // 10):
                table.get("/api/commands", {"commands": ["p1 life +1", "p1 life -1"] * 5})
            audiences.append(table)
        early, late = in_turns([stack.enter_context(closing(Ours(table, 4))) for table in audiences], 150)
    yield (
        "A command at move 10,000",
        f"{late:.2f} ms",
        f"{1.2 * early:.2f} ms: a fifth more than at move 100",
        late <= 1.2 * early,
    )


def meanwhile(table, job):
    """The times of commands while the job runs."""
    times = []
    with closing(Ours(table, 4)) as audience:
        worker = threading.Thread(target=job)
        worker.start()
        while worker.is_alive():
            times.append(audience.time_a_move())
            time.sleep(PAUSE)
    return times


def large_jobs(folder, _):
    with ExitStack() as stack:
        imports, reports = [], []
        for size in (500, 5000):
            table = stack.enter_context(served(stock.journal(folder / str(size), size)))
            table.play(NEW)
            imports.append(partial(table.get, "/ui/library/import?apply&name=big.csv", stock.sheet(size)))
            reports.append(partial(table.get, "/ui/report/barrenia.json"))
        for what, jobs in (("Import of 5,000 cards", imports), ("Report on 5,000 matches", reports)):
            rounds = [[timeit.timeit(job, number=1) for job in jobs] for _ in range(7)]
            small, large = map(median, zip(*rounds, strict=True))
            yield what, f"{large:.2f} s", f"{10 * small:.2f} s: ten times that for 500", large <= 10 * small
            times = meanwhile(table, jobs[1])
            yield (
                "A command meanwhile",
                f"{median(times):.0f} ms (slowest {max(times):.0f})",
                "100 ms",
                median(times) < 100,
            )


def while_simulating(folder, _):
    with served(folder) as table:
        table.play(NEW)
        order = {"game": "barrenia", "decks": ["Mad Dunes", "Hive Union"], "matches": 300}

        def run():
            address = f"/ui/simulate/runs/{table.get('/ui/simulate', order)['key']}"
            while table.get(address)["running"]:
                time.sleep(0.5)
            table.get(f"{address}/results.json")

        times = meanwhile(table, run)
    result = f"{median(times):.0f} ms (slowest {max(times):.0f})"
    yield "A command during a run from the Simulate page", result, "100 ms", median(times) < 100


def camera(folder, _):
    from tests.bench import filming

    yield from filming.live(folder)
    with filming.busy_camera(folder) as table:
        table.play(NEW)
        times = meanwhile(table, lambda: time.sleep(15))
    with served(folder / "plain") as table:
        table.play(NEW)
        plain = meanwhile(table, lambda: time.sleep(15))
    result, without = (f"{median(each):.1f} ms (slowest {max(each):.0f})" for each in (times, plain))
    yield "A command to 4 phones while the camera works", result, f"{without} without it", None


def films(*_):
    from tests.bench import filming

    yield from filming.rows(filming.scores())


ALL = {
    each.__name__: each
    for each in (
        rules,
        replay,
        fan_out,
        profile,
        plain_table,
        press,
        start,
        long_match,
        large_jobs,
        card_text,
        idle,
        uploads,
        simulator,
        while_simulating,
        bots,
        intervals,
        many_tables,
        many_boxes,
        camera,
        films,
    )
}
