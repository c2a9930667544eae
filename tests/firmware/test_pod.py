"""The unmodified firmware on MicroPython, through a pty into the running service."""

import random
import re
import subprocess

import pytest

from companion.devices.readers import link
from companion.devices.readers.firmware import FOLDER
from tests.firmware.bench import AUTO, CUB, IMP, expect_played, fault, life, match, played, reader
from tests.firmware.needs import program
from tests.support.service import eventually


@pytest.fixture
def pod(pico):
    return pico().plug()


@pytest.fixture
def table(tmp_path, pod):
    with match(tmp_path, AUTO) as table:
        pod.ready()
        yield table


def test_it_compiles_for_the_pico(tmp_path):
    for file in FOLDER.glob("*.py"):
        subprocess.run([program("mpy-cross"), "-march=armv6m", "-o", tmp_path / "out.mpy", file], check=True)
        assert (tmp_path / "out.mpy").read_bytes().startswith(b"M")


def test_a_resting_card_is_one_play_and_lifted_and_shown_again_is_two(pod, table):
    pod.chip.place(CUB)
    pod.chip.wait(12)
    pod.chip.place(CUB, IMP)
    expect_played(table, CUB, IMP)
    pod.chip.lift()
    pod.chip.place(CUB)
    expect_played(table, CUB, CUB, IMP)
    assert table.heard == [("p1", CUB), ("p1", IMP), ("p1", CUB)]
    assert not table.faults


def test_a_bad_line_neither_loses_nor_doubles_anything(pod, table):
    chance = random.Random(4)

    def spoil_every_other(turn):
        def spoil(data):
            turn.reverse()
            at = chance.randrange(len(data) - 2) if len(data) > 2 else 0
            return data if turn[0] else chance.choice([b"", data[:at], data[:at] + b"~" + data[at + 1 :]])

        return spoil

    pod.to_host, pod.to_pod = spoil_every_other([True, False]), spoil_every_other([True, False])
    pod.chip.place(CUB)
    expect_played(table, CUB)
    pod.chip.place(CUB, IMP)
    expect_played(table, CUB, IMP)
    eventually(lambda: pod.said.count(b"#event 2 ") > 2)
    assert table.heard == [("p1", CUB), ("p1", IMP)]


def test_presses_held_up_by_a_dead_line_all_count(pod, table):
    pod.to_host = lambda data: b""
    pod.move(*[(50, "minus", down) for _ in range(3) for down in (True, False)])
    pod.to_host = lambda data: data
    eventually(lambda: b"#event 6 " in pod.said and life(table) <= 7)
    assert life(table) == 7


def test_ten_chattering_presses_120_ms_apart_take_ten_life(pod, table):
    def chatter(down):
        return [
            (55, "minus", down),
            *((1, "minus", level) for level in (down, not down, down, not down, down)),
        ]

    table.play("p1 life +10")
    pod.move(*(chatter(True) + chatter(False)) * 10)
    eventually(lambda: b"#event 20 up" in pod.said and life(table) <= 10)
    assert life(table) == 10


def test_each_button_is_on_its_pin_and_alt_shifts(pod, table):
    pod.tap("plus")
    eventually(lambda: life(table) == 11)
    pod.tap("undo")
    eventually(lambda: life(table) == 10)
    energy = table.state["p1"]["energy"]
    pod.move((0, "alt", True), (60, "plus", True), (60, "plus", False), (60, "alt", False))
    eventually(lambda: table.state["p1"]["energy"] == energy + 1)
    pod.tap("next")
    eventually(lambda: table.state["stage"] != "play")
    pod.tap("end")
    eventually(lambda: table.state["active"] == "p2")


def test_a_stuck_pn532_recovers_without_playing_its_card_again(pod, table):
    pod.chip.place(CUB)
    expect_played(table, CUB)
    for mishap in (pod.chip.jam, pod.chip.power_cycle):
        mishap()
        pod.chip.wait(3)
    pod.chip.place(CUB, IMP)
    expect_played(table, CUB, IMP)


def test_a_loose_pn532_is_shown_while_the_buttons_go_on(pod, table):
    pod.chip.wired = False
    eventually(lambda: "PN532 isn't answering" in fault(table))
    pod.tap("minus")
    eventually(lambda: life(table) == 9)
    pod.chip.power_cycle()
    pod.chip.wired = True
    eventually(lambda: not fault(table))
    pod.chip.place(CUB)
    expect_played(table, CUB)


def test_a_card_resting_through_a_replug_or_a_reboot_is_not_played_twice(pod, table):
    pod.chip.place(CUB)
    expect_played(table, CUB)
    pod.unplug()
    eventually(lambda: "unplugged" in fault(table))
    pod.plug().ready()
    eventually(lambda: not fault(table))
    pod.restart()
    pod.ready().chip.wait(3)
    assert played(table) == [CUB]
    pod.chip.lift()
    pod.chip.place(CUB)
    expect_played(table, CUB, CUB)


def test_a_restarted_service_is_not_sent_what_came_before_it(tmp_path, pod):
    with match(tmp_path, AUTO) as table:
        pod.ready()
        pod.to_pod = lambda data: b""  # as if the service died before it could acknowledge
        pod.chip.place(CUB)
        expect_played(table, CUB)
    pod.to_pod = lambda data: data
    pod.tap("minus")
    pod.said = b""
    with match(tmp_path, AUTO, resume=True) as table:
        eventually(lambda: b"#hello" in pod.said)
        pod.chip.place(CUB, IMP)
        expect_played(table, CUB, IMP)
        assert life(table) == 10


def test_a_button_held_at_unplugging_is_let_go(pod, table):
    edges, edge = [], table.panel.edge
    table.panel.edge = lambda *args: (edges.append(args), edge(*args))
    pod.move((0, "minus", True))
    eventually(lambda: edges)
    pod.unplug()
    eventually(lambda: edges == [("p1_minus", True), ("p1_minus", False)])


def test_a_pod_that_goes_quiet_is_shown_and_mended(pod, table, monkeypatch):
    pod.to_host = lambda data: b""
    with monkeypatch.context() as hurried:
        hurried.setattr(link, "SILENT_AFTER", 0.2)
        eventually(lambda: "gone quiet" in fault(table))
    pod.to_host = lambda data: data
    eventually(lambda: not fault(table))


def test_a_named_pod_serves_both_players_but_has_no_seat_for_its_minus(tmp_path, pod):
    with match(tmp_path, AUTO + reader(pod.cable.path, "pod", "shared")) as table:
        pod.ready().tap("minus")
        pod.chip.place(CUB)
        expect_played(table, CUB)
        assert table.heard == [("shared", CUB)]
        assert (life(table, "p1"), life(table, "p2")) == (10, 10)
        assert not (tmp_path / "data/pods.json").exists()


def test_the_watchdog_waits_for_a_companion_and_noise_does_no_harm(tmp_path, pod):
    eventually(lambda: re.search(rb"#hello 1 %b \d+ -\*" % pod.id.encode(), pod.said))
    pod.cable.send(random.Random(1).randbytes(2000).replace(b"\x03", b"") + b"ATZ\r")
    pod.chip.wait(4)
    assert "fed" not in pod.news
    with match(tmp_path, AUTO):
        pod.ready()
        eventually(lambda: pod.news.count("fed") > 10)
