"""Connects every device in the settings to the panel. One that is missing is reported, and the rest go on."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from ..config import Settings
from ..panel.panel import Panel
from ..panel.scene import ScreenName
from ..watched import Faults
from .buttons import Buttons
from .displays import Oled, Wire, i2c_wire
from .readers import reader_workers
from .virtual import VirtualTable
from .worker import Worker


@contextmanager
def attached(settings: Settings, data: Path, panel: Panel, faults: Faults) -> Iterator[VirtualTable | None]:
    virtual = VirtualTable(settings, panel) if settings.table.devices == "virtual" else None

    def wire(name: ScreenName) -> Wire:
        return virtual.glass[name] if virtual else i2c_wire(settings.displays[name])

    workers: list[Worker] = [
        *reader_workers(settings, data, panel, faults),
        *(
            Oled(name, each, partial(wire, name), panel.scene, faults)
            for name, each in settings.displays.items()
            if each.enabled
        ),
    ]
    with ExitStack() as stack:
        for worker in workers:
            worker.start()
            stack.enter_context(closing(worker))
        for worker in workers:
            # All are told before any is waited for.
            stack.callback(worker.stop)
        stack.enter_context(closing(Buttons(settings.buttons, panel.edge, faults, virtual and virtual.pins)))
        yield virtual
