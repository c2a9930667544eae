"""A playtest night under load: sixteen tables on one service, and fifty boxes on one broker."""

import io
import json
import multiprocessing
import selectors
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import cycle
from statistics import median, quantiles

from companion.config import NightSettings
from companion.library.library import Library
from companion.night.link.link import Link
from companion.night.nights import Tonight
from companion.night.transfer import Inbox
from companion.watched import Watched
from tests.bench.phones import Ours, connect, read_until
from tests.bench.uploads import megabytes
from tests.night.broker import Broker
from tests.night.helpers import add_table, change, online, open_night
from tests.support.process import served
from tests.support.rig import table_on_disk
from tests.support.service import eventually

TABLES, PHONES, BOXES, MATCHES = 16, 4, 50, 4
NEW = 'new barrenia first=p1 p1.deck="Mad Dunes" p2.deck="Hive Union"'


def whole_matches(folder):
    """Sixteen that bots played, each as its commands."""
    file = folder / "matches.txt"
    call = ["simulate", "Mad Dunes", "Hive Union", "--matches", "16", "--seed", "1", "--notation", file]
    subprocess.run(
        [sys.executable, "-m", "companion", *call, "--data", folder], check=True, capture_output=True
    )
    matches = []
    for line in filter(None, (line.partition("#")[0].strip() for line in file.read_text().splitlines())):
        matches += [[]] * line.startswith("new ")
        matches[-1].append(line)
    return matches


def play_on(tables, matches, gap, ready, stop, moves):
    """In a process of its own, so that it doesn't share an interpreter with the stopwatch."""
    with selectors.DefaultSelector() as phones, ThreadPoolExecutor(len(tables)) as players:
        port = int(tables[0].url.split(":")[2].partition("/")[0])
        paths = [f"/t/{table.url.rpartition('/')[2]}/ui/events" for table in tables for _ in range(PHONES)]
        for path in [*paths, "/ui/night/events"]:
            phones.register(phone := connect(port), selectors.EVENT_READ)
            phone.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
            assert read_until(phone, b"\r\n").startswith(b"HTTP/1.1 200")

        def play(number, table):
            # Each begins at another point of its match, so that matches end all through the run.
            match = matches[number]
            start = max(1, len(match) - 2 * number - 2)
            table.play(*match[:start])
            ready.wait()
            time.sleep(gap * number / len(tables))
            for command in (
                each for part in ([match[start:]], cycle(matches)) for lines in part for each in lines
            ):
                if stop.wait(gap):
                    return
                table.play(command)
                with moves.get_lock():
                    moves.value += 1

        playing = [players.submit(play, *each) for each in enumerate(tables)]
        while not all(each.done() for each in playing):
            for key, _ in phones.select(0.1):
                key.fileobj.recv(65536)
        for each in playing:
            each.result()


def many_tables(folder, _):
    matches = whole_matches(folder)
    with served(folder / "alone") as alone, served(folder / "host") as host:
        others = [add_table(host, f"t{number}") for number in range(1, TABLES)]
        open_night(host, ",".join(f"Player {number}" for number in range(2 * TABLES)))
        change(host, "pair", round=1)
        for gap, pace in ((1, "a move a second each"), (0.25, "four moves a second each")):
            ready, stop, moves = (
                multiprocessing.Barrier(TABLES),
                multiprocessing.Event(),
                multiprocessing.Value("i"),
            )
            load = multiprocessing.Process(
                target=play_on, args=[others, matches, gap, ready, stop, moves], daemon=True
            )
            load.start()
            for table in (alone, host):
                table.play(NEW)
            with closing(Ours(alone, PHONES)) as one, closing(Ours(host, PHONES)) as many:
                ready.wait(300)
                times = {one: [], many: []}
                for _ in range(500):
                    for audience, taken in times.items():
                        taken.append(audience.time_a_move())
                        time.sleep(0.02)
            stop.set()
            load.join()
            time.sleep(2)  # until the service has dropped those phones' streams, of which it holds 100
            assert (load.exitcode, moves.value > 200) == (0, True)
            usual, busy = map(median, times.values())
            yield (
                f"A command to its {PHONES} phones, with {TABLES} tables making {pace}",
                f"{busy:.2f} ms (1 in 20 over {quantiles(times[many], n=20)[-1]:.0f})",
                f"{1.5 * usual:.2f} ms: 1.5 times one table's",
                busy <= 1.5 * usual,
            )
        assert len(host.get("/ui/history")["matches"]) > TABLES
        host.get("/ui/report/barrenia.json")
        peak = megabytes(host.process, "VmHWM")
    yield (
        "That service's peak memory, with the night paired and its report made",
        f"{peak:.0f} MB",
        "120 MB",
        peak < 120,
    )


def many_boxes(folder, _):
    """Each has the real journal and link, but no web server or displays."""
    matches, library, played = whole_matches(folder), Library(), {}
    with ExitStack() as stack:
        broker = stack.enter_context(Broker(folder))
        host = stack.enter_context(
            served(folder / "host", "--mqtt", broker.url, "--name", "host", "--gather")
        )
        every = [
            stack.enter_context(table_on_disk(folder / f"box-{number}", library)) for number in range(BOXES)
        ]

        def play(table, lines):
            for line in lines:
                table.submit(line)

        # All but the last are played with no link, so the host gets them all at once.
        for number, table in enumerate(every):
            for match in range(MATCHES - 1):
                play(table, matches[(number + match) % len(matches)])
        began, links = time.monotonic(), []
        for number, table in enumerate(every):
            settings = NightSettings(f"box-{number}", broker.url, "", "", gather=False, follow=False)
            link = Link(settings.name, settings, table.journal_file.folder, Inbox(table, list), list)
            stack.enter_context(closing(link)).start(dict, Watched(Tonight()))
            links.append(link)
        for table in every:
            play(table, [NEW, "p1 concede"])
        eventually(lambda: sum(online(host).values()) == BOXES + 1, 60)
        broker.kill()
        for table in every:
            play(table, ["undo", "p2 concede"])
        broker.start()
        eventually(lambda: time.sleep(0.5) or all("every match" in link.status for link in links), 600)
        taken, peak = time.monotonic() - began, megabytes(host.process, "VmHWM")
        for table in every:
            with table.reading() as journal:
                played |= {uid: rest for uid, *rest in journal.run("SELECT uid, head, winner FROM matches")}
        with zipfile.ZipFile(io.BytesIO(host.get("/ui/history.zip"))) as export:
            arrived = [json.loads(export.read(name)) for name in export.namelist()]
    right = sum(played.get(each["uid"]) == [each["head"], each["winner"]] for each in arrived)
    yield (
        f"Matches from {BOXES} boxes, with the broker killed on the way",
        f"{right} of {len(played)} in {taken:.0f} s, and {len(arrived) - right} wrong or doubled; "
        f"the host peaks at {peak:.0f} MB",
        "none lost",
        right == len(played) == len(arrived) == BOXES * MATCHES,
    )
