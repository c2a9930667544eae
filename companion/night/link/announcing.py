"""Tells the broker that this box is there and how its games stand, and notices another with its name."""

import math
import secrets
import time
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from ...config import NightSettings
from ...match.table import Table
from .. import names
from . import messages
from .connection import Connection
from .messages import HEARTBEAT, SILENCE, Heartbeat, HostHeartbeat, topic

PART = "Name"
ONLINE, OFFLINE = "online", "offline"


class Announcer:
    def __init__(
        self,
        name: str,
        settings: NightSettings,
        table: Table,
        connection: Connection,
        wake: Callable[[], None],
    ) -> None:
        self.me = Heartbeat(name, secrets.token_hex(8), int(time.time()), settings.gather, settings.follow)
        self._table, self._connection, self._wake = table, connection, wake
        self._clash_until = self._yield_until = self._next_beat = -math.inf
        self._overwritten = 0  # how often somebody else may have written to our topics
        self._host = ""  # its session
        self._announced: object = None
        self._states: dict[str, bytes] = {}
        connection.listen(topic(name, "heartbeat"), self._namesake)
        connection.listen(topic(name, "online"), self._said_of_us)

    @property
    def yields(self) -> bool:
        """The name is another's, so this box sends its matches and nothing else."""
        return time.monotonic() < self._yield_until

    def heard_host(self, host: HostHeartbeat) -> None:
        # Or a host that has just started would have this box's matches, and still call it offline.
        if host.box.session != self._host:
            self._host, self._next_beat = host.box.session, -math.inf
            self._wake()
        if names.key(self.me.name) in map(names.key, host.tables):
            self._clash_until = self._yield_until = time.monotonic() + SILENCE

    def announce(self, phone_tables: Mapping[str, Table]) -> None:
        name, send, now = self.me.name, self._connection.send, time.monotonic()
        clash = now < self._clash_until
        if clash:
            self._table.faults.report(
                PART, f"another table is also called “{name}”. Give one of them a new name"
            )
        else:
            self._table.faults.clear(PART)
        occasion = self._connection.connections, self._overwritten, self.yields
        if fresh := occasion != self._announced:
            self._announced, self._states = occasion, dict.fromkeys(self._states, b"")
        if not self.yields:
            tables = {"state": self._table} | {
                f"{names.key(key)}/state": each for key, each in phone_tables.items()
            }
            states = {part: table.now.value.json for part, table in tables.items()}
            for part in [*states, *self._states.keys() - states.keys()]:
                if states.get(part) != self._states.get(part):
                    send(topic(name, part), states.get(part, b""), retain=True)
            self._states = states
            if fresh:
                send(topic(name, "online"), ONLINE.encode(), retain=True)
        if fresh or now >= self._next_beat:
            self._next_beat = now + HEARTBEAT * 0.9
            send(topic(name, "heartbeat"), replace(self.me, clash=clash), retain=True)

    def _namesake(self, _: str, payload: bytes, retained: bool) -> None:
        # A retained one is from this box's own last run, as likely as not.
        if retained or not payload or (other := messages.read(payload, Heartbeat)).session == self.me.session:
            return
        now = time.monotonic()
        if other.rank < self.me.rank:
            self._yield_until = now + SILENCE
        # It wrote its own state over ours before it heard of us.
        if not other.clash or now > self._clash_until:
            self._overwritten += 1
        self._clash_until = now + SILENCE
        self._wake()

    def _said_of_us(self, _: str, payload: bytes, retained: bool) -> None:
        """The last will of an earlier run can come after this run's greeting."""
        if payload != ONLINE.encode() and not retained and not self.yields:
            self._overwritten += 1
            self._wake()
