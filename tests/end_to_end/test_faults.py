"""The service through kills, failing disks, stalled phones and failing devices."""

import http.client
import json
import multiprocessing
import os
import random
import resource
import shlex
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager, suppress

import pytest

from companion.cli import main
from companion.panel.screens import drawing
from tests.support.process import PROGRAM, served
from tests.support.service import CODE, Client, eventually, service, settled

KILLS = int(os.environ.get("KILLS", 40))  # `make bench` makes it 200
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def post(table, **order):
    with table.open("/api/commands", order) as response:
        return response.status, json.load(response)


def reachable(table):
    with suppress(OSError, http.client.HTTPException):
        return table.now()


@pytest.mark.long
def test_kills_lose_nothing_and_half_apply_nothing_and_a_retry_applies_once(tmp_path):
    # Forked from a process that has loaded it all, as cold starts would take minutes.
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload(["companion.cli", "companion.app", "segno"])
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (tmp_path / "settings.toml").write_text('[table]\ndevices = "virtual"\n')
    call = ["serve", "--host", "127.0.0.1", "--port", str(port), "--data", str(tmp_path), "--join-code", CODE]
    table, dice, acknowledged, unanswered = Client(f"127.0.0.1:{port}"), random.Random(1), 0, 0

    def gesture():
        return post(table, commands=["p1 life +1", "p2 life +1"], id=acknowledged)[1]["state"]

    for kill in range(KILLS):
        process = forks.Process(target=main, args=[call])
        process.start()
        try:
            state = eventually(lambda: reachable(table))["state"] or table.play("new barrenia")
            stored = state["p1"]["life"] - 10
            assert state["p2"]["life"] - 10 == stored, f"half applied at kill {kill}"
            assert stored in (acknowledged, acknowledged + 1), f"lost at kill {kill}"
            unanswered += stored - acknowledged
            began = time.monotonic()
            assert gesture()["p1"]["life"] == 11 + acknowledged, "a retry applied twice"
            acknowledged += 1
            # Scaled to this machine's pace, so that kills fall all through the next few commands.
            threading.Timer(dice.uniform(0, 3) * (time.monotonic() - began), process.kill).start()
            with suppress(OSError, http.client.HTTPException, ValueError):
                while True:
                    assert gesture()["p1"]["life"] == 11 + acknowledged
                    acknowledged += 1
        finally:
            process.kill()
            process.join()
    assert unanswered, "no kill fell between a commit and its answer"
    with served(tmp_path) as table:
        assert table.get("/ui/live")["faults"] == {}
        assert table.play(f"undo {table.now()['seq'] - 1}")["p1"]["life"] == 10


def screen(table):
    return table.get("/api/screens/p1.png")


def check_that_nothing_is_saved(table, life):
    status, answer = post(table, command="p1 life -1")
    assert (status, answer["ok"], table.state["p1"]["life"]) == (503, False, life)
    assert "NOT SAVING" in table.get("/ui/live")["faults"]["Journal"]


@linux
def test_a_disk_that_starts_refusing_is_told_at_once_and_play_goes_on_when_it_stops(tmp_path):
    with served(tmp_path) as table:
        table.play("new barrenia first=p1")
        sound = screen(table)
        resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        for _ in range(2):
            check_that_nothing_is_saved(table, 10)
        assert screen(table) != sound
        resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert table.play("p1 life -1")["p1"]["life"] == 9
        assert "Journal" not in table.get("/ui/live")["faults"]


@contextmanager
def small_disk(folder):
    """A real file system, seen only by the commands that this gives a prefix for."""
    script = f"mount -t tmpfs -o size=2m small {shlex.quote(str(folder))} && echo ready && read _"
    try:
        holder = subprocess.Popen(["unshare", "-rm", "sh", "-c", script], stdin=-1, stdout=-1)
    except FileNotFoundError:
        pytest.skip("needs unshare")
    with holder:
        if not holder.stdout.readline():
            pytest.skip("needs user namespaces")
        yield ["nsenter", "--preserve-credentials", "-U", "-m", "-t", str(holder.pid)]


