"""Connects every device in the settings to the panel. One that is missing is reported, and the rest go on."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from functools import partial
from pathlib import Path

from ..config import Settings
from ..match.table import Table
from ..panel.panel import Panel
from ..panel.screens.scene import ScreenName
from ..storage.library_file import LibraryError
from .buttons import Buttons
from .buzzer import Buzzer
from .displays.buses import Wire, real_wire
from .displays.display import Oled
from .pins import ZeroPins, real_pins
from .readers import reader_workers
from .virtual.virtual_table import VirtualTable
from .worker import Worker


@contextmanager
def attached(
    settings: Settings, data: Path, panel: Panel, table: Table, virtual: VirtualTable | None
) -> Iterator[None]:
    faults = table.faults
    pins = ZeroPins(virtual.pins) if virtual else real_pins(settings.table.gpio)

    def wire(name: ScreenName) -> AbstractContextManager[Wire]:
        return nullcontext(virtual.displays[name]) if virtual else real_wire(settings.displays[name], pins)

    workers: list[Worker] = [
        Buttons(settings.buttons, panel.edge, pins, faults),
        *reader_workers(settings, data, panel, faults, partial(_is_card, table)),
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


def _is_card(table: Table, code: str) -> bool:
    at = table.now.value.position
    try:
        return bool((at and at.match.cards.get(code)) or table.library.owner(code))
    except LibraryError:
        return True  # so that the panel meets the same error, and shows it


@contextmanager
def running(workers: Iterable[Worker]) -> Iterator[None]:
    with ExitStack() as closers, ExitStack() as stoppers:
        for worker in workers:
            worker.start()
            closers.enter_context(closing(worker))
            # All are told before any is waited for.
            stoppers.callback(worker.stop)
        yield
