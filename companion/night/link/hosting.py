"""What only the host does on the broker: gathers the boxes, and publishes the round and the library."""

import math
import time
from collections.abc import Callable, Iterable

import msgspec

from ...watched import Watched
from .. import offers, overview
from ..background import Background
from ..nights import Tonight
from ..transfer import Inbox
from . import handing_out
from .boxes import Boxes
from .connection import Connection
from .gathering import Gatherer
from .messages import HEARTBEAT, HOST, SILENCE, BadMessage, Heartbeat, HostHeartbeat, Round

PART = "Host"


class Host:
    def __init__(
        self, me: Heartbeat, inbox: Inbox, connection: Connection, changed: Callable[[], None]
    ) -> None:
        self._me, self._table, self._connection = me, inbox.table, connection
        self.boxes = Boxes(me.name, connection, changed)
        self._gatherer = Gatherer(me.session, inbox, self.boxes, connection)
        self._rival = ""
        self._yield_until = self._next_beat = -math.inf
        self._published: dict[str, tuple[object, int]] = {}
        self._greeted = 0
        self.backgrounds = [self._gatherer.background, Background("Handing out", self._hand_out, every=1)]

    @property
    def _yields(self) -> bool:
        return time.monotonic() < self._yield_until

    def heard_host(self, other: HostHeartbeat) -> None:
        if other.box.session == self._me.session:
            # Its own heartbeat has come back, so any silence is the boxes' and not this host's.
            self.boxes.mark_the_silent()
            return
        if other.box.rank < self._me.rank:
            self._rival, self._yield_until = other.box.name, time.monotonic() + SILENCE
        # It may have written over what we published.
        self._published = {}

    def announce(self, phone_tables: Iterable[str], tonight: Watched[Tonight]) -> None:
        if self._yields:
            self._table.faults.report(
                PART, f"“{self._rival}” gathers on this broker already, so this box waits"
            )
            return
        self._table.faults.clear(PART)
        connections, now = self._connection.connections, time.monotonic()
        if now >= self._next_beat or connections != self._greeted:
            self._next_beat, self._greeted = now + HEARTBEAT * 0.9, connections
            beat = HostHeartbeat(self._me, self._gatherer.journal, tuple(phone_tables))
            self._connection.send(f"{HOST}/heartbeat", beat)
        latest, round_ = tonight.value, Round()
        if night := latest.open:
            round_ = Round(
                offers.seatings(night, latest.matches), len(night.rounds), overview.clock_ends(night)
            )
        self._publish("round", round_, lambda: msgspec.json.encode(round_))
        self._publish(
            "standings", latest.standings, lambda: msgspec.json.encode({"standings": latest.standings})
        )

    def _hand_out(self) -> None:
        """The library stays off the broker until a box follows."""
        if self.boxes.any_follows and not self._yields:
            contents = self._table.library.contents

            def message() -> bytes:
                payload = handing_out.library_message(contents, self._connection.largest)
                self._table.faults.clear(handing_out.PART)
                return payload

            try:
                self._publish("library", contents, message)
            except BadMessage as error:
                self._table.faults.report(handing_out.PART, f"they can't be handed out, as {error}")

    def _publish(self, part: str, source: object, message: Callable[[], bytes]) -> None:
        """Once for each change, and again on each connection, as the broker may have forgotten it."""
        if self._connection.up and self._published.get(part) != (
            new := (source, self._connection.connections)
        ):
            self._published[part] = new
            self._connection.send(f"{HOST}/{part}", message(), retain=True)
