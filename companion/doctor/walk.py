"""Tries each display, button, buzzer cue and reader, with somebody there to look, press and listen."""

import queue
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import cast

from PIL import Image

from ..config import Display, Settings
from ..devices import buzzer
from ..devices.attach import running
from ..devices.displays.buses import real_wire
from ..devices.displays.controller import Controller
from ..devices.pins import Pins, pin_trouble
from ..devices.readers import reader_workers
from ..devices.readers.feed import part
from ..devices.readers.survey import Finding, check_baud
from ..inputs.reads import ReaderName
from ..panel.controls.keys import SETTLE_TIME, Button
from ..panel.panel import Panel
from ..panel.screens import font
from ..panel.screens.canvas import HEIGHT, WIDTH, Canvas
from ..panel.screens.scene import ScreenName
from ..watched import Faults
from .terminal import Terminal

RELEASE_WITHIN = 5.0
_SIGHTS = {"y": "yes", "u": "upside down", "n": "noise or shifted", "o": "another name", "d": "dark"}


def walk_through(
    settings: Settings, data: Path, pins: Pins, terminal: Terminal, broken: set[str]
) -> Iterator[Finding]:
    """Parts that are known to be `broken` are left out."""
    print("\nNow each device in turn. Ctrl-C stops.")
    if settings.table.devices == "hardware":
        screens = {
            name: each
            for name, each in settings.displays.items()
            if each.enabled and f"Display {name.upper()}" not in broken
        }
        yield from _displays(screens, pins, terminal)
        if "GPIO" not in broken:
            wiring = {name: pin for name, pin in settings.buttons.items() if f"Button {name}" not in broken}
            yield from _buttons(wiring, pins, terminal)
            if settings.buzzer.enabled and "Buzzer" not in broken:
                yield _buzzer(settings, pins, terminal)
    seats = [seat for seat, each in settings.readers.items() if each.port and part(seat) not in broken]
    if seats:
        yield from _readers(seats, settings, data, terminal)


