"""The one place where the parts are wired together."""

import logging
import re
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import segno
from waitress.server import BaseWSGIServer

from .config import BadSettings, Settings, on_a_pi
from .dashboard import create_app, server
from .dashboard.access import new_code
from .dashboard.services import Services
from .dashboard.streams import Streams
from .devices import power
from .devices.attach import attached
from .library.library import Library
from .match import database
from .match.journal import Journal
from .match.table import Table
from .panel.panel import Panel
from .panel.scene import Invitation


class Running(NamedTuple):
    services: Services
    web: BaseWSGIServer
    invitation: Callable[[], Invitation]


@contextmanager
def assembled(
    settings: Settings, data: Path, library: Library, join_code: str | None = None
) -> Iterator[Running]:
    """Everything but the web server's loop is running inside this."""
    if join_code is not None and not re.fullmatch(r"[A-Za-z0-9._~-]{1,64}", join_code):
        raise BadSettings("A join code is up to 64 letters, digits, dots, dashes and underscores")
    with ExitStack() as stack:
        journal = Journal(stack.enter_context(database.on_disk(data)))
        code = join_code or journal.join_code(new_code)
        listener = stack.enter_context(server.listen(settings.server))

        def invitation() -> Invitation:
            return Invitation(server.address(listener), code)

        table = stack.enter_context(closing(Table(journal, library)))
        panel = Panel(
            table,
            invitation,
            swap_energy=settings.table.swap_energy,
            idle_after=settings.table.idle_minutes * 60,
            shut_down=power.shut_down if settings.table.devices == "hardware" and on_a_pi() else None,
        )
        stack.enter_context(closing(panel))
        virtual = stack.enter_context(attached(settings, data, panel, table.faults))
        services = Services(table, panel, code, stack.enter_context(closing(Streams())), virtual)
        yield Running(services, server.web_server(create_app(services), listener), invitation)


def serve(settings: Settings, data: Path, library: Library, join_code: str | None) -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with assembled(settings, data, library, join_code) as running:

        def stop(*_: object) -> None:
            # Waitress waits for its threads as it stops, and streams hold them.
            running.services.streams.close()
            sys.exit()

        signal.signal(signal.SIGTERM, stop)
        signal.signal(signal.SIGINT, stop)
        _greet(running.invitation(), data, virtual=running.services.virtual is not None)
        running.web.run()


def _greet(invitation: Invitation, data: Path, *, virtual: bool) -> None:
    if (sys.stdout.encoding or "").lower().startswith("utf"):
        segno.make(invitation.link, micro=False).terminal(compact=True, border=2)
    print(f"Phones:        {invitation.link}")
    if virtual:
        why = "the settings ask for it" if on_a_pi() else "this isn't a Raspberry Pi"
        print(f"Virtual table: http://{invitation.address}/table#{invitation.code}  ({why})")
    print(f"Join code:     {invitation.code}")
    print(f"Matches:       {data}", flush=True)
