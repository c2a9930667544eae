"""The one place where the parts are wired together."""

import logging
import re
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import astuple

from . import memory
from .backups.automatic import AutomaticBackups
from .config import BadSettings, Settings, on_a_pi
from .dashboard import server
from .dashboard.gate import CODE_PATTERN, Gate
from .dashboard.routes.flask_app import Dashboard
from .dashboard.services import Others, Services
from .dashboard.streams import Streams
from .devices import power
from .devices.attach import attached
from .devices.camera.slot import CameraSlot
from .devices.virtual.virtual_table import VirtualTable
from .inputs.presses import Presses
from .lazy import Lazy
from .library.library import Library
from .match.journal_file import JournalFile
from .match.table import DAMAGE, NotSaved, Table
from .panel.controls.box import Box
from .panel.panel import Panel
from .panel.screens.scene import Invitation
from .storage.folders import TABLES
from .storage.library_file import LibraryError
from .watched import Watched

if TYPE_CHECKING:
    from .night.offers import AtTable

log = logging.getLogger("companion")


class Running(NamedTuple):
    services: Services
    web: threading.Thread


@contextmanager
def assembled(
    settings: Settings, data: Path, library: Library, join_code: str | None = None
) -> Iterator[Running]:
    """Everything is running inside this."""
    if join_code is not None and not re.fullmatch(CODE_PATTERN, join_code):
        raise BadSettings("A join code is up to 64 letters, digits, dots, dashes and underscores")
    with ExitStack() as stack:
        journal_file = stack.enter_context(closing(JournalFile(data)))
        table = stack.enter_context(closing(Table(journal_file, library)))
        gate = Gate(data, join_code)
        listener = stack.enter_context(server.listen(settings.server))
        backups = stack.enter_context(closing(AutomaticBackups(table, data, Path(settings.file))))
        night: Watched[AtTable | None] = Watched(None)

        def invitation() -> Invitation:
            return Invitation(server.address(listener), gate.code.value)

        box = Box(
            shut_down=power.shut_down if settings.table.devices == "hardware" and on_a_pi() else None,
            change_code=None if join_code else gate.change,
            recover=lambda: threading.Thread(target=_recover, args=[table], daemon=True).start(),
            pairing=lambda: night.value.pairing if night.value else None,
        )
        presses = Presses(table)
        panel = Panel(
            table,
            presses,
            invitation,
            swap_energy=settings.table.swap_energy,
            idle_after=settings.table.idle_minutes * 60,
            box=box,
            repeat_windows={name: each.repeat_seconds for name, each in settings.readers.items()},
            displays=[name for name, each in settings.displays.items() if each.enabled],
        )
        stack.enter_context(closing(panel))
        virtual = VirtualTable(settings, panel) if settings.table.devices == "virtual" else None
        streams = stack.enter_context(closing(Streams()))
        gate.code.watch(streams.drop_private)
        gate.code.watch(panel.refresh)
        night.watch(panel.refresh)

        def other_tables() -> Others:
            from .dashboard.other_tables import OtherTables
            from .night.room import Room

            room = Room(table, night, settings.night, data, backups.request)
            return OtherTables(services, stack.enter_context(closing(room)))

        others, scan_job = Lazy(other_tables), panel.scan_jobs.progress
        services = Services(
            table,
            presses,
            lambda: panel,
            gate,
            streams,
            settings,
            invitation,
            virtual,
            stack,
            scan_job,
            night,
            others,
            stack.enter_context(closing(CameraSlot(settings.camera, table, panel))),
        )
        if any(astuple(settings.night)) or (data / TABLES).exists():
            others()
        pages = Dashboard(services)
        # The devices come first, so that a table that answers is also listening to its readers.
        stack.enter_context(attached(settings, data, panel, table, virtual))
        yield Running(services, stack.enter_context(server.serving(pages, listener)))


def _recover(table: Table) -> None:
    from .backups import archive, restoring

    try:
        log.warning("%s", " ".join(restoring.recover(table)))
    except (archive.BadBackup, NotSaved, LibraryError, OSError) as error:
        table.faults.report(DAMAGE, f"recovery failed: {error}")


def serve(settings: Settings, data: Path, library: Library, join_code: str | None) -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # A command gives the interpreter up at every write, and a long job would keep it for 5 ms each time.
    sys.setswitchinterval(0.0005)
    memory.tune_allocator()
    memory.keep_temporary_files_on_disk()
    with assembled(settings, data, library, join_code) as (services, web):
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: sys.exit())
        _greet(
            services.invitation(),
            data,
            virtual=services.virtual is not None,
            camera=bool(settings.camera.source),
        )
        web.join()
    sys.exit("The web server stopped")


def _greet(invitation: Invitation, data: Path, *, virtual: bool, camera: bool) -> None:
    if (sys.stdout.encoding or "").lower().startswith("utf"):
        import segno

        segno.make(invitation.link, micro=False).terminal(compact=True, border=2)
    print(f"Phones:        {invitation.link}")
    if virtual:
        why = "the settings ask for it" if on_a_pi() else "this isn't a Raspberry Pi"
        print(f"Virtual table: http://{invitation.address}/table#{invitation.code}  ({why})")
    if camera:
        print(f"Camera:        http://{invitation.address}/camera#{invitation.code}")
    print(f"Join code:     {invitation.code}")
    print(f"Matches:       {data}", flush=True)