def name_card(name: ScreenName) -> Image.Image:
    """The frame touches every edge, so the wrong driver's shift of two columns is plain to see."""
    canvas, word = Canvas(), font.lettering(name.upper())
    canvas.draw.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=255)
    canvas.text("▴ this way up ▴", WIDTH // 2, 4, "centre")
    canvas.put(word.resize((word.width * 4, word.height * 4)), WIDTH // 2, 22, "centre")
    return canvas.image


def _displays(screens: dict[ScreenName, Display], pins: Pins, terminal: Terminal) -> Iterator[Finding]:
    lit = []
    with ExitStack() as stack:
        # All at once, so that two which have changed places can be seen to have.
        for name, display in screens.items():
            try:
                controller = Controller(stack.enter_context(real_wire(display, pins)), display)
                stack.callback(_darken, controller)
                controller.show(name_card(name), "bright")
                lit.append(name)
            # The libraries raise many unrelated types for one loose wire.
            except Exception as error:
                detail = f"it answered, but failed while it was drawn on ({error})"
                yield Finding(f"Display {name.upper()}", False, detail, "check its wires, and shorten them")
        for name in lit:
            question = f"Does the {name.upper()} display show “{name.upper()}”, upright in a whole frame?"
            yield _sighting(name, screens[name], terminal.choose(question, _SIGHTS))


def _darken(controller: Controller) -> None:
    with suppress(Exception):
        controller.darken()


def _sighting(name: ScreenName, display: Display, sight: str) -> Finding:
    heading, other = f"under [displays.{name}]", "sh1106" if display.driver == "ssd1306" else "ssd1306"
    wires = "its power" if display.interface == "i2c" else "its power, clock, data, CS, DC and reset wires"
    detail, fix = {
        "y": ("shows its picture", ""),
        "u": ("it is upside down", f"set rotate = {180 - display.rotate} {heading}"),
        "n": ("its picture is garbled", f'set driver = "{other}" {heading}'),
        "o": ("it has another display's picture", "swap the two displays' wires, or their settings"),
        "d": ("it stays dark", f'check {wires}, or try driver = "{other}" {heading}'),
    }[sight]
    return Finding(f"Display {name.upper()}", sight == "y", detail, fix)


def _buttons(wiring: dict[Button, int], pins: Pins, terminal: Terminal) -> Iterator[Finding]:
    presses: queue.SimpleQueue[Button] = queue.SimpleQueue()
    down: dict[Button, bool] = {}

    def moved(name: Button, is_down: bool) -> None:
        down[name] = is_down
        if is_down:
            presses.put(name)

    with ExitStack() as stack:
        for name, pin in wiring.items():
            try:
                stack.enter_context(pins.button(pin, partial(moved, name)))
                down.setdefault(name, False)
            except Exception as error:
                yield Finding(f"Button {name}", False, *pin_trouble(pin, error))
        for name in list(down):
            label = name.upper().replace("_MINUS", " −").replace("_PLUS", " +").replace("_", " ")
            pressed = terminal.wait(f"Press {label}, or Enter here if that does nothing.", presses)
            if pressed is None:
                detail, fix = "no press arrived", f"check its wires, to GPIO {wiring[name]} and to ground"
            elif not _released(down, pressed):
                detail, fix = f"GPIO {wiring[pressed]} stays down", "see that the button springs back"
            elif pressed != name:
                detail = f"it is wired to GPIO {wiring[pressed]}, which the settings give to {pressed}"
                fix = (
                    f"move its wire to GPIO {wiring[name]}, or set {name} = {wiring[pressed]} under [buttons]"
                )
            else:
                detail, fix = "pressed and released", ""
            yield Finding(f"Button {name}", not fix, detail, fix)


def _released(down: dict[Button, bool], name: Button) -> bool:
    """Waits out the chatter too, which would pass for the next button's press."""
    deadline, calm = time.monotonic() + RELEASE_WITHIN, 0
    while calm < 4 and time.monotonic() < deadline:
        time.sleep(SETTLE_TIME)
        calm = 0 if down[name] else calm + 1
    return not down[name]


def _buzzer(settings: Settings, pins: Pins, terminal: Terminal) -> Finding:
    heard, pin = "a", settings.buzzer.pin
    while heard == "a":
        try:
            with buzzer.voice(settings.buzzer, pins) as sound:
                for cue in buzzer.TUNES:
                    print(f"      The buzzer says “{cue}”.", flush=True)
                    buzzer.play(cue, sound, time.sleep)
                    time.sleep(buzzer.REST * 10)
        except Exception as error:
            return Finding("Buzzer", False, *pin_trouble(pin, error))
        answers = {"y": "yes", "c": "only clicks or rasps", "s": "silence", "a": "again"}
        heard = terminal.choose("Did you hear four different sounds?", answers)
    other = "active" if settings.buzzer.kind == "passive" else "passive"
    detail, fix = {
        "y": ("sounds each cue", ""),
        "c": (f"it seems to be {other}", f'set kind = "{other}" under [buzzer]'),
        "s": ("it is silent", f"check its wires: + to GPIO {pin}, and − to ground"),
    }[heard]
    return Finding("Buzzer", heard == "y", detail, fix)


def _readers(
    seats: list[ReaderName], settings: Settings, data: Path, terminal: Terminal
) -> Iterator[Finding]:
    reads: queue.SimpleQueue[tuple[ReaderName, str]] = queue.SimpleQueue()
    met: set[tuple[ReaderName, str]] = set()

    def read(seat: ReaderName, code: str, *, reports_lifting: bool = False) -> None:
        # A card left lying on a reader that has been tried must not answer for the next.
        if (seat, code) not in met:
            reads.put((seat, code))

    listener = SimpleNamespace(read=read, lifted=lambda *_: None, edge=lambda *_: None)
    faults = Faults()
    with running(reader_workers(settings, data, cast(Panel, listener), faults)):
        for seat in seats:
            reader = settings.readers[seat]
            arrived = terminal.wait(
                f"Show a card to reader {seat.upper()}, or Enter here if you can't.", reads
            )
            if arrived is None:
                yield _unread(seat, settings, faults, terminal)
                continue
            met.add(arrived)
            if arrived[0] == seat:
                yield Finding(part(seat), True, f"read “{arrived[1]}”", "")
            else:
                fix = "let the two readers change places" + " or ports" * (reader.port != "auto")
                yield Finding(part(seat), False, f"its card was read as {arrived[0].upper()}'s", fix)


def _unread(seat: ReaderName, settings: Settings, faults: Faults, terminal: Terminal) -> Finding:
    answers = {"y": "yes, and nothing happened", "n": "no, skip it"}
    reader, fault = settings.readers[seat], faults.value.get(part(seat))
    if not fault and terminal.choose("Did you show it a card?", answers) == "n":
        return Finding(part(seat), True, "not tried", "")
    if reader.port == "auto" or reader.kind in ("pod", "pn532"):
        fix = "hold one 13.56 MHz tag (such as an NTAG) flat over the antenna, away from metal"
    elif reader.kind == "scanner":
        fix = check_baud(reader.baud)
    else:
        fix = "set the scanner to keyboard output, with a US layout"
    return Finding(part(seat), False, fault or "no card was read", fix)
