"""What the buzzer's pin does for each cue, on both GPIO libraries."""

import threading
from typing import get_args

import gpiozero
import pytest

from companion.devices import buzzer, worker
from companion.panel.screens.scene import Cue
from tests.support.service import eventually, service
from tests.support.wires import HARDWARE, hardware

PIN = 18


def settings(backend="gpiozero", kind="passive"):
    return f'{HARDWARE}gpio = "{backend}"\n[buzzer]\nenabled = true\nkind = "{kind}"\n'


def pitches(*cues):
    return [hertz for cue in cues for hertz, _ in buzzer.TUNES[cue]]


@pytest.fixture
def wires(monkeypatch):
    monkeypatch.setattr(buzzer, "REST", 0.001)
    brisk = {cue: [(hertz, seconds / 10) for hertz, seconds in tune] for cue, tune in buzzer.TUNES.items()}
    monkeypatch.setattr(buzzer, "TUNES", brisk)
    with hardware(monkeypatch) as wires:
        yield wires


def test_the_cues_differ_in_rhythm_alone_and_in_pitch_alone():
    rhythms = set()
    for cue in get_args(Cue):
        heard = []
        buzzer.play(cue, heard.append, heard.append)
        assert sum(heard[1::2]) < 1
        rhythms.add(tuple("long" if seconds > 0.3 else "short" for seconds in heard[1:-1:4]))
    assert len(rhythms) == len({pitches(cue)[0] for cue in get_args(Cue)}) == 4


@pytest.mark.parametrize("backend", ["gpiozero", "RPi.GPIO"])
@pytest.mark.parametrize("kind", ["passive", "active"])
def test_each_cue_sounds_each_time_and_ends_in_silence(wires, tmp_path, backend, kind):
    pin, expected = wires.pin(PIN), []
    with service(tmp_path, settings(backend, kind)) as table:
        for cue in ("paid", "paid", "played", "attack", "refused"):
            table.panel.cue.set(cue)
            expected += [hertz if kind == "passive" else None for hertz in pitches(cue)]
            eventually(lambda due=expected: pin.tones == due and not pin.state and pin.frequency is None)
        assert (PIN in wires.gpio.claimed) == (backend == "RPi.GPIO")
        # Closing in the middle of a long note must not leave it sounding.
        buzzer.TUNES["refused"] = [(440, 60)]
        table.panel.cue.set("refused")
        eventually(lambda: pin.state)
    eventually(lambda: pin.function == "input" and not pin.state)


def test_a_refused_press_is_heard(wires, tmp_path):
    with service(tmp_path, settings()) as table:
        wires.hold(table.settings.buttons["end"])
        assert eventually(lambda: wires.pin(PIN).tones) == pitches("refused")


def test_cues_that_pile_up_give_way_to_the_newest(wires, tmp_path, monkeypatch):
    pin, go_on, play = wires.pin(PIN), threading.Event(), buzzer.play
    monkeypatch.setattr(buzzer, "play", lambda cue, sound, _: play(cue, sound, lambda _: go_on.wait(10)))
    with service(tmp_path, settings()) as table:
        table.panel.cue.set("paid")
        eventually(lambda: pin.tones)
        for cue in ("refused", "played", "attack"):
            table.panel.cue.set(cue)
        go_on.set()
        eventually(lambda: pin.tones == pitches("paid", "attack"))


def test_a_buzzer_whose_pin_is_taken_is_reported_until_it_is_free(wires, tmp_path, monkeypatch):
    monkeypatch.setattr(worker, "RETRY_EVERY", 0.02)
    squatter = gpiozero.InputDevice(PIN)
    with service(tmp_path, settings()) as table:
        assert "GPIO 18 can't be used" in eventually(lambda: table.faults.get("Buzzer"))
        squatter.close()
        eventually(lambda: not table.faults)
        table.panel.cue.set("played")
        eventually(lambda: wires.pin(PIN).tones == pitches("played"))


def test_its_pin_is_left_alone_unless_it_is_enabled(wires, tmp_path):
    with service(tmp_path, HARDWARE), gpiozero.InputDevice(PIN) as free:
        assert free.pin.function == "input"
