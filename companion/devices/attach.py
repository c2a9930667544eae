"""Connects every device in the settings to the panel. One that is missing is reported, and the rest go on."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from functools import partial
from pathlib import Path

from ..config import Settings
from ..panel.panel import Panel
from ..panel.scene import ScreenName
from ..watched import Faults
from .buses import Wire, real_wire
from .buttons import Buttons
from .buzzer import Buzzer
from .displays import Oled
from .pins import ZeroPins, real_pins
from .readers import reader_workers
from .virtual import VirtualTable
from .worker import Worker


@contextmanager
def attached(
    settings: Settings, data: Path, panel: Panel, faults: Faults, virtual: VirtualTable | None
) -> Iterator[None]:
    pins = ZeroPins(virtual.pins) if virtual else real_pins(settings.table.gpio)

    def wire(name: ScreenName) -> AbstractContextManager[Wire]:
        return nullcontext(virtual.glass[name]) if virtual else real_wire(settings.displays[name], pins)

    workers: list[Worker] = [
        Buttons(settings.buttons, panel.edge, pins, faults),
        *reader_workers(settings, data, panel, faults),
        *(
            Oled(name, each, partial(wire, name), panel.scene, faults)
            for name, each in settings.displays.items()
            if each.enabled
        ),
    ]
    if settings.buzzer.enabled:
        workers.append(Buzzer(settings.buzzer, panel.cue, pins, faults))
    with running(workers):
        yield


@contextmanager
def running(workers: Iterable[Worker]) -> Iterator[None]:
    with ExitStack() as closers, ExitStack() as stoppers:
        for worker in workers:
            worker.start()
            closers.enter_context(closing(worker))
            # All are told before any is waited for.
            stoppers.callback(worker.stop)
        yield