@pytest.mark.parametrize("killed", [True, False], ids=["after a kill", "after a clean stop"])
@pytest.mark.parametrize(
    ("harm", "cure"),
    [
        ("cat /dev/zero >{0}/junk", "rm {0}/junk"),
        ("mount -o remount,bind,ro {0}", "mount -o remount,bind,rw {0}"),
    ],
    ids=["full", "read-only"],
)
def test_on_a_failed_disk_the_table_still_starts_and_shows_its_match(tmp_path, harm, cure, killed):
    with small_disk(tmp_path) as inside:
        with served(tmp_path, program=[*inside, *PROGRAM]) as table:
            table.play("new barrenia first=p1", "p1 life -3")
            if not killed:
                table.process.terminate()
                table.process.wait()
        subprocess.run([*inside, "sh", "-c", harm.format(tmp_path)], capture_output=True)
        with served(tmp_path, program=[*inside, *PROGRAM]) as table:
            # A log that was left behind may have room for a few more.
            life = 7
            while life < 1000 and post(table, command="p1 life +1")[0] == 200:
                life += 1
            check_that_nothing_is_saved(table, life)
            assert table.get("/ui/backup.zip").startswith(b"PK")
            subprocess.run([*inside, "sh", "-c", cure.format(tmp_path)], check=True)
            assert table.play("p1 life -1")["p1"]["life"] == life - 1


def test_an_idle_table_writes_nothing(tmp_path):
    def files():
        return {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}

    with served(tmp_path) as table, table.open("/ui/events"):
        table.play("new barrenia first=p1")
        eventually(lambda: list(tmp_path.glob("backups/*.zip")))
        before = settled(files)
        for path in ("/", "/api/state", "/api/screens/p1.png", "/ui/games"):
            table.get(path)
        time.sleep(3)
        assert files() == before


def test_a_second_service_on_the_same_data_is_refused(tmp_path):
    with served(tmp_path):
        second = subprocess.run(
            [*PROGRAM, "serve", "--host", "127.0.0.1", "--port", "0", "--data", tmp_path],
            capture_output=True,
            text=True,
            timeout=30,
        )
    assert (second.returncode, "Another companion" in second.stderr) == (2, True)


def test_sigterm_ends_it_within_a_second_with_streams_open(tmp_path):
    with served(tmp_path) as table, ExitStack() as phones:
        table.play("new barrenia")
        for path in ["/api/events", "/ui/events", "/ui/table/events"] * 7:
            phones.enter_context(table.open(path)).readline()
        table.process.terminate()
        assert table.process.wait(1) == 0


@pytest.mark.long
def test_a_phone_that_stops_reading_holds_nobody_up_and_then_gets_the_newest(tmp_path):
    with service(tmp_path) as table, table.open("/ui/events") as stalled:
        table.play("new barrenia")
        for _ in range(1500):
            seq = table.table.submit("p1 life +1").seq
        events = (json.loads(line[6:])["seq"] for line in stalled if line.startswith(b'data: {"seq'))
        heard = list(iter(events.__next__, seq))
    assert heard == sorted(heard)
    assert len(heard) < 1400


def test_a_display_that_hangs_or_raises_stops_nothing_else(tmp_path, monkeypatch):
    draw, released = drawing.draw, threading.Event()

    def faulty(scene, name, **options):
        if name == "p1":
            released.wait()
        if name == "stage":
            raise ZeroDivisionError
        return draw(scene, name, **options)

    monkeypatch.setattr(drawing, "draw", faulty)
    with service(tmp_path) as table:
        try:
            table.play("new barrenia first=p1")
            table.virtual.tap("p1", "S5")
            eventually(lambda: table.state["p1"]["energy"] == 10 and "Display STAGE" in table.faults)
            table.panel.catch_up()
            wanted = draw(table.panel.scene.value, "p2").convert("1").tobytes()
            eventually(lambda: table.virtual.displays["p2"].picture.value.convert("1").tobytes() == wanted)
        finally:
            released.set()


def test_a_fault_in_the_rules_changes_nothing_and_says_so(tmp_path, monkeypatch):
    with service(tmp_path) as table:
        table.play("new barrenia first=p1")
        with monkeypatch.context() as patch:
            patch.setattr("companion.games.game.Game.view", lambda *_: 1 / 0)
            assert post(table, command="p1 life -1")[0] == 503
        assert table.play("p1 life -1")["p1"]["life"] == 9
