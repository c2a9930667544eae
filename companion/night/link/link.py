"""One box on the broker, as the host or as one of the others."""

import hashlib
import math
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ...config import BadSettings, NightSettings
from ...match.table import Table
from ...watched import Watched
from .. import transfer
from ..background import Background
from ..nights import Tonight
from ..offers import Seating
from ..overview import Listed
from ..transfer import Inbox
from . import messages
from .messages import HOST, SILENCE, HostHeartbeat, topic

try:
    from .announcing import OFFLINE, Announcer
    from .connection import Connection
    from .handing_out import Follower
    from .hosting import Host
    from .sending import Sender
except ModuleNotFoundError as error:
    raise BadSettings(
        f"--mqtt needs paho-mqtt. In the checkout, run: {sys.executable} -m pip install --editable '.[night]'"
    ) from error

SERIAL_NUMBER = Path("/proc/device-tree/serial-number")


def _origin(data: Path) -> str:
    """Copies of one SD card have one table id, and only the Pis that they are in tell them apart."""
    origin = transfer.table_id(data)
    with suppress(OSError):
        origin = hashlib.sha256(origin.encode() + SERIAL_NUMBER.read_bytes()).hexdigest()[:16]
    return origin


class Link:
    def __init__(
        self, name: str, settings: NightSettings, data: Path, inbox: Inbox, changed: Callable[[], None]
    ) -> None:
        table, self._name, self._changed = inbox.table, name, changed
        self._announcing = Background("Link", self._announce, every=0.5, rest=0.05)
        self._phone_tables: Callable[[], dict[str, Table]] = dict
        self._tonight = Watched(Tonight())
        self._host_heard = ("", -math.inf)
        self._shown: object = None
        self._connection = connection = Connection(settings, table.faults, self.wake)
        self._announcer = Announcer(name, settings, table, connection, self.wake)
        me = self._announcer.me
        self._host = Host(me, inbox, connection, changed) if settings.gather else None
        self._sender = None if self._host else Sender(me, _origin(data), table, connection)
        self._follower = Follower(table, data, connection, changed) if settings.follow else None
        self._backgrounds = [self._announcing, *(self._host.backgrounds if self._host else [])]
        self._backgrounds += [each.background for each in (self._sender, self._follower) if each]
        connection.listen(f"{HOST}/heartbeat", self._heard_host)
        table.now.watch(self.wake)

    def start(self, phone_tables: Callable[[], dict[str, Table]], tonight: Watched[Tonight]) -> None:
        self._phone_tables, self._tonight = phone_tables, tonight
        for background in self._backgrounds:
            background.start()
        self._connection.start(last_will=(topic(self._name, "online"), OFFLINE))

    def close(self) -> None:
        for background in self._backgrounds:
            background.close()
        self._connection.close()

    def wake(self) -> None:
        self._announcing.wake()

    def boxes(self) -> list[Listed]:
        return self._host.boxes.listed() if self._host else []

    def forget(self, name: str) -> None:
        if self._host:
            self._host.boxes.forget(name)

    @property
    def seatings(self) -> list[Seating]:
        return self._follower.seatings if self._follower and not self._announcer.yields else []

    @property
    def status(self) -> str:
        """In a sentence, for the night's page."""
        connection, (host, heard) = self._connection, self._host_heard
        if connection.trouble:
            return f"{connection.trouble}."
        if not self._sender:
            return f"Gathering the boxes on {connection.address}."
        if time.monotonic() - heard > SILENCE:
            return f"No host is on {connection.address}. Matches are sent once there is one."
        if unsent := self._sender.unsent:
            return f"The host is “{host}”. Matches still to send: {unsent}."
        if refusal := self._sender.refusal:
            return f"The host is “{host}”, but {refusal.removesuffix('.')}."
        return f"The host is “{host}”. It has every match."

    def _heard_host(self, _: str, payload: bytes, retained: bool) -> None:
        host = messages.read(payload, HostHeartbeat)
        if not retained:
            self._host_heard = host.box.name, time.monotonic()
            for part in (self._announcer, self._host, self._sender):
                if part:
                    part.heard_host(host)

    def _announce(self) -> None:
        phone_tables = self._phone_tables()
        self._announcer.announce(phone_tables)
        if self._host:
            self._host.announce(phone_tables, self._tonight)
        # Silence changes these, and no message says so.
        if (shown := (self.status, self.seatings, [box.online for box in self.boxes()])) != self._shown:
            self._shown = shown
            self._changed()
